"""Which projects use one memory folder: by names that become one key, a setting, or a link."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from graveyard.api import GraveyardError, listing, real_path
from graveyard_memory import locate
from graveyard_memory.locate import Place


def places_by_folder(claude_dir: Path) -> dict[Path, list[Place]]:
    """Every project that Claude Code has a key for, under the real path of its memory folder."""
    places = defaultdict(list)
    for key in locate.project_keys(claude_dir):
        for project in locate.project_paths(claude_dir, key):
            with suppress(OSError, GraveyardError):  # Its own commands will say what is wrong.
                place = locate.place_of(claude_dir, key, project)
                places[real_path(place.memory_dir)].append(place)
    return places


def sharers(place: Place) -> list[Place]:
    """A place, and the others with its memory folder."""
    others = places_by_folder(place.claude_dir).get(real_path(place.memory_dir), [])
    return list(dict.fromkeys((place, *others)))


def projects_of(places: Iterable[Place]) -> list[Path]:
    """A worktree or a subfolder is no project of its own."""
    by_root = {locate.repository_root(p.project): p.project for p in places if p.project}
    return sorted(by_root if len(by_root) > 1 else by_root.values())


def sharing_notes(places: Iterable[Place]) -> list[str]:
    names = list(map(str, projects_of(places)))
    shared = f"This folder holds the memory of {len(names)} projects: {listing(names, len(names))}."
    return [shared] if len(names) > 1 else []
