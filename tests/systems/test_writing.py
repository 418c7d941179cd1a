"""Every write is whole or absent, says which file failed, and is tidied after a kill."""

import errno
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from graveyard.api import draft_of, write_atomically
from graveyard.model import disk
from graveyard.store.runs import RunStore
from graveyard.testing import scan
from graveyard_memory.backups import copy_file, replace_if_unchanged
from tests.systems.support import needs_links

DIES_AT_A_RENAME = """
import os, sys
from graveyard.cli.main import main

def die(event, arguments):
    if event == "os.rename" and sys.argv[1] in str(arguments[1]):
        os._exit(9)

sys.addaudithook(die)
main(sys.argv[2:])
"""


def hidden(folder):
    return [path.name for path in folder.rglob(".*")]


@pytest.fixture
def run(repo):
    repo.commit("Start", {"app.py": "x = 1\n"})
    return scan(repo.path)


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", refuse)


@pytest.mark.parametrize("command", ["rules new", "plugins new", "config init --config"])
def test_a_full_disk_is_told_with_the_name_and_leaves_nothing(cli, tmp_path, full_disk, command):
    result = cli(*command.split(), tmp_path / "house-style")
    assert result.exit_code == 1
    assert "No space left on device" in result.stderr
    assert str(tmp_path / "house-style") in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_failed_write_keeps_the_old_file_and_names_it(tmp_path, full_disk):
    (file := tmp_path / "pins.json").write_text("old")
    with pytest.raises(OSError, match="No space") as raised:
        write_atomically(file, "new")
    assert (raised.value.filename, file.read_text(), hidden(tmp_path)) == (str(file), "old", [])


@pytest.mark.parametrize("command", ["config init", "rules new {home}/pack", "scan {repo}"])
def test_what_a_killed_command_left_goes_when_it_runs_again(cli, repo, home, command):
    repo.commit("Start", {"app.py": "x = 1\n"})
    arguments = [word.format(home=home, repo=repo.path) for word in command.split()]
    where = str(home / "runs" if arguments[0] == "scan" else home)
    killed = subprocess.run([sys.executable, "-c", DIES_AT_A_RENAME, where, *arguments])
    assert (killed.returncode, bool(hidden(home))) == (9, True)
    assert (cli(*arguments).exit_code, hidden(home)) == (0, [])


def test_a_draft_stays_while_its_maker_may_be_at_work(tmp_path, monkeypatch):
    elsewhere = tmp_path / ".graveyard-draft-00000000-999999999-00000000"
    elsewhere.mkdir()
    (tmp_path / ".draft-of-my-own").touch()
    with draft_of(tmp_path / "a") as ours:
        ours.touch()
        write_atomically(tmp_path / "b", "")
        assert len(hidden(tmp_path)) == 3
    tomorrow = time.time() + 86_400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    write_atomically(tmp_path / "b", "")
    assert hidden(tmp_path) == [".draft-of-my-own"]


def test_the_drafts_of_an_earlier_release_go_too(run, home, monkeypatch):
    (home / "runs/.draft-k3j2h1aa/repos").mkdir(parents=True)
    tomorrow = time.time() + 86_400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    RunStore(home).save(run, {})
    assert hidden(home) == []


@needs_links
def test_clearing_a_draft_follows_no_link(tmp_path):
    write_atomically(tmp_path / "mine/notes.txt", "kept")
    with draft_of(tmp_path / "out") as draft:
        draft.mkdir()
        (draft / "link").symlink_to(tmp_path / "mine", target_is_directory=True)
    assert ((tmp_path / "mine/notes.txt").read_text(), hidden(tmp_path)) == ("kept", [])


@needs_links
@pytest.mark.parametrize("may_still_link", [True, False])
def test_latest_moves_on_where_a_link_cannot_be_replaced(run, home, monkeypatch, may_still_link):
    replace = Path.replace

    def as_on_windows(source, target):
        if target.is_dir() or (source.is_dir() and os.path.lexists(target)):
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    def refuse(*arguments, **options):
        raise PermissionError

    monkeypatch.setattr(Path, "replace", as_on_windows)
    first = RunStore(home).save(run, {}).folder
    if not may_still_link:
        monkeypatch.setattr(Path, "symlink_to", refuse)
    second, latest = RunStore(home).save(run, {}).folder, home / "runs/latest"
    assert (latest.resolve().name if may_still_link else latest.read_text().strip()) == second.name
    assert (first / "run.json").exists()


def test_latest_moves_on_after_a_copy_has_made_it_a_folder(run, home):
    write_atomically(home / "runs/latest/brief.md", "kept")
    saved, latest = RunStore(home).save(run, {}).folder, home / "runs/latest"
    assert (latest.resolve().name if latest.is_dir() else latest.read_text().strip()) == saved.name
    assert [each.read_text() for each in home.glob("runs/latest-*/brief.md")] == ["kept"]
    assert RunStore(home).ids() == [saved.name]


@needs_links
def test_pins_that_are_a_link_are_written_where_it_leads(cli, repo, home, tmp_path):
    assert cli("pin", repo.path, "SHIP").exit_code == 0
    shared = (home / "pins.json").rename(tmp_path / "dotfiles.json")
    (home / "pins.json").symlink_to(shared)
    assert cli("pin", repo.path, "KILL").exit_code == 0
    assert ((home / "pins.json").is_symlink(), "KILL" in shared.read_text()) == (True, True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
@pytest.mark.parametrize(
    "write",
    [
        lambda file: write_atomically(file, "new"),
        lambda file: copy_file(file, file.parent / "backup/copy.md"),
        lambda file: replace_if_unchanged(file, b"old", b"new"),
    ],
    ids=["replace", "copy", "replace if unchanged"],
)
def test_no_draft_of_a_private_file_is_open_to_others(tmp_path, monkeypatch, write):
    (file := tmp_path / "private.md").write_text("old")
    file.chmod(0o600)
    modes = []
    monkeypatch.setattr(os, "fsync", lambda draft: modes.append(os.fstat(draft).st_mode & 0o777))
    write(file)
    assert modes == [0o600]


def test_a_file_that_windows_holds_for_a_moment_is_waited_for(tmp_path, monkeypatch):
    replace, held = Path.replace, PermissionError(errno.EACCES, "It is used by another process")
    held.winerror = 32
    refusals = [held, held]

    def as_on_windows(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    write_atomically(tmp_path / "a", "new")
    assert (tmp_path / "a").read_text() == "new"


def test_a_read_only_draft_is_deleted_as_windows_requires(tmp_path, monkeypatch):
    unlink = Path.unlink

    def as_on_windows(path):
        if not path.stat().st_mode & 0o200:
            raise PermissionError(errno.EACCES, "Access is denied")
        unlink(path)

    monkeypatch.setattr(Path, "unlink", as_on_windows)
    (tmp_path / "a").touch(0o444)
    disk.discard(tmp_path / "a")
    assert not (tmp_path / "a").exists()
