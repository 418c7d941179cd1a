"""Checking that `git show commit:path` works for a citation, and has its line."""

import re
from collections.abc import Iterable
from typing import Self, TypeVar

from pydantic import Field

from graveyard.model.base import Citation, Model
from graveyard.model.github import GitHubFacts
from graveyard.model.text import count_lines, decode_text
from graveyard.model.verdict import Decision, Reason, Verdict
from graveyard.repo.git import Git, GitError, path_text
from graveyard.repo.objects import ObjectReader, tree_rows
from graveyard.repo.secrets.names import is_masked_path

ClaimsT = TypeVar("ClaimsT", Decision, Verdict)

_OBJECT_ID = re.compile(r"[0-9a-f]{7,64}")
_ESCAPED_OR_BROKEN = re.compile(r"[\\\n\r]")


def citable(citation: Citation) -> Citation:
    """git cannot show a file by its masked name, so the commit stands for it."""
    return Citation(commit=citation.commit) if is_masked_path(citation.path) else citation


class Citable(Model):
    """What is known to exist: the audited commit, its files' line counts, and other commits."""

    commit: str | None = None
    lines: dict[str, int] = Field(default_factory=dict)
    commits: frozenset[str] = frozenset()

    def has(self, commit: str, path: str | None, line: int) -> bool:
        if path is None:
            return commit == self.commit or commit in self.commits
        return commit == self.commit and line <= self.lines.get(path, -1)


class CitationChecker:
    """Asks git only about what is not already known to exist."""

    def __init__(self, git: Git, known: Citable, github: GitHubFacts | None = None) -> None:
        self._pages = github.pages if github else frozenset()
        self._git = git
        self._known = known
        self._objects = ObjectReader(git)
        self._lines: dict[tuple[str, str | None], int | None] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._objects.close()

    def keep(self, citations: Iterable[Citation]) -> tuple[Citation, ...]:
        """Those that resolve, each once."""
        return tuple(filter(self.resolves, dict.fromkeys(map(citable, citations))))

    def _keep_reasons(self, reasons: Iterable[Reason]) -> tuple[Reason, ...]:
        """The reasons that still have a citation."""
        checked = (Reason(text=each.text, citations=self.keep(each.citations)) for each in reasons)
        return tuple(reason for reason in checked if reason.citations)

    def check(self, claims: ClaimsT, commit: str | None) -> ClaimsT:
        """A decision or a verdict, less all that does not resolve."""
        pieces = (
            piece.model_copy(update={"ties": self.keep(piece.ties)})
            for piece in claims.extract_candidates
            if self.resolves(Citation(commit=commit or "", path=piece.path))
        )
        why = claims.category_reason
        kept = {
            "reasons": self._keep_reasons(claims.reasons),
            "blockers": self._keep_reasons(claims.blockers),
            "next_action_citations": self.keep(claims.next_action_citations),
            "extract_candidates": tuple(pieces),
            "category_reason": next(iter(self._keep_reasons(filter(None, [why]))), None),
        }
        return claims.model_copy(update=kept)

    def resolves(self, citation: Citation) -> bool:
        """Whether the commit, the path, the line and the page all exist."""
        if citation.url and citation.url not in self._pages:
            return False
        commit, path, line = citation.commit, citation.path, citation.line or 0
        if (path is None and line) or is_masked_path(path):
            return False
        if self._known.has(commit, path, line):
            return True
        if (commit, path) not in self._lines:
            self._lines[commit, path] = self._count_lines(commit, path)
        lines = self._lines[commit, path]
        return lines is not None and line <= lines

    def _count_lines(self, commit: str, path: str | None) -> int | None:
        if not _OBJECT_ID.fullmatch(commit) or path == "" or "\0" in (path or ""):
            return None
        if path is None:
            name: str | None = f"{commit}^{{commit}}"
        elif _ESCAPED_OR_BROKEN.search(path):
            name = self._look_up(commit, path)
        else:
            name = None if path.startswith(("./", "../")) else f"{commit}^{{commit}}:{path}"
        found = self._objects.read(name) if name else None
        if found is None:
            return None
        return count_lines(decode_text(found[1]) or "") if found[0] == "blob" else 0

    def _look_up(self, commit: str, path: str) -> str | None:
        try:
            rows = tree_rows(self._git, commit)
        except GitError:
            return None
        return next((row[1].decode() for raw, row in rows.items() if path_text(raw) == path), None)
