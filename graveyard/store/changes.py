"""Compares two runs, and works out what caused each difference."""

from collections import Counter
from typing import get_args

from graveyard.model.base import Severity
from graveyard.model.changes import Cause, Move, RunChanges, SmellChange, VerdictChange
from graveyard.model.evidence import Evidence
from graveyard.model.run import Run, ScanReport
from graveyard.model.smell import Smell
from graveyard.model.verdict import Verdict
from graveyard.store.archived import Archived
from graveyard.store.pairing import Sighting, pair_up
from graveyard.store.work_between_runs import differs, stated, work_change

_RULING = ("verdict", "category", "in_progress")


def compare(old: Run, new: Run, archived: Archived | None = None) -> RunChanges:
    """What differs. Audits are read only for repositories that can have changed."""
    kept, gone, added = pair_up(old, new)
    names = _names([*(now for _, now in kept), *added]) | _names([*(was for was, _ in kept), *gone])
    tooling = _tooling_causes(old.report, new.report)
    dated = old.report.as_of != new.report.as_of
    filtered = old.report.provenance.selection != new.report.provenance.selection
    why: tuple[Cause, ...] = ("settings",) if filtered else ("project",)
    start, end = old.report.started_at, new.report.completed_at
    paths = {path for path, at in (archived or {}).items() if any(start <= t <= end for t in at)}
    put_away = [was for was in gone if was.verdict.path in paths]

    def change(
        was: Sighting | None, now: Sighting | None, causes: tuple[Cause, ...]
    ) -> VerdictChange:
        before, after = (each.verdict if each else None for each in (was, now))
        return VerdictChange(
            id=stated(after or before, "id"),
            repo=next(names[each] for each in (now, was) if each),
            causes=causes,
            old=stated(before, "verdict"),
            new=stated(after, "verdict"),
            old_category=stated(before, "category"),
            new_category=stated(after, "category"),
            old_in_progress=stated(before, "in_progress"),
            new_in_progress=stated(after, "in_progress"),
        )

    smells = (_smell_change(was, now, names[now], tooling) for was, now in kept)
    return RunChanges(
        old_run=old.folder.name if old.folder else None,
        new_run=new.folder.name if new.folder else None,
        old_as_of=old.report.as_of,
        new_as_of=new.report.as_of,
        changed=tuple(
            change(was, now, _verdict_causes(was.verdict, now.verdict, tooling, dated))
            for was, now in kept
            if any(differs(was.verdict, now.verdict, field) for field in _RULING)
        ),
        added=tuple(change(None, now, why) for now in added),
        removed=tuple(change(was, None, why) for was in gone if was not in put_away),
        archived=tuple(change(was, None, ("project",)) for was in put_away),
        smells=tuple(filter(None, smells)),
        work=tuple(filter(None, (work_change(was, now, names[now]) for was, now in kept))),
        moved=tuple(_move(was, now, names[now]) for was, now in kept if _has_moved(was, now)),
    )


def _names(seen: list[Sighting]) -> dict[Sighting, str]:
    """Repositories that share a name are called by their paths from the scanned folder."""
    counts = Counter(each.verdict.repo for each in seen)
    return {
        each: each.verdict.repo if counts[each.verdict.repo] == 1 else each.place for each in seen
    }


def _has_moved(was: Sighting, now: Sighting) -> bool:
    """On its own, that is, and not just with the folder that was scanned."""
    return was.verdict.path != now.verdict.path and was.place != now.place


def _move(was: Sighting, now: Sighting, repo: str) -> Move:
    return Move(
        id=now.verdict.id,
        repo=repo,
        causes=("project",),
        old_id=was.verdict.id,
        old_path=was.place,
        new_path=now.place,
    )


def _tooling_causes(old: ScanReport, new: ScanReport) -> tuple[Cause, ...]:
    was, now = old.provenance, new.provenance
    causes: list[Cause] = []
    if (old.tool_version, was.plugins, was.rules) != (new.tool_version, now.plugins, now.rules):
        causes.append("rules")
    if was.settings != now.settings:
        causes.append("settings")
    return tuple(causes)


def _verdict_causes(
    was: Verdict, now: Verdict, tooling: tuple[Cause, ...], dated: bool
) -> tuple[Cause, ...]:
    # A successor that appears next door changes a verdict as surely as a commit does.
    edited = (was.evidence_digest, was.relatives) != (now.evidence_digest, now.relatives)
    edited |= differs(was, now, "last_tag")
    is_overruled = (was.verdict, now.verdict) != (was.offline_verdict, now.offline_verdict)
    if is_overruled and not any(differs(was, now, f) for f in ("offline_verdict", "category")):
        # Only an engine can have moved it, though the same one may be answering to an edit.
        return ("project", "model") if edited and was.engine == now.engine else ("model",)
    causes: list[Cause] = ["project", *tooling] if edited else list(tooling)
    if was.github != now.github:
        causes.append("github")
    if dated and not edited:
        causes.append("time")
    if is_overruled:
        causes.append("model")
    return tuple(causes)


def _smell_change(
    was: Sighting, now: Sighting, repo: str, tooling: tuple[Cause, ...]
) -> SmellChange | None:
    edited = was.verdict.evidence_digest != now.verdict.evidence_digest
    causes: tuple[Cause, ...] = ("project", *tooling) if edited else tooling
    if not (causes and was.evidence and now.evidence):
        return None
    gained, lost = _only_in(now.evidence, was.evidence), _only_in(was.evidence, now.evidence)
    if not gained and not lost:
        return None
    return SmellChange(id=now.verdict.id, repo=repo, causes=causes, new=gained, fixed=lost)


def _only_in(one: Evidence, other: Evidence) -> tuple[SmellChange.Entry, ...]:
    known = {(smell.rule, smell.fingerprint) for smell in other.smells}
    # A new release of a rule may fingerprint the very same finding differently.
    same = {(smell.rule, smell.message, smell.citations) for smell in other.smells}
    smells = [
        smell
        for smell in one.smells
        if (smell.rule, smell.fingerprint) not in known
        and (smell.rule, smell.message, smell.citations) not in same
        and _was_looked_for(smell, other)
    ]
    return tuple(
        SmellChange.Entry(
            rule=smell.rule,
            severity=smell.severity,
            message=smell.message,
            fingerprint=smell.fingerprint,
            citation=next(iter(smell.citations), None),
        )
        for smell in sorted(smells, key=lambda smell: get_args(Severity).index(smell.severity))
    )


def _was_looked_for(smell: Smell, evidence: Evidence) -> bool:
    """A smell is not fixed because its detector crashed, or its file was not read."""
    failures = [p for p in evidence.problems if p.failure or p.stage in ("read", "parse")]
    if failures and evidence.profile.commit is None:
        return False
    place = smell.citations[0].path if smell.citations else None
    return not any(
        problem.path == place if problem.path else problem.source == smell.rule
        for problem in failures
    )
