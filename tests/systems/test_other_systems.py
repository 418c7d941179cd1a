"""What macOS and Windows do differently, imitated where this system is neither."""

import io
import os
import stat
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from graveyard.api import GraveyardError, real_path, shell_word
from graveyard.cli.main import main
from graveyard.model.disk import folded
from graveyard.repo.discovery import discover
from graveyard.repo.ignored import find_ignored
from graveyard.repo.local_paths import extended, is_plain_folder
from graveyard.repo.user import GitUser
from graveyard.testing import Repo
from graveyard_actions.extraction.target import NewFile, write_folder
from tests.helpers import functions
from tests.systems.support import needs_links

IMPORTS_EVERYTHING = """
import importlib, importlib.metadata, pkgutil, sys

points = importlib.metadata.entry_points(group="graveyard")
for package in ("graveyard", *(point.module for point in points)):
    for each in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
        held = {getattr(v, "__name__", 0) for v in vars(importlib.import_module(each.name)).values()
                if isinstance(v, type(sys))}
        assert held.isdisjoint({"fcntl", "grp", "pty", "pwd", "resource", "termios"}), each.name
"""


def test_no_module_needs_posix_to_be_imported():
    done = subprocess.run([sys.executable, "-c", IMPORTS_EVERYTHING], capture_output=True)
    assert done.returncode == 0, done.stderr


def test_as_a_module_it_scans_and_imports_nothing_from_the_current_folder(repo):
    trap = "open('ran', 'w')\n"
    repo.commit("Start", {"app.py": functions("price", 30), "click.py": trap, "yaml.py": trap})
    command = [sys.executable, "-m", "graveyard", "scan", ".", "--jobs", "1"]
    done = subprocess.run(command, cwd=repo.path, capture_output=True)
    assert (done.returncode, b"shop" in done.stdout) == (0, True), done.stderr
    assert not (repo.path / "ran").exists()


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("shop", "shop"),
        ("my shop", '"my shop"'),
        ("tom's", '"tom\'s"'),
        ("C:\\code\\a&b", '"C:\\code\\a&b"'),
        *((text, "REPO") for text in ('a"b', "$(calc)", "%PATH%", "a\u201db", "a b\\")),
    ],
)
def test_advice_is_quoted_for_windows_shells(monkeypatch, text, word):
    monkeypatch.setattr(sys, "platform", "win32")
    assert shell_word(text, "REPO") == word


def test_redirected_output_is_utf8_on_windows(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    monkeypatch.setattr(sys, "stderr", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setattr("graveyard.cli.main.cli", lambda *_, **__: print("\u5893", flush=True))
    monkeypatch.setattr("gc.set_threshold", lambda _: None)
    monkeypatch.setattr(sys, "platform", "win32")
    main([])
    assert sys.stdout.buffer.getvalue().strip() == "\u5893".encode()


@pytest.fixture
def ignoring_case(monkeypatch):
    """A file system that opens a name in any case or Unicode form."""
    scandir = os.scandir

    def stored(path):
        found = Path(Path(os.fsdecode(path)).anchor)
        for part in Path(os.fsdecode(path)).parts[1:]:
            same = (each.name for each in found.iterdir() if folded(each.name) == folded(part))
            found /= next(same, part)
        return found

    @contextmanager
    def listing(path):
        with scandir(os.fsencode(stored(path))) as entries:
            yield entries

    monkeypatch.setattr(os.path, "lexists", lambda path: stored(path).exists())
    monkeypatch.setattr(
        os, "scandir", lambda path: listing(path) if isinstance(path, bytes) else scandir(path)
    )


def test_a_tracked_file_in_another_spelling_is_not_called_ignored(repo, ignoring_case):
    repo.write({"Src/cafe\u0301.py": "x", "Src/.env": "x", "Readme.md": "x"})
    assert find_ignored(repo.path, {"src/caf\u00e9.py".encode(), b"README.md"}) == [b"src/.env"]


def test_a_folder_has_one_path_on_macos_however_it_is_typed(tmp_path, ignoring_case, monkeypatch):
    (tmp_path / "Code/cafe\u0301").mkdir(parents=True)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert real_path(tmp_path / "code/CAF\u00c9/New").parts[-3:] == ("Code", "cafe\u0301", "New")


@needs_links
def test_a_safe_directory_may_be_named_through_a_link(tmp_path):
    (tmp_path / "private").mkdir()
    (tmp_path / "tmp").symlink_to(tmp_path / "private", target_is_directory=True)
    for entry in (f"{tmp_path}/tmp/shop", f"{tmp_path}/tmp/*"):
        assert GitUser(safe_directories=(entry,)).trusts(tmp_path / "private/shop")
    assert not GitUser(safe_directories=("", ".", f"{tmp_path}/tmp")).trusts(Path.cwd())


@pytest.mark.parametrize(
    ("tag", "is_entered"), [(0, True), (0xA0000003, False), (0x9000001A, True)]
)
def test_a_junction_is_a_link_and_a_onedrive_folder_is_not(monkeypatch, tag, is_entered):
    status = SimpleNamespace(st_mode=stat.S_IFDIR, st_reparse_tag=tag)
    entry = SimpleNamespace(is_dir=lambda **_: True, stat=lambda **_: status)
    monkeypatch.setattr(sys, "platform", "win32")
    assert is_plain_folder(entry) == is_entered


def test_deleted_projects_are_not_found_in_the_bin(tmp_path):
    for name in ("$RECYCLE.BIN/S-1/old", ".Trashes/501/old", "shop"):
        Repo(tmp_path / name)
    assert discover(tmp_path).repos == [tmp_path / "shop"]


@pytest.mark.parametrize(
    ("path", "literal"),
    [
        (rb"C:\code/src/aux.c", rb"\\?\C:\code\src\aux.c"),
        (rb"\\nas\code/a", rb"\\?\UNC\nas\code\a"),
        (rb"\\?\C:\code/a", rb"\\?\C:\code\a"),
    ],
)
def test_long_and_reserved_names_are_reached_literally(path, literal):
    assert extended(path) == literal


@pytest.mark.parametrize("name", ["src/aux.c", "NUL", "a:b.py", "notes./a.py", "a\\b.py"])
def test_extract_refuses_a_name_that_windows_would_misread(tmp_path, monkeypatch, name):
    files = [NewFile("console/auxiliary.c", b""), NewFile(name, b"")]
    with monkeypatch.context() as patch, pytest.raises(GraveyardError) as raised:
        patch.setattr("graveyard_actions.extraction.target.sys", SimpleNamespace(platform="win32"))
        write_folder(tmp_path / "out", files)
    assert f"Windows cannot hold a file named {name}," in str(raised.value)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("command", [("clean",), ("archive", "add")])
def test_what_deletes_refuses_where_it_cannot_walk_safely(cli, repo, monkeypatch, command):
    monkeypatch.setattr(os, "supports_dir_fd", set())
    result = cli(*command, repo.path)
    assert (result.exit_code, "Use Linux, WSL or macOS" in result.stderr) == (1, True)
