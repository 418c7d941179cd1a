"""Setting, clearing and listing the owner's pins."""

import os
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from graveyard.model.evidence import Evidence, Pin, PinnedRepo
from graveyard.model.run import Run
from graveyard.pipeline.s5_evidence.collector import collect_all
from graveyard.pipeline.s7_verdicts.pins import as_pin, differs, loose_changes, with_pins
from graveyard.pipeline.shared.workers import Workers
from graveyard.repo.git import show_path
from graveyard.store.pin_matching import Candidate, match_pins
from graveyard.store.pins import PinStore, StoredPin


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
        PinnedRepo(repo=Path(each.path).name, path=each.path, pin=as_pin(each), is_found=False)
        for each in pins
        if each not in matched.values()
    ]
    for evidence in found:
        profile, pin = evidence.profile, evidence.pinned
        if stored := matched.get(profile.path):
            pin = as_pin(
                stored, has_changed=differs(stored, evidence.digest, evidence.unsaved_work)
            )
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
        loose_changes=loose_changes(evidence.unsaved_work),
    )
