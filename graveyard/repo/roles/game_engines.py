"""Packages that were bought or downloaded for a game engine, and unpacked among the game."""

import re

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
_EXTRAS = re.compile(r"(?i)(?:demos?|examples?|samples?)(?: ?scenes?)?|plugins")
# By its name, or because the package manager put it there.
_IMPORTED = re.compile(
    r"(?i)(?:.*/)?Assets/(?:[^/]*(?:third|3rd)[ _-]?party|Samples/[^/]+/\d[^/]*)/"
)
_FROM_A_STORE = re.compile(r'"(?:MarketplaceURL|FabURL)"\s*:\s*"[^"]')


class Engines:
    """Each engine has a place for packages. A package's own repository names it in the README."""

    def __init__(self, tree: Tree, folders: Folders) -> None:
        self._tree = tree
        self._folders = folders
        self._games: dict[str, bool] = {}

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
        if not place or _OWN.fullmatch(place[2]) or not self._has_own_scripts(place[1]):
            return False
        if place[2] == "Plugins":
            return place[3] not in (None, "Android", "iOS", "WebGL")  # The game's native code.
        subfolders = [split(each)[1] for each in self._tree.subfolders(folder)]
        if any(map(_PAPERS.match, (*self._tree.files.get(folder, ()), *subfolders))):
            return True
        return "Editor" in subfolders and (
            any(map(_EXTRAS.fullmatch, subfolders))
            or self._tree.has(folder + "Editor/", "*.dll")
            or self._is_by_unity(folder)
        )

    def _is_by_unity(self, folder: str) -> bool:
        """Most of its scripts declare a part of the engine that has the folder's name."""
        scripts = spread([p for p in self._folders.code_under(folder) if p.endswith(".cs")])
        part = re.compile(
            rf"(?m)^namespace Unity(?:Engine|Editor)\.{re.escape(split(folder)[1])}\b"
        )
        return 2 * sum(bool(part.search(self._tree.read(p))) for p in scripts) > len(scripts)

    def _has_own_scripts(self, assets: str) -> bool:
        if assets not in self._games:
            scripts = (path for path in self._folders.code_under(assets) if path.endswith(".cs"))
            homes = (path.removeprefix(assets).partition("/") for path in scripts)
            self._games[assets] = any(_OWN.fullmatch(home) or not slash for home, slash, _ in homes)
        return self._games[assets]
