"""How much there was to go on, and how much confidence that allows."""

from graveyard.model.base import Confidence
from graveyard.model.evidence import Evidence
from graveyard.model.verdict import Completeness, RepoFindings, lower_confidence

CEILING: dict[Completeness, Confidence] = {"full": "high", "partial": "medium", "thin": "low"}


def completeness(findings: RepoFindings, evidence: Evidence | None = None) -> Completeness:
    """From how many agents answered, how much they cited, and how much of the code was read."""
    cited = [sum(bool(each.citations) for each in agent.findings) for agent in findings.agents]
    answered = sum(map(bool, cited))
    failed = sum(agent.status == "failed" for agent in findings.agents)
    read_share = evidence.coverage.read_share if evidence else 1
    if answered < 2 or failed >= answered or read_share < 0.5:
        return "thin"
    problems = evidence.problems if evidence else ()
    has_gaps = any(problem.failure or problem.stage == "history" for problem in problems)
    has_gaps |= bool(evidence and not evidence.facts.are_all_there)
    if answered < 3 or sum(cited) < 4 or failed or has_gaps or read_share < 0.85:
        return "partial"
    return "full"


def cap(confidence: Confidence, level: Completeness) -> Confidence:
    """The lower of a confidence and the highest that the completeness allows."""
    return lower_confidence(confidence, CEILING[level])
