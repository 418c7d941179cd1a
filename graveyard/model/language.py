"""A language, as data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from graveyard.model.component import Component, Ref


@dataclass(frozen=True, kw_only=True)
class Language(Component):
    """How to recognise and parse a language. Without a grammar it is counted by lines."""

    kind: ClassVar[str] = "language"

    display: str
    extensions: tuple[str, ...] = ()
    """Lower case, with the dot."""
    filenames: tuple[str, ...] = ()
    interpreters: tuple[str, ...] = ()
    """Program names that a `#!` line may give."""
    is_markup: bool = False
    """Markup and styles are own source, but need no grammar to count as read."""
    grammar: Ref | None = None
    """Returns what `tree_sitter.Language` takes."""
    nodes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The grammar's node types for each shared name, such as `function` or `catch`."""
    resolver: Ref | None = None
    """Resolves this language's imports for a project."""
