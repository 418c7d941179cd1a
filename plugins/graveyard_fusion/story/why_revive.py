"""Why REVIVE, or in progress: what is there, and what is not."""

from graveyard.api import Citation, GitFacts, plural, quote
from graveyard_fusion.story.known_facts import Known, Said
from graveyard_fusion.story.last_commits import features, finishing, last_change
from graveyard_fusion.story.shared_clauses import lacking, series, tests_of
from graveyard_fusion.story.unfinished_work import Gap
from graveyard_fusion.story.what_is_built import what_is_built

_GROWTH = ("git-forensics/no-wind-down", "git-forensics/still-growing")
_LAST = 3
_SOON_DAYS = 14
_STALE_DAYS = 90
_NO_GAP = "Nothing shows that it was finished, though no one gap was found."


def why_unfinished(known: Known, gap: Gap) -> Said | None:
    if not known.sources:
        return gap.what
    if known.outcome.in_progress and known.days:
        return _why_under_way(known, gap)
    stopped, to_come = _together(_broken_off(known), _side_work(known)), _to_come(known)
    missing = gap.what or _together(stopped, to_come)
    built = _built(known, missing)
    # A missing README or tag is no unfinished feature, and is not called one.
    opening = "Unfinished:" if gap.what or stopped else "It was left before it was rounded off:"
    state = f"{opening} {missing.clause}." if missing else _NO_GAP
    return Said.joined(f"{built.text}. {state}", filter(None, (missing, built)))


def _why_under_way(known: Known, gap: Gap) -> Said:
    day, last, added = known.days[-1], last_change(known), _last_feature(known)
    now = Said(f"Under way, with commits in {day.date:%B %Y}", (Citation(commit=day.last_commit),))
    if not known.days[1:]:
        now = now._replace(text=f"It was committed in one day, in {day.date:%B %Y}")
    elif last and (day.date - last.date).days > _STALE_DAYS:
        text = f"It has commits in {day.date:%B %Y}, but its code dates from {last.date:%B %Y}"
        now = now._replace(text=text)
    elif added:
        now = Said(
            f"{now.text}, such as {quote(added.subject, 60)}", (Citation(commit=added.commit),)
        )
    built = _built(known, now)
    missing = gap.what or _together(_side_work(known), _to_come(known))
    state = f" Not there yet: {missing.clause}." if missing else ""
    now = now._replace(covers=("git-forensics/active", *_GROWTH))
    return Said.joined(f"{now.text}. {built.text}.{state}", filter(None, (missing, built, now)))


def _built(known: Known, beside: Said | None) -> Said:
    told = beside.citations[0].commit if beside and beside.citations else ""
    code, tests = what_is_built(known, but=told), tests_of(known)
    text = f"{code.text}, with {tests.text}" if tests else code.text
    return Said(text, code.citations, (*code.covers, *(tests.covers if tests else ())))


def _together(*clauses: Said | None) -> Said | None:
    parts = list(filter(None, clauses))
    return Said.joined("; ".join(each.text for each in parts), parts) if parts else None


def _broken_off(known: Known) -> Said | None:
    """With no firm gap to point at, the work that was in hand. Upkeep leaves nothing in hand."""
    if finishing(known):
        return None
    growing, added = "work stopped while it was still being built up", _last_feature(known)
    if (last := last_change(known)) and not last.is_upkeep:
        what = f"{last.subject}, in {last.path}" if last.subject else f"a change to {last.path}"
        opening = f"{growing}," if last.is_growth else "work on the code stopped"
        return Said(f"{opening} at {what}", (last.commit,), _GROWTH)
    if added:
        text = f"{growing}, soon after {quote(added.subject, 60)}"
        return Said(text, (Citation(commit=added.commit),), _GROWTH)
    return None


def _last_feature(known: Known) -> GitFacts.Entry | None:
    """One of the very last commits, if it added something."""
    if not known.days:
        return None
    added, end = features(known), known.days[-1].date
    late = (each for each in known.recent[:_LAST] if (end - each.date).days < _SOON_DAYS)
    return next((each for each in late if each in added), None)


def _side_work(known: Known) -> Said | None:
    if not (branch := known.side_branch):
        return None
    text = f"{branch.name} has {plural(branch.ahead, 'unmerged commit')}"
    return Said(text, (Citation(commit=branch.commit),))


def _to_come(known: Known) -> Said | None:
    lacks, tags = lacking(known), known.git.tags
    covers = ["intent-drift/undescribed"] if "top-level README" in lacks else []
    clauses = [f"it has no {series(lacks, 'or')}"] if lacks else []
    if stock := known.finding("intent-drift/stock-readme"):
        clauses.insert(0, Said.of(stock).clause)
        covers.append(stock.id)
    if tags and known.days and tags[0].date < known.days[-1].date:
        clauses.append(f"the work since {tags[0].name} has no tag")
    covers += ["code-health/untested"] if "tests" in lacks else []
    return Said(series(clauses), (), tuple(covers)) if clauses else None
