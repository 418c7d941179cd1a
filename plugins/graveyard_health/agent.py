"""Judges the code's health."""

from collections.abc import Iterator

from graveyard.api import Case, Finding


def assess(case: Case) -> Iterator[Finding]:
    """Tests."""
    health = case.evidence.facts.health
    if health and health.test_files:
        yield Finding(
            id="code-health/tested",
            text=f"It has {health.test_count} tests.",
            citations=(case.evidence.cite(health.test_files[0]),),
            strength=0.5,
            supports=("SHIP", "REVIVE"),
        )
