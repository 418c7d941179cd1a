"""What the first reasons of several verdicts share."""

import re

from graveyard.api import plural
from graveyard_fusion.story.known_facts import Known, Said

BADGE = re.compile(r"shields\.io|badge\.fury")


def tests_of(known: Known) -> Said | None:
    found, count = known.finding("code-health/tested"), known.health.test_count
    text = f"at least {plural(count, 'test')}"
    return Said(text, found.citations, (found.id,)) if found and count > 1 else None


def lacking(known: Known) -> list[str]:
    facts = known.evidence.facts
    has_readme = any(each.kind == "readme" for each in known.intent.documents)
    is_out = (
        known.release or known.git.tags or known.git.releases or known.intent.declared("released")
    )
    lacks = {
        "top-level README": known.finding("intent-drift/undescribed") and not has_readme,
        "tests": known.has_no_tests,
        "tagged release": facts.git and not is_out,
    }
    return [name for name, is_lacking in lacks.items() if is_lacking]


def series(parts: list[str], last: str = "and") -> str:
    """Clauses may have commas and an `and` of their own, so the last is set off."""
    if len(parts) < 2:
        return "".join(parts)
    has_clauses = any(part.count(" ") > 1 for part in parts)
    return f"{', '.join(parts[:-1])}{',' if has_clauses else ''} {last} {parts[-1]}"
