"""Other people's libraries, copied in among the owner's files."""

import re
from collections.abc import Sequence
from functools import cached_property

from graveyard.repo.roles.bylines import LICENCE, holders, licences, owner_words, published
from graveyard.repo.roles.content import leading_comments
from graveyard.repo.roles.data_files import Sorting, names
from graveyard.repo.roles.folders import Folders
from graveyard.repo.roles.game_engines import Engines
from graveyard.repo.roles.tree import Tree, ancestors, letters, split, spread

LIBRARY = Sorting("vendored", "third-party library")

_SMALLEST_LIBRARY = 1_500
_SMALLEST_LOOSE_LIBRARY = 8_000
_SMALLEST_WITH_COMMON_NAME = 80_000
_BULKY = 30_000
_FEWEST_FILES = 2

_HEAD = 1_000
_WRAPPED = (".js", ".lua", ".cs")
_NOTICE_LINE = re.compile(r"(?m)^[\s/*-]*Copyright\b")
_SHELVES = ("lib", "libs", "library", "libraries")
_COMPILED = ("*.dll", "*.lib", "*.a", "*.so", "*.dylib")

_VERSION_SUFFIX = re.compile(r"[-_.]v?\d+\.\d.*|\..*")
_VERSION = re.compile(r"(?:\bv|version:? |\w )\d+\.\d+\.\d|\bv\d+\.\d")
_BORROWED = re.compile(r"^\W*(?:(?:copied|vendored) from|(?:a )?modified (?:version|copy) of) ")
# A name of two words, which another author's file would not have by chance.
_COMPOUND = re.compile(r"\b[A-Za-z][a-z]+[A-Z_]\w+")
_RELEASE_FOLDER = re.compile(r"[A-Za-z][\w.+-]*(?:-v?\d+(?:\.\d+){1,3}|-master|-main)")


def _stem(name: str) -> str:
    return _VERSION_SUFFIX.sub("", name.lower(), count=1)


def _in_library_folder(folder: str) -> bool:
    """Whether a folder is, or lies in, one where libraries are commonly put."""
    return any(part in names("folders", "libraries", "folders") for part in folder.split("/"))


class Libraries:
    """Recognises a library by its name, its own licence file or its banner."""

    def __init__(self, tree: Tree, folders: Folders) -> None:
        self._tree = tree
        self._folders = folders
        self._engines = Engines(tree, folders)
        self._verdicts = {"": False}
        self._packages = {"": False}
        self._stocked: dict[str, bool] = {}
        self._signed: dict[str, bool] = {}

    def by_path(self, folder: str, name: str) -> bool:
        return (
            self._in_library(folder)
            or self._is_well_known(folder, name)
            or self._is_among_libraries(folder, name)
        )

    def by_content(self, path: str, text: str, header: str) -> bool:
        # A large release may open with a line or two of code, and then its banner.
        if len(text) > _BULKY and not header.strip() and path.endswith(_WRAPPED):
            header = text[:_HEAD] if _NOTICE_LINE.search(text, 0, _HEAD) else ""
        return self._by_banner(path, header) or self._by_package(path)

    def _by_banner(self, path: str, header: str) -> bool:
        """Whether a file opens with a stranger's licence banner, or says that it is a copy."""
        folder, name = split(path)
        header = header.lower()
        size = self._tree.sizes.get(path, 0)
        if size < _SMALLEST_LIBRARY or len(header) < 30:
            return False
        if "github.com/" in header and _BORROWED.search(header):
            return len(self._folders.code) > 1
        if not LICENCE.search(header):
            return False
        signers = holders(header)
        is_release = bool(_VERSION.search(header)) and ("http" in header or "/*!" in header)
        if not signers and not is_release:
            return False
        is_called_one = _in_library_folder(folder) or "library" in header
        if not is_called_one and size < _SMALLEST_LOOSE_LIBRARY:
            return False
        # Beside only one other file, a signed file is the project itself.
        if (
            not (is_release or _in_library_folder(folder))
            and len(self._folders.code) <= _FEWEST_FILES
        ):
            return False
        is_ours = self._is_the_product(name) or self._published & {path, _stem(name)}
        if is_ours or not self._is_a_strangers(path, signers):
            return False
        return is_release or _in_library_folder(folder) or not self._uses_own_code(path)

    def _is_a_strangers(self, path: str, signers: set[str]) -> bool:
        """The project does not name them as its author, and they sign few of its other files."""
        others = [theirs for other, theirs in self._sampled_holders if other != path]
        is_rare = 3 * sum(bool(signers & theirs) for theirs in others) < len(others)
        return is_rare and not signers & self._owner_words

    def _uses_own_code(self, path: str) -> bool:
        """A library knows nothing of the unsigned files beside it. A grown template does."""
        words = set(_COMPOUND.findall(self._tree.read(path)))
        beside = (each for each in self._tree.code_in(split(path)[0]) if each != path)
        named = (each for each in beside if split(each)[1].partition(".")[0] in words)
        unsigned = (each for each in named if not holders(leading_comments(self._tree.read(each))))
        return len({each.rpartition(".")[0] for each in unsigned}) >= _FEWEST_FILES

    def _by_package(self, path: str) -> bool:
        """Whether a stranger's banner is on most of its `lib/name/`, or on its `__init__.py`."""
        folder = split(path)[0]
        shelved = (each for each in ancestors(path) if split(split(each)[0])[1] in _SHELVES)
        if any(map(self._is_mostly_signed, shelved)):
            return True
        if not path.endswith(".py"):
            return False
        if folder not in self._packages:
            first = f"{folder}__init__.py"
            header = leading_comments(self._tree.read(first))
            self._packages[folder] = self._by_banner(first, header)
        return self._packages[folder]

    def _is_mostly_signed(self, folder: str) -> bool:
        if folder not in self._signed:
            sample = spread(self._folders.code_under(folder))
            signed = sum(self._by_banner(p, leading_comments(self._tree.read(p))) for p in sample)
            self._signed[folder] = signed > max(_FEWEST_FILES, len(sample) / 2)
        return self._signed[folder]

    def _is_among_libraries(self, folder: str, name: str) -> bool:
        """Whether a large script or a README lies in a `lib` that is half known libraries."""
        if split(folder)[1] not in _SHELVES:
            return False
        is_large = name.endswith(".js") and self._tree.sizes.get(folder + name, 0) > _BULKY
        if not is_large and not name.lower().startswith("readme"):
            return False
        if folder not in self._stocked:
            scripts = [each for each in self._tree.files[folder] if each.endswith(".js")]
            minified = {each.replace(".min.", ".") for each in scripts if ".min." in each}
            known = sum(
                ".min." in each or each in minified or self._is_well_known(folder, each)
                for each in scripts
            )
            self._stocked[folder] = known >= max(_FEWEST_FILES, len(scripts) / 2)
        return self._stocked[folder] and not self._is_the_product(name)

    def _in_library(self, folder: str) -> bool:
        unknown = []
        while folder not in self._verdicts:
            unknown.append(folder)
            folder = split(folder)[0]
        verdict = self._verdicts[folder]
        for folder in reversed(unknown):
            verdict = self._verdicts[folder] = verdict or self._is_library(folder)
        return verdict

    def _is_library(self, folder: str) -> bool:
        if self._engines.is_package(folder):
            return True
        parent, name = split(folder)
        is_known = _stem(name).removesuffix("-master") in names("folders", "libraries", "known")
        if is_known and (_in_library_folder(split(parent)[1]) or _stem(name) != name.lower()):
            return not self._is_the_product(name) and self._is_bulky(folder)
        if _RELEASE_FOLDER.fullmatch(name) and _in_library_folder(split(parent)[1]):
            return True
        has = self._tree.has
        is_prebuilt = any(has(folder + sub, kind) for sub in ("", "lib/") for kind in _COMPILED)
        if is_prebuilt and has(folder, "include/") and not has(folder, "src/"):
            return next(self._tree.code_in(folder), None) is None
        papers = licences(self._tree, folder)
        if not papers or not (is_known or _in_library_folder(parent) or (is_prebuilt and parent)):
            return False
        return not holders(self._tree.read(papers[0])[:1000]) & self._owner_words

    def _is_bulky(self, folder: str) -> bool:
        """The owner's own `lib/firebase/` is glue in small files; the library is not."""
        sizes = self._tree.sizes
        inside = (f for f in self._tree.files if f.startswith(folder))
        return any(sizes[f + name] > _BULKY for f in inside for name in self._tree.files[f])

    def _is_well_known(self, folder: str, name: str) -> bool:
        size = self._tree.sizes.get(folder + name, 0)
        if size < _SMALLEST_LIBRARY:
            return False
        plain = f"{_stem(name)}.{name.rpartition('.')[2]}"
        is_known = plain in names("files", "libraries", "distinctive") or (
            size >= _SMALLEST_WITH_COMMON_NAME and plain in names("files", "libraries", "common")
        )
        return is_known and not self._is_the_product(name)

    def _is_the_product(self, name: str) -> bool:
        """A library's own repository names it in the README's title."""
        title = re.sub(r"[\W_]|\.\w+", "", self._tree.readme.strip().partition("\n")[0].lower())
        return title == letters(name.rpartition(".")[0] or name)

    @cached_property
    def _owner_words(self) -> set[str]:
        return owner_words(self._tree)

    @cached_property
    def _published(self) -> set[str]:
        return published(self._tree)

    @cached_property
    def _sampled_holders(self) -> Sequence[tuple[str, set[str]]]:
        """Who claims a spread of the files most likely to be the owner's."""
        code = self._folders.code
        likely = [path for path in code if not _in_library_folder(split(path)[0])] or code
        return [(path, holders(leading_comments(self._tree.read(path)))) for path in spread(likely)]
