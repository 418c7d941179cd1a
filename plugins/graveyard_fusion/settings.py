"""Every number that decides a verdict."""

from typing import Any

from pydantic import Field, ValidationInfo, field_validator

from graveyard.api import Settings, VerdictName

_WEIGHTS = {
    # The owner has already decided, or there is nothing to decide on.
    "intent-drift/deprecated": 12.0,
    "git-forensics/superseded": 12.0,
    "intent-drift/scaffold": 7.0,
    "intent-drift/tutorial": 7.0,
    # Enough to carry a verdict.
    "intent-drift/fiction": 3.5,
    "architecture/liftable-piece": 3.25,
    "architecture/too-little": 3.0,
    "code-health/built-on-mocks": 3.0,
    "git-forensics/lessons": 3.0,
    "git-forensics/in-hand": 2.5,
    "git-forensics/succeeded": 2.5,
    "architecture/god-files": 2.5,
    "code-health/rival-versions": 2.0,
    "git-forensics/fix-loop": 2.0,
    "git-forensics/work-on-branch": 2.0,
    "intent-drift/barely-begun": 2.0,
    # Strong signs.
    "architecture/giant-functions": 1.5,
    "code-health/copied-code": 1.5,
    "code-health/faked": 1.5,
    "code-health/packaged": 1.5,
    "git-forensics/released": 1.5,
    "intent-drift/declared-unfinished": 1.5,
    "intent-drift/empty-boast": 1.5,
    "intent-drift/plan-done": 1.5,
    "intent-drift/presented": 1.5,
    "intent-drift/throwaway": 1.5,
    "intent-drift/undescribed": 1.5,
    # Weak signs, true of many projects of every kind.
    "code-health/untested": 0.75,
    "intent-drift/stock-readme": 0.75,
    "git-forensics/sustained-work": 0.75,
    "intent-drift/features-present": 0.75,
    "architecture/sound": 0.5,
    "architecture/substantial": 0.5,
    "code-health/licensed": 0.5,
    "code-health/no-loose-ends": 0.5,
    "code-health/open-todos": 0.5,
    "git-forensics/brief-work": 0.5,
    "git-forensics/ended-on-polish": 0.5,
    "git-forensics/maintained": 0.5,
    "git-forensics/no-wind-down": 0.5,
    "git-forensics/active": 0.25,
    "git-forensics/dormant": 0.25,
}
# With nothing to show for it, a project is more likely unfinished or disposable than done.
_PRIORS: dict[VerdictName, float] = {
    "SHIP": -0.25,
    "REVIVE": 0.25,
    "REFACTOR": -0.5,
    "EXTRACT": -0.5,
    "KILL": 0.5,
}
_VETOES: dict[str, tuple[VerdictName, ...]] = {
    "git-forensics/active": ("REVIVE", "EXTRACT"),
}


class WeightedSettings(Settings):
    """The tables that you give are laid over the default ones."""

    weights: dict[str, float] = Field(
        default=_WEIGHTS,
        description="Points for a finding of full strength, by its id or its agent's name.",
    )
    priors: dict[VerdictName, float] = Field(
        default=_PRIORS, description="The points with which each verdict starts."
    )
    default_weight: float = Field(default=1, ge=0, description="For any other finding.")
    vetoes: dict[str, tuple[VerdictName, ...]] = Field(
        default=_VETOES, description="The verdicts that a finding rules out, by its id."
    )
    instead: dict[VerdictName, VerdictName] = Field(
        default={"REVIVE": "SHIP"}, description="What is given when a vetoed verdict would win."
    )
    kill_floor: float = Field(default=1, description="KILL needs this many points to be given.")
    kill_margin: float = Field(
        default=0.25, ge=0, description="KILL must lead by this, or the runner-up is given."
    )
    medium_margin: float = Field(default=0.6, ge=0, description="The lead for medium confidence.")
    high_margin: float = Field(default=2, ge=0, description="The lead for high confidence.")
    reasons: int = Field(default=3, ge=1, description="How many reasons a verdict gives.")

    @field_validator("weights", "priors", "vetoes", "instead")
    @classmethod
    def _over_the_defaults(cls, given: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        return {**cls.model_fields[str(info.field_name)].default, **given}


class VerifierSettings(Settings):
    """When a verdict is challenged, and when it is too thin to stand."""

    challenge_margin: float = Field(
        default=0.6, ge=0, description="A verdict that leads by less than this is challenged."
    )
    least_read: float = Field(
        default=0.5, ge=0, le=1, description="The part of the own code that must have been parsed."
    )
    decisive_margin: float = Field(
        default=2, ge=0, description="With this lead, a verdict stands though little was parsed."
    )
    least_agents: int = Field(default=2, ge=0, description="Agents that must have had findings.")
