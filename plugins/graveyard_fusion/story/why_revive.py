"""Why REVIVE, or in progress: what is there, and what is not."""

from graveyard.api import Citation, plural, quote
from graveyard_fusion.story.known_facts import Known, Said
from graveyard_fusion.story.last_commits import finishing, is_telling, last_change
from graveyard_fusion.story.shared_clauses import code_of, lacking, series, tests_of
from graveyard_fusion.story.unfinished_work import Gap

_TO_COME = {"top-level README": "a top-level README", "tagged release": "a first tagged release"}


def why_unfinished(known: Known, gap: Gap) -> Said | None:
    if not known.sources:
        return gap.what
    built, missing = _built(known), gap.what or _where_it_stopped(known)
    if not (known.outcome.in_progress and known.days):
        state = f"Unfinished: {missing.clause}." if gap.what else missing.text
        return Said.joined(f"{built.text}. {state}".strip(), (missing, built))
    day = known.days[-1]
    now = Said("", (Citation(commit=day.last_commit),), ("git-forensics/active",))
    state = f"Not there yet: {missing.clause}." if gap.what else missing.text
    text = f"Under way, with commits in {day.date:%B %Y}. {built.text}. {state}"
    return Said.joined(text.strip(), (missing, built, now))


def _built(known: Known) -> Said:
    code, tests = code_of(known), tests_of(known)
    text = f"{code.text}, with {tests.text}" if tests else code.text
    is_elsewhere = known.finding("git-forensics/unmerged-work", least=0.6)
    if is_elsewhere and not known.evidence.profile.judged_branch:
        text += ", on this branch"
    return Said(text, code.citations, (*code.covers, *(tests.covers if tests else ())))


def _where_it_stopped(known: Known) -> Said:
    """With no firm gap to point at: the work in hand, any hint, and what a finished one has."""
    parts = list(filter(None, (_in_hand(known), _loose_end(known), _to_come(known))))
    growth = Said("", (), ("git-forensics/no-wind-down", "git-forensics/still-growing"))
    return Said.joined(" ".join(each.text for each in parts), (*parts, growth))


def _in_hand(known: Known) -> Said | None:
    if finishing(known):
        return None
    opening = "In hand" if known.outcome.in_progress else "In hand when work stopped"
    if last := last_change(known):
        what = f"{last.subject}, in {last.path}" if last.subject else last.path
        return Said(f"{opening}: {what}.", (last.commit,))
    changes = [each for each in known.recent if each.own_files_changed][:3]
    if entry := next((each for each in changes if is_telling(each.subject)), None):
        return Said(f"{opening}: {quote(entry.subject, 60)}.", (Citation(commit=entry.commit),))
    return None


def _loose_end(known: Known) -> Said | None:
    """Either may be harmless, so it is told and no step is built on it."""
    own = {file.path for file in known.worked_on}
    lines = [each for each in known.health.stand_ins if each.citation.path in own]
    line = max(lines, key=lambda each: "implemented" in each.text, default=None)
    if line and "code-health/stand-ins" not in known.weightless:
        text = f"A loose end: {line.citation.label} says {quote(line.text)}."
        return Said(text, (line.citation,), ("code-health/stand-ins",))
    if branch := known.side_branch:
        text = f"A loose end: {branch.name} has {plural(branch.ahead, 'unmerged commit')}."
        return Said(text, (Citation(commit=branch.commit),))
    return None


def _to_come(known: Known) -> Said | None:
    lacks, tags = lacking(known), known.git.tags
    steps = [_TO_COME.get(each, each) for each in lacks]
    if tags and known.days and tags[0].date < known.days[-1].date:
        steps.append(f"a release of the work since the tag {tags[0].name}")
    covers = ("intent-drift/undescribed",) if "top-level README" in lacks else ()
    return Said(f"Still to do: {series(steps)}.", (), covers) if steps else None
