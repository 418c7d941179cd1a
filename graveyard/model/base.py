"""The base classes and the vocabulary that every other model shares."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

VerdictName = Literal["SHIP", "REVIVE", "REFACTOR", "EXTRACT", "KILL", "INSUFFICIENT_DATA"]
"""What to do with a repository. `INSUFFICIENT_DATA` means that it cannot be told."""
Category = Literal["product", "practice", "personal", "fork"]
"""What a repository is for. Only a `product` is ranked among the projects."""
Confidence = Literal["high", "medium", "low"]
"""How sure a verdict or a smell is, the surest first."""
Severity = Literal["high", "medium", "low", "note"]
"""How much harm a smell does, the worst first."""
Role = Literal["source", "test", "docs", "data", "vendored", "generated", "scaffold", "binary"]
"""What a tracked file is. `vendored`, `generated` and `scaffold` files are not the owner's work."""
# It holds nothing that could end a link in Markdown, HTML or a terminal.
WebAddress = Annotated[str, Field(pattern=r"^https?://[A-Za-z0-9._~:/%@+-]+$")]

VERDICTS: tuple[VerdictName, ...] = get_args(VerdictName)
"""Every `VerdictName`, as a tuple."""
SCHEMA_VERSION = 1


class Model(BaseModel):
    """The base class for facts and results: a frozen pydantic model, camelCase in JSON."""

    model_config = ConfigDict(
        frozen=True,
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        defer_build=True,
    )


class Settings(BaseModel):
    """The base class for a component's settings. Give every field a default and a description."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


@dataclass(frozen=True)
class FromEnv:
    """Lets a variable override a setting: `Annotated[str, FromEnv("NAME")]`. Blank is unset."""

    name: str


class Citation(Model):
    """A commit, and perhaps a file and a line in it, that `git show commit:path` can display.

    To cite something that is absent, such as tests, give the commit alone.
    """

    commit: str
    path: str | None = None
    line: int | None = Field(default=None, ge=1)
    url: WebAddress | None = Field(
        default=None,
        exclude_if=lambda url: url is None,
        description="One of the pages in the verdict's `github`, beside the audited commit.",
    )

    @property
    def label(self) -> str:
        """`path:line`, a page's address, or else the short commit id."""
        if self.url:
            return self.url.partition("://")[2]
        if self.path is None:
            return self.commit[:7]
        return f"{self.path}:{self.line}" if self.line else self.path


class Problem(Model):
    """Something that could not be read or run."""

    stage: str
    """The part of the scan in which it arose."""
    source: str = Field(description="The plugin, component or program that it concerns.")
    path: str | None = None
    message: str
    failure: bool = Field(
        default=True, description="False for a deliberate skip, which does not affect exit status."
    )
