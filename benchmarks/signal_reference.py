"""Writes the reference page of signals from their declarations and the fitted weights."""

import tomllib
from collections.abc import Sequence

from graveyard.api import Signal

_OPENING = """\
# Signals

Each signal gives a finding with a strength from 0 to 1. Strength times weight is added to what it
argues for, and taken from what it argues against. [Verdicts](guide/decide.md) says how weights are
fitted and how to change them. A weight marked * is held high: at full strength the signal settles
the matter, however few labelled examples have it.

This page is written by `benchmarks/fit_weights.py`. To change it, change a signal's declaration.
"""


def signal_reference(signals: Sequence[Signal], weights_toml: str) -> str:
    weights = tomllib.loads(weights_toml)["weights"]
    sections: dict[str, list[str]] = {}
    for signal in signals:
        # A rule has no function of its own: the host measures its smells.
        title = "Smells" if signal.measure is no_function else f"`{signal.id.partition('/')[0]}`"
        cells = (
            f"`{signal.id}`",
            signal.measures.replace("|", "\\|"),
            signal.category or ", ".join(signal.supports),
            ", ".join(signal.opposes),
            f"{weights[signal.id]:g}{'*' if signal.is_decisive else ''}",
        )
        sections.setdefault(title, []).append(f"| {' | '.join(cells)} |\n")
    head = "| Id | Measures | For | Against | Weight |\n|---|---|---|---|--:|\n"
    return _OPENING + "".join(f"\n## {t}\n\n{head}{''.join(rows)}" for t, rows in sections.items())


def no_function(subject: object) -> None:
    """Stands for the function of a signal that is a rule."""
