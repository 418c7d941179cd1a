"""For plugin authors' tests: build a repository, scan it, run a pack's examples.

Everything runs in the calling process, with the installed plugins, so a debugger and a coverage
tool see a plugin's code.
"""

import os
import subprocess
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path

from graveyard.model.evidence import Evidence
from graveyard.model.host import Host
from graveyard.model.run import Run
from graveyard.pipeline.host import Graveyard, Options
from graveyard.pipeline.rule_examples import check_examples
from graveyard.repo.git import NO_FILE, SYSTEM_VARIABLES, git_program

__all__ = ["Repo", "check_rule_pack", "evidence", "host", "scan"]

Files = Mapping[str, str | bytes | None]
"""The content of files, by path. None deletes one."""
_AUTHOR = "Test Author <author@example.invalid>"


class Repo:
    """A new git repository with its own clock, cut off from the user's git settings."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._day = date(2024, 1, 1)
        path.mkdir(parents=True, exist_ok=True)
        self.git("init", "--quiet", "--template=", "--initial-branch=main")

    def git(self, *arguments: str | Path, by: str = _AUTHOR) -> str:
        """Run git here, and return what it printed."""
        env = {name: os.environ[name] for name in ("PATH", *SYSTEM_VARIABLES) if name in os.environ}
        env |= {"GIT_CONFIG_GLOBAL": NO_FILE, "GIT_CONFIG_NOSYSTEM": "1"}
        name, _, email = by.rstrip(">").partition(" <")
        for role in ("AUTHOR", "COMMITTER"):
            env[f"GIT_{role}_NAME"], env[f"GIT_{role}_EMAIL"] = name, email
            env[f"GIT_{role}_DATE"] = f"{self._day}T12:00:00+0000"
        command = [git_program(), "-c", "maintenance.auto=false", *arguments]
        done = subprocess.run(command, cwd=self.path, env=env, capture_output=True, check=False)
        if done.returncode:
            raise RuntimeError(f"git {arguments[0]} failed: {os.fsdecode(done.stderr)}")
        return os.fsdecode(done.stdout).strip()

    def write(self, files: Files) -> None:
        """Write files without committing them. None deletes one."""
        for name, content in files.items():
            file = self.path / name
            if content is None:
                file.unlink()
            else:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content.encode() if isinstance(content, str) else content)

    def commit(
        self, subject: str, files: Files | None = None, *, on: str = "", by: str = _AUTHOR
    ) -> str:
        """Commit everything, on an ISO date or a day after the last commit. Returns the id."""
        self._day = date.fromisoformat(on) if on else self._day + timedelta(days=1)
        self.write(files or {})
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", subject, by=by)
        return self._head()

    def _head(self) -> str:
        """A commit leaves its id in the branch's file, which is quicker to read than to ask for."""
        with suppress(OSError, ValueError):
            folder = self.path / ".git"
            branch = (folder / "HEAD").read_text("utf-8").removeprefix("ref: ").strip()
            return bytes.fromhex((folder / branch).read_text("utf-8")).hex()
        return self.git("rev-parse", "HEAD")


def host(home: Path, config: str = "") -> Host:
    """A host that keeps its files in `home`. `config` is the text of its configuration."""
    if config:
        home.mkdir(parents=True, exist_ok=True)
        (home / "config.toml").write_text(config, encoding="utf-8")
    return Graveyard(Options(home=home, jobs=0, use_cache=False))


def scan(path: Path, as_of: str = "", config: str = "") -> Run:
    """The offline verdicts of the repositories in or under a folder, as of an ISO date."""
    with tempfile.TemporaryDirectory() as home:
        return host(Path(home), config).scan(path, date.fromisoformat(as_of) if as_of else None)


def evidence(path: Path, config: str = "") -> Evidence:
    """The evidence of one repository."""
    with tempfile.TemporaryDirectory() as home:
        found = host(Path(home), config).evidence(path).evidence
    return min(found, key=lambda each: len(each.profile.path))


def check_rule_pack(pack: Path) -> list[str]:
    """Run a pack's examples. Each miss and each false alarm is one line; none means it passes."""
    with tempfile.TemporaryDirectory() as home:
        return list(map(str, check_examples(pack, Graveyard(Options(home=Path(home), jobs=0)))))
