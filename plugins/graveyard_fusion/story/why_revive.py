"""Why REVIVE, or in progress: what is there, and what is not."""

from graveyard.api import Citation, plural
from graveyard_fusion.story.known_facts import Known, Said
from graveyard_fusion.story.last_commits import last_change
from graveyard_fusion.story.shared_clauses import is_untagged, series, tests_of
from graveyard_fusion.story.unfinished_work import Gap
from graveyard_fusion.story.what_is_built import what_is_built


def why_unfinished(known: Known, gap: Gap) -> Said | None:
    """With no gap to point at, it says that the verdict is inferred, and from what."""
    if not known.sources:
        return gap.what
    is_live = known.outcome.in_progress and bool(known.days)
    built, missing = _built(known), gap.what or _hints(known)
    if missing and is_live:
        state = f"Not there yet: {missing.clause}."
    elif missing and gap.what and not gap.is_hint:
        state = f"Unfinished: {missing.clause}."
    elif missing:
        state = f"It is taken for unfinished because {missing.clause}."
    else:
        state = "No one gap was found, so that it is unfinished is a guess."
    text, parts = f"Built: {built.text}. {state}", [*filter(None, (missing, built))]
    if is_live:
        day = known.days[-1]
        text = f"Recent work, with commits in {day.date:%B %Y}. {text}"
        parts.append(Said("", (Citation(commit=day.last_commit),), ("git-forensics/active",)))
    return Said.joined(text, parts)


def _built(known: Known) -> Said:
    code, tests = what_is_built(known), tests_of(known)
    if tests is None:
        return code
    return Said(f"{code.text}, with {tests.text}", code.citations, code.covers + tests.covers)


def _hints(known: Known) -> Said | None:
    """The first two."""
    hints = []
    if branch := known.side_branch:
        text = f"{branch.name} has {plural(branch.ahead, 'unmerged commit')}"
        hints.append(Said(text, (Citation(commit=branch.commit),)))
    if todos := known.finding("code-health/open-todos"):
        hints.append(Said.of(todos)._replace(text="TODO comments are left in its code"))
    if (last := last_change(known)) and last.is_new and not last.is_upkeep:
        said = f", {last.subject}," if last.subject else ""
        text = (
            f"its last commit to the code{said} still added a file, {last.path.rpartition('/')[2]}"
        )
        hints.append(Said(text, (last.commit,), ("git-forensics/no-wind-down",)))
    if readme := known.finding("intent-drift/stock-readme", "intent-drift/undescribed"):
        hints.append(Said.of(readme))
    if is_untagged(known):
        hints.append(Said("no release is tagged"))
    hints = hints[:2]
    return Said.joined(series([each.clause for each in hints]), hints) if hints else None
