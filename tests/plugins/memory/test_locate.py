import json

import pytest

from graveyard_memory.locate import encode
from tests.plugins.memory.claude import Claude, call, key_of, pointer, read, write
from tests.systems.support import needs_links


@pytest.mark.parametrize(
    ("path", "key"),
    [("D:\\Projects\\app", "D--Projects-app"), ("/cafe\u0301", "-caf-"), ("/a😀", "-a--")],
)
def test_keys(path, key):
    assert encode(path) == key


def test_worktrees_and_subfolders_share_the_memory_and_its_coverage(tmp_path, cli, repo):
    repo.commit("Start", {"src/app.py": "x = 1\n"})
    tree = tmp_path / "tree"
    repo.git("worktree", "add", str(tree))
    claude = Claude(tmp_path, cli, repo.path)
    claude.indexed("a.md")
    claude.month(key=key_of(tree), cwd=tree)
    for project in (tree, tree / "src", repo.path / "src"):
        report = claude.json("--project", project)
        assert (report["memoryDir"], report["coverage"]["days"]) == (str(claude.memory), 5)
        assert report["notes"] == []


def test_a_long_key_is_matched_by_its_start_and_told_apart_by_the_logs(tmp_path, cli):
    claude = Claude(tmp_path, cli, "x" * 200)
    claude.indexed("a.md")
    claude.month()
    folder = claude.memory.parent
    folder.rename(f"{folder}-1abc")
    claude.log(key=f"{folder.name}-0def", cwd=f"{claude.project}y")
    assert claude.json()["projectKey"] == f"{folder.name}-1abc"


@pytest.mark.parametrize("scope", ["claude/settings.json", "shop/.claude/settings.local.json"])
def test_auto_memory_directory_is_followed(claude, tmp_path, scope):
    write(tmp_path / scope, json.dumps({"autoMemoryDirectory": "~/Notes"}))
    claude.log(*read(tmp_path / "Notes/a.md"), *call("Bash", {"command": "cat ~/Notes/b.md"}))
    claude.memory, claude.index = tmp_path / "Notes", tmp_path / "Notes/MEMORY.md"
    claude.indexed("a.md", "b.md", "c.md")
    assert claude.categories() == {"a.md": "active", "b.md": "active", "c.md": "dead"}
    assert [row["memoryDir"] for row in claude.json("projects")] == [str(claude.memory)]


def test_settings_that_may_move_the_memory_must_parse(claude):
    write(claude.dir / "settings.json", '{"autoMemoryDirectory": ')
    assert "not valid JSON" in claude.run(status=1).stderr


def test_a_named_project_folder_needs_claude_config_dir(claude, monkeypatch):
    write(claude.dir / "projects/work/memory/MEMORY.md", pointer("a.md"))
    monkeypatch.chdir(claude.project)
    monkeypatch.setenv("CLAUDE_CODE_PROJECT_DIR_NAME", "work")

    def key():
        result = claude.cli("memory", "--claude-dir", claude.dir, "--json")
        return json.loads(result.stdout)["projectKey"]

    assert key() == claude.key
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(claude.dir))
    assert key() == "work"


@needs_links
def test_a_linked_memory_folder_is_read_by_any_of_its_paths(claude, tmp_path):
    claude.indexed("a.md", "b.md", "c.md")
    claude.memory.symlink_to(claude.memory.rename(tmp_path / "synced"))
    other = claude.dir / "projects/-other/memory"
    claude.log(*read(tmp_path / "synced/a.md"), *read(other / "b.md"), key="-other")
    other.symlink_to(tmp_path / "synced")
    claude.month()
    assert claude.prune_all()[0] == ["c.md"]


def test_a_project_with_no_memory_says_so(claude):
    claude.memory.rmdir()
    assert "There is no memory folder" in claude.run("lint").stderr


def test_a_claude_dir_that_does_not_exist_is_wrong_usage(claude, tmp_path):
    assert "is not a folder" in claude.run("--claude-dir", tmp_path / "no", status=2).stderr


@pytest.mark.parametrize("flag", ["--claude-dir", "--project"])
def test_an_empty_path_does_not_mean_the_default(claude, flag):
    assert f"{flag} is empty" in claude.run("prune", "--apply", flag, "", status=2).stderr


@pytest.mark.parametrize("by", ["key", "key, with no logs", "setting"])
def test_a_shared_folder_names_all_its_projects(tmp_path, cli, by):
    first = Claude(tmp_path, cli, "商店")
    other = tmp_path / ("blog" if by == "setting" else "博客")
    entry, _ = first.indexed("a.md", "b.md")
    write(other / "CLAUDE.md", f"@{entry}\n")
    if by == "setting":
        write(first.dir / "settings.json", json.dumps({"autoMemoryDirectory": str(first.memory)}))
    if by != "key, with no logs":
        first.month()
        first.log(key=key_of(other), cwd=other)
        assert first.prune_all()[0] == ["b.md"]

    [row] = first.json("projects")

    paths = {str(first.project), str(other)}
    assert {each["cwd"] for each in row["sharedBy"]} == paths
    for command in ("projects", "audit", "lint", "prune"):
        assert all(path in first.run(command).output for path in paths)
