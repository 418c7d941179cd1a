"""Judges the structure."""

from collections.abc import Iterator

from graveyard.api import Case, Finding


def assess(case: Case) -> Iterator[Finding]:
    """Size."""
    facts = case.evidence.facts.architecture
    if facts:
        little = facts.code_lines < 100
        yield Finding(
            id="architecture/too-little" if little else "architecture/sound",
            text=f"It has {facts.code_lines:,} lines of own code.",
            citations=(case.evidence.cite(),),
            strength=1,
            supports=("INSUFFICIENT_DATA",) if little else ("SHIP", "REVIVE"),
        )
