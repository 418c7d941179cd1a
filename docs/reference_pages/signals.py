"""Every signal, from its declaration and the default weights."""

from collections.abc import Iterator

from graveyard.api import Agent, Signal, load
from graveyard.pipeline.host import Graveyard
from graveyard_fusion.settings import WeightedSettings
from reference_pages.markdown import code, link, prose, table
from reference_pages.rules import summary

_OPENING = """\
A signal is one thing that an agent looks for in a repository. Where it is present, it has a
strength from 0 to 1. Strength times weight is added to the verdicts or the category that it argues
for, and taken from the verdicts that it argues against. `graveyard explain REPO` shows that sum for
one repository. Names such as `dormant_days` are [settings](settings.md).

The weights are fitted to model-labelled repositories by `benchmarks/fit_weights.py`. Change one
under [`[fusions.weighted]`](settings.md#fusionsweighted). A weight marked \\* is kept high on
purpose: at full strength that signal settles the matter, however few examples have it."""
_HEAD = ("Id", "Looks for", "For", "Against", "Weight")


def page(host: Graveyard) -> Iterator[str]:
    settings = WeightedSettings()

    def weight(name: str) -> str:
        return f"{settings.weights.get(name, settings.default_weight):g}"

    def row(signal: Signal) -> tuple[str, ...]:
        return (
            code(signal.id),
            prose(signal.measures),
            ", ".join(filter(None, [*signal.supports, signal.category])),
            ", ".join(signal.opposes),
            weight(signal.id) + ("\\*" if signal.is_decisive else ""),
        )

    yield from ("# Signals", _OPENING)
    for agent in host.components(Agent):
        if agent.signals:
            yield from (f"## {agent.name}", prose(agent.summary))
            if agent.needs_github:
                yield "These need `scan --github`. Their weights are chosen, not fitted."
            yield table(_HEAD, map(row, load(agent.signals)))
    yield from ("## Smells", "What these [rules and detectors](rules.md) report also counts.")
    yield table(
        _HEAD,
        (
            (
                link(rule.id, "rules.md"),
                prose(summary(rule)),
                ", ".join(rule.bears_on.supports),
                ", ".join(rule.bears_on.opposes),
                weight(rule.id),
            )
            for rule in host.toolkit.rule_info.values()
            if rule.bears_on.supports or rule.bears_on.opposes
        ),
    )
