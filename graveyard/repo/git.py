"""The only place that runs a program: git, in a way that runs and writes nothing else.

A repository's own configuration can name programs for git to start. The environment, the options
and the allowed subcommands below are chosen so that none is ever consulted.
"""

import os
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from graveyard.model.errors import GraveyardError
from graveyard.repo.git_errors import cause_of

SUBCOMMANDS = frozenset(
    {"cat-file", "config", "diff-tree", "for-each-ref"}
    | {"ls-files", "ls-tree", "rev-list", "rev-parse"}
)
NO_FILE = "/dev/null"
"""As git spells it on every system."""
SYSTEM_VARIABLES = ("SYSTEMROOT", "DEVELOPER_DIR")
"""Windows starts no program without the first, and macOS may need the second to find git."""
_INERT = {
    "HOME": NO_FILE,  # Unset, a "~" in include.path is fatal.
    "LC_ALL": "C",
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_CONFIG_GLOBAL": NO_FILE,
    "GIT_ATTR_NOSYSTEM": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_GRAFT_FILE": f"{NO_FILE}/none",
}


class GitError(GraveyardError):
    """git could not read something. `output` is what it printed before it gave up."""

    def __init__(self, message: str, output: bytes = b"") -> None:
        super().__init__(message)
        self.output = output


def _search_path() -> str:
    return _absolute_entries(os.environ.get("PATH", os.defpath))


@cache
def _absolute_entries(path: str) -> str:
    # A relative entry would find a "git" inside the scanned repository.
    return os.pathsep.join(entry for entry in path.split(os.pathsep) if Path(entry).is_absolute())


@cache
def _find_git(search_path: str) -> str | None:
    name = "git.exe" if os.name == "nt" else "git"
    found = (shutil.which(str(Path(each, name))) for each in search_path.split(os.pathsep) if each)
    return next(filter(None, found), None)


def git_program() -> str:
    """The absolute path of git."""
    program = _find_git(_search_path())
    if program is None:
        raise GraveyardError("git is not installed, or not on PATH. Install it and try again.")
    return program


def path_text(raw: bytes) -> str:
    """A name as reports spell it: bytes that are not UTF-8 become `\\xNN`."""
    return raw.decode("utf-8", "backslashreplace")


def show_path(path: Path | str) -> str:
    """A path on this disk as reports spell it."""
    return path_text(os.fsencode(path))


@dataclass(frozen=True)
class Git:
    """git, confined to one repository."""

    path: Path
    timeout: float = 60
    is_trusted: bool = False
    """The user's own configuration lists it under safe.directory."""
    index_file: Path | None = None
    """The index to read in place of the usual one, as during `git commit --all`."""

    @property
    def is_bare(self) -> bool:
        """Whether it has no working files."""
        return not os.path.lexists(self.path / ".git")

    def start(self, arguments: Sequence[str], stderr: int) -> "subprocess.Popen[bytes]":
        """Start an allowed subcommand, with its input and output piped."""
        if arguments[0] not in SUBCOMMANDS:
            raise ValueError(f"git {arguments[0]} is not on the list of inert subcommands")
        options = ["--no-pager", "--no-replace-objects"]
        options += [] if self.is_bare else ["--work-tree=."]
        options += [
            "-c",
            "core.fsmonitor=",
            "-c",
            "index.sparse=false",
            "-c",
            "core.longpaths=true",
        ]
        options += ["-c", f"safe.directory={self.path.as_posix()}"] if self.is_trusted else []
        env = {**_INERT, "PATH": _search_path(), "GIT_CEILING_DIRECTORIES": str(self.path.parent)}
        env |= {name: os.environ[name] for name in SYSTEM_VARIABLES if name in os.environ}
        env |= {"GIT_INDEX_FILE": str(self.index_file)} if self.index_file else {}
        try:
            return subprocess.Popen(
                [git_program(), *options, *arguments],
                cwd=self.path,
                env=env,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stderr,
            )
        except OSError as error:
            raise GitError(f"git could not start there: {error.strerror}") from error

    def run(self, *arguments: str, stdin: bytes = b"", ok: Sequence[int] = (0,)) -> bytes:
        """The output of a subcommand."""
        with self.start(arguments, subprocess.PIPE) as process:
            try:
                output, complaint = process.communicate(stdin, timeout=self.timeout)
            except subprocess.TimeoutExpired:
                raise GitError(f"git {arguments[0]} took over {self.timeout:g} s") from None
            finally:
                process.kill()
        if process.returncode not in ok:
            raise GitError(cause_of(path_text(complaint)) or f"git {arguments[0]} failed", output)
        return output
