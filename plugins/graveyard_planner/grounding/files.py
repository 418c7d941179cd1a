"""Checking a path."""

import posixpath
import re
from collections.abc import Collection

from graveyard_planner.grounding.index import Index
from graveyard_planner.grounding.mentions import Stance
from graveyard_planner.grounding.spelling import correction, nearest
from graveyard_planner.jobs import Check

# Many folders have a file of such a name, so the name alone does not say which is meant.
_COMMON_STEMS = ("index", "__init__", "mod", "page", "route", "layout")
_INTERCHANGEABLE = ({".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx"}, {".yml", ".yaml"})


def normal(path: str) -> str:
    path = re.sub(r":\d+(-\d+)?$", "", path.strip("`'\" ").replace("\\", "/"))
    return re.sub(r"^(?:[.@~]*/)+", "", path).rstrip("/")


def matching(path: str, paths: Collection[str]) -> list[str]:
    """The paths that this one is, or is the end of."""
    # Prose gives no way to tell where a path with a space in it begins.
    ends = ("/" + path, " " + path)
    return [path] if path in paths else sorted(each for each in paths if each.endswith(ends))


def check_file(index: Index, written: str, stance: Stance, proposed: Collection[str]) -> Check:
    path, files = normal(written), index.project.files
    if matching(path, files) or matching(path, index.folders):
        return Check(name=path, outcome="found")
    if matching(path, proposed) or any(f"/{path}/" in f"/{each}" for each in proposed):
        return Check(name=path, outcome="new")
    is_in_a_library = path.partition("/")[0] in index.libraries - index.modules.keys()
    if stance == "library" or (is_in_a_library and stance != "exists"):
        return Check(name=path, outcome="library")
    if right := _meant(path, [*files, *proposed]):
        return Check(name=path, outcome="corrected", replacement=right, detail="No such file.")
    extension = posixpath.splitext(path)[1]
    is_source = any(own.endswith(extension) for own in index.code) if extension else False
    if not is_source and any(posixpath.basename(path) in code for code in index.code.values()):
        return Check(name=path, outcome="found")  # The program reads or writes it as it runs.
    return Check(name=path, outcome="flagged", detail="No such file." + nearest(path, index.code))


def _meant(path: str, paths: list[str]) -> str | None:
    """The one file that has this name, but for its folder, its style or a sibling extension."""
    stem, extension = posixpath.splitext(posixpath.basename(path))
    family = next((each for each in _INTERCHANGEABLE if extension in each), {extension})
    by_stem: dict[str, list[str]] = {}
    for each in dict.fromkeys(paths):
        other_stem, other_extension = posixpath.splitext(posixpath.basename(each))
        if other_extension in family and "node_modules/" not in each:
            by_stem.setdefault(other_stem.lower(), []).append(each)
    stem = stem.lower()
    found = by_stem.get(stem) or by_stem.get(correction(stem, by_stem) or "", [])
    if len(found) > 1 or stem in _COMMON_STEMS:
        folder = posixpath.basename(posixpath.dirname(path))
        found = [each for each in found if posixpath.basename(posixpath.dirname(each)) == folder]
    return found[0] if len(found) == 1 else None
