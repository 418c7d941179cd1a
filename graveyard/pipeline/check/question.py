"""What `check` asks about one project."""

from dataclasses import dataclass
from pathlib import Path

from graveyard.model.check import Source


@dataclass(frozen=True)
class Question:
    """Which files, in which state, and which of their smells."""

    source: Source
    paths: frozenset[str] = frozenset()
    """The files and folders whose smells are wanted. With none, all are."""
    since: str | None = None
    """The commit whose smells are not wanted."""
    ignore_file: Path | None = None
    with_lesser: bool = False

    @property
    def wants_lesser(self) -> bool:
        """Whoever asks about certain files, or about a change, is at work on them."""
        return self.with_lesser or bool(self.paths or self.since) or self.source == "index"

    def naming(self, path: str) -> set[str]:
        """Those of the paths that are this file, or a folder that it is in."""
        parts = path.split("/")
        return {"/".join(parts[:depth]) for depth in range(1, len(parts) + 1)} & self.paths

    def wants(self, path: str | None) -> bool:
        """What a whole project lacks has no path, and is no one file's fault."""
        return not self.paths or bool(path and self.naming(path))
