"""The owner's stored pins: setting them, listing them, and laying them over a run.

They are no part of the evidence, so pinning never empties the cache and needs no new scan.
"""

import os
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from graveyard.model.evidence import Evidence, Pin, PinnedRepo, UnsavedWork
from graveyard.model.run import Run
from graveyard.model.verdict import Verdict
from graveyard.pipeline.s5_evidence.collector import collect_all
from graveyard.pipeline.s7_verdicts.urgent import advise_on_pin
from graveyard.pipeline.shared.workers import Workers
from graveyard.repo.git import show_path
from graveyard.store.pin_matching import Candidate, match_pins
from graveyard.store.pins import PinStore, StoredPin


def with_pins(run: Run, store: PinStore) -> Run:
    """The run with the pins as they are now. A stored one wins over any configuration's."""

    def evidence(verdict: Verdict) -> Evidence | None:
        return run.audits[verdict.id].evidence if verdict.id in run.audits else None

    def candidate(verdict: Verdict) -> Candidate:
        return Candidate(
            verdict.path, verdict.commit, lambda: getattr(evidence(verdict), "root_commits", ())
        )

    def pinned(verdict: Verdict) -> Verdict:
        pin = verdict.pinned
        if stored := matched.get(verdict.path):
            # What a run saw before the pin was made is no change since.
            is_later = run.report.started_at.timestamp() > stored.pinned_at.timestamp()
            differs = _differs(stored, verdict.evidence_digest, verdict.unsaved_work)
            pin = _pin(stored, has_changed=is_later and differs)
        elif pin is None:
            return verdict
        elif pin.date:  # Cleared since this run.
            pin = getattr(evidence(verdict), "pinned", None)
        return advise_on_pin(verdict.model_copy(update={"pinned": pin}), evidence(verdict))

    matched = match_pins(store.read(), list(map(candidate, run.report.verdicts)))
    verdicts = tuple(map(pinned, run.report.verdicts))
    return replace(run, report=run.report.model_copy(update={"verdicts": verdicts}))


def set_pin(workers: Workers, store: PinStore, path: Path, pin: Pin | None) -> PinnedRepo | None:
    """Store a pin, or clear it, even if its folder is gone. Gives the pin that then holds."""
    now, found = datetime.now(UTC), _read(workers, [path])
    with store.editing() as pins:
        old = list(match_pins(pins, list(map(_candidate, found))).values())
        if pin is None and not old:
            old = [each for each in pins if each.path == show_path(path)]
        pins[:] = [each for each in pins if each not in old]
        pins += [_stored(pin, evidence, now) for evidence in found] if pin else []
    return next((each for each in _listing(pins, found) if each.is_found), None)


def list_pins(workers: Workers, store: PinStore, last: Run | None) -> list[PinnedRepo]:
    """The last run says where a moved project went. Each is read again, to see if it changed."""
    pins = store.read()
    verdicts = with_pins(last, store).report.verdicts if last else ()
    paths = {pin.path for pin in pins} | {verdict.path for verdict in verdicts if verdict.pinned}
    return _listing(pins, _read(workers, list(map(Path, paths))))


def _read(workers: Workers, paths: Sequence[Path]) -> list[Evidence]:
    there = [path for path in paths if os.path.isdir(path)]
    return [repo.evidence for repo in collect_all(workers, there)]


def _listing(pins: Sequence[StoredPin], found: Sequence[Evidence]) -> list[PinnedRepo]:
    matched = match_pins(pins, list(map(_candidate, found)))
    listed = [
        PinnedRepo(repo=Path(each.path).name, path=each.path, pin=_pin(each), is_found=False)
        for each in pins
        if each not in matched.values()
    ]
    for evidence in found:
        profile, pin = evidence.profile, evidence.pinned
        if stored := matched.get(profile.path):
            pin = _pin(stored, has_changed=_differs(stored, evidence.digest, evidence.unsaved_work))
        listed += [PinnedRepo(repo=profile.name, path=profile.path, pin=pin)] if pin else []
    return sorted(listed, key=lambda each: (each.repo.casefold(), each.path))


def _candidate(evidence: Evidence) -> Candidate:
    return Candidate(evidence.profile.path, evidence.profile.commit, lambda: evidence.root_commits)


def _stored(pin: Pin, evidence: Evidence, now: datetime) -> StoredPin:
    return StoredPin(
        verdict=pin.verdict,
        note=pin.note,
        pinned_at=now,
        path=evidence.profile.path,
        inode=_candidate(evidence).inode,
        root_commits=evidence.root_commits,
        commit=evidence.profile.commit,
        digest=evidence.digest,
        loose_changes=_loose_changes(evidence.unsaved_work),
    )


def _pin(stored: StoredPin, *, has_changed: bool = False) -> Pin:
    day = stored.pinned_at.astimezone().date()
    return Pin(verdict=stored.verdict, note=stored.note, date=day, has_changed=has_changed)


def _differs(stored: StoredPin, digest: str, work: UnsavedWork) -> bool:
    return (stored.digest, stored.loose_changes) != (digest, _loose_changes(work))


def _loose_changes(work: UnsavedWork) -> int:
    return work.uncommitted + work.untracked + work.stashes + work.uncommitted_in_other_worktrees
