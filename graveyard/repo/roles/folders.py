"""Folders that are not the owner's code, whatever is in them."""

from functools import cached_property

from graveyard.repo.roles.data_files import FolderRule, Sorting, folder_rules, load
from graveyard.repo.roles.tree import Tree, split

_SOURCE_FOLDERS = frozenset(load("folders")["source_folders"].split())
_ASSET_FOLDERS = frozenset(load("folders")["asset_folders"].split())


class Folders:
    """Applies folders.toml. The outermost folder that has a role gives it to all below."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._rules: dict[str, tuple[FolderRule, str] | None] = {"": None}
        self._sortings: dict[str, Sorting | None] = {}
        self._code_sizes: dict[str, int] = {}

    def sorting(self, folder: str) -> Sorting | None:
        if folder not in self._sortings:
            found = self._rule(folder)
            applies = found and not self._is_the_project(*found)
            self._sortings[folder] = found[0].sorting if found and applies else None
        return self._sortings[folder]

    @cached_property
    def code(self) -> list[str]:
        """The code files, by name, that lie in no such folder."""
        plain = (folder for folder in self._tree.files if self._rule(folder) is None)
        return [path for folder in plain for path in self._tree.code_in(folder)]

    def code_under(self, folder: str) -> list[str]:
        return [path for path in self.code if path.startswith(folder)]

    def _rule(self, folder: str) -> tuple[FolderRule, str] | None:
        """The rule that covers a folder, and the folder at which it starts."""
        unknown = []
        while folder not in self._rules:
            unknown.append(folder)
            folder = split(folder)[0]
        found = self._rules[folder]
        for folder in reversed(unknown):
            # A rule that may yet be waived must not hide a certain one further down.
            if found is None or found[0].unless in ("only-code", "most-code"):
                rule = self._match(folder)
                found = (rule, folder) if rule else found
            self._rules[folder] = found
        return found

    def _match(self, folder: str) -> FolderRule | None:
        parent, name = split(folder.lower())
        endings = ("*" + name[name.rfind(mark) :] for mark in "._-" if mark in name)
        keys = (name, *endings, "*")
        rules = (rule for key in keys for rule in folder_rules().get(key, ()))
        return next((rule for rule in rules if self._applies(rule, folder, parent)), None)

    def _applies(self, rule: FolderRule, folder: str, parent: str) -> bool:
        has = self._tree.has
        if rule.holds and not any(has(folder, marker) for marker in rule.holds):
            return False
        if any(has(folder, marker) for marker in rule.lacks):
            return False
        outer, name = split(folder)
        beside = [marker.replace("%", name.rpartition("_")[0]) for marker in rule.beside]
        if beside and not any(has(outer, marker) for marker in beside):
            return False
        above = parent.split("/")
        if rule.unless == "in-source":
            telling = (n for n in reversed(above) if n in _SOURCE_FOLDERS or n in _ASSET_FOLDERS)
            return next(telling, None) not in _SOURCE_FOLDERS
        return rule.unless is None or ("src" not in above and _SOURCE_FOLDERS.isdisjoint(above[1:]))

    def _is_the_project(self, rule: FolderRule, top: str) -> bool:
        """A site may be written straight into `dist/` or `docs/`, which hosts serve."""
        if rule.unless == "only-code":
            return not self.code
        if rule.unless != "most-code" or self._size_inside(top) <= self.code_size:
            return False
        # However large, what a tool wrote is not the project.
        parent = split(top.lower())[0]
        return not any(self._applies(each, top, parent) for each in folder_rules()["*"])

    @cached_property
    def code_size(self) -> int:
        """The bytes of `code`."""
        return sum(self._tree.sizes[path] for path in self.code)

    def _size_inside(self, top: str) -> int:
        if top not in self._code_sizes:
            tree = self._tree
            inside = (f for f in tree.files if (found := self._rule(f)) and found[1] == top)
            self._code_sizes[top] = sum(tree.sizes[p] for f in inside for p in tree.code_in(f))
        return self._code_sizes[top]
