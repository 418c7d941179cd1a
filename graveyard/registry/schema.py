"""The host's own settings. Components bring theirs."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from graveyard.model.base import (
    Category,
    Confidence,
    FromEnv,
    Role,
    Settings,
    Severity,
    VerdictName,
)

_DAY = 86_400


def _checked_pattern(pattern: str) -> str:
    from pathspec import GitIgnoreSpec

    GitIgnoreSpec.from_lines([pattern], backend="simple")  # Its error is a ValueError.
    return pattern


Patterns = tuple[Annotated[str, AfterValidator(_checked_pattern)], ...]


class Limits(Settings):
    """Whatever is past a limit is skipped, and the report names it."""

    file_bytes: int = Field(
        default=2_000_000,
        gt=0,
        description="The largest file that is parsed. Notebooks, web pages and files that are "
        "only searched for credentials may be 16 times as large.",
    )
    files: int = Field(default=50_000, gt=0, description="The most files read in one repository.")
    commits: int = Field(
        default=200_000, gt=0, description="The most commits read in one repository, newest first."
    )
    unpushed_megabytes: int = Field(
        default=200,
        gt=0,
        description="How much of the unpushed history a scan searches for credentials.",
    )
    file_seconds: float = Field(
        default=20, gt=0, le=_DAY, description="The time allowed for one step on one file."
    )
    plugin_seconds: float = Field(
        default=120, gt=0, le=_DAY, description="The time allowed for one plugin on one repository."
    )
    git_seconds: float = Field(
        default=60, gt=0, le=_DAY, description="The time allowed for one git command."
    )
    cache_megabytes: int = Field(
        default=256,
        gt=0,
        description="The size of the cache. Past it, the oldest entries are deleted.",
    )


class RuleOverride(Settings):
    """Turns a rule or a detector off, or ranks it differently."""

    enabled: bool = Field(default=True, description="False turns the rule off everywhere.")
    severity: Severity | None = Field(default=None, description="Replaces the rule's own severity.")
    confidence: Confidence | None = Field(
        default=None, description="Replaces the rule's own confidence."
    )


class Ignore(Settings):
    """Silences a rule in some paths, or in all."""

    rule: str = Field(
        description="A rule's id, its name without the pack, or a glob such as `ai-smells/*`."
    )
    paths: Patterns = Field(
        default=(),
        description="Where to silence it, as .gitignore patterns. Empty means everywhere.",
    )


class PinSettings(Settings):
    """The owner's own decision."""

    verdict: Annotated[VerdictName, BeforeValidator(lambda value: str(value).upper())] = Field(
        description="The verdict that you give it."
    )
    note: str = Field(default="", description="Your reason, which reports show beside the verdict.")


class RepoSettings(Settings):
    """What you say about one repository: in a `.graveyard.toml` committed at its root, or under
    `[repos."NAME"]` in your configuration. Nothing here can load code or name a server."""

    version: Literal[1] = Field(default=1, description="The version of this file's format.")
    paths: dict[Role, Patterns] = Field(
        default_factory=dict,
        description="Corrects what files are taken for. Each key is a role (source, test, docs, "
        "data, vendored, generated, scaffold or binary), with a list of .gitignore "
        "patterns.",
    )
    ignore: tuple[Ignore, ...] = Field(
        default=(),
        description="Rules to silence in this repository, one `[[ignore]]` table for each.",
    )
    pin: PinSettings | None = Field(
        default=None, description="Your own verdict, which reports show ahead of Graveyard's."
    )
    category: Annotated[Category, BeforeValidator(lambda value: str(value).lower())] | None = Field(
        default=None, description="What the repository is for, in place of Graveyard's guess."
    )

    def under(self, other: "RepoSettings") -> "RepoSettings":
        """These settings with another's added, and the other's pin and category preferred."""
        roles = dict.fromkeys([*self.paths, *other.paths])
        return RepoSettings(
            paths={role: self.paths.get(role, ()) + other.paths.get(role, ()) for role in roles},
            ignore=self.ignore + other.ignore,
            pin=other.pin or self.pin,
            category=other.category or self.category,
        )


class HostSettings(Settings):
    """These keys go before any `[table]` heading."""

    version: Literal[1] = Field(default=1, description="The version of this file's format.")
    engine: Annotated[str, FromEnv("GRAVEYARD_ENGINE")] = Field(
        default="auto",
        description="What gives the verdicts: `rules`, which is offline, or a model engine such "
        "as `anthropic` or `ollama`. `auto` is `anthropic` if GRAVEYARD_API_KEY or "
        "ANTHROPIC_API_KEY is set, and else `rules`.",
    )
    fusion: Annotated[str, FromEnv("GRAVEYARD_FUSION")] = Field(
        default="weighted",
        description="What turns findings into a verdict. Change it only to use a plugin's fusion.",
    )
    jobs: Annotated[int, FromEnv("GRAVEYARD_JOBS")] = Field(
        default=0,
        ge=0,
        description="How many worker processes to use. 0 is one for each core, up to 8.",
    )
    identity: tuple[str, ...] = Field(
        default=(),
        description="Every name and e-mail address that you have committed under, which tells "
        "your projects from forks. Empty means git's user.name and user.email.",
    )
    disable_plugins: tuple[str, ...] = Field(
        default=(), description="Plugins not to load, as `graveyard plugins list` names them."
    )
    rule_packs: tuple[str, ...] = Field(
        default=(),
        description="Folders of more rule packs. A relative path starts at this file's folder.",
    )
    limits: Limits = Field(default_factory=Limits)
    rules: dict[str, RuleOverride] = Field(
        default_factory=dict,
        description='Changes to rules and detectors, one `[rules."NAME"]` table for each id.',
    )
    repos: dict[str, RepoSettings] = Field(
        default_factory=dict,
        description='What `.graveyard.toml` can say, without a commit: one `[repos."NAME"]` table '
        "for each repository, by its folder's name or its path.",
    )
