"""Files that a project generator wrote, and that the owner has not made their own."""

from functools import cache, cached_property
from typing import Any, NamedTuple

from graveyard.repo.roles.data_files import Sorting, expanded, load
from graveyard.repo.roles.globs import GlobTable
from graveyard.repo.roles.tree import Tree, ancestors, split


class Stock(NamedTuple):
    """How to tell that a file is still as generated. See scaffolds-web.toml."""

    is_wiring: bool
    lines: int
    says: str = ""

    def matches(self, text: str) -> bool:
        return text.count("\n") <= self.lines and self.says in text


def _generators() -> list[dict[str, Any]]:
    return [*load("scaffolds-web")["generator"], *load("scaffolds-other")["generator"]]


@cache
def _stock_files(index: int) -> GlobTable[Stock]:
    generator = _generators()[index]
    return GlobTable(
        (pattern, Stock(table == "wiring", *(stock if isinstance(stock, list) else [stock])))
        for table in ("files", "wiring")
        for pattern, stock in generator.get(table, {}).items()
    )


@cache
def _markers() -> list[tuple[str, ...]]:
    return [expanded(generator["markers"]) for generator in _generators()]


class Scaffolds:
    """Finds the generators that were run in any folder above a file."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._used: dict[str, list[tuple[str, int]]] = {}

    def sorting(self, path: str, text: str) -> Sorting | None:
        for root, index in self._generators_over(split(path)[0]):
            stock = _stock_files(index).get(path[len(root) :])
            if stock and stock.matches(text) and not (stock.is_wiring and self._grew(root, index)):
                return Sorting("scaffold", f"{_generators()[index]['name']} scaffold")
        return None

    def _grew(self, root: str, index: int) -> bool:
        """Whether the owner has replaced the generator's sample app."""
        for path in expanded(_generators()[index]["sample"]):
            stock = _stock_files(index).get(path)
            if stock and self._tree.has(root, path) and stock.matches(self._tree.read(root + path)):
                return False
        return True

    def _generators_over(self, folder: str) -> list[tuple[str, int]]:
        """Each generator that was run in this folder or above, and where. Nearest first."""
        above: list[tuple[str, int]] = []
        if folder not in self._used:
            for root in reversed([folder, *ancestors(folder)]):
                if root not in self._used:
                    here = (i for i, markers in self._possible if self._has_any(root, markers))
                    self._used[root] = [*((root, index) for index in here), *above]
                above = self._used[root]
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

    def _has_any(self, folder: str, markers: list[str]) -> bool:
        for marker in markers:
            path, _, phrase = marker.partition(": ")
            is_there = self._tree.has(folder, path)
            if is_there and (not phrase or phrase in self._tree.read(folder + path)):
                return True
        return False


def _marker_name(marker: str) -> str:
    return marker.partition(": ")[0].rpartition("/")[2]
