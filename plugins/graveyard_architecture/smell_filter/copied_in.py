"""Code that was probably copied in. Where that is sure, the file's role says so."""

import re
from collections import Counter
from functools import cached_property
from pathlib import PurePosixPath

from graveyard.api import Project
from graveyard_architecture.smell_filter.work import Work

_HEAD = 1200
_FEWEST_COMMITS = 5
_FEWEST_LATER_COMMITS = 3
_FEWEST_FILES = 4
_LIBRARY_FOLDERS = ("lib", "libs", "libraries")
# In these languages, `lib` is where the owner's own code goes.
_AT_HOME_IN_LIB = (".js", ".jsx", ".ts", ".tsx", ".svelte", ".dart", ".rb", ".ex", ".pm")
_PAPERS = re.compile(r"(?i)licen[sc]e|copying")
_BYLINE = re.compile(
    r"(?m)^[ \t]*(?:(?://|/?\*|#|--|;)[^\w\n]*|(?=Copyright))"
    r"(?i:(?:(?:written|created|developed) )?by:?|authors?\b:?|copyright\b(?:\W|\d|c\b)*)"
    r"[ \t]*([A-Z][\w.-]+(?: [A-Z][\w.-]+)*)"
)
_ASSISTANT = re.compile(r"(?i)\b(?:ai|assistant|chatgpt|claude|codex|copilot|gemini|team|your)\b")


class CopiedIn:
    """The owner has hardly edited it, and something about it says that it came from elsewhere."""

    def __init__(self, project: Project, work: Work) -> None:
        self._project = project
        self._work = work

    def holds(self, path: str) -> bool:
        if len(self._work.commits) < _FEWEST_COMMITS or not self._work.on(path):
            return False
        folders = (str(each) for each in PurePosixPath(path).parents if each.name)
        return self._is_signed_by_a_stranger(path) or any(map(self._is_package, folders))

    def _is_signed_by_a_stranger(self, path: str) -> bool:
        """A name that signs many of the files is the owner's, whatever the commits say."""
        name = self._signer(path)
        if not name or len(self._work.on(path)) > max(2, len(self._work.commits) / 50):
            return False
        if any(word in self._authors for word in re.findall(r"\w{3,}", name.casefold())):
            return False
        return 3 * self._signers[name] <= self._signers.total()

    def _is_package(self, folder: str) -> bool:
        """It came whole, with a licence or into `lib`, and the work went on elsewhere."""
        inside = [path for path in self._project.files if path.startswith(f"{folder}/")]
        names = (path.removeprefix(f"{folder}/") for path in inside)
        is_in_libraries = PurePosixPath(folder).parent.name.lower() in _LIBRARY_FOLDERS and not any(
            path.endswith(_AT_HOME_IN_LIB) for path in inside
        )
        if len(inside) < _FEWEST_FILES or not (is_in_libraries or any(map(_PAPERS.match, names))):
            return False
        histories = [commits for path in inside if (commits := self._work.on(path))]
        arrivals = Counter(commits[-1].id for commits in histories)
        ((arrival, arrived),) = arrivals.most_common(1)
        edits = {each.id for commits in histories for each in commits} - {arrival}
        later = [each.id for each in self._work.commits].index(arrival)
        is_whole = arrived >= 0.9 * len(histories)
        return is_whole and later >= _FEWEST_LATER_COMMITS and len(edits) <= later / 15

    def _signer(self, path: str) -> str:
        found = _BYLINE.search(self._project.read(path) or "", 0, _HEAD)
        return found[1] if found and not _ASSISTANT.search(found[1]) else ""

    @cached_property
    def _signers(self) -> Counter[str]:
        return Counter(self._signer(file.path) for file in self._project.own_files)

    @cached_property
    def _authors(self) -> str:
        people = {f"{each.author} {each.email}" for each in self._work.commits}
        return " ".join((*people, *self._project.history.remotes)).casefold()
