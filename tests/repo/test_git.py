import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graveyard.model.history import Change
from graveyard.repo.git import Git, GitError
from graveyard.repo.history import parse_changes, parse_commits
from graveyard.repo.refs import without_credentials
from graveyard.testing import Repo, evidence, scan
from tests.helpers import functions
from tests.systems.support import needs_posix

seeded = settings(derandomize=True, deadline=None, max_examples=150)
names = st.text(st.characters(codec="utf-8", exclude_characters="\0"), min_size=1, max_size=60)
lines = st.text(st.characters(codec="utf-8", exclude_characters="\0\n"), max_size=60)
changes = st.builds(Change, st.sampled_from(["added", "modified", "deleted"]), names, st.none())
renames = st.builds(Change, st.just("renamed"), names, names)


@pytest.mark.parametrize("subcommand", ["status", "log", "diff", "fetch", "-c"])
def test_only_inert_subcommands_run(repo, subcommand):
    with pytest.raises(ValueError, match="not on the list"):
        Git(repo.path).run(subcommand)


@needs_posix
def test_git_that_blocks_is_stopped_and_unsaved_work_is_called_unknown(repo):
    repo.commit("Start", {"app.py": "x = 1\n"})
    os.mkfifo(repo.path / ".gitignore")
    with pytest.raises(GitError, match=r"took over 0\.2 s"):
        Git(repo.path, timeout=0.2).run("ls-files", "-o", "--exclude-standard")
    found = evidence(repo.path, "limits.git_seconds = 3")
    assert "could not be checked" in found.unsaved_work.summary
    assert [file.path for file in found.files] == ["app.py"]


@needs_posix
def test_a_git_inside_the_repository_is_never_the_one_run(repo, monkeypatch, tmp_path):
    repo.commit("Start", {"git": f"#!/bin/sh\n: > '{tmp_path}/ran'\n"})
    (repo.path / "git").chmod(0o755)
    monkeypatch.chdir(repo.path)
    monkeypatch.setenv("PATH", os.pathsep.join([".", "", os.environ["PATH"]]))
    assert evidence(repo.path).facts.git.commit_count == 1
    assert not (tmp_path / "ran").exists()


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() != 0, reason="needs chown")
def test_someone_elses_folder_is_not_scanned_until_the_user_trusts_it(repo, home):
    repo.commit("Start", {"settings.py": f'TOKEN = "ghp_{os.urandom(18).hex()}"\n'})
    for path in (repo.path, repo.path / ".git"):
        os.chown(path, 4321, 4321)
    (verdict,) = scan(repo.path).report.verdicts
    assert verdict.verdict == "INSUFFICIENT_DATA"
    assert "Not scanned: detected dubious ownership" in verdict.reasons[0].text
    (home.parent / ".gitconfig").write_text(f"[safe]\ndirectory = {repo.path}\n")
    assert len(evidence(repo.path).facts.health.secrets) == 1


def test_litter_and_the_users_ignored_files_are_not_unsaved_work(repo, home):
    repo.commit("Start", {"app.py": "x = 1\n"})
    (home.parent / "ignore").write_text("*.orig\n")
    (home.parent / ".gitconfig").write_text("[core]\nexcludesFile = ~/ignore\n")
    repo.write({".DS_Store": "", "app.py.orig": "", "node_modules/a.js": "", "idea.py": ""})
    assert evidence(repo.path).unsaved_work.summary == (
        "Only on this disk: 1 commit with no remote and 1 untracked file."
    )


def test_code_that_the_owner_deleted_is_not_brought_back_by_a_merged_branch(repo):
    repo.commit("Start", {"app.py": functions("old", 30)})
    repo.git("branch", "before")
    repo.commit("Move out", {"app.py": None, "README.md": "# Moved\n"})
    assert evidence(repo.path).profile.judged_branch is None


def test_an_unborn_head_does_not_hide_the_other_branches(tmp_path):
    repo = Repo(tmp_path)
    commit = repo.commit("Start", {"app.py": "x = 1\n"})
    repo.git("symbolic-ref", "HEAD", "refs/heads/master")
    profile = evidence(repo.path).profile
    assert (profile.commit, profile.judged_branch) == (commit, "main")


@pytest.mark.parametrize(
    ("url", "clean"),
    [
        ("https://me:p@ss@host.invalid/a.git?token=x#y", "https://host.invalid/a.git"),
        ("https://host.invalid/a.git?next=https://me@secret", "https://host.invalid/a.git"),
        ("https://me:pa/s?s@host.invalid/a.git", "https://host.invalid/a.git"),
        ("git@host.invalid:me/a.git", "host.invalid:me/a.git"),
        ("/srv/git/a.git", "/srv/git/a.git"),
    ],
)
def test_a_remote_keeps_no_credentials(url, clean):
    assert without_credentials(url) == clean


@seeded
@given(st.lists(st.lists(changes | renames, max_size=4), max_size=4))
def test_any_paths_survive_the_diff_format(commits):
    expected = {f"{number:040x}": each for number, each in enumerate(commits)}
    fields = []
    for commit, each in expected.items():
        fields.append(commit)
        for status, path, old in each:
            fields += ["R087", old, path] if old else [status[0].upper(), path]
    assert parse_changes("".join(f"{field}\0" for field in fields).encode()) == expected


@seeded
@given(st.lists(st.tuples(lines, lines, lines), max_size=4), st.integers(0, 400))
def test_history_cut_anywhere_gives_only_its_whole_commits(rows, cut):
    output = "".join(f"{'a' * 40}\0\0{n}\0{e}\0{99}\0{s}\n" for n, e, s in rows).encode()[:cut]
    parsed = [(c.author, c.email, c.subject) for c in parse_commits(output, str)]
    assert parsed == rows[: output.count(b"\n")]


def test_worktrees_around_a_bare_store_are_one_project(repo, tmp_path):
    repo.commit("Start", {"app.py": "x = 1\n"})
    home = tmp_path / "layout/proj"
    repo.git("clone", "--quiet", "--bare", ".", home / ".bare")
    (home / ".git").write_text("gitdir: ./.bare\n")
    repo.git("-C", home, "worktree", "add", "main")
    repo.git("-C", home, "worktree", "add", "-b", "v2", "v2")
    (home / "v2/new.py").touch()
    (verdict,) = scan(home.parent).report.verdicts
    assert verdict.repo == "proj"
    assert verdict.unsaved_work.summary == "Only on this disk: 1 change in other worktrees."


def test_an_emptied_branch_file_is_damage_and_not_an_empty_repository(repo):
    repo.commit("Start", {"app.py": "x = 1\n"})
    (repo.path / ".git/refs/heads/main").write_text("")
    report = scan(repo.path).report
    assert "branch is damaged" in report.verdicts[0].summary
    assert report.problems[0].failure


def test_work_in_a_submodule_is_unsaved_work(repo, tmp_path):
    library = Repo(tmp_path / "library")
    library.commit("Start", {"lib.py": "x = 1\n"})
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", library.path, "engine")
    repo.commit("Add the engine")
    assert evidence(repo.path).unsaved_work.submodules == 0
    repo.write({"engine/new.py": ""})
    assert "work in 1 submodule" in evidence(repo.path).unsaved_work.summary
