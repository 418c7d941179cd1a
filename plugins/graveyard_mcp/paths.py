"""The paths that a client names, checked before anything is run or written."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

from graveyard.api import GraveyardError, Host, listing, real_path


def resolved(path: str) -> Path:
    if not path.strip():
        raise GraveyardError("The path is empty. Give an absolute path, or one that starts with ~.")
    try:
        if "\0" in path:  # Windows would not object until the path is opened.
            raise ValueError("embedded null byte")
        return real_path(Path(path).expanduser())
    except (OSError, RuntimeError, ValueError) as error:
        raise GraveyardError(f"{path!r} is not a usable path: {error}") from error


def folder(path: str) -> Path:
    found = resolved(path)
    if not found.exists():
        raise GraveyardError(f"{found} does not exist. Give the absolute path of a folder.")
    if not found.is_dir():
        raise GraveyardError(f"{found} is a file. Give the folder that holds the project.")
    return found


def repository(host: Host, path: str) -> Path:
    found = folder(path)
    inside = host.discover(found)
    if found not in inside:
        names = listing([str(repo) for repo in inside])
        advice = f"Give one of those in it: {names}." if inside else "Nor is any folder in it."
        raise GraveyardError(f"{found} is not a git repository. {advice}")
    return found


def output_folder(path: str, scanned: Iterable[Path]) -> Path:
    """A model may be following a README's orders, so it cannot write wherever it likes."""
    root = resolved(path)
    allowed = (real_path(Path.home()), real_path(tempfile.gettempdir()))
    runs = resolved(str(root / "runs"))
    for target in (root, runs):
        if not any(target.is_relative_to(parent) for parent in allowed):
            raise GraveyardError(
                f"outputDir leads to {target}, outside the home and temporary folders. Choose a "
                f"folder under {allowed[0]} or {allowed[1]}, or leave it out to use the run store."
            )
    if repo := next((repo for repo in scanned if runs.is_relative_to(repo)), None):
        raise GraveyardError(
            f"outputDir is inside {repo}, and a scanned repository is never written to. "
            "Choose another folder, or leave it out to use the run store."
        )
    return root
