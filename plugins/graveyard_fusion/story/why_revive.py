"""Why REVIVE, or in progress: what is there, and what is not."""

from graveyard.api import Citation, ago, listing
from graveyard_fusion.story.known_facts import FIRM, Known, Said
from graveyard_fusion.story.shared_clauses import SIZE, lacking, series, size_of, tests_of
from graveyard_fusion.story.unfinished_work import Gap, last_change

_LAST = 3


def why_unfinished(known: Known, gap: Gap) -> Said | None:
    if not known.sources:
        return gap.what
    built, missing = _built(known), gap.what or _how_far_it_got(known)
    if not (known.outcome.in_progress and known.days):
        state = "Unfinished" if gap.what else "Where it was left"
        return Said.joined(f"Built: {built.text}. {state}: {missing.clause}.", (missing, built))
    day = known.days[-1]
    now = Said("", (Citation(commit=day.last_commit),), ("git-forensics/active",))
    state = "Not there yet" if gap.what else "Where it stands"
    text = f"Under way as of {day.date}: {built.text}. {state}: {missing.clause}."
    return Said.joined(text, (missing, built, now))


def _last_added(known: Known) -> Said | None:
    """The source files that the last few commits brought."""
    sources = {file.path for file in known.sources}
    last = [each for each in known.git.recent if each.date <= known.as_of][:_LAST]
    added = [
        path for each in last for path in each.paths[: each.own_files_added] if path in sources
    ]
    if not added or known.git.human_commit_count <= _LAST:
        return None
    names = series(list(dict.fromkeys(path.rpartition("/")[2] for path in added))[:2])
    text = f"its last commits were still adding files such as {names}"
    return Said(text, (known.evidence.cite(added[0]),), ("git-forensics/still-growing",))


def _built(known: Known) -> Said:
    size, tests = size_of(known), tests_of(known)
    code = [file for file in known.sources if file.complexity] or known.sources
    amount = f"{size.text} in all, with {tests.text}" if tests else f"{size.text} in all"
    names = listing(list(dict.fromkeys(file.path.rpartition("/")[2] for file in code)), 2)
    text = f"{known.intent.parts or names} ({amount})"
    covers = (*SIZE, *(tests.covers if tests else ()))
    return Said(text, [known.evidence.cite(code[0].path)], covers)


def _how_far_it_got(known: Known) -> Said:
    """With nothing to point at, it is not called unfinished: only what is known is said."""
    last, is_active = last_change(known), known.outcome.in_progress
    text = "it is still changing" if is_active else f"work stopped {ago(known.idle_days)}"
    covers = ("git-forensics/dormant", "git-forensics/no-wind-down")
    parts = [Said("", (last.commit if last else known.evidence.cite(),), covers)]
    if last and last.subject:
        text += f", its last change to code being {last.subject}"
    clauses = [text]
    if added := _last_added(known):
        parts.append(added)
        clauses.append(added.text)
    elif growing := known.finding("git-forensics/still-growing", least=FIRM):
        parts.append(Said.of(growing))
        clauses.append(parts[-1].clause)
    if lacks := lacking(known):
        clauses.append(f"it has no {series(lacks, 'or')}")
    return Said.joined(series(clauses), parts)
