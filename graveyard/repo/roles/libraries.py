"""Other people's libraries, copied in among the owner's files."""

import re
from collections.abc import Sequence
from functools import cached_property

from graveyard.repo.roles.content import leading_comments
from graveyard.repo.roles.data_files import Sorting, load, names
from graveyard.repo.roles.folders import Folders
from graveyard.repo.roles.game_engines import Engines
from graveyard.repo.roles.tree import Tree, ancestors, split

LIBRARY = Sorting("vendored", "third-party library")

_SMALLEST_LIBRARY = 1_500
_SMALLEST_LOOSE_LIBRARY = 8_000
_SMALLEST_WITH_COMMON_NAME = 80_000
_BULKY = 30_000
_SAMPLED_FILES = 12
_FEWEST_FILES = 2

_SHELVES = ("lib", "libs", "library", "libraries")
_COMPILED = ("*.dll", "*.lib", "*.a", "*.so", "*.dylib")

_VERSION_SUFFIX = re.compile(r"[-_.]v?\d+\.\d.*|\..*")
_VERSION = re.compile(r"(?:\bv|version:? |\w )\d+\.\d+\.\d|\bv\d+\.\d")
_LICENCE = re.compile(
    r"licen[sc]e|permission is hereby|redistribution and use|public domain|\b[al]?gpl"
    # The zlib licence, and the mark with which a release keeps its notice through a minifier.
    r"|permission is granted to anyone|/\*!.*\bcopyright\b"
)
_BORROWED = re.compile(r"^\W*(?:(?:copied|vendored) from|(?:a )?modified (?:version|copy) of) ")
_HOLDER = re.compile(
    r"(?:copyright\b|\(c\)|©|@author\b|\bauthors?:|\boriginally \w+ by\b|\b(?=\w+ \w+ <\S+@))(.*)"
)
_NAME = re.compile(r"[^\W\d_]{3,}")
# A name of two words, which another author's file would not have by chance.
_COMPOUND = re.compile(r"\b[A-Za-z][a-z]+[A-Z_]\w+")
_RELEASE_FOLDER = re.compile(r"[A-Za-z][\w.+-]*-v?\d+\.\d+\.\d+|.*-(?:master|main)")
_NOT_NAMES = frozenset(load("files")["libraries"]["not_names"].split())


def _holders(text: str) -> set[str]:
    """The words in the first two names that claim a text."""
    claims = [line for line in _HOLDER.findall(text.lower()) if "notice" not in line][:2]
    return set(_NAME.findall(" ".join(claims))) - _NOT_NAMES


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

    def by_banner(self, path: str, header: str) -> bool:
        """Whether a file opens with a stranger's licence banner, or says that it is a copy."""
        folder, name = split(path)
        header = header.lower()
        size = self._tree.sizes.get(path, 0)
        if size < _SMALLEST_LIBRARY or len(header) < 30:
            return False
        if "github.com/" in header and _BORROWED.search(header):
            return len(self._folders.code) > 1
        if not _LICENCE.search(header):
            return False
        holders = _holders(header)
        is_release = bool(_VERSION.search(header)) and ("http" in header or "/*!" in header)
        if not holders and not is_release:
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
        if self._is_the_product(name) or holders & self._owner_words:
            return False
        others = [theirs for other, theirs in self._sampled_holders if other != path]
        if not others or 3 * sum(bool(holders & theirs) for theirs in others) >= len(others):
            return False
        return is_release or _in_library_folder(folder) or not self._uses_own_code(path)

    def _uses_own_code(self, path: str) -> bool:
        """A library knows nothing of the unsigned files beside it. A grown template does."""
        words = set(_COMPOUND.findall(self._tree.read(path)))
        beside = (each for each in self._tree.code_in(split(path)[0]) if each != path)
        named = (each for each in beside if split(each)[1].partition(".")[0] in words)
        unsigned = (each for each in named if not _holders(leading_comments(self._tree.read(each))))
        return len({each.rpartition(".")[0] for each in unsigned}) >= _FEWEST_FILES

    def by_package(self, path: str) -> bool:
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
            self._packages[folder] = self.by_banner(first, header)
        return self._packages[folder]

    def _is_mostly_signed(self, folder: str) -> bool:
        if folder not in self._signed:
            code = [path for path in self._folders.code if path.startswith(folder)]
            sample = code[:: len(code) // _SAMPLED_FILES + 1]
            signed = sum(self.by_banner(p, leading_comments(self._tree.read(p))) for p in sample)
            self._signed[folder] = signed > max(_FEWEST_FILES, len(sample) / 2)
        return self._signed[folder]

    def _is_among_libraries(self, folder: str, name: str) -> bool:
        """Whether a large script lies in a `lib` folder of which half is known to be libraries."""
        is_large = name.endswith(".js") and self._tree.sizes.get(folder + name, 0) > _BULKY
        if not is_large or split(folder)[1] not in _SHELVES:
            return False
        if folder not in self._stocked:
            scripts = [each for each in self._tree.files[folder] if each.endswith(".js")]
            known = sum(".min." in each or self._is_well_known(folder, each) for each in scripts)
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
        licences = self._licences(folder)
        if not licences or not (is_known or _in_library_folder(parent) or (is_prebuilt and parent)):
            return False
        return not _holders(self._tree.read(licences[0])[:1000]) & self._owner_words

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
        return title == re.sub(r"[\W_]", "", name.lower().rpartition(".")[0] or name.lower())

    def _licences(self, folder: str) -> list[str]:
        found = self._tree.files.get(folder, ())
        return [folder + n for n in found if n[:7].lower() in ("license", "licence", "copying")]

    @cached_property
    def _owner_words(self) -> set[str]:
        """The names that the project's licence, README and manifests give as its author."""
        words = _holders(self._tree.readme)
        for path in self._licences(""):
            words |= _holders(self._tree.read(path)[:1000])
        for name in self._tree.files.get("", ()):
            if name in names("files", "libraries", "name_the_author"):
                for line in re.findall(r"(?i)\bauthors?\b.{,120}", self._tree.read(name)):
                    words |= set(_NAME.findall(line.lower())) - _NOT_NAMES
        return words

    @cached_property
    def _sampled_holders(self) -> Sequence[tuple[str, set[str]]]:
        """Who claims a spread of the files most likely to be the owner's."""
        code = self._folders.code
        likely = [path for path in code if not _in_library_folder(split(path)[0])] or code
        sample = likely[:: len(likely) // _SAMPLED_FILES + 1]
        return [(path, _holders(leading_comments(self._tree.read(path)))) for path in sample]
