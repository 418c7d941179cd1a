"""Findings, and the verdict that they are fused into."""

from dataclasses import dataclass
from datetime import date
from typing import Literal, get_args

from pydantic import Field

from graveyard.model.base import Category, Citation, Confidence, Model, VerdictName
from graveyard.model.evidence import Evidence, Pin, UnsavedWork
from graveyard.model.facts.architecture import ExtractCandidate
from graveyard.model.github import GitHubFacts
from graveyard.model.text import shell_word
from graveyard.model.verdict_words import verdict_words

Completeness = Literal["full", "partial", "thin"]
"""How much evidence there was. These allow high, medium and low confidence at most."""
VerifyState = Literal["verified", "challenged", "skipped"]
"""Whether a verdict withstood the verifiers, met an objection, or was not put to them."""
_FOR_A_PIN = {
    "SHIP": "Run `graveyard check --publish` there. If it is clean, release it.",
    "REVIVE": "Pick it up again: `graveyard handoff {repo}` says where work stopped.",
    "REFACTOR": "Start with the weightiest finding in `graveyard explain {repo}`.",
    "EXTRACT": "Copy its piece out with `graveyard extract {repo} --to DIR`.",
    "KILL": "Archive it with `graveyard archive add {repo}`.",
    "INSUFFICIENT_DATA": "There is nothing to do until you decide.",
}


class Finding(Model):
    """One thing that an agent concluded."""

    id: str = Field(description="Names the kind of finding, such as `git-forensics/dormant`.")
    text: str
    citations: tuple[Citation, ...]
    strength: float = Field(ge=0, le=1)
    """From 0 to 1."""
    supports: tuple[VerdictName, ...] = Field(
        default=(),
        description="It proposes the first. The others gain points, but something else must "
        "propose them.",
    )
    opposes: tuple[VerdictName, ...] = ()
    category: Category | None = Field(default=None, description="The category that it argues for.")
    action: str | None = Field(
        default=None,
        description="A step that can start in a minute, should the first verdict in `supports` "
        "win. If the finding opposes SHIP, the step is a repair, and is listed as a blocker.",
    )


class AgentFindings(Model):
    """What one agent made of one repository."""

    name: str
    status: Literal["ok", "abstained", "failed"]
    findings: tuple[Finding, ...] = ()


class RepoFindings(Model):
    """What all agents made of one repository."""

    repo: str
    agents: tuple[AgentFindings, ...]

    @property
    def findings(self) -> list[Finding]:
        """Those of every agent."""
        return [finding for agent in self.agents for finding in agent.findings]


class Relative(Model):
    """Another repository of the run that is the same project."""

    id: str
    repo: str
    path: str
    shares: Literal["history", "content"]
    standing: Literal["ahead", "behind", "same", "diverged"] = Field(
        description="Where the other repository stands, against this one."
    )
    citation: Citation = Field(description="Something of this repository that both hold.")


@dataclass(frozen=True)
class Case:
    """What agents, fusions and verifiers are given about one repository."""

    evidence: Evidence
    as_of: date
    """The day to treat as today. Use it, and not the clock."""
    relatives: tuple[Relative, ...] = ()
    identity: tuple[str, ...] = ()
    """The user's names and addresses, in lower case. Failing those, the folder's usual author's."""
    github: GitHubFacts | None = None
    """None unless the scan asked GitHub and got an answer."""
    contemporaries: tuple[Evidence, ...] = ()
    """A few other repositories of the run that one of its authors worked on at about that time."""


class Reason(Model):
    """One sentence, and where to check it."""

    text: str
    citations: tuple[Citation, ...] = ()


class Scores(Model):
    """How a fusion came to its verdict, for `graveyard explain`."""

    class Entry(Model):
        """The points that one finding gave to each verdict."""

        finding: str
        weight: float = 1
        points: dict[VerdictName, float]

    totals: dict[VerdictName, float] = Field(default_factory=dict)
    priors: dict[VerdictName, float] = Field(
        default_factory=dict, description="The points that each verdict started with."
    )
    entries: tuple[Entry, ...] = Field(default=(), description="In the order of the findings.")
    vetoes: dict[VerdictName, str] = Field(
        default_factory=dict, description="The verdicts that were ruled out, each with the cause."
    )
    runner_up: VerdictName | None = None
    hinges: dict[str, VerdictName] = Field(
        default_factory=dict,
        description="The findings without which the verdict would differ, each with what it would "
        "be.",
    )
    probability: float | None = Field(default=None, description="That the verdict is right.")
    categories: dict[Category, float] = Field(
        default_factory=dict, description="The probability of each."
    )


class Decision(Model):
    """What a fusion returns. The host checks its citations and caps its confidence."""

    verdict: VerdictName
    confidence: Confidence
    summary: str
    reasons: tuple[Reason, ...]
    next_action: str
    blockers: tuple[Reason, ...] = ()
    """What must be done before shipping, in order."""
    extract_candidates: tuple[ExtractCandidate, ...] = ()
    scores: Scores = Field(default_factory=Scores)
    category: Category = "product"
    category_reason: Reason | None = None
    in_progress: bool = False
    """True for a SHIP that is still being worked on and is unfinished."""
    next_action_citations: tuple[Citation, ...] = ()


class Verification(Model):
    """What a verifier returns. `override` replaces the verdict with INSUFFICIENT_DATA."""

    state: Literal["verified", "challenged"]
    notes: str
    override: bool = False


class Verdict(Model):
    """What to do with one repository, and why."""

    id: str
    repo: str
    path: str
    commit: str | None
    verdict: VerdictName
    confidence: Confidence
    summary: str
    reasons: tuple[Reason, ...]
    next_action: str
    blockers: tuple[Reason, ...] = Field(default=(), description="Before shipping, in order.")
    extract_candidates: tuple[ExtractCandidate, ...] = ()
    unsaved_work: UnsavedWork = Field(default_factory=UnsavedWork)
    evidence_completeness: Completeness
    evidence_digest: str
    self_verify_state: VerifyState
    """What the verifiers made of it."""
    self_verify_notes: str = ""
    original_verdict: VerdictName | None = None
    """The verdict before a verifier replaced it, if one did."""
    engine: str
    engine_note: str | None = Field(default=None, description="Why the chosen engine was not used.")
    offline_verdict: VerdictName
    """What the `rules` engine said, whichever engine gave `verdict`."""
    pinned: Pin | None = None
    relatives: tuple[Relative, ...] = ()
    is_someone_elses: bool = Field(default=False, description="The user has no commit in it.")
    category: Category = Field(default="product", description="What the repository is for.")
    category_reason: Reason | None = None
    in_progress: bool = Field(default=False, description="A SHIP that is active and unfinished.")
    about: str | None = Field(default=None, description="One line on what the project is.")
    github: GitHubFacts | None = Field(default=None, description="Null unless GitHub answered.")
    last_worked: date | None = Field(
        default=None,
        description="The last day of real work. A late visit for chores does not count.",
    )
    last_tag: str | None = Field(default=None, description="The newest tag.")
    next_action_citations: tuple[Citation, ...] = Field(
        default=(), description="The places that `nextAction` names, the one to open first."
    )

    @property
    def decision(self) -> VerdictName:
        """The owner's pin, or else the verdict."""
        return (self.pinned or self).verdict

    @property
    def label(self) -> str:
        """Our verdict as people read it: `REVIVE`, `in progress`, `personal, keep`."""
        return verdict_words(self.verdict, self.category, self.in_progress)

    @property
    def outlook(self) -> str:
        """The summary without the opening that repeats `about`."""
        quoted, end, rest = self.summary.removeprefix('"').partition('". ')
        repeats = self.about and end and self.about.startswith(quoted.removesuffix("..."))
        return rest if repeats else self.summary

    @property
    def is_overruled(self) -> bool:
        """Whether the owner's pin makes `next_action` the wrong advice."""
        return bool(self.pinned) and (self.decision != self.verdict or self.category != "product")

    @property
    def advice(self) -> str:
        """The next action that serves `decision`."""
        if not (self.pinned and self.is_overruled):
            return self.next_action
        plain = _FOR_A_PIN[self.decision].format(repo=shell_word(self.repo, "REPO"))
        return self.pinned.next_action or plain

    def capped(self, ceiling: Confidence) -> "Verdict":
        """The same verdict, with no more confidence than this."""
        return self.model_copy(update={"confidence": lower_confidence(self.confidence, ceiling)})


def lower_confidence(one: Confidence, other: Confidence) -> Confidence:
    return max(one, other, key=get_args(Confidence).index)


def ramp(value: float, none_at: float, full_at: float) -> float:
    """A finding's strength: 0 at one value, 1 at another, and a straight line between."""
    return round(min(1, max(0, (value - none_at) / (full_at - none_at))), 3)
