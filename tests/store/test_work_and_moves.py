"""What changed between real scans: commits, unsaved work, and folders that moved."""

import json
import shutil
from pathlib import Path

import pytest

from graveyard import testing
from graveyard.store.changes import compare
from graveyard.store.runs import RunStore
from graveyard.testing import Repo
from tests.helpers import remove_folder


def start(path, text="1"):
    repo = Repo(path)
    repo.commit("Start", {"app.py": f"a = {text}\n"})
    repo.git("remote", "add", "origin", f"https://example.invalid/me/{path.name}.git")
    push(repo)
    return repo


def push(repo):
    repo.git("update-ref", "refs/remotes/origin/main", "main")


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "projects"


@pytest.fixture
def shop(folder):
    return start(folder / "shop")


@pytest.fixture
def changes(folder):
    """Each call scans, and gives what changed since the call before."""
    runs = []

    def scan():
        runs.append(testing.scan(folder, "2025-01-01"))
        return compare(*runs[-2:]) if runs[1:] else None

    return scan


def told(changes):
    """Less any change of verdict, which these tests do not pin down."""
    return {each.repo: each.text for each in changes.model_copy(update={"changed": ()}).by_repo()}


def test_commits_on_any_branch_and_a_tag(shop, changes):
    changes()
    shop.commit("Add a basket", {"app.py": "a = 2\n"})
    shop.git("switch", "-c", "search")
    shop.commit("Begin on search", {"app.py": "a = 3\n"})
    shop.git("switch", "main")
    found = changes()
    assert told(found) == {"shop": "2 new commits; now only on this disk: 2 unpushed commits"}
    assert [each.subject for each in found.work[0].latest] == ["Begin on search", "Add a basket"]
    shop.git("tag", "v1.0")
    assert told(changes()) == {"shop": "tagged v1.0"}
    assert changes().summary == "Nothing changed."


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("commit --amend --allow-empty -m Reworded", "its history was rewritten"),
        ("reset --hard HEAD~", "1 commit fewer"),
        ("switch --detach HEAD~", "another commit is checked out"),
    ],
)
def test_a_history_that_changes_without_growing(shop, changes, command, words):
    shop.commit("More", {"app.py": "a = 2\n"})
    push(shop)
    changes()
    shop.git(*command.split())
    push(shop)
    assert told(changes()) == {"shop": words}


def test_unsaved_work_comes_changes_and_goes(shop, changes):
    changes()
    shop.write({"draft.txt": "1"})
    assert told(changes()) == {"shop": "now only on this disk: 1 untracked file"}
    shop.write({"draft.txt": None, "other.txt": "1"})
    assert told(changes()) == {"shop": "other work is only on this disk: 1 untracked file"}
    shop.write({"other.txt": None})
    assert told(changes()) == {"shop": "nothing is only on this disk now"}


def test_a_damaged_repository_has_lost_no_commits(shop, changes):
    changes()
    shop.write({".git/refs/heads/main": "nonsense"})
    (work,) = changes().work
    assert work.history is None
    assert "could not be checked" in work.new_unsaved


def test_a_folder_that_is_renamed_moved_and_worked_on(shop, changes, folder):
    changes()
    shop.path = shop.path.rename(folder / "store")
    assert told(changes()) == {"store": "renamed from shop"}
    (folder / "attic").mkdir()
    shop.path = shop.path.rename(folder / "attic/kiosk")
    shop.commit("More", {"app.py": "a = 2\n"})
    push(shop)
    assert told(changes()) == {"kiosk": "1 new commit; moved from store to attic/kiosk"}


def test_a_new_project_in_the_old_ones_place(shop, changes, folder):
    changes()
    shop.path.rename(folder / "shop-old")
    start(folder / "shop", "2")
    found = changes()
    assert [(each.repo, each.old_path) for each in found.moved] == [("shop-old", "shop")]
    assert ([each.repo for each in found.added], found.removed, found.work) == (["shop"], (), ())


def test_copies_keep_their_own_names_and_are_never_guessed_at(shop, changes, folder):
    shutil.copytree(shop.path, folder / "shop-copy")
    changes()
    (folder / "attic").mkdir()
    for name in ("shop", "shop-copy"):
        (folder / name).rename(folder / "attic" / name)
    assert [(each.repo, each.old_path) for each in changes().moved] == [
        ("shop", "shop"),
        ("shop-copy", "shop-copy"),
    ]
    for name, new in (("shop", "a"), ("shop-copy", "b")):
        (folder / "attic" / name).rename(folder / new)
    assert changes().summary == "2 repositories added, 2 repositories removed."


def test_two_projects_from_one_starter_kit_are_not_one(shop, changes, folder, tmp_path):
    shop.git("remote", "remove", "origin")
    shutil.copytree(shop.path, tmp_path / "blog")
    shop.commit("Make it a shop", {"app.py": "shop = 1\n"})
    changes()
    remove_folder(shop.path)
    shop.path = (tmp_path / "blog").rename(folder / "blog")
    shop.commit("Make it a blog", {"app.py": "blog = 1\n"})
    assert changes().summary == "1 repository added, 1 repository removed."


def test_the_scanned_folder_may_move_too(shop, cli, folder):
    cli("scan", folder)
    shop.commit("More", {"app.py": "a = 2\n"})
    push(shop)
    assert "shop: 1 new commit" in cli("scan", folder.rename(folder.with_name("code"))).stdout
    result = cli("diff", "--json")
    assert json.loads(result.stdout)["moved"] == []
    assert "The folder has moved" in result.stderr


def test_every_report_names_every_project_that_changed(cli, folder):
    repos = [start(folder / f"app{n}", n) for n in range(3)]
    cli("scan", folder)
    repos[0].commit("Add a stub", {"app.py": "def charge():\n    raise NotImplementedError\n"})
    repos[1].write({"draft.txt": "1"})
    remove_folder(repos[2].path)
    table = cli("scan", folder).stdout.split("Since last time")[1]
    brief = cli("report").stdout.split("## Since last time")[1].split("\n## ")[0]
    page = cli("report", "--format", "html").stdout.split('id="changes"')[1].split("</section>")[0]
    for text in (table, brief, page, cli("diff").stdout):
        for words in ("app0", "1 new smell (", "app1", "1 untracked file", "app2", "no longer"):
            assert words in " ".join(text.split())
    assert "Add a stub" in cli("diff").stdout


def test_a_run_of_the_first_release_differs_in_nothing_that_it_lacks():
    old = RunStore(Path(__file__).parents[1] / "formats/v1").load()
    (was,) = old.report.verdicts
    work = was.unsaved_work.model_copy(update={"untracked_files": ("a.py",)})
    now = was.model_copy(update={"last_tag": "v1", "unsaved_work": work})
    new = type(old)(old.report.model_copy(update={"verdicts": (now,)}), old.audits)
    assert compare(old, new).summary == compare(new, old).summary == "Nothing changed."
