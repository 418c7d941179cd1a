"""The weighted fusion. It knows no agent and no rule, only what each finding argues."""

from collections.abc import Sequence

from graveyard.api import (
    Case,
    Confidence,
    Decision,
    Finding,
    Reason,
    RepoFindings,
    Scores,
    VerdictName,
)
from graveyard_fusion.settings import WeightedSettings
from graveyard_fusion.tally import Tally, Weighed, weigh
from graveyard_fusion.wording import default_action, summarise

_KEPT = ("SHIP", "REVIVE", "REFACTOR")
_TRIFLE = 0.3
_MOST_BLOCKERS = 6


def decide(case: Case, findings: RepoFindings, settings: WeightedSettings) -> Decision:
    """The verdict with the most points that no finding vetoes."""
    weighed = weigh(findings, settings)
    tally = Tally(weighed, settings)
    verdict = tally.winner
    backing = _ranked(weighed, verdict, 1)
    blockers = [each for each in _ranked(weighed, "SHIP", -1) if each.action and verdict in _KEPT]
    architecture = case.evidence.facts.architecture
    offers_pieces = architecture and "EXTRACT" in (verdict, tally.runner_up)
    return Decision(
        verdict=verdict,
        confidence=_confidence(tally, settings),
        summary=summarise(
            case, verdict, has_blockers=any(each.strength >= _TRIFLE for each in blockers)
        ),
        reasons=tuple(
            Reason(text=each.text, citations=each.citations)
            for each in _telling(weighed, tally)[: settings.reasons]
        ),
        next_action=_next_action(verdict, backing, blockers) or default_action(case, verdict),
        blockers=tuple(
            Reason(text=each.action or "", citations=each.citations)
            for each in blockers[:_MOST_BLOCKERS]
        ),
        extract_candidates=architecture.extract_candidates
        if architecture and offers_pieces
        else (),
        scores=Scores(
            totals=tally.totals,
            priors=settings.priors,
            entries=tuple(
                Scores.Entry(finding=w.finding.id, weight=w.weight, points=w.points)
                for w in weighed
            ),
            vetoes=tally.vetoes,
            runner_up=tally.runner_up,
            hinges=_hinges(weighed, verdict, settings),
        ),
    )


def _ranked(weighed: Sequence[Weighed], verdict: VerdictName, sign: int) -> list[Finding]:
    """The findings for (1) or against (-1) a verdict, weightiest first."""
    sized = [(sign * each.points.get(verdict, 0), each.finding) for each in weighed]
    return [finding for size, finding in sorted(sized, key=lambda each: -each[0]) if size > 0]


def _telling(weighed: Sequence[Weighed], tally: Tally) -> list[Finding]:
    """What sets the winner apart comes before what is true of several verdicts."""
    verdict = tally.winner

    def rank(each: Weighed) -> tuple[bool, float]:
        size = max(map(abs, each.points.values()), default=0)
        return verdict not in each.points, -size / max(len(each.finding.supports), 1)

    relevant = [
        each
        for each in weighed
        if each.points.get(verdict, 0) > 0
        or (verdict not in (*_KEPT, *each.points) and _only_tells_against_shipping(each.finding))
    ]
    return [each.finding for each in sorted(relevant, key=rank)]


def _only_tells_against_shipping(finding: Finding) -> bool:
    return "SHIP" in finding.opposes and not any(name in _KEPT for name in finding.supports)


def _next_action(
    verdict: VerdictName, backing: Sequence[Finding], blockers: Sequence[Finding]
) -> str | None:
    own = [finding for finding in backing if finding.supports[0] == verdict]
    if verdict not in _KEPT:
        own = [finding for finding in own if "SHIP" not in finding.opposes]  # Those are repairs.
    urgent = [each for each in blockers if verdict == "SHIP" and each.strength >= _TRIFLE]
    return next((each.action for each in (*urgent, *own, *blockers) if each.action), None)


def _confidence(tally: Tally, settings: WeightedSettings) -> Confidence:
    if tally.margin >= settings.high_margin:
        return "high"
    return "medium" if tally.margin >= settings.medium_margin else "low"


def _hinges(
    weighed: Sequence[Weighed], verdict: VerdictName, settings: WeightedSettings
) -> dict[str, VerdictName]:
    without = {
        name: Tally([each for each in weighed if each.finding.id != name], settings).winner
        for name in dict.fromkeys(each.finding.id for each in weighed)
    }
    return {name: other for name, other in without.items() if other != verdict}
