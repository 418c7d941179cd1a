"""The verdict that comes of a repository's questions, however they end."""

from collections.abc import Mapping, Sequence
from typing import get_args

from graveyard.api import (
    Completeness,
    Confidence,
    ExtractCandidate,
    ModelError,
    Reason,
    Verdict,
    Verification,
    listing,
)
from graveyard_llm.answers import FusedVerdict
from graveyard_llm.numbered_evidence import Entry
from graveyard_llm.questions import Subject

_COMPLETENESSES: tuple[Completeness, ...] = get_args(Completeness)


def from_model(
    subject: Subject, engine: str, fused: FusedVerdict, cap: tuple[Completeness, Confidence]
) -> Verdict:
    """The fusion's verdict, no more complete than the evidence and no surer than that allows."""
    completeness = max(cap[0], subject.offline.evidence_completeness, key=_COMPLETENESSES.index)
    return _revised(
        subject,
        engine,
        category=fused.category or subject.offline.category,
        category_reason=_reasons([fused.category_reason])[0],
        verdict=fused.verdict,
        confidence=fused.confidence,
        summary=fused.summary,
        reasons=_reasons(fused.reasons),
        blockers=_reasons(fused.blockers),
        next_action=fused.next_action,
        extract_candidates=_pieces(subject, fused),
        evidence_completeness=completeness,
    ).capped(cap[1])


def verified(verdict: Verdict, verification: Verification) -> Verdict:
    """A challenge rules out high confidence, and an override withdraws the verdict."""
    changes: dict[str, object] = {
        "self_verify_state": verification.state,
        "self_verify_notes": verification.notes,
    }
    if verification.state == "challenged":
        verdict = verdict.capped("medium")
    if verification.override and verdict.verdict != "INSUFFICIENT_DATA":
        changes |= {
            "category_reason": None,  # So that the offline category stands.
            "verdict": "INSUFFICIENT_DATA",
            "original_verdict": verdict.verdict,
            "confidence": "low",
            "summary": f"The verdict {verdict.verdict} did not survive verification.",
            "next_action": "Read the verification's objection, and decide this one yourself.",
            "blockers": (),
            "extract_candidates": (),
        }
    return verdict.model_copy(update=changes)


def failure_notes(failures: Mapping[str, ModelError]) -> str:
    each = (f"{role}({error.kind}): {error}" for role, error in failures.items())
    return " ".join(("[Agent failure]", *each))


def degraded(subject: Subject, engine: str, failures: Mapping[str, ModelError]) -> Verdict:
    """No verdict is better than one made from part of the findings."""
    reason = f"The model gave no usable answer for {listing(list(failures), 4)}."
    return _revised(
        subject,
        engine,
        verdict="INSUFFICIENT_DATA",
        confidence="low",
        summary=f"The model's audit failed. The offline verdict is {subject.offline.verdict}.",
        reasons=(Reason(text=reason, citations=(subject.case.evidence.cite(),)),),
        next_action="Re-run after agent failures resolve.",
        evidence_completeness="thin",
        self_verify_notes=failure_notes(failures),
    )


def kept_offline(offline: Verdict, why: str) -> Verdict:
    return offline.model_copy(update={"engine_note": f"Offline verdict: {why}."})


def _revised(subject: Subject, engine: str, **changes: object) -> Verdict:
    blank = {
        "engine": engine,
        "blockers": (),
        "extract_candidates": (),
        "self_verify_state": "skipped",
        "self_verify_notes": "",
        "original_verdict": None,
    }
    return subject.offline.model_copy(update=blank | changes)


def _reasons(entries: Sequence[Entry]) -> tuple[Reason, ...]:
    return tuple(Reason(text=entry.text, citations=entry.citations) for entry in entries)


def _pieces(subject: Subject, fused: FusedVerdict) -> tuple[ExtractCandidate, ...]:
    """The measured candidates that an EXTRACT's reasons cite, or else the first file they cite."""
    if fused.verdict != "EXTRACT":
        return ()
    evidence = subject.case.evidence
    own = {file.path: file for file in evidence.files if file.role == "source"}
    cited = [c.path for reason in fused.reasons for c in reason.citations if c.path in own]
    layout = evidence.facts.architecture
    measured = tuple(
        piece
        for piece in (layout.extract_candidates if layout else ())
        if any(path == piece.path or path in piece.files for path in cited)
    )
    return measured or tuple(
        ExtractCandidate(path=path, files=(path,), lines=own[path].lines)
        for path in cited[:1]
        if path
    )
