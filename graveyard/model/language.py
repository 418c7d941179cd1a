"""A language, as data."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, NamedTuple

from graveyard.model.code import Import
from graveyard.model.component import Component, Ref


class Embedded(NamedTuple):
    """The code inside another format, such as a page's scripts or a notebook's cells."""

    language: str
    text: str
    line_map: Sequence[int] | None = None
    """The file's line for each line of `text`, and one more for its end. None if they agree."""
    imports: Sequence[Import] = ()
    """What the surrounding format loads."""


@dataclass(frozen=True, kw_only=True)
class Language(Component):
    """How to recognise and parse a language. Without a grammar it is counted by lines."""

    kind: ClassVar[str] = "language"

    display: str
    """Its name as people write it, such as `TypeScript`."""
    extensions: tuple[str, ...] = ()
    """Lower case, with the dot."""
    claims: Mapping[str, str] = field(default_factory=dict)
    """Extensions that it shares, each with a regular expression that a file's text must match."""
    filenames: tuple[str, ...] = ()
    """Whole names, such as `Rakefile`."""
    interpreters: tuple[str, ...] = ()
    """Program names that a `#!` line may give."""
    is_markup: bool = False
    """Markup and styles are own source, but need no grammar to count as read."""
    grammar: Ref | None = None
    """Returns what `tree_sitter.Language` takes."""
    unwrap: Ref | None = None
    """In place of a grammar: `unwrap(text)` returns the `Embedded` code, or None."""
    nodes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The grammar's node types for each shared name, such as `function` or `catch`."""
    queries: tuple[Path, ...] = ()
    """Query files that find definitions and imports. Without them, `nodes` gives an outline."""
    read_import: Ref | None = None
    """`read_import(node)` yields the `Import`s of an `@import` capture that has no `@module`."""
    private: str | None = None
    """A regular expression that finds the signatures of definitions that are not public."""
    test_marker: str | None = None
    """A regular expression that finds a test case in any file, by its decorators and signature."""
    test_name: str | None = None
    """A regular expression that matches the start of a test case's name, in test files only."""
    resolver: Ref | None = None
    """A subclass of `Resolver`, for its imports."""
    line_comment: str | None = None
    """Such as `#`, if the grammar is slow over a long run of them. It is then read as one."""

    def __post_init__(self) -> None:
        for sign in self.claims.values():
            re.compile(sign)  # A bad one fails its plugin, and not every repository.

    @property
    def is_parsed(self) -> bool:
        """Whether its files can have an outline."""
        return self.grammar is not None or self.unwrap is not None
