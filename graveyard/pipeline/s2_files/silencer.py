"""Which smells the owner has asked to keep quiet about."""

import re
from collections.abc import Callable
from functools import lru_cache

from pathspec import GitIgnoreSpec

from graveyard.model.glob_index import GlobIndex
from graveyard.pipeline.shared.toolkit import Toolkit, names_rule
from graveyard.registry.schema import RepoSettings

_IGNORE_COMMENT = re.compile(r"graveyard:\s*ignore\[([^\]\n]*)\]", re.IGNORECASE)
_HEADER_LINES = 5


class Silencer:
    """Knows what the owner does not want to hear about."""

    def __init__(
        self, toolkit: Toolkit, owner: RepoSettings, read: Callable[[str], str | None]
    ) -> None:
        self._disabled = toolkit.disabled_rules
        self._ignores = [
            (ignore.rule, GitIgnoreSpec.from_lines(ignore.paths) if ignore.paths else None)
            for ignore in owner.ignore
        ]
        globs = [(n, glob) for n, each in enumerate(owner.ignore) for glob in each.paths or ["*"]]
        self._ignore_of = [number for number, _ in globs]
        self._index = GlobIndex([glob for _, glob in globs])
        self.lines = lru_cache(maxsize=8)(lambda path: (read(path) or "").split("\n"))

    def is_silenced(self, rule: str, path: str | None, line: int | None) -> bool:
        """By the configuration, by `.graveyard.toml`, or by a comment at the place."""
        if rule in self._disabled:
            return True
        for number in {self._ignore_of[each] for each in self._index.candidates(path or "")}:
            pattern, paths = self._ignores[number]
            if names_rule(pattern, rule) and (paths is None or (path and paths.match_file(path))):
                return True
        if path is None:
            return False
        lines = self.lines(path)
        near = lines[line - 1 : line] if line and line > 1 else lines[:_HEADER_LINES]
        # A comment on the line above counts only if it stands alone there.
        above = lines[line - 2 : line - 1] if line and line > 1 else []
        near += [text for text in above if re.match(r"\W*graveyard:", text, re.IGNORECASE)]
        names = ",".join(_IGNORE_COMMENT.findall("\n".join(near))).split(",")
        return any(names_rule(name.strip(), rule) for name in names)
