"""What the user's own git configuration says, which the inert environment hides from git."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from graveyard.model.disk import real_path
from graveyard.repo.addresses import HostNames, read_host_names
from graveyard.repo.git import NO_FILE, SYSTEM_VARIABLES, git_program
from graveyard.repo.refs import without_credentials

_KEYS = r"^(user\.(name|email)|safe\.directory|core\.excludesfile|url\..*\.insteadof)$"
_INHERITED = (
    *("HOME", "HOMEDRIVE", "HOMEPATH", "USERPROFILE", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL"),
    *SYSTEM_VARIABLES,
)


@dataclass(frozen=True)
class GitUser:
    """The user's identity, the folders that they trust, their ignore file and their shorthands."""

    identity: tuple[str, ...] = ()
    safe_directories: tuple[str, ...] = ()
    ignore_file: Path | None = None
    url_rewrites: tuple[tuple[str, str], ...] = ()
    """The start of an address, and what it stands for."""
    host_names: HostNames = ()

    def trusts(self, repo: Path) -> bool:
        """Whether git would read this repository even if someone else owns it."""
        return any(_covers(entry, repo) for entry in self.safe_directories)


def _covers(entry: str, repo: Path) -> bool:
    # Git for Windows advises this prefix for a network folder.
    folder = os.path.expanduser(entry.removeprefix("%(prefix)/").removesuffix("/*"))
    if not Path(folder).is_absolute():
        return entry == "*"
    real = real_path(folder)
    return repo.is_relative_to(real) if entry.endswith("/*") else repo == real


def read_git_user(timeout: float) -> GitUser:
    """Ask git, from outside any repository."""
    env = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    try:
        output = subprocess.run(
            [git_program(), "config", "--global", "--includes", "-z", "--get-regexp", _KEYS],
            env={**env, "GIT_DIR": NO_FILE},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=timeout,
            check=False,
        ).stdout
    except subprocess.TimeoutExpired:
        return GitUser()
    pairs = [entry.partition("\n")[::2] for entry in os.fsdecode(output).split("\0")]
    default_ignore = Path(env.get("XDG_CONFIG_HOME") or "~/.config", "git", "ignore")
    ignore = os.path.expanduser(dict(pairs).get("core.excludesfile", default_ignore))
    return GitUser(
        identity=tuple(value for key, value in pairs if key.startswith("user.") and value),
        safe_directories=tuple(value for key, value in pairs if key == "safe.directory"),
        ignore_file=Path(ignore).absolute() if os.path.isfile(ignore) else None,
        url_rewrites=tuple(
            (without_credentials(short), without_credentials(key[4:].removesuffix(".insteadof")))
            for key, short in pairs
            if key.startswith("url.")
        ),
        host_names=read_host_names(),
    )
