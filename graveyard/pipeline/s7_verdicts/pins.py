"""Laying the owner's stored pins over a run.

They are no part of the evidence, so pinning never empties the cache and needs no new scan.
"""

from dataclasses import replace

from graveyard.model.evidence import Evidence, Pin, UnsavedWork
from graveyard.model.run import Run
from graveyard.model.verdict import Verdict
from graveyard.pipeline.s7_verdicts.urgent import advise_on_pin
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
            has_changed = is_later and differs(
                stored, verdict.evidence_digest, verdict.unsaved_work
            )
            pin = as_pin(stored, has_changed=has_changed)
        elif pin is None:
            return verdict
        elif pin.date:  # Cleared since this run.
            pin = getattr(evidence(verdict), "pinned", None)
        return advise_on_pin(verdict.model_copy(update={"pinned": pin}), evidence(verdict))

    matched = match_pins(store.read(), list(map(candidate, run.report.verdicts)))
    verdicts = tuple(map(pinned, run.report.verdicts))
    return replace(run, report=run.report.model_copy(update={"verdicts": verdicts}))


def as_pin(stored: StoredPin, *, has_changed: bool = False) -> Pin:
    day = stored.pinned_at.astimezone().date()
    return Pin(verdict=stored.verdict, note=stored.note, date=day, has_changed=has_changed)


def differs(stored: StoredPin, digest: str, work: UnsavedWork) -> bool:
    return (stored.digest, stored.loose_changes) != (digest, loose_changes(work))


def loose_changes(work: UnsavedWork) -> int:
    return work.uncommitted + work.untracked + work.stashes + work.uncommitted_in_other_worktrees
