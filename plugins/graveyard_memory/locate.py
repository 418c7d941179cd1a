"""Where Claude Code keeps a project's memory."""

import json
import os
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from graveyard.api import GraveyardError, UsageError, decode_text, did_you_mean, real_path
from graveyard_memory.logfiles import working_folders

_LONGEST_KEY = 200


@dataclass(frozen=True)
class Place:
    claude_dir: Path
    key: str
    """The name of the project's folder under `projects/`."""
    project: Path | None
    memory_dir: Path

    @property
    def instruction_files(self) -> list[Path]:
        """They are loaded with no tool call, and so is any memory that they import."""
        names = ("CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md")
        own = [self.project / name for name in names if self.project]
        return [path for path in (*own, self.claude_dir / "CLAUDE.md") if path.is_file()]


def find_claude_dir(given: str | None) -> Path:
    _refuse_blank(given, "--claude-dir")
    chosen = given or os.environ.get("CLAUDE_CONFIG_DIR", "").strip()
    folder = real_path(chosen or "~/.claude")
    if chosen and not folder.is_dir():
        raise UsageError(
            f"{folder} is not a folder. Point --claude-dir or CLAUDE_CONFIG_DIR at the folder"
            " that holds Claude Code's projects/."
        )
    return folder


def _refuse_blank(value: str | None, flag: str) -> None:
    """A script's unset variable must not send a prune to the default folder."""
    if value is not None and not value.strip():
        raise UsageError(f"{flag} is empty. Give it a path, or leave it out.")


def project_keys(claude_dir: Path) -> list[str]:
    root = claude_dir / "projects"
    return sorted(path.name for path in root.iterdir() if path.is_dir()) if root.is_dir() else []


def locate(project: str | None, claude_dir: str | None) -> Place:
    """The memory of a project given by path or by key, by default the current one."""
    _refuse_blank(project, "--project")
    root = find_claude_dir(claude_dir)
    keys = project_keys(root)
    if project in keys and not Path(project).is_dir():
        return place_of(root, project, project_path(root, project))
    path = real_path(project or ".")
    folders = dict.fromkeys((path, repository_root(path)))
    named = os.environ.get("CLAUDE_CODE_PROJECT_DIR_NAME")
    if named and os.environ.get("CLAUDE_CONFIG_DIR") and not project:
        return place_of(root, named, repository_root(path))
    places = [place_of(root, _key_for(root, keys, folder), folder) for folder in folders]
    if not path.is_dir() and places[0].key not in keys:
        hint = did_you_mean(encode(path), keys)
        raise UsageError(f"{project} is neither a folder nor a project in {root}. {hint}")
    return next((place for place in places if any(place.memory_dir.glob("*.md"))), places[-1])


def place_of(claude_dir: Path, key: str, project: Path | None) -> Place:
    scopes = [project / ".claude" / f"settings{s}.json" for s in (".local", "") if project]
    moved = next(filter(None, map(_moved_to, [*scopes, claude_dir / "settings.json"])), None)
    return Place(claude_dir, key, project, moved or usual_memory_dir(claude_dir, key))


def usual_memory_dir(claude_dir: Path, key: str) -> Path:
    return claude_dir / "projects" / key / "memory"


def _moved_to(settings: Path) -> Path | None:
    if not os.path.isfile(settings):
        return None
    try:
        values = json.loads((decode_text(settings.read_bytes()) or "").strip() or "{}")
    except (ValueError, RecursionError):
        if b"autoMemoryDirectory" not in settings.read_bytes():
            return None
        raise GraveyardError(
            f"{settings} sets autoMemoryDirectory but is not valid JSON. Repair it first."
        ) from None
    folder = values.get("autoMemoryDirectory") if isinstance(values, dict) else None
    if isinstance(folder, str) and (folder.startswith("~/") or Path(folder).is_absolute()):
        return Path(folder).expanduser()
    return None


def encode(path: Path | str) -> str:
    """A path as a project key. A character beyond U+FFFF is two to JavaScript, so two dashes."""
    text = unicodedata.normalize("NFC", str(path))
    return re.sub(r"[^A-Za-z0-9]", lambda found: "--" if found[0] > "\uffff" else "-", text)


def is_key_of(key: str, path: Path | str) -> bool:
    """A long key ends in a hash that differs between builds, so only its start can be checked."""
    plain = encode(path)
    if len(plain) > _LONGEST_KEY:
        return key.startswith(plain[:_LONGEST_KEY] + "-")
    return key == plain


def _key_for(claude_dir: Path, keys: list[str], path: Path) -> str:
    matches = [key for key in keys if is_key_of(key, path)]
    if len(encode(path)) > _LONGEST_KEY:
        owners = {key: project_path(claude_dir, key) for key in matches}
        matches = [key for key in matches if owners[key] == path] or [
            key for key in matches if owners[key] is None
        ]
    if len(matches) > 1:
        raise UsageError(f"Several folders fit {path}. Give --project one of: {' '.join(matches)}")
    return matches[0] if matches else encode(path)[: _LONGEST_KEY + 1]


def project_path(claude_dir: Path, key: str) -> Path | None:
    """The first that the logs give, or else the only one that there can be."""
    logged = list(working_folders(claude_dir / "projects" / key))
    if fitting := [folder for folder in logged if is_key_of(key, folder)]:
        return Path(fitting[0])
    found = _on_disk(key)
    return found[0] if len(found) == 1 else next(map(Path, logged), None)


def project_paths(claude_dir: Path, key: str) -> list[Path]:
    """Keys cannot be decoded, and several paths may have one: ask the logs, and the disk."""
    logged = list(map(Path, working_folders(claude_dir / "projects" / key)))
    fitting = [*(folder for folder in logged if is_key_of(key, folder)), *_on_disk(key)]
    return list(dict.fromkeys(fitting or logged[:1]))


def _on_disk(key: str) -> list[Path]:
    drive = re.match(r"([A-Za-z])--", key)
    return sorted(_folders_keyed(key, Path(f"{drive[1]}:\\" if drive else "/")))


def _folders_keyed(key: str, parent: Path) -> Iterator[Path]:
    try:
        children = list(parent.iterdir())
    except OSError:
        return
    for child in children:
        if encode(child) == key and child.is_dir():
            yield child
        elif key.startswith(encode(child) + "-"):
            yield from _folders_keyed(key, child)


def repository_root(path: Path) -> Path:
    """The main work tree, whose memory all worktrees and subfolders share. Runs no git."""
    for folder in (path, *path.parents):
        marker = folder / ".git"
        try:
            if marker.is_dir():
                return folder
            if marker.is_file():
                private = folder / _first_line(marker).removeprefix("gitdir:").strip()
                common = real_path(private / _first_line(private / "commondir"))
                return common.parent if common.name == ".git" else common
        except (OSError, ValueError):
            return folder  # A submodule has no commondir, and is a repository of its own.
    return path


def _first_line(path: Path) -> str:
    return os.fsdecode(path.read_bytes()).partition("\n")[0].strip()
