"""What a project says that it is, and whether the code agrees."""

from typing import ClassVar, Literal

from pydantic import Field

from graveyard.model.base import Citation, Model


class IntentFacts(Model):
    """What the README and the planning documents say, in `facts.intent`."""

    class Document(Model):
        """A README, a plan, or notes for a coding agent."""

        path: str
        kind: Literal["readme", "agent-notes", "plan"]
        lines: int
        excerpt: str = Field(description="Up to 3,000 characters.")
        words: int = Field(default=0, description="The owner's, less any that address a model.")
        is_stock: bool = Field(default=False, description="Left as a generator wrote it.")

    class Item(Model):
        """A line of a plan. A `bullet` is a plain entry under a heading such as TODO."""

        kind: Literal["phase", "checkbox", "bullet", "status"]
        text: str
        citation: Citation
        is_done: bool | None = None
        is_idea: bool = Field(default=False, description="Listed as optional or for the future.")

    class Claim(Model):
        """A `capability` is something large that the README advertises, such as payments."""

        kind: Literal[
            "path",
            "command",
            "technology",
            "capability",
            "feature",
            "import",
            "progress",
            "open-item",
        ]
        text: str
        citation: Citation
        status: Literal["supported", "contradicted", "unverifiable"]
        explanation: str = ""
        evidence: tuple[Citation, ...] = ()

    class Purpose(Model):
        """The sentence in which the project says what it is."""

        text: str
        citation: Citation

    class About(Model):
        """One line on what the project is, for lists and reports."""

        text: str
        citation: Citation
        is_described: bool = Field(
            default=True, description="False for a line made from its contents."
        )
        title: str | None = Field(default=None, description="To go before a line so made.")

    class Declaration(Model):
        """The owner's word about the project as a whole. It is not checked against the code."""

        FIRM: ClassVar[float] = 0.6
        """A tutorial of less certainty is "written to learn", which many real programs say."""

        kind: Literal[
            "deprecated",
            "moved",
            "unfinished",
            "finished",
            "tutorial",
            "throwaway",
            "personal",
            "fork",
            "boast",
            "impossible",
            "released",
            "demo",
            "usage",
        ]
        text: str
        citation: Citation
        certainty: float = Field(
            default=1,
            ge=0,
            le=1,
            description="How surely it is about the whole project, and still holds.",
        )

    class Roadmap(Model):
        """Counted in one document, in phases if it has them. Ideas are not open work."""

        unit: Literal["phase", "item"]
        done: int
        open: int
        ideas: int
        citation: Citation
        next: "IntentFacts.Item | None" = None

    class Kind(Model):
        """What sort of project it is, and what shows that."""

        name: Literal["scaffold", "tutorial", "library", "app", "personal-tool"]
        reason: str = Field(description="A clause, such as `package.json offers it to importers`.")
        citation: Citation
        generator: str | None = Field(default=None, description="What it was started with.")

    documents: tuple[Document, ...] = ()
    items: tuple[Item, ...] = ()
    claims: tuple[Claim, ...] = ()
    purpose: Purpose | None = None
    about: About | None = Field(default=None, description="One line on what the project is.")
    declarations: tuple[Declaration, ...] = Field(
        default=(), description="The surest of each kind."
    )
    roadmap: Roadmap | None = None
    kind: Kind | None = Field(default=None, description="Null when there is no code.")

    def declared(self, kind: str) -> Declaration | None:
        """The surest declaration of one kind, if the owner made any."""
        said = (each for each in self.declarations if each.kind == kind)
        return max(said, key=lambda each: each.certainty, default=None)
