"""What the first reasons of several verdicts share."""

import re

from graveyard.api import plural, split_words, word_stem
from graveyard_fusion.story.known_facts import Known, Said

BADGE = re.compile(r"shields\.io|badge\.fury")
_LEAST_TESTS = 5  # A generator writes a few.


def tests_of(known: Known, least: int = _LEAST_TESTS) -> Said | None:
    found, count = known.finding("code-health/tested"), known.health.test_count
    text = f"at least {plural(count, 'test')}"
    return Said(text, found.citations, (found.id,)) if found and count >= least else None


def is_untagged(known: Known) -> bool:
    """Whether the history was read, and neither it nor the README speaks of a release."""
    git = known.evidence.facts.git
    is_out = known.release or known.intent.declared("released")
    return bool(git and not (is_out or git.tags or git.releases))


def stems(text: str) -> set[str]:
    return {word_stem(word) for word in split_words(text) if word[2:]}


def series(parts: list[str]) -> str:
    """Clauses may have commas and an `and` of their own, so the last is set off."""
    if len(parts) < 2:
        return "".join(parts)
    has_clauses = any(part.count(" ") > 1 for part in parts)
    return f"{', '.join(parts[:-1])}{',' if has_clauses else ''} and {parts[-1]}"
