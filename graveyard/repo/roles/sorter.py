"""The order in which the evidence about a file's role is weighed."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from graveyard.model.base import Role
from graveyard.model.language import Language
from graveyard.repo.roles import content
from graveyard.repo.roles.bundles import Bundles
from graveyard.repo.roles.data_files import Sorting, file_names, load
from graveyard.repo.roles.folders import Folders
from graveyard.repo.roles.libraries import LIBRARY, Libraries
from graveyard.repo.roles.marks import Marks
from graveyard.repo.roles.scaffolds import Scaffolds
from graveyard.repo.roles.tests import Tests, holds_fixtures
from graveyard.repo.roles.tree import Tree, split
from graveyard.repo.roles.unlisted import Unlisted

_NEVER_READ = ("vendored", "generated", "binary")
_UNKNOWN = Sorting("data", "unknown file type")
_LARGEST_KEPT_BY_HAND = 10_000


class FileSorter:
    """Gives each tracked file a role. Ask `by_path` first, and `by_content` if it gives None."""

    def __init__(
        self,
        sizes: Mapping[str, int],
        read: Callable[[str], str | None],
        detect: Callable[[str, str | None], Language | None],
        marks: Mapping[Role, Sequence[str]],
    ) -> None:
        self._tree = Tree(sizes, read, detect)
        self._marks = Marks(self._tree, marks)
        self._folders = Folders(self._tree)
        self._libraries = Libraries(self._tree, self._folders)
        self._bundles = Bundles(self._tree)
        self._scaffolds = Scaffolds(self._tree)
        self._tests = Tests(self._tree, self._folders)
        self._unlisted = Unlisted(self._tree, self._folders)

    def by_path(self, path: str) -> Sorting | None:
        """The role of a file that need not be read. Docs and data are read, for their secrets."""
        # Most of a large tree is installed packages, so those take the shortest way.
        found = None if self._marks else self._folders.sorting(path[: path.rfind("/") + 1])
        if found is None or found.role not in _NEVER_READ:
            found = self._choose(path, self._guesses_by_path(path))
        return found if found and found.role in _NEVER_READ else None

    def by_content(self, path: str, text: str) -> Sorting:
        """The role of a text file that `by_path` left open."""
        is_test = self._tests.is_test(path, text)
        found = self._choose(path, self._guesses_by_content(path, text, is_test))
        return found or Sorting("test" if is_test else "source", "")

    def is_data_if_huge(self, path: str) -> bool:
        """Whether a file of this name that is too large to open is data, and not lost code."""
        return path.lower().endswith(tuple(load("files")["content"]["data_if_huge"]))

    def _choose(self, path: str, guesses: Iterator[Sorting | None]) -> Sorting | None:
        """What the owner says, or else the first guess that the owner has not ruled out."""
        if not self._marks:
            return next(filter(None, guesses), None)
        if marked := self._marks.from_settings(path):
            return marked
        said = self._marks.from_attributes(path)
        for role, applies in said.items():
            if applies:
                return Sorting(role, "marked in .gitattributes")
        return next((guess for guess in guesses if guess and guess.role not in said), None)

    def _guesses_by_path(self, path: str) -> Iterator[Sorting | None]:
        folder, name = split(path)
        by_folder = self._folders.sorting(folder)
        if by_folder and by_folder.role in _NEVER_READ:
            yield by_folder
        yield file_names("unread").get(name)
        if self._libraries.by_path(folder, name):
            yield LIBRARY

    def _guesses_by_content(self, path: str, text: str, is_test: bool) -> Iterator[Sorting | None]:
        folder, name = split(path)
        yield self._scaffolds.sorting(path, text)
        language = self._tree.detect(path, text)
        if language is None or self._tree.is_configuration(folder, name):
            by_name = _by_name(name, language)
            if by_name != _UNKNOWN or not self._unlisted.is_code(path, text):
                yield by_name
                return
        yield self._folders.sorting(folder)
        if language and language.display == "LaTeX" and not self._is_presented(name):
            yield Sorting("docs", "documentation")
        if holds_fixtures(folder):
            yield Sorting("data", "test fixture")
        if not name.endswith(".ipynb"):
            header = content.leading_comments(text)
            yield content.generated(path, text, header)
            if self._libraries.by_content(path, text, header):
                yield LIBRARY
            yield self._by_neighbour(path, text)
            if language and not is_test:
                yield content.data(path, text, language)

    def _is_presented(self, name: str) -> bool:
        """Whether the README opens on this package. Most style files only set a paper's look."""
        opening = self._tree.readme[:300].lower()
        is_named = name.rpartition(".")[0].lower() in opening
        return is_named and any(word in opening for word in ("package", "class", "style"))

    def _by_neighbour(self, path: str, text: str) -> Sorting | None:
        stem, _, extension = path.rpartition(".")
        if extension in ("html", "htm") and f"{stem}_files/" in self._tree.files:
            return content.SAVED_PAGE
        originals = load("files")["compiled_from"].get(extension, ())
        is_compiled = any(f"{stem}.{original}" in self._tree.sizes for original in originals)
        if extension == "js" and any(f"{stem}.{end}" in self._tree.sizes for end in ("ts", "tsx")):
            is_compiled |= content.may_be_from_typescript(text)
        if content.is_transpiled(path, text):
            is_compiled |= not self._is_the_only_copy(path)
        return content.COMPILED if is_compiled or self._bundles.is_joined(path, text) else None

    def _is_the_only_copy(self, path: str) -> bool:
        """A short script in the root, with nothing that it could be made from, is kept by hand."""
        if "/" in path or self._tree.sizes.get(path, 0) > _LARGEST_KEPT_BY_HAND:
            return False
        start = path.partition(".")[0] + "."
        return not any(p != path and split(p)[1].startswith(start) for p in self._folders.code)


def _by_name(name: str, language: Language | None) -> Sorting:
    sections = ("not_code", "not_code_in_project_root") if language else ("not_code", "other")
    found = (file_names(section).get(name) for section in sections)
    unknown = Sorting("data", "configuration") if name.startswith(".") else _UNKNOWN
    return next(filter(None, found), unknown)
