"""Each command is killed, or finds the disk full, before each of its writes in turn."""

import errno
import json
import os
import resource
import shutil
import signal
from itertools import count
from pathlib import Path

import pytest
from click.testing import CliRunner

from graveyard.cli.main import cli as root
from graveyard.pipeline.host import Graveyard, Options
from graveyard.testing import Repo
from graveyard_actions.records import record_path
from tests.plugins.actions.folders import at_write, forked, picture


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def full_disk():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


each_fault = pytest.mark.parametrize("fault", [kill, full_disk])


@pytest.fixture
def cli(home):
    """With one host for all of the many commands, and the cache that a user's would have."""
    shared = Graveyard(Options(home=home, jobs=0))
    return lambda *words: CliRunner().invoke(root, [*map(str, words)], obj=shared)


@pytest.fixture
def top(tmp_path, cli):
    repo = Repo(tmp_path / "projects" / "shop")
    repo.write({"package.json": "{}", "node_modules/a/b.js": "b", "locked/notes": "mine"})
    (repo.path / "twin").hardlink_to(repo.path / "locked" / "notes")
    (repo.path / "locked").chmod(0o555)
    cli("clean", repo.path)  # So that each child has the imports done.
    cli("archive", "list")
    return repo.path


def steps(fault, command, least):
    for number in count(1):
        status = at_write(number, fault, lambda: command().exit_code)
        if status == 77:
            assert number > least
            return
        assert status in ((-signal.SIGKILL,) if fault is kill else (0, 1))
        yield


@each_fault
def test_archive(fault, cli, top, tmp_path, home):
    whole, kept = picture(top), picture(top, ["node_modules"])

    def command():
        return cli("archive", "add", top, "--remove", "--yes", "--to", tmp_path / "disk")

    for _ in steps(fault, command, least=20):
        if top.exists():
            assert picture(top) == whole
        else:
            assert "no git repositor" in cli("clean", top.parent).stderr
        again = command()
        assert again.exit_code == 0, again.output
        assert list(top.parent.iterdir()) == []
        (listed,) = json.loads(cli("archive", "list", "--json").stdout)["archives"]
        tar = Path(listed["file"])
        assert {*(tmp_path / "disk").iterdir()} == {tar, record_path(tar)}
        assert [each.name for each in (home / "archives").iterdir()] == [record_path(tar).name]
        cli("archive", "restore", "shop")
        assert picture(top) == kept
        shutil.rmtree(home)
        shutil.rmtree(tmp_path / "disk")
        (top / "node_modules" / "a").mkdir(parents=True)
        whole = picture(top)


@each_fault
def test_restore(fault, cli, top, tmp_path):
    kept = picture(top, ["node_modules"])
    cli("archive", "add", top, "--remove", "--yes")

    for _ in steps(fault, lambda: cli("archive", "restore", "shop"), least=20):
        if not top.exists():
            assert cli("archive", "restore", "shop").exit_code == 0
        assert picture(top) == kept
        assert list(top.parent.iterdir()) == [top]
        (top / "locked").chmod(0o755)
        shutil.rmtree(top)


@each_fault
def test_clean(fault, cli, top):
    kept = picture(top, ["node_modules"])

    for _ in steps(fault, lambda: cli("clean", top, "--apply", "--yes"), least=4):
        assert (top / "node_modules").exists() == (top / "node_modules/a/b.js").exists()
        assert cli("clean", top, "--apply", "--yes").exit_code == 0
        assert picture(top) == kept
        (top / "node_modules" / "a").mkdir(parents=True)
        (top / "node_modules" / "a" / "b.js").write_text("b")


@each_fault
@pytest.mark.parametrize("is_there", [False, True], ids=["new", "empty"])
def test_extract(fault, is_there, cli, repo, tmp_path):
    repo.commit("Start", {"lib/codec.py": "from lib import bits\n", "lib/bits.py": "BASE = 40\n"})
    out = tmp_path / "new" / "codec"

    def command():
        return cli("extract", repo.path, "lib", "--to", out)

    def contents():
        return {name: facts[:2] for name, facts in picture(out).items()}

    def reset():
        shutil.rmtree(out)
        if is_there:
            out.mkdir()

    assert command().exit_code == 0
    source, whole = picture(repo.path), contents()
    reset()
    for _ in steps(fault, command, least=6):
        assert out.exists() or not is_there
        if not (out.exists() and any(out.iterdir())):
            assert command().exit_code == 0
        assert contents() == whole
        assert list(out.parent.iterdir()) == [out]
        assert picture(repo.path) == source
        reset()


def test_a_tar_file_without_its_record_is_listed_by_the_next_run(cli, top, home):
    for number in count(1):
        at_write(number, kill, lambda: cli("archive", "add", top).exit_code)
        if tars := list(home.glob("archives/*.tar.gz")):
            break
    assert not record_path(tars[0]).exists()

    assert cli("archive", "add", top).exit_code == 0

    assert {*(home / "archives").iterdir()} == {tars[0], record_path(tars[0])}


def test_a_write_that_stops_partway_leaves_no_archive_and_the_original(cli, top, home):
    (top / "film").write_bytes(os.urandom(300_000))
    whole = picture(top)

    def limited():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
        result = cli("archive", "add", top, "--remove", "--yes")
        return result.exit_code if "the folder is untouched" in result.stdout else 0

    assert forked(limited) == 1
    assert picture(top) == whole
    assert list((home / "archives").iterdir()) == []


def test_work_done_in_a_half_deleted_folder_is_kept(cli, top):
    for number in count(1):
        at_write(number, kill, lambda: cli("archive", "add", top, "--remove", "--yes").exit_code)
        if not top.exists():
            break
    (remains,) = top.parent.iterdir()
    (remains / "idea.md").write_text("new")
    before = picture(remains)

    result = cli("archive", "add", "shop", "--remove", "--yes")

    assert (result.exit_code, picture(remains)) == (1, before)
    assert "idea.md is not as in the archive" in result.stdout
    assert "half deleted" in cli("archive", "list").stdout


@each_fault
def test_pin(fault, cli, tmp_path):
    shop, blog = (Repo(tmp_path / "projects" / name) for name in ("shop", "blog"))
    for repo in (shop, blog):
        repo.commit("Start", {"main.py": f"name = '{repo.path.name}'\n"})
    cli("pin", blog.path, "SHIP")

    def command():
        return cli("pin", shop.path, "KILL")

    def pinned():
        listed = cli("pin", "--json")
        assert listed.exit_code == 0, listed.output
        return {name for name in ("SHIP", "KILL") if f'"{name}"' in listed.stdout}

    for _ in steps(fault, command, least=1):
        assert "SHIP" in pinned()
        assert command().exit_code == 0
        assert pinned() == {"SHIP", "KILL"}
        cli("pin", shop.path, "--clear")
        assert pinned() == {"SHIP"}
