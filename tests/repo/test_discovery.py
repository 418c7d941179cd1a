import pytest

from graveyard.repo.discovery import discover, select
from graveyard.testing import Repo
from tests.systems.support import needs_links


def lay_out(root, *paths):
    for path in paths:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).touch()


def names(root, paths):
    return [path.relative_to(root).as_posix() for path in paths]


def test_repositories_are_found_at_any_depth_in_alphabetical_order(tmp_path):
    lay_out(tmp_path, "a/b/c/d/e/Zoo/.git/HEAD", "z/ant/.git/HEAD", ".dotfiles/.git/HEAD")
    assert names(tmp_path, discover(tmp_path).repos) == [".dotfiles", "z/ant", "a/b/c/d/e/Zoo"]


def test_dependency_and_build_folders_are_not_entered(tmp_path):
    inside = ("node_modules/pad", "vendor/lib", "build/dep", "myenv/src/pkg")
    lay_out(
        tmp_path, "app/.git/HEAD", "app/myenv/pyvenv.cfg", *(f"app/{p}/.git/HEAD" for p in inside)
    )
    assert names(tmp_path, discover(tmp_path).repos) == ["app"]


def test_outside_a_project_build_is_an_ordinary_name(tmp_path):
    lay_out(tmp_path, "build/robot/.git/HEAD", "target/.git/HEAD")
    assert names(tmp_path, discover(tmp_path).repos) == ["build/robot", "target"]


def test_a_project_without_git_is_listed_once_and_a_shelf_is_not_a_project(tmp_path):
    lay_out(
        tmp_path, "stray.py", "app/.git/HEAD", "loose/go.mod", "loose/cmd/main.go", "pics/a.png"
    )
    assert names(tmp_path, discover(tmp_path).without_git) == ["loose"]


@needs_links
def test_a_link_to_a_repository_is_followed_and_any_other_is_named(tmp_path):
    lay_out(tmp_path, "disk/app/.git/HEAD", "disk/more/x/.git/HEAD", "projects/note.txt")
    (tmp_path / "projects/app").symlink_to(tmp_path / "disk/app")
    (tmp_path / "projects/more").symlink_to(tmp_path / "disk/more")
    found = discover(tmp_path / "projects")
    assert names(tmp_path, found.repos) == ["disk/app"]
    assert "more is a link to another folder" in found.problems[0].message


def test_a_worktree_stands_for_its_repository_when_that_is_elsewhere(tmp_path):
    repo = Repo(tmp_path / "elsewhere")
    repo.commit("Start")
    repo.git("worktree", "add", tmp_path / "projects/fix")
    assert names(tmp_path, discover(tmp_path / "projects").repos) == ["projects/fix"]


@pytest.mark.parametrize(
    ("include", "exclude", "most", "kept"),
    [
        (["API"], [], None, ["api-old", "my-Api"]),
        (["api", "web"], ["OLD"], None, ["my-Api", "web"]),
        ([], ["old"], 1, ["my-Api"]),
        (["work"], [], None, []),
    ],
)
def test_filters_match_the_folders_name_and_come_before_the_cap(
    tmp_path, include, exclude, most, kept
):
    repos = [tmp_path / "work" / name for name in ("api-old", "my-Api", "web")]
    assert [path.name for path in select(repos, include, exclude, most)] == kept


@needs_links
def test_a_stray_manifest_among_the_projects_hides_none(tmp_path):
    lay_out(tmp_path, "projects/Makefile", "projects/coverage/.git/HEAD", "disk/app/.git/HEAD")
    (tmp_path / "projects/app").symlink_to(tmp_path / "disk/app")
    assert names(tmp_path, discover(tmp_path / "projects").repos) == [
        "disk/app",
        "projects/coverage",
    ]
