"""Packages that were bought or downloaded for a game engine, and unpacked among the game."""

import re

from graveyard.repo.roles.content import COMPOUND
from graveyard.repo.roles.folders import Folders
from graveyard.repo.roles.tree import Tree, split, spread

# People put a number or a mark before their own folders, to keep them at the top of the list.
_OWN = re.compile(
    r"(?i)(?:[_!@#]|\d+[-_. ]).*|\d*(?:code|game|(?:my ?)?scripts?|sources?|src|resources|scenes)"
)
_PAPERS = re.compile(
    r"(?i)[\W_\d]*(?:read ?me|change ?log|licen[sc]e|documentation|release ?notes|third.party)"
    r"|.*(?:manual|guide|documentation)\.pdf"
)
_EXTRAS = re.compile(r"(?i)(?:demos?|examples?|samples?)(?: ?scenes?)?|plugins|help")
# By its name, or because the package manager put it there.
_IMPORTED = re.compile(
    r"(?i)(?:.*/)?Assets/(?:[^/]*(?:third|3rd)[ _-]?party|Samples/[^/]+/\d[^/]*)/"
)
_NAMESPACE = re.compile(r"(?m)^namespace (\w+)")
_FEWEST_SCRIPTS = 5
_FROM_A_STORE = re.compile(r'"(?:MarketplaceURL|FabURL)"\s*:\s*"[^"]')


class Engines:
    """Each engine has a place for packages. A package's own repository names it in the README."""

    def __init__(self, tree: Tree, folders: Folders) -> None:
        self._tree = tree
        self._folders = folders
        self._games: dict[str, list[str]] = {}

    def is_package(self, folder: str) -> bool:
        parent, name = split(folder)
        outer, parent_name = split(parent)
        has = self._tree.has
        if parent_name == "addons" and has(outer, "project.godot"):
            is_package = any(path.startswith(outer) for path in self._folders.code)
        elif has(parent, f"{name}.meta"):
            is_package = self._is_unity_package(folder)
        else:
            plugins = (n for n in self._tree.files.get(folder, ()) if n.endswith(".uplugin"))
            is_package = bool(parent) and any(
                _FROM_A_STORE.search(self._tree.read(folder + each)) for each in plugins
            )
        return is_package and not self._tree.introduces(name)

    def _is_unity_package(self, folder: str) -> bool:
        """It lies beside the owner's scripts, and is under `Plugins` or packed for strangers."""
        if _IMPORTED.fullmatch(folder):
            return True
        # A publisher's folder may lie between.
        place = re.fullmatch(r"((?:.*/)?Assets/)([^/]+)/(?:([^/]+)/)?", folder)
        if not place or _OWN.fullmatch(place[2]) or not self._own_scripts(place[1]):
            return False
        if place[2] == "Plugins":
            return place[3] not in (None, "Android", "iOS", "WebGL")  # The game's native code.
        subfolders = [split(each)[1] for each in self._tree.subfolders(folder)]
        if any(map(_PAPERS.match, (*self._tree.files.get(folder, ()), *subfolders))):
            return True
        return "Editor" in subfolders and (
            any(map(_EXTRAS.fullmatch, subfolders))
            or self._tree.has(folder + "Editor/", "*.dll")
            or self._stands_apart(folder, self._own_scripts(place[1]))
        )

    def _stands_apart(self, folder: str, own: list[str]) -> bool:
        """It has a namespace to itself, and knows none of the game's classes."""
        scripts = [path for path in self._folders.code_under(folder) if path.endswith(".cs")]
        if min(len(scripts), len(own)) < _FEWEST_SCRIPTS:
            return False
        texts = [self._tree.read(path) for path in spread(scripts)]
        spaces = [found[1] for found in map(_NAMESPACE.search, texts) if found]
        ours = {name for path in spread(own) for name in _NAMESPACE.findall(self._tree.read(path))}
        if 2 * len(spaces) <= len(texts) or ours.intersection(spaces):
            return False
        classes = {split(path)[1].removesuffix(".cs") for path in own}
        classes -= {split(path)[1].removesuffix(".cs") for path in scripts}
        # One shared name may be chance.
        return len(classes.intersection(COMPOUND.findall("\n".join(texts)))) <= 1

    def _own_scripts(self, assets: str) -> list[str]:
        if assets not in self._games:
            scripts = (path for path in self._folders.code_under(assets) if path.endswith(".cs"))
            homes = ((path, *path.removeprefix(assets).partition("/")) for path in scripts)
            self._games[assets] = [
                p for p, top, slash, _ in homes if _OWN.fullmatch(top) or not slash
            ]
        return self._games[assets]
