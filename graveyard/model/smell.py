"""What detectors and rules report."""

from pydantic import Field, JsonValue

from graveyard.model.base import Citation, Confidence, Model, Severity, VerdictName


class Bearing(Model):
    """The verdicts that something argues for and against."""

    supports: tuple[VerdictName, ...] = ()
    opposes: tuple[VerdictName, ...] = ()


class Hit(Model):
    """One match, as a detector yields it. The host turns it into a smell."""

    message: str = Field(description="One sentence with names and numbers, and no source text.")
    path: str | None = Field(default=None, description="A per-file detector may leave this out.")
    line: int | None = None
    related: tuple[Citation, ...] = Field(
        default=(), description="Other places and commits to cite."
    )
    key: str | None = Field(
        default=None,
        description="Tells this hit from others in the file, across edits. By default, its line's "
        "text.",
    )
    fix: str | None = Field(default=None, description="A first step, specific to this hit.")
    severity: Severity | None = None
    """Replaces the detector's own for this hit, as `confidence` does."""
    confidence: Confidence | None = None
    details: dict[str, JsonValue] = Field(default_factory=dict)
    """Numbers and names for agents and for the JSON."""


class Smell(Model):
    """One problem in the code. The first citation is its place."""

    rule: str = Field(description="`pack-or-plugin/name`.")
    severity: Severity = Field(description="How much harm it does.")
    confidence: Confidence = Field(description="How sure the rule is.")
    message: str
    citations: tuple[Citation, ...]
    bears_on: Bearing
    """The verdicts that it argues for and against."""
    fingerprint: str = Field(
        description="Identifies it from one scan to the next, in spite of edits elsewhere in the "
        "file."
    )
    fix: str = ""
    details: dict[str, JsonValue] = Field(default_factory=dict)

    @property
    def first_step(self) -> str | None:
        """The fix, with the place if it does not name it."""
        place = self.citations[0]
        if not self.fix or place.path is None or place.path in self.fix:
            return self.fix or None
        return f"{self.fix} Start at {place.label}."

    def number(self, name: str, default: float = 0) -> float:
        """One of the details, if it is a number."""
        value = self.details.get(name)
        return value if isinstance(value, int | float) else default


class RuleInfo(Model):
    """What a rule or a detector says about itself."""

    id: str
    summary: str
    why: str = ""
    fix: str = ""
    severity: Severity = "medium"
    confidence: Confidence = "medium"
    bears_on: Bearing = Bearing()
