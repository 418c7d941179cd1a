"""The extractions that a plan is made of. Each docstring is the question put to the model.

The bounds keep every reply under 2,000 characters. They are in the schemas alone: a server that
does not enforce them may say a little more, and that is no reason to lose its answer.
"""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

from pydantic import BaseModel, GetCoreSchemaHandler, GetJsonSchemaHandler, model_validator
from pydantic_core import CoreSchema, core_schema

from graveyard_planner.jobs import SectionName


@dataclass(frozen=True)
class UpTo:
    """The most characters in a text, or items in a list."""

    most: int
    may_be_empty: bool = True

    def __get_pydantic_json_schema__(self, schema: CoreSchema, inner: GetJsonSchemaHandler) -> Any:
        found = inner(schema)
        if found["type"] == "array":
            return found | {"minItems": int(not self.may_be_empty), "maxItems": self.most}
        return found | {"minLength": 1, "maxLength": self.most}

    def __get_pydantic_core_schema__(self, kind: Any, inner: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_after_validator_function(self._tidy, inner(kind))

    def _tidy(self, value: str | list[Any]) -> str | list[Any]:
        if not value and not self.may_be_empty:
            raise ValueError("it is empty")
        if isinstance(value, list):  # Small models repeat themselves.
            return [item for i, item in enumerate(value) if item != "" and item not in value[:i]]
        if len(value) == self.most and " " in value and value[-1] not in ".)`":
            # The server stopped the model in mid-word, and half a name would look invented.
            return value.rpartition(" ")[0] + " …"
        return value.strip()


Name = Annotated[str, UpTo(60)]
Phrase = Annotated[str, UpTo(110)]
Line = Annotated[str, UpTo(170)]
Sentence = Annotated[str, UpTo(260)]
Paragraph = Annotated[str, UpTo(600)]
Level = Literal["low", "medium", "high"]
PhaseNumbers = Annotated[list[Literal[1, 2, 3, 4, 5]], UpTo(4)]


class Part(BaseModel):
    section: ClassVar[SectionName]
    label: ClassVar[str]

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        """Blanks in the right shape are a missing part, too."""
        if all(not value for _, value in self) and "" in dict(self).values():
            raise ValueError("it is blank")
        return self


PartT = TypeVar("PartT", bound=Part)


class Goal(Part):
    """Give the goal, what is in and out of scope, and who is affected."""

    section, label = "context", "goal and scope"

    description: Paragraph
    in_scope: Annotated[list[Phrase], UpTo(5)]
    out_of_scope: Annotated[list[Phrase], UpTo(4)]
    stakeholders: Annotated[list[Name], UpTo(3)]


class Needs(Part):
    """Give the requirements, each one testable, and the constraints."""

    section, label = "context", "requirements and constraints"

    requirements: Annotated[list[Line], UpTo(7, may_be_empty=False)]
    constraints: Annotated[list[Line], UpTo(4)]


class Assumptions(Part):
    """Give what was assumed for want of an answer, and what changes if it is wrong."""

    section, label = "context", "assumptions"

    class Assumption(BaseModel):
        assumption: Line
        if_wrong: Line

    assumptions: Annotated[list[Assumption], UpTo(5)]


class ExistingFiles(Part):
    """Give the existing files that matter most to the task, and why each does."""

    section, label = "context", "existing files"

    class File(BaseModel):
        path: Phrase
        relevance: Line

    files: Annotated[list[File], UpTo(6)]


class Approaches(Part):
    """Give the approaches that were weighed."""

    section, label = "architecture", "approaches"

    class Approach(BaseModel):
        name: Name
        summary: Line
        pros: Line
        cons: Line
        complexity: Level

    approaches: Annotated[list[Approach], UpTo(3, may_be_empty=False)]


class Recommendation(Part):
    """Give the chosen approach by its name, why it wins, what it gives up, and its true size."""

    section, label = "architecture", "recommendation"

    approach: Name
    reasoning: Paragraph
    trade_offs: Annotated[list[Sentence], UpTo(3)]
    scope: Sentence


class Decisions(Part):
    """Give the design decisions that would be costly to reverse."""

    section, label = "design", "decisions"

    class Decision(BaseModel):
        title: Name
        decision: Sentence
        rationale: Sentence

    decisions: Annotated[list[Decision], UpTo(3)]


class Components(Part):
    """Give the components to add or change, with the signatures that each will offer."""

    section, label = "design", "components"

    class Component(BaseModel):
        name: Name
        purpose: Line
        interfaces: Annotated[list[Annotated[str, UpTo(100)]], UpTo(2)]

    components: Annotated[list[Component], UpTo(4)]


class Data(Part):
    """Give the data to add or change, and the existing code that the work connects to."""

    section, label = "design", "data model and integration points"

    data_model: Annotated[list[Line], UpTo(5)]
    integration_points: Annotated[list[Line], UpTo(6)]


class Artifacts(Part):
    """Give the files to create, modify or delete, tests included, each by its full path."""

    section, label = "design", "files to change"

    class Artifact(BaseModel):
        path: Phrase
        action: Literal["modify", "create", "delete"]
        purpose: Annotated[str, UpTo(120)]

    artifacts: Annotated[list[Artifact], UpTo(7)]


class Sketch(Part):
    """Sketch the change to this one file: the names that it adds, then its new or changed
    signatures with a few lines of body. Call only what the material shows, or what you add."""

    section, label = "design", "sketch"

    new_names: Annotated[list[Name], UpTo(8)]
    code: Annotated[str, UpTo(1200)]


class Phases(Part):
    """Give the phases in order. They are numbered from 1, and depend only on earlier ones."""

    section, label = "roadmap", "phases"

    class Phase(BaseModel):
        name: Name
        objective: Sentence
        depends_on: PhaseNumbers
        hours: Literal[1, 2, 4, 8, 16, 24, 40, 80]

    phases: Annotated[list[Phase], UpTo(5, may_be_empty=False)]


class Delivery(Part):
    """For this one phase, give what it delivers, naming the files, and one shell command that
    shows that it is done."""

    section, label = "roadmap", "deliverables"

    deliverables: Annotated[list[Sentence], UpTo(5)]
    command: Sentence


class Risks(Part):
    """Give the risks that are particular to this plan, the worst first."""

    section, label = "risk", "risks"

    class Risk(BaseModel):
        description: Sentence
        category: Literal["technical", "data", "dependency", "schedule", "security"]
        impact: Level
        likelihood: Level
        phases: PhaseNumbers

    risks: Annotated[list[Risk], UpTo(4)]


class Response(Part):
    """For this one risk, give how to prevent it, what to do if it happens, and how to tell."""

    section, label = "risk", "response"

    mitigation: Sentence
    contingency: Sentence
    verification: Sentence


class Security(Part):
    """Give what the work exposes (input, secrets, access, personal data), and each safeguard.
    If it exposes nothing, say why."""

    section, label = "security", "security"

    class Concern(BaseModel):
        threat: Line
        safeguard: Sentence

    exposure: Annotated[str, UpTo(500)]
    concerns: Annotated[list[Concern], UpTo(3)]


class AlreadyBuilt(BaseModel):
    """Say how much of the task the code already does."""

    class Proof(BaseModel):
        path: Phrase
        symbol: Name

    evidence: Annotated[list[Proof], UpTo(4)]
    explanation: Paragraph
    status: Literal["not built", "partly built", "built"]


class Coherence(BaseModel):
    """Give the contradictions between sections, if there are any."""

    class Conflict(BaseModel):
        section: SectionName
        conflict: Sentence

    conflicts: Annotated[list[Conflict], UpTo(4)]


class Invented(BaseModel):
    """Give the names that no language or library has."""

    names: Annotated[list[Name], UpTo(25)]


class Mark(BaseModel):
    """Name the section's main weakness, then score it."""

    weakness: Sentence
    score: Literal[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
