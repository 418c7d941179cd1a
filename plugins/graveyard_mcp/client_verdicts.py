"""Verdicts as a client hands them in, and what the server adds and takes away."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from graveyard.api import (
    Category,
    Citation,
    Completeness,
    Confidence,
    ExtractCandidate,
    Host,
    Model,
    Run,
    Verdict,
    VerdictName,
    VerifyState,
)
from graveyard_mcp.fitting import map_texts

ENGINE = "mcp"
_CEILINGS: dict[Completeness, Confidence] = {"full": "high", "partial": "medium", "thin": "low"}


class ClientCitation(Citation):
    """A place in the repository. For an absence, such as no tests, give the commit alone."""

    commit: str | None = Field(default=None, description="By default, the audited one.")  # type: ignore[assignment]

    @model_validator(mode="after")
    def _cites_something(self) -> Self:
        if not (self.commit or self.path):
            raise ValueError("A citation needs a `path`, or else the `commit`")
        return self


class ClientReason(Model):
    """One sentence, and where to check it."""

    text: str
    citations: tuple[ClientCitation, ...] = ()


class ClientPiece(ExtractCandidate):
    """A file or folder that could be lifted out."""

    ties: tuple[ClientCitation, ...] = ()


class ClientVerdict(Model):
    """The part of a verdict that is judgment. A whole verdict is accepted too."""

    path: str = Field(description="The repository's folder, as in its profile.")
    verdict: VerdictName
    confidence: Confidence
    summary: str
    reasons: tuple[ClientReason, ...]
    next_action: str
    blockers: tuple[ClientReason, ...] = ()
    extract_candidates: tuple[ClientPiece, ...] = ()
    evidence_completeness: Completeness
    self_verify_state: VerifyState
    self_verify_notes: str = ""
    original_verdict: VerdictName | None = None
    category: Category | None = Field(default=None, description="By default, the offline one.")
    category_reason: ClientReason | None = Field(
        default=None, description="For another category. By default, the first cited reason."
    )
    engine: str = Field(default=ENGINE, description="Leave it out for a verdict of your own.")


def _refuse_older_form(verdicts: Any) -> Any:
    submitted = verdicts if isinstance(verdicts, list) else ()
    if any(isinstance(verdict, dict) and "selfVerifyPassed" in verdict for verdict in submitted):
        raise ValueError(
            "selfVerifyPassed is from an older form of verdict. Replace it with selfVerifyState: "
            '"verified" for true, "challenged" for false, or "skipped" if nothing was verified. '
            "Add originalVerdict: the verdict before the verifier overrode it, or else null. "
            "The whole form is in graveyard://schemas/verdict"
        )
    return verdicts


ClientVerdicts = Annotated[list[ClientVerdict], BeforeValidator(_refuse_older_form)]


def adopt(
    host: Host, submitted: ClientVerdict, offline: Verdict, run: Run
) -> tuple[Verdict, list[str]]:
    """The client's judgment on the host's facts, and what had to be dropped from it.

    Unsaved work, the pin and the offline verdict are never the client's to state.
    """
    # The client's model can read files for itself, secrets and all.
    judgment = map_texts(submitted.model_dump(mode="json", exclude={"path"}), host.mask)
    judgment["category"] = submitted.category or offline.category
    fields = offline.model_dump(mode="json") | _in_commit(judgment, offline.commit or "")
    claimed = Verdict.model_validate(fields)
    checked = host.check(claimed)
    # The host's own reasons, such as unsaved work, need no citation even when handed back.
    exempt = [r for r in offline.reasons if not r.citations and r in claimed.reasons]
    checked = checked.model_copy(update={"reasons": (*exempt, *checked.reasons)})
    dropped = [f"{offline.repo}: {loss}" for loss in _losses(claimed, checked)]
    ceiling, why = _ceiling(checked)
    if (capped := checked.capped(ceiling)) != checked:
        checked = capped
        dropped.append(f"{offline.repo}: {why}, so its confidence is now {ceiling}")
    why_so = checked.category_reason
    if why_so is None or why_so == offline.category_reason:
        why_so = next((reason for reason in checked.reasons if reason.citations), None)
    adopted = host.reconcile(checked.model_copy(update={"category_reason": why_so}), run)
    if adopted.category != claimed.category:
        is_set = run.audits[offline.id].evidence.category
        why = "its owner has set it" if is_set else "another needs a cited reason and a fit verdict"
        dropped.append(f"{offline.repo}: its category stays {adopted.category}, as {why}")
    return adopted, dropped


def _in_commit(value: Any, commit: str) -> Any:
    """JSON data in which each citation has a commit."""
    if isinstance(value, list):
        return [_in_commit(item, commit) for item in value]
    if not isinstance(value, dict):
        return value
    if "commit" in value:
        return value | {"commit": value["commit"] or commit}
    return {key: _in_commit(item, commit) for key, item in value.items()}


def _ceiling(verdict: Verdict) -> tuple[Confidence, str]:
    """The highest confidence that a verdict may claim, and why."""
    if not any(reason.citations for reason in verdict.reasons):
        return "low", "no reason is left"
    level = verdict.evidence_completeness
    return _CEILINGS[level], f"its evidence is {level}"


def _losses(claimed: Verdict, checked: Verdict) -> list[str]:
    kept = {reason.text: reason.citations for reason in (*checked.reasons, *checked.blockers)}
    losses = []
    for reason in (*claimed.reasons, *claimed.blockers):
        losses += [
            f"the citation {citation.label} does not resolve"
            for citation in reason.citations
            if citation not in kept.get(reason.text, ())
        ]
        if reason.text not in kept:
            losses.append(f'no citation is left for "{reason.text}"')
    pieces = {piece.path for piece in checked.extract_candidates}
    missing = [piece.path for piece in claimed.extract_candidates if piece.path not in pieces]
    return losses + [f"the piece to extract, {path}, does not exist" for path in missing]
