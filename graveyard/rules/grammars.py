"""What rules need to know of the installed languages."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from graveyard.model.language import Language
from graveyard.rules.schema import Pattern

if TYPE_CHECKING:
    import tree_sitter


class Grammars:
    """The languages by name, and the way to load the grammar of each."""

    def __init__(
        self, languages: Sequence[Language], load: Callable[[Language], tree_sitter.Language]
    ) -> None:
        self.by_name = {language.name: language for language in languages}
        self.load = load

    @cached_property
    def node_names(self) -> list[str]:
        """The shared node names that at least one language supplies."""
        return sorted({name for language in self.by_name.values() for name in language.nodes})

    @cached_property
    def digest(self) -> str:
        """Changes when a pack that was valid might no longer be."""
        shape = (sorted(self.by_name), self.node_names)
        return hashlib.sha256(repr(shape).encode()).hexdigest()

    def covers(self, pattern: Pattern, display: str | None) -> bool:
        """Dialects share a display name, so a pattern for `typescript` covers TSX too."""
        named = (self.by_name[name] for name in pattern.languages if name in self.by_name)
        return not pattern.languages or any(language.display == display for language in named)
