"""History and unsaved work."""

import shutil
from pathlib import Path

from tests.awkward.builder import ADA, BOTS, Case, Repo, case, module


@case
def work_on_branch(c: Case) -> None:
    """A project whose code is all on another branch is not called empty."""
    repo = c.init()
    repo.commit("Initial commit", {"README.md": "# Planner\n"})
    repo.git("checkout", "-b", "develop")
    for name in ("model", "store", "views", "export", "search"):
        repo.commit(f"Add {name}", {f"{name}.py": module(name)})
    repo.git("checkout", "main")
    c.expect(repo, 6, facts={"commits_on_head": 1, "work_branch": "develop"})


@case
def only_bots_lately(c: Case) -> None:
    """Two years of bot commits do not make a project active."""
    repo = c.project()
    for n in range(24):
        day = f"{2025 + n // 12}-{n % 12 + 1:02}-01"
        files = {"requirements.txt": f"requests==2.{n}.0\n"}
        repo.commit(f"Bump requests to 2.{n}.0", files, by=BOTS[n % len(BOTS)], on=day)
    c.expect(repo, 26, facts={"human_commits": 2, "last_human_commit": "2023-03-03", "people": 1})


@case
def three_identities(c: Case) -> None:
    """One person under three identities, with no mailmap, is one author."""
    repo = c.project()
    repo.commit("From work", {"a.py": module("a")}, by=(ADA[0], "a.example@work.invalid"))
    repo.commit("From the laptop", {"b.py": module("b")}, by=("ada", ADA[1].capitalize()))
    c.expect(repo, 4, facts={"identities": 3, "people": 1})


@case
def impossible_dates(c: Case) -> None:
    """Dates in 1970 and 2099 give no negative age and do not count as activity."""
    repo = c.project()
    repo.commit("Clock was unset", {"a.py": module("a")}, on="1970-01-01")
    repo.commit("Clock was wrong", {"b.py": module("b")}, on="2099-01-01")
    c.expect(repo, 4, facts={"first_plausible": "2023-03-02", "last_plausible": "2023-03-03"})


@case
def no_remote(c: Case) -> None:
    """With no remote, the report warns that this may be the only copy."""
    c.expect(c.project(), 2, own_source=["app.py"], facts={"remotes": 0})


@case
def all_pushed(c: Case) -> None:
    """A clean, fully pushed clone with merely touched files raises no warning."""
    repo = c.clone()
    repo.touch("app.py")
    c.expect(repo, 2, unpushed=0, own_source=["app.py"], facts={"remotes": 1})


@case
def unsaved_work(c: Case) -> None:
    """Unpushed commits on any branch, stashes, edits and new files are all reported."""
    repo = c.clone()
    repo.commit("Add parts", {".gitignore": "*.log\n", "old.py": module("old")})
    repo.git("checkout", "-b", "idea")
    repo.commit("Sketch an idea", {"idea.py": module("idea")})
    repo.git("checkout", "main")
    for name in ("first", "second"):
        repo.write({"app.py": module(name)})
        repo.git("stash", "push", "--message", f"{name} try")
    repo.write({"staged.py": module("staged")})
    repo.git("add", "staged.py")
    (repo.path / "old.py").unlink()
    repo.write({"app.py": module("edits"), "new/a.py": "a = 1\n", "new/b.py": "b = 2\n"})
    repo.write({"debug.log": "ignored\n"})
    c.expect(repo, 4, unpushed=2, uncommitted=3, untracked=2, stashes=2)


@case
def hidden_edit(c: Case) -> None:
    """An edit to a file marked assume-unchanged is still unsaved work."""
    repo = c.project()
    repo.git("update-index", "--assume-unchanged", "app.py")
    repo.write({"app.py": module("edited")})
    c.expect(repo, 2, uncommitted=1)


@case
def sparse_checkout(c: Case) -> None:
    """Files left out by a sparse checkout are neither deleted nor forgotten."""
    repo = c.project()
    repo.commit("Add parts", {"web/views.py": module("views"), "cli/main.py": module("main")})
    repo.git("sparse-checkout", "set", "--cone", "cli")
    c.expect(repo, 3, own_source=["cli/main.py", "web/views.py"])


@case
def sparse_index(c: Case) -> None:
    """Reading an index that git would like to make sparse writes no tree object."""
    repo = c.project()
    repo.commit("Add parts", {"web/views.py": module("views"), "cli/main.py": module("main")})
    repo.git("sparse-checkout", "set", "--cone", "cli")
    repo.write({"cli/staged.py": module("staged")})
    repo.git("add", "cli/staged.py")
    tree = Repo(Path(shutil.copytree(repo.path, c.support))).git("write-tree")
    repo.git("config", "--worktree", "index.sparse", "true")
    c.never_exist.append(f"repos/{c.name}/.git/objects/{tree[:2]}/{tree[2:]}")
    c.control = ["ls-files"]
    c.expect(repo, 3, uncommitted=1)


@case
def replaced_history(c: Case) -> None:
    """History is counted as stored, whatever a replace ref makes of it."""
    repo = c.project()
    repo.git("replace", "--graft", "HEAD")
    c.expect(repo, 2)


@case
def display_settings(c: Case) -> None:
    """A repository's display preferences change nothing in the result."""
    repo = c.project()
    repo.git("notes", "add", "--message", "NOTE-NOT-A-SUBJECT")
    repo.write({"caf\u00e9.py": module("cafe")})
    repo.configure(
        {
            "color.ui": "always",
            "format.pretty": "oneline",
            "log.date": "relative",
            "log.decorate": "full",
            "log.showRoot": "false",
            "status.showUntrackedFiles": "no",
            "i18n.logOutputEncoding": "UTF-16",
        }
    )
    c.never_output["any"] = ["NOTE-NOT-A-SUBJECT", "\x00"]
    c.expect(repo, 2, untracked=1, facts={"subjects": ["Add counting", "Start"]})


@case
def redirected_worktree(c: Case) -> None:
    """A core.worktree setting does not lead the scan into some other folder."""
    Repo(c.support).write({"elsewhere_canary.py": module("elsewhere")})
    repo = c.project()
    repo.configure({"core.worktree": str(c.support)})
    c.never_output["any"] = ["elsewhere_canary"]
    c.expect(repo, 2, own_source=["app.py"])
