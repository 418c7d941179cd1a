"""Builds small, awkward git repositories, and records the right answer for each."""

import hashlib
import os
import shlex
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

AS_OF = "2026-12-01"
DAY = 86_400

Author = tuple[str, str]
Files = Mapping[str, str | bytes]

ADA: Author = ("Ada Example", "ada@example.invalid")
BOTS: list[Author] = [
    ("dependabot[bot]", "1+dependabot[bot]@users.noreply.example.invalid"),
    ("Renovate Bot", "bot@renovate.invalid"),
    ("github-actions", "actions@example.invalid"),
]


def timestamp(day: str) -> int:
    """Return midnight UTC on an ISO date, in seconds."""
    return int(datetime.fromisoformat(f"{day}T00:00:00+00:00").timestamp())


def module(name: str) -> str:
    """Return a small valid Python module defining one function."""
    return f'def {name}(items):\n    """Count items."""\n    return len(items)\n'


def fake_token(prefix: str, length: int) -> str:
    """Return a token-shaped string that says FAKE and is written nowhere in this file."""
    filler = hashlib.sha512(prefix.encode()).hexdigest().upper()
    return prefix + f"FAKE{filler}"[:length]


class Repo:
    """A folder with its own clock, and git cut off from the user's settings."""

    def __init__(self, path: Path) -> None:
        path.mkdir(parents=True, exist_ok=True)
        self.path = path
        self.clock = timestamp("2023-03-01")
        self.writes = 0

    def git(self, *args: str | Path, by: Author = ADA, stdin: str = "", ok: int = 0) -> str:
        """Run git here and return its output; any exit status but `ok` is an error."""
        env = {
            "PATH": os.environ.get("PATH", os.defpath),
            "LC_ALL": "C",
            "GIT_CONFIG_GLOBAL": os.devnull,
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_ATTR_NOSYSTEM": "1",
            "GIT_ALLOW_PROTOCOL": "file",
            "GIT_TEMPLATE_DIR": "",
        }
        for role in ("AUTHOR", "COMMITTER"):
            env[f"GIT_{role}_NAME"], env[f"GIT_{role}_EMAIL"] = by
            env[f"GIT_{role}_DATE"] = f"@{self.clock} +0000"
        done = subprocess.run(
            ["git", "-c", "maintenance.auto=false", "-c", "init.defaultBranch=main", *args],
            cwd=self.path,
            env=env,
            input=stdin.encode(),
            capture_output=True,
            check=False,
        )
        if done.returncode != ok:
            raise RuntimeError(f"git {args!r} in {str(self.path)!r}: {done.stderr!r}")
        return os.fsdecode(done.stdout).strip()

    def write(self, files: Files) -> None:
        """Write files, each with an old, distinct mtime so git notices every edit."""
        for name, content in files.items():
            target = self.path / name
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content.encode() if isinstance(content, str) else content)
            self.touch(name)

    def touch(self, name: str) -> None:
        """Change a file's mtime only, as a backup or a sync client would."""
        self.writes += 1
        when = timestamp("2023-03-01") + self.writes
        os.utime(self.path / name, (when, when))

    def commit(self, subject: str, files: Files, *, by: Author = ADA, on: str = "") -> None:
        """Write files and commit everything, on the given date or else a day later."""
        self.clock = timestamp(on) if on else self.clock + DAY
        self.write(files)
        self.git("add", "--all")
        self.git("commit", "--message", subject, by=by)

    def configure(self, settings: Mapping[str, str]) -> None:
        """Set keys in this repository's own config."""
        for key, value in settings.items():
            self.git("config", key, value)

    def damage(self, revision: str, content: bytes) -> None:
        """Overwrite a loose object."""
        oid = self.git("rev-parse", revision)
        target = self.path / ".git/objects" / oid[:2] / oid[2:]
        target.unlink()
        target.write_bytes(content)


@dataclass
class Answer:
    """The right result for one folder. None is not asserted."""

    path: str
    commits: int | None
    unpushed: int | None
    listed: bool | None = True
    uncommitted: int | None = 0
    untracked: int | None = 0
    stashes: int | None = 0
    own_source: list[str] = field(default_factory=list)
    not_own_source: list[str] = field(default_factory=list)
    facts: dict[str, object] = field(default_factory=dict)


class Case:
    """Builds one case's folders and collects what a scan should make of them."""

    def __init__(self, dest: Path, name: str) -> None:
        self.dest = dest
        self.name = name
        self.path = dest / "repos" / name
        self.support = dest / "support" / name
        self.answers: list[Answer] = []
        self.never_output: dict[str, list[str]] = {}
        self.never_exist: list[str] = []
        self.control: list[str] | None = None

    def init(self, where: str | Path = "", *options: str) -> Repo:
        """Create an empty repository, by default as the case's own folder."""
        repo = Repo(self.path / where)
        repo.git("init", *options)
        return repo

    def project(self, where: str | Path = "", *options: str) -> Repo:
        """Create an ordinary two-commit project whose history is its own."""
        repo = self.init(where, *options)
        label = f"{self.name} {len(self.answers)}"
        repo.commit("Start", {"README.md": f"# {label}\n", "app.py": module("draft")})
        repo.commit("Add counting", {"app.py": module("count")})
        return repo

    def clone(self, *options: str) -> Repo:
        """Create a project outside the scanned folder and clone it as the case."""
        origin = self.project(self.support / "origin")
        origin.configure({"uploadpack.allowFilter": "true"})
        repo = Repo(self.path)
        repo.clock = origin.clock
        repo.git("clone", *options, origin.path.as_uri(), ".")
        return repo

    def add_submodule(self, parent: Repo, name: str) -> Repo:
        """Commit a checked-out submodule whose URL is never contacted."""
        child = self.init(parent.path / name)
        child.commit("Start library", {"lib.py": module("library")})
        parent.git("submodule", "add", "https://git.example.invalid/lib.git", name)
        parent.git("submodule", "absorbgitdirs")
        parent.commit("Add submodule", {})
        return child

    def program(self, label: str, at: Path | None = None) -> Path:
        """Write a program that creates a marker file and does nothing else."""
        marker = f"markers/{self.name}.{label}"
        script = at or self.support / label
        script.parent.mkdir(parents=True, exist_ok=True)
        script.write_text(f"#!/bin/sh\n: > {shlex.quote(str(self.dest / marker))}\nexit 1\n")
        script.chmod(0o755)
        self.never_exist.append(marker)
        return script

    def command(self, label: str) -> str:
        """Like program(), quoted for the settings that git hands to a shell."""
        return shlex.quote(str(self.program(label)))

    def expect(self, repo: Repo, commits: int | None, **rest: Any) -> None:
        """Record an answer. Unless told otherwise: clean, and nothing pushed."""
        path = repo.path.relative_to(self.dest / "repos").as_posix()
        self.answers.append(Answer(path, commits, **{"unpushed": commits, **rest}))

    def expect_no_counts(self, repo: Repo, *, listed: bool | None, **rest: Any) -> None:
        """Record a folder for which no count is asserted."""
        blank = dict.fromkeys(("uncommitted", "untracked", "stashes"))
        self.expect(repo, None, listed=listed, **blank, **rest)


def cases_in(topic):
    """The case builders that a topic's module defines, by name."""
    return {
        name.replace("_", "-"): each
        for name, each in vars(topic).items()
        if hasattr(each, "is_case")
    }


def case(builder):
    """Mark a function as a case. Its docstring is the expectation."""
    builder.is_case = True
    return builder
