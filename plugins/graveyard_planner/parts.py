"""The extractions that a plan is made of. Each docstring is the question put to the model."""

from typing import Annotated, ClassVar, Literal, Self, TypeVar

from pydantic import BaseModel, Field, model_validator

from graveyard_planner.jobs import SectionName
from graveyard_planner.reply_limits import UpTo

Name = Annotated[str, UpTo(60)]
Phrase = Annotated[str, UpTo(110)]
Line = Annotated[str, UpTo(170)]
Sentence = Annotated[str, UpTo(260)]
Paragraph = Annotated[str, UpTo(600)]
Level = Literal["low", "medium", "high"]
PhaseNumbers = Annotated[list[Annotated[int, Field(ge=1)]], UpTo(4)]
NameOrBlank = Annotated[str, UpTo(110, may_be_blank=True)]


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
    """Give the files to create, modify or delete, tests included, each by its full path.
    If code moves into a file, its purpose names that code."""

    section, label = "design", "files to change"

    class Artifact(BaseModel):
        path: Phrase
        action: Literal["modify", "create", "delete"]
        purpose: Annotated[str, UpTo(120)]

    artifacts: Annotated[list[Artifact], UpTo(7)]


class Sketch(Part):
    section, label = "design", "sketch"

    new_names: Annotated[list[Name], UpTo(8)]
    code: Annotated[str, UpTo(1000)]


class Sketches(BaseModel):
    """Sketch the change to each of these files."""

    class File(BaseModel):
        path: Phrase
        new_names: Annotated[list[Name], UpTo(8)]
        code: Annotated[str, UpTo(1000)]

    sketches: Annotated[list[File], UpTo(4, may_be_empty=False)]


class Step(BaseModel):
    action: Line
    path: NameOrBlank
    symbol: NameOrBlank
    first_line: NameOrBlank = ""


class Phases(Part):
    """Give the phases in order. They are numbered from 1, and depend only on earlier ones.
    Give each one's steps, and one shell command that shows that it is done. A step is one edit in
    one place: `path` is the file that it edits or creates, and `symbol` is the innermost function,
    class or variable that it edits there, or several with commas between. For a part of a long
    function, `first_line` is the line of code that the notes quote. Code that is moved has its
    place where it is today. Leave blank what a step does not have."""

    section, label = "roadmap", "phases"

    class Phase(BaseModel):
        name: Name
        objective: Line
        depends_on: PhaseNumbers
        hours: Annotated[int, Field(ge=1)]
        steps: Annotated[list[Step], UpTo(3)]
        command: Line

    phases: Annotated[list[Phase], UpTo(3, may_be_empty=False)]


class Risks(Part):
    """Give the risks that are particular to this plan, the worst first. For each, give how to
    prevent it, what to do if it happens, and how to tell."""

    section, label = "risk", "risks"

    class Risk(BaseModel):
        description: Sentence
        category: Literal["technical", "data", "dependency", "schedule", "security"]
        impact: Level
        likelihood: Level
        phases: PhaseNumbers
        mitigation: Sentence
        contingency: Sentence
        verification: Sentence

    risks: Annotated[list[Risk], UpTo(4)]


class Security(Part):
    """Give what the work exposes (input, secrets, access, personal data), and each safeguard.
    If it exposes nothing, say why."""

    section, label = "security", "security"

    class Concern(BaseModel):
        threat: Line
        safeguard: Sentence

    exposure: Annotated[str, UpTo(500)]
    concerns: Annotated[list[Concern], UpTo(3)]


class Reading(BaseModel):
    """Give what this part of the code means for the task."""

    class Note(BaseModel):
        path: Phrase
        symbol: NameOrBlank
        fact: Sentence
        must_be_seen: bool

    notes: Annotated[list[Note], UpTo(10)]


class AlreadyBuilt(BaseModel):
    """Say how much of the task the code already does."""

    class Proof(BaseModel):
        path: Phrase
        symbol: Name

    evidence: Annotated[list[Proof], UpTo(4)]
    explanation: Paragraph
    status: Literal["not built", "partly built", "built"]


class Corrections(BaseModel):
    """Give the statements that the code contradicts, if there are any."""

    class Correction(BaseModel):
        number: int
        line_of_code: Line
        corrected: Annotated[str, UpTo(1000)]

    corrections: Annotated[list[Correction], UpTo(4)]


class Coherence(BaseModel):
    """Give the contradictions between sections, if there are any."""

    class Conflict(BaseModel):
        section: SectionName
        conflict: Sentence

    conflicts: Annotated[list[Conflict], UpTo(4)]


class Invented(BaseModel):
    """Give the names that no language or library has."""

    names: Annotated[list[Name], UpTo(25)]


class Marks(BaseModel):
    """For each section, name its main weakness, then score it."""

    class Mark(BaseModel):
        section: SectionName
        weakness: Sentence
        score: Literal[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]

    marks: Annotated[list[Mark], UpTo(6, may_be_empty=False)]
