"""Holding another judge's verdict to what only the offline scan knows."""

from graveyard.model.evidence import Evidence
from graveyard.model.run import Run
from graveyard.model.verdict import Verdict
from graveyard.pipeline.s7_verdicts.urgent import put_urgent_first

_CAN_BE_UNFINISHED = ("product", "practice")
_FOR_PRODUCTS = ("REVIVE", "REFACTOR", "EXTRACT")


def _may_sort(verdict: Verdict, was: Verdict, evidence: Evidence) -> bool:
    """Another category needs a cited reason and a verdict that suits it. The owner's stands."""
    why = verdict.category_reason
    is_argued = bool(why and why.citations and why != was.category_reason)
    suits = verdict.category == "product" or verdict.verdict not in _FOR_PRODUCTS
    return verdict.category != was.category and is_argued and suits and not evidence.category


def reconcile(verdict: Verdict, offline: Run) -> Verdict:
    """Another judge's verdict, with what is not a judge's to change."""
    was = next(each for each in offline.report.verdicts if each.id == verdict.id)
    audit = offline.audits[verdict.id]
    is_active = "REVIVE" in audit.scores.vetoes  # Only what has stopped can be revived.
    sorter = verdict if _may_sort(verdict, was, audit.evidence) else was
    is_resorted = sorter is not was
    is_promoted = (was.verdict != "SHIP" or is_resorted) and sorter.category in _CAN_BE_UNFINISHED
    is_unfinished = bool(verdict.blockers) or (is_resorted and sorter.category == "practice")
    in_progress = verdict.verdict == "SHIP" and (
        (was.in_progress and not is_resorted) or (is_promoted and is_active and is_unfinished)
    )
    places = verdict.next_action_citations
    are_stale = places == was.next_action_citations and verdict.next_action != was.next_action
    changes = {
        "about": was.about,
        "github": was.github,
        "last_worked": was.last_worked,
        "next_action_citations": () if are_stale else places,
        "offline_verdict": was.verdict,
        "category": sorter.category,
        "category_reason": sorter.category_reason,
        "in_progress": in_progress,
        # Work in progress is always shown with what is missing.
        "blockers": verdict.blockers or (was.blockers if in_progress else ()),
    }
    return put_urgent_first(verdict.model_copy(update=changes), audit.evidence)
