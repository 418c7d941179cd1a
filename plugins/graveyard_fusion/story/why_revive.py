"""Why REVIVE, or in progress: what is there, and what is not."""

from graveyard.api import Citation
from graveyard_fusion.story.known_facts import Known, Said
from graveyard_fusion.story.last_commits import last_building
from graveyard_fusion.story.shared_clauses import tests_of
from graveyard_fusion.story.unfinished_work import Gap
from graveyard_fusion.story.what_is_built import what_is_built

# These show that something is open, though not what to do first.
_LOOSE_ENDS = ("code-health/open-todos", "code-health/stand-ins")


def why_unfinished(known: Known, gap: Gap) -> Said | None:
    """With no gap or loose end to point at, it says so, and where the building stopped."""
    if not known.sources:
        return gap.what
    is_live = known.outcome.in_progress and bool(known.days)
    built, missing = _built(known), gap.what
    if missing:
        state = missing._replace(
            text=f"{'Not there yet' if is_live else 'Unfinished'}: {missing.clause}."
        )
    elif loose := known.finding(*_LOOSE_ENDS):
        state = Said.of(loose)
        state = state._replace(text=f"A sign that it is unfinished: {state.clause}.")
    elif is_live:
        state = Said("No one gap was found, so the verdict goes by how recent that work is.")
    else:
        state = _where_it_stopped(known)
    if not missing:
        # A "WIP" that later commits overtook is no gap, and must not be told as one further down.
        state = state._replace(covers=(*state.covers, "git-forensics/mid-feature"))
    text, parts = f"Built: {built.text}. {state.text}", [state, built]
    if is_live:
        now = _work_in_hand(known)
        text, parts = f"{now.text} {text}", [*parts, now]
    return Said.joined(text, parts)


def _built(known: Known) -> Said:
    code, tests = what_is_built(known), tests_of(known)
    if tests is None:
        return code
    return Said(f"{code.text}, with {tests.text}", code.citations, code.covers + tests.covers)


def _work_in_hand(known: Known) -> Said:
    day, last = known.days[-1], last_building(known)
    text, place = f"Recent work, with commits in {day.date:%B %Y}", Citation(commit=day.last_commit)
    if last and last.subject and last.date.replace(day=1) == day.date.replace(day=1):
        text, place = f"{text} such as {last.subject}", last.commit
    return Said(f"{text}.", (place,), ("git-forensics/active",))


def _where_it_stopped(known: Known) -> Said:
    why = "No one gap was found: the verdict goes by its being left with few signs of being done."
    last = last_building(known)
    if not (last and (last.subject or last.path)):
        return Said(f"It has lain since {known.last_month}. {why}" if known.days else why)
    work = (f"at {last.subject}" if last.subject else "", last.path and f"in {last.path}")
    text = f"It was being built up in {last.date:%B %Y}, {' '.join(filter(None, work))}. {why}"
    return Said(text, (last.commit,), ("git-forensics/no-wind-down",))
