"""Every number that decides a verdict. The weights and priors are fitted, and shipped as data."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationInfo, field_validator

from graveyard.api import Category, Settings, VerdictName

FITTED = tomllib.loads(Path(__file__).with_name("weights.toml").read_text("utf-8"))
# No labelled repository has these. Each gets what the fit gives a signal with no examples.
_UNFITTED = {
    "github/archived": 8.0,
    "github/released": 1.5,
    "github/untouched-fork": 8.0,
    "github/used": 3.0,
    "github/waited-on": 3.0,
}
_VETOES: dict[str, tuple[VerdictName, ...]] = {
    "git-forensics/active": ("REVIVE", "EXTRACT"),
}


class WeightedSettings(Settings):
    """How findings become a verdict. Each finding adds points to some verdicts and takes points
    from others, and the totals become probabilities. A table that you give changes only the
    entries that it names."""

    weights: dict[str, float] = Field(
        default=FITTED["weights"] | _UNFITTED,
        description="The points of a finding at full strength, by its signal's id. An agent's "
        "name sets all of that agent's.",
    )
    priors: dict[VerdictName, float] = Field(
        default=FITTED["priors"], description="The points with which each verdict starts."
    )
    category_priors: dict[Category, float] = Field(
        default=FITTED["category_priors"], description="The points with which each category starts."
    )
    default_weight: float = Field(
        default=1,
        ge=0,
        description="The points of a finding that `weights` does not name, such as a plugin's.",
    )
    vetoes: dict[str, tuple[VerdictName, ...]] = Field(
        default=_VETOES, description="The verdicts that a finding rules out, by its signal's id."
    )
    instead: dict[VerdictName, VerdictName] = Field(
        default={"REVIVE": "SHIP", "EXTRACT": "SHIP"},
        description="For each verdict that a veto rules out, the one that gets its probability.",
    )
    category_probability: float = Field(
        default=0.65,
        ge=0,
        le=1,
        description="How likely it must be that a repository is no product, before it is called "
        "practice, personal or a fork.",
    )
    kill_probability: float = Field(
        default=0.65, ge=0, le=1, description="The least probability at which KILL is given."
    )
    worth_keeping: tuple[str, ...] = Field(
        default=(
            "architecture/substantial",
            "code-health/deployed",
            "code-health/packaged",
            "code-health/tested",
            "intent-drift/library",
            "intent-drift/presented",
        ),
        description="The findings which show that a product has something to lose.",
    )
    costly_kill_probability: float = Field(
        default=0.75, ge=0, le=1, description="Needed for KILL of a product that has one of those."
    )
    kill_floor: float = Field(
        default=0, description="The fewest points with which KILL is given. 0 turns this test off."
    )
    kill_margin: float = Field(
        default=0,
        ge=0,
        description="The points by which KILL must lead the next verdict. 0 turns this test off.",
    )
    medium_probability: float = Field(
        default=0.55, ge=0, le=1, description="The least probability for medium confidence."
    )
    high_probability: float = Field(
        default=0.8, ge=0, le=1, description="The least probability for high confidence."
    )
    medium_margin: float | None = Field(
        default=None,
        ge=0,
        description="If set, medium confidence needs a lead of this many points, and "
        "`medium_probability` is not used.",
    )
    high_margin: float | None = Field(
        default=None,
        ge=0,
        description="If set, high confidence needs a lead of this many points, and "
        "`high_probability` is not used.",
    )
    reasons: int = Field(default=3, ge=1, description="The most reasons that a verdict gives.")

    @field_validator("weights", "priors", "category_priors", "vetoes", "instead")
    @classmethod
    def _over_the_defaults(cls, given: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        defaults = cls.model_fields[str(info.field_name)].default
        # A weight for a whole agent takes the place of the fitted ones of its findings.
        kept = {key: value for key, value in defaults.items() if key.partition("/")[0] not in given}
        return kept | given


class VerifierSettings(Settings):
    """When a verdict is marked as challenged, and when it becomes INSUFFICIENT_DATA."""

    challenge_margin: float = Field(
        default=0.6,
        ge=0,
        description="A verdict that leads the next by fewer points than this is challenged.",
    )
    least_read: float = Field(
        default=0.5,
        ge=0,
        le=1,
        description="If less than this share of the owner's code could be opened, the verdict "
        "becomes INSUFFICIENT_DATA.",
    )
    decisive_margin: float = Field(
        default=2,
        ge=0,
        description="A verdict that leads by this many points stands in spite of `least_read`.",
    )
    least_agents: int = Field(
        default=2,
        ge=0,
        description="If fewer agents than this found anything, the verdict becomes "
        "INSUFFICIENT_DATA.",
    )
