"""Files that a project generator wrote, and that the owner has not made their own."""

from functools import cache, cached_property
from typing import Any, NamedTuple

from graveyard.repo.roles.globs import GlobTable
from graveyard.repo.roles.knowledge import Sorting, expanded, load
from graveyard.repo.roles.tree import Tree, ancestors


class Stock(NamedTuple):
    """How to tell that a file is still as generated. See scaffolds.toml."""

    lines: int
    says: str = ""

    def matches(self, text: str) -> bool:
        return text.count("\n") <= self.lines and self.says in text


def _generators() -> list[dict[str, Any]]:
    return [*load("scaffolds-web")["generator"], *load("scaffolds-other")["generator"]]


@cache
def _stock_files(index: int) -> GlobTable[Stock]:
    return GlobTable(
        (pattern, Stock(*stock) if isinstance(stock, list) else Stock(stock))
        for pattern, stock in _generators()[index]["files"].items()
    )


@cache
def _markers() -> list[tuple[str, ...]]:
    return [expanded(generator["markers"]) for generator in _generators()]


class Scaffolds:
    """Finds the generators that were run in any folder above a file."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._used: dict[str, list[int]] = {}

    def sorting(self, path: str, text: str) -> Sorting | None:
        for folder in ancestors(path):
            for index in self._generators_in(folder):
                stock = _stock_files(index).get(path[len(folder) :])
                if stock and stock.matches(text):
                    return Sorting("scaffold", f"{_generators()[index]['name']} scaffold")
        return None

    def _generators_in(self, folder: str) -> list[int]:
        if folder not in self._used:
            self._used[folder] = [
                index
                for index, markers in self._possible
                if any(self._has(folder, marker) for marker in markers)
            ]
        return self._used[folder]

    @cached_property
    def _possible(self) -> list[tuple[int, list[str]]]:
        """The markers whose file name occurs anywhere, so that few are tried in each folder."""
        present = {name for files in self._tree.files.values() for name in files}
        present |= {"*." + name.rpartition(".")[2] for name in present}
        return [
            (index, found)
            for index, markers in enumerate(_markers())
            if (found := [m for m in markers if _marker_name(m) in present or m.endswith("/")])
        ]

    def _has(self, folder: str, marker: str) -> bool:
        path, _, phrase = marker.partition(": ")
        if not self._tree.has(folder, path):
            return False
        return not phrase or phrase in self._tree.read(folder + path)


def _marker_name(marker: str) -> str:
    return marker.partition(": ")[0].rpartition("/")[2]
