"""The look-ups that claims are checked with. Each index is built when it is first needed."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate

from graveyard.api import Citation, HealthFacts, Project, TreeFile, Untracked
from graveyard_intent.claims.words import stems

_COMMENT = re.compile(r"\s*(?:#(?!include|import)|//|/\*|\*|--|;|<!--)")
_LARGEST_SETTINGS = 30_000
_MOST_MENTIONS = 200


class Text:
    """Several files as one text in lower case, so that a search is one call."""

    def __init__(self, project: Project, files: Iterable[TreeFile]) -> None:
        self._project = project
        self._paths = [file.path for file in files]
        texts = [(project.read(path) or "").lower() + "\n" for path in self._paths]
        self._starts = [0, *accumulate(map(len, texts))]
        self._text = "".join(texts)

    def __contains__(self, term: str) -> bool:
        return term in self._text

    def find(self, terms: Iterable[str]) -> Citation | None:
        """The first place where one of the terms occurs outside a comment. A short one must start a word."""
        text = self._text
        for term in terms:
            at = -1
            for _ in range(_MOST_MENTIONS):
                if (at := text.find(term, at + 1)) < 0:
                    break
                if at and term[0].isalpha() and text[at - 1].isalpha() and len(term) < 6:
                    continue
                if not _COMMENT.match(text, text.rfind("\n", 0, at) + 1):
                    index = bisect_right(self._starts, at) - 1
                    line = text.count("\n", self._starts[index], at) + 1
                    path = self._paths[index]
                    return self._project.cite(path, line)
        return None


class Codebase:
    """One project, indexed."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.health = project.facts.health or HealthFacts()
        self.untracked = Untracked(project)
        self.sources = [file for file in project.own_files if file.role == "source"]

    @cached_property
    def code(self) -> Text:
        """What runs: the owner's source, then what a generator wrote."""
        stock = (f for f in self.project.files.values() if f.role == "scaffold" and f.language)
        return Text(self.project, (*self.sources, *stock))

    @cached_property
    def surroundings(self) -> Text:
        """Tests, configuration and small data files."""
        files = self.project.files.values()
        kept = (f for f in files if f.role in ("test", "data", "scaffold"))
        return Text(self.project, (f for f in kept if f.size <= _LARGEST_SETTINGS or f.language))

    @cached_property
    def names(self) -> dict[str, dict[str, int]]:
        """For each stem in the name of a source file or a definition: its files, and a line or 0."""
        found: dict[str, dict[str, int]] = {}
        for file in (file for file in self.sources if file.lines):
            outline = self.project.outlines.get(file.path)
            for definition in outline.definitions if outline else ():
                for stem in stems(definition.name):
                    found.setdefault(stem, {}).setdefault(file.path, definition.line)
            for stem in stems(" ".join(file.path.rpartition(".")[0].split("/")[-2:])):
                found.setdefault(stem, {}).setdefault(file.path, 0)
        return found

    @cached_property
    def is_all_here(self) -> bool:
        """Whether a thing that is not in the code is missing, and not just out of sight."""
        if ".gitmodules" in self.project.files or self.project.facts.health is None:
            return False
        return all(self.project.read(file.path) is not None for file in self.sources)

    @cached_property
    def extensions(self) -> set[str]:
        """Those of the own code."""
        return {file.path.rpartition(".")[2] for file in self.project.own_files}

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path, file in self.project.files.items():
            if file.reason not in ("installed packages", "virtual environment"):
                found.setdefault(path.rpartition("/")[2].lower(), []).append(path)
        return found

    def named(self, path: str) -> list[str]:
        """The files that have the same name, in any folder and any case."""
        return self._by_name.get(path.rpartition("/")[2].lower(), [])

    def locate(self, path: str) -> str | None:
        """The file that a path means. Documents often leave out the leading folders."""
        if path in self.project.files:
            return path
        ending = "/" + path.lower()
        return next(
            (each for each in self.named(path) if f"/{each}".lower().endswith(ending)), None
        )

    @cached_property
    def folders(self) -> set[str]:
        """The name of every folder, at any depth."""
        parents = {path.rpartition("/")[0] for paths in self._by_name.values() for path in paths}
        return {name for parent in parents for name in parent.split("/") if name}

    @cached_property
    def removals(self) -> dict[str, tuple[str, str | None]]:
        """For each path that is gone: the commit that last removed it, and its new name if any."""
        history = self.project.history
        gone: dict[str, tuple[str, str | None]] = {}
        for commit in history.commits:
            for change in (
                history.changes.get(commit.id, ()) if commit.id in history.audited else ()
            ):
                if change.status == "deleted":
                    gone.setdefault(change.path, (commit.id, None))
                elif change.old_path:
                    gone.setdefault(change.old_path, (commit.id, change.path))
        return gone
