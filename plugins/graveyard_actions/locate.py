"""Finds the repository that a command's argument means."""

import os
from dataclasses import dataclass
from pathlib import Path

from graveyard.api import GraveyardError, Host, Run, UsageError, Verdict, did_you_mean, real_path
from graveyard_actions.paths import from_report


@dataclass(frozen=True)
class Located:
    """A repository's folder, and the newest saved run that judged it, if one did."""

    path: Path
    run: Run | None = None
    verdict: Verdict | None = None
    link: Path | None = None
    """Set if what was named is a link to the folder."""


def is_repository(path: Path) -> bool:
    """Whether it is the top of a checkout, or a bare repository."""
    is_bare = all(os.path.exists(path / part) for part in ("HEAD", "objects", "refs"))
    return is_bare or os.path.lexists(path / ".git")


def locate(host: Host, repo: str) -> Located:
    """By its path, or by its name in the last run that has it. It never guesses between the two."""
    if not repo:
        raise UsageError("The repository's name is empty. Give its path or its name.")
    given, here = Path(os.path.expanduser(repo)), real_path(repo)
    is_name = Path(repo).name == repo and repo not in ("..", "~")
    named = host.last_verdict(repo) if is_name else None
    if is_repository(here):
        there = real_path(from_report(named[1].path)) if named else here
        if there != here and os.path.isdir(there):
            raise UsageError(f"'{repo}' is both {here} and, in the last run, {there}. Give a path.")
        run, verdict = host.last_verdict(str(here)) or (None, None)
        return Located(here, run, verdict, given if given.is_symlink() else None)
    if named:
        return judged(*named)
    if os.path.exists(here):
        raise GraveyardError(f"{here} is not the top folder of a git repository.")
    if not is_name:
        raise GraveyardError(f"{here} does not exist.")
    if not host.runs():
        raise GraveyardError(f"There is no '{repo}' here. Give its path, or run `graveyard scan`.")
    hint = did_you_mean(repo, (each.repo for each in host.run().report.verdicts))
    raise GraveyardError(f"No repository '{repo}' is here or in any run. {hint}")


def judged(run: Run, verdict: Verdict) -> Located:
    """The repository that a verdict is about."""
    was = from_report(verdict.path)
    if not is_repository(was):
        raise GraveyardError(f"{was} is no longer there. If it has moved, give its path.")
    return Located(real_path(was), run, verdict, was if was.is_symlink() else None)
