"""Every bundled rule and detector, from what each says about itself."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from graveyard.api import Detector, Language, RuleInfo
from graveyard.pipeline.host import Graveyard
from graveyard.rules.schema import Rule
from reference_pages.markdown import link, prose, table

_OPENING = """\
Everything that a scan or `graveyard check` can report. A rule is a YAML file in a pack, and a
detector is Python in a plugin. You turn off, rank or silence both by their id, in the
[settings](settings.md). `graveyard rules show ID` prints one, with examples if it is a rule.

The severity is how much harm a match does. Some detectors raise or lower it for one match. A
detector that reads only some languages names them in its description, where JavaScript usually
includes TypeScript."""


def page(host: Graveyard) -> Iterator[str]:
    rules = {name: rule for pack in host.toolkit.rules.packs for name, rule in pack.rules.items()}
    detectors = {each.name: each for each in host.components(Detector)}
    names = {each.name: each.display for each in host.components(Language)}
    every = host.toolkit.rule_info.values()
    yield from ("# Rules and detectors", _OPENING)
    yield table(
        ("Id", "Severity", "Reports"),
        ((link(info.id), info.severity, prose(summary(info))) for info in every),
    )
    for group, some in groupby(every, lambda info: info.id.partition("/")[0]):
        yield f"## {group}"
        for info in some:
            rule = rules.get(info.id)
            yield from _entry(
                info, _of_rule(rule, names) if rule else _of_detector(detectors[info.id])
            )


def summary(info: RuleInfo) -> str:
    """A pack's summaries have no full stop, and a detector's do."""
    return f"{info.summary.removesuffix('.')}."


def _entry(info: RuleInfo, reach: str) -> Iterator[str]:
    yield from (f"### {info.id}", prose(f"{summary(info)} {info.why}"))
    yield f"**What to do:** {prose(info.fix)}"
    yield f"Severity {info.severity}, confidence {info.confidence}. {reach}"


def _of_rule(rule: Rule, names: Mapping[str, str]) -> str:
    named = sorted({names[name] for pattern in rule.match for name in pattern.languages})
    if all(pattern.languages for pattern in rule.match):
        return f"A rule for {', '.join(named)}."
    if rule.paths:
        return f"A rule for {', '.join(f'`{glob}`' for glob in rule.paths)}."
    if all(pattern.kind in ("node", "query") for pattern in rule.match):
        return "A rule for any language that is parsed."
    return "A rule that is not limited by language."


def _of_detector(detector: Detector) -> str:
    if detector.scope == "publish":
        return "A detector that only `check --publish` runs."
    return "A detector."
