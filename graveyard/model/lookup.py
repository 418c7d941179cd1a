"""What a lookup is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import NamedTuple

from pydantic import Field

from graveyard.model.base import Model, Problem
from graveyard.model.github import GitHubFacts


@dataclass(frozen=True)
class LookupJob:
    """What a lookup is given: one scan's repositories, and nothing that is in them."""

    class Repo(NamedTuple):
        """One repository. `id` is its key in the `LookupResult`."""

        id: str
        name: str
        remotes: Mapping[str, Sequence[str]]
        """Each remote's addresses by its name, masked, with the user's aliases spelt out."""

    repos: Sequence[Repo]
    as_of: date
    is_wanted: bool | None
    """What a flag says. With None, the lookup's own settings decide."""
    cache_folder: Path | None
    mask: Callable[[str], str]
    """Masks credentials in a text. Pass the service's words through it."""
    notify: Callable[[str], None]
    """Shows the user one line of progress."""


class LookupResult(Model):
    """What a lookup returns. Both tables go by a repository's id."""

    github: dict[str, GitHubFacts] = Field(default_factory=dict)
    lost_remotes: dict[str, dict[str, str]] = Field(
        default_factory=dict, description="By a remote's name, a sentence on why it is no backup."
    )
    problems: tuple[Problem, ...] = ()
