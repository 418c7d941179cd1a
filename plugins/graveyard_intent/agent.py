"""Judges what a project says of itself."""

from collections.abc import Iterator

from graveyard.api import Case, Finding


def assess(case: Case) -> Iterator[Finding]:
    """Declarations."""
    intent = case.evidence.facts.intent
    if intent and (notice := intent.declared("deprecated")):
        yield Finding(
            id="intent-drift/deprecated",
            text=f'It says of itself: "{notice.text}"',
            citations=(notice.citation,),
            strength=1,
            supports=("KILL",),
        )
