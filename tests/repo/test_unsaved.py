"""What would be lost with a folder, on real repositories."""

import os

import pytest

from graveyard import testing
from graveyard.repo.git import Git
from graveyard.repo.refs import read_refs
from graveyard.repo.unsaved import read_unsaved_work
from tests.helpers import remove_folder
from tests.systems.support import needs_links


def unsaved(repo):
    git = Git(repo.path)
    return read_unsaved_work(git, read_refs(git), None, str)[0]


def branches(repo):
    return {each.name: each.commits for each in unsaved(repo).branches}


def push(repo):
    repo.git("update-ref", "refs/remotes/origin/main", "main")


@pytest.fixture
def pushed(repo):
    repo.commit("Start", {"app.py": "a = 1\n", "old.py": "b = 1\n"})
    repo.git("remote", "add", "origin", "git@example.invalid:me/shop.git")
    push(repo)
    return repo


def test_branches_stashes_and_files_are_named(pushed):
    pushed.git("switch", "-c", "search")
    pushed.commit("One", {"search.py": "1"})
    pushed.commit("Two", {"search.py": "2"})
    pushed.git("switch", "main")
    pushed.write({"app.py": "a = 2\n"})
    pushed.git("stash", "push", "-m", "try a cache")
    pushed.write({"old.py": None, **{f"new{n:02}.py": "x" for n in range(25)}})
    assert [tuple(kind) for kind in unsaved(pushed).named(1)] == [
        ("Unpushed", [("search", " (2 commits)")], 0),
        ("Stashes", [("On main: try a cache", "")], 0),
        ("Uncommitted", [("old.py", "")], 0),
        ("Untracked", [("new00.py", "")], 24),
    ]
    assert len(unsaved(pushed).untracked_files) == 20


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_commit_in_a_detached_worktree_is_unpushed(pushed, tmp_path, is_deleted):
    tree = tmp_path / "trial"
    pushed.git("worktree", "add", "--detach", tree)
    assert not unsaved(pushed).summary
    pushed.git("-C", tree, "commit", "--allow-empty", "-m", "Try")
    if is_deleted:
        remove_folder(tree)
    assert unsaved(pushed).summary == "Only on this disk: 1 unpushed commit."
    assert branches(pushed) == {f"detached HEAD in {tree}": 1}


@pytest.mark.parametrize("address", ["{}", "file://{}", "../../b@ckup.git", "../../b@ckup"])
def test_a_local_remote_is_a_backup_only_while_it_exists(pushed, tmp_path, address):
    backup = tmp_path / "b@ckup.git"
    pushed.git("clone", "--bare", ".", backup)
    pushed.git("remote", "set-url", "origin", address.format(backup))
    assert not unsaved(pushed).summary
    remove_folder(backup)
    work = unsaved(pushed)
    assert work.summary == "Only on this disk: 1 commit whose remote is no backup."
    assert (work.has_remote, len(work.lost_remotes)) == (False, 1)


def test_a_lost_remote_is_no_loss_beside_one_that_has_the_work(pushed, tmp_path):
    pushed.git("remote", "add", "usb", tmp_path / "gone")
    pushed.git("update-ref", "refs/remotes/usb/main", "main")
    assert (unsaved(pushed).summary, unsaved(pushed).has_remote) == ("", True)


@pytest.mark.parametrize("way", ["squash", "rebase"])
@pytest.mark.parametrize("main_moves", [False, True])
def test_a_branch_that_landed_under_other_ids_is_merged(pushed, way, main_moves):
    pushed.git("switch", "-c", "search")
    pushed.commit("One", {"search.py": "1", "old.py": None})
    pushed.commit("Two", {"search.py": "2"})
    pushed.git("switch", "main")
    if main_moves:
        pushed.commit("Before", {"app.py": "a = 2\n"})
    assert branches(pushed)["search"] == 2
    if way == "squash":
        pushed.git("merge", "--squash", "search")
        pushed.commit("Add search")
    else:
        pushed.git("cherry-pick", "-x", "main..search")
    if main_moves:
        pushed.commit("After", {"search.py": "3"})
    push(pushed)
    assert not unsaved(pushed).summary
    pushed.git("switch", "search")
    pushed.commit("More", {"search.py": "4"})
    assert branches(pushed) == {"search": 3}


def test_going_back_to_what_the_remote_once_had_is_still_work(pushed):
    pushed.commit("Change", {"app.py": "a = 2\n"})
    pushed.git("switch", "-c", "undo")
    pushed.commit("Undo", {"app.py": "a = 1\n"})
    pushed.git("switch", "main")
    pushed.commit("Other", {"other.py": "1"})
    push(pushed)
    assert branches(pushed) == {"undo": 1}


@needs_links
def test_only_ignored_files_that_cannot_be_rebuilt_are_named(pushed, monkeypatch):
    pushed.commit("More", {"src/a.ts": "1"})
    push(pushed)
    dear = [".env", "customers.sqlite3", "notes.md", "private/plan.txt", "src/local.json"]
    made = ["node_modules/a/.env", "build/x.db", "env/pyvenv.cfg", "env/lib/x.py", "src/a.js"]
    made += ["src/__pycache__/a.pyc", "run.log", ".DS_Store", "logs/a.log", ".mypy_cache/x.json"]
    photos = [f"uploads/{n}.jpg" for n in range(9)]
    pushed.write(dict.fromkeys(dear + made + photos, "x") | {".git/info/exclude": "*", "empty": ""})
    (pushed.path / "link").symlink_to(pushed.path.parent)
    entered, scandir = [], os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: entered.append(path) or scandir(path))
    work = unsaved(pushed)
    assert (work.ignored, work.summary) == ((*dear, "uploads/"), "")
    names = {os.fsdecode(path).rstrip("/").rpartition("/")[2] for path in entered}
    assert names == {"shop", "src", "private", "logs", "uploads"}


def test_names_are_masked(pushed):
    token = "ghp_" + "k3Jd9Xq2LmZ7" * 3
    pushed.write({"app.py": "a = 2\n"})
    pushed.git("stash", "push", "-m", f"use {token}")
    pushed.write({f"{token}.txt": "x", f"{token}.db": "x", ".git/info/exclude": "*.db"})
    work = testing.evidence(pushed.path).unsaved_work
    assert len(work.named()) == 3
    assert token not in work.model_dump_json()
