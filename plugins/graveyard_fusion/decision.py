"""The weighted fusion: from findings to a verdict, with its reasons and its scores."""

from collections.abc import Sequence

from graveyard.api import Case, Category, Decision, RepoFindings, Scores, VerdictName
from graveyard_fusion.outcome import Outcome
from graveyard_fusion.settings import WeightedSettings
from graveyard_fusion.story.explanation import Explanation
from graveyard_fusion.tally import Weighed, weigh


def decide(case: Case, findings: RepoFindings, settings: WeightedSettings) -> Decision:
    """The likeliest category, and then the likeliest verdict that no finding vetoes."""
    chosen = case.evidence.category
    if case.evidence.files and not case.evidence.facts.are_all_there:
        # What would have spoken for it is missing, which the fitted weights take for absence.
        surer = max(settings.kill_probability, settings.high_probability)
        settings = settings.model_copy(update={"kill_probability": surer})
    weighed = weigh(findings, settings)
    outcome = Outcome(weighed, settings, chosen)
    explanation = Explanation(case, outcome)
    architecture = case.evidence.facts.architecture
    offers_pieces = "EXTRACT" in (outcome.verdict, outcome.runner_up)
    return Decision(
        verdict=outcome.verdict,
        confidence=outcome.confidence,
        summary=explanation.summary,
        reasons=explanation.reasons(settings.reasons),
        next_action=explanation.next_action.text,
        next_action_citations=explanation.next_action.citations,
        blockers=explanation.blockers,
        extract_candidates=architecture.extract_candidates
        if architecture and offers_pieces
        else (),
        scores=Scores(
            totals=outcome.totals,
            priors={} if outcome.by_rubric else settings.priors,
            entries=tuple(
                Scores.Entry(finding=each.finding.id, weight=each.weight, points=points)
                for each, points in zip(weighed, outcome.points, strict=True)
            ),
            vetoes={} if outcome.by_rubric else outcome.tally.vetoes,
            runner_up=outcome.runner_up,
            hinges=_hinges(weighed, outcome.verdict, settings, chosen),
            probability=round(outcome.probability, 3),
            categories={name: round(each, 3) for name, each in outcome.categories.items()},
        ),
        category=outcome.category,
        category_reason=explanation.category_reason,
        in_progress=outcome.in_progress,
    )


def _hinges(
    weighed: Sequence[Weighed],
    verdict: VerdictName,
    settings: WeightedSettings,
    chosen: Category | None,
) -> dict[str, VerdictName]:
    without = {
        name: Outcome([each for each in weighed if each.finding.id != name], settings, chosen)
        for name in dict.fromkeys(each.finding.id for each in weighed)
    }
    return {name: other.verdict for name, other in without.items() if other.verdict != verdict}
