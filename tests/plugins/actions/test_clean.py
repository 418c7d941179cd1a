import json
import os
import subprocess
import sys

import pytest

from graveyard.testing import Repo
from graveyard_actions import clean_command
from graveyard_actions.tool_output import knowledge
from tests.plugins.actions.folders import CACHE_TAG, picture, project

VENV = {"env/pyvenv.cfg": "home = /usr/bin\n", "env/bin/tool": ""}
NODE = {"package.json": "{}", "node_modules/a/index.js": ""}
PACKAGE = NODE | {"node_modules/a/package.json": "{}"}
NPM_LIST = {"node_modules/.package-lock.json": '{"packages": {"node_modules/a": {}}}'}
SITE = "env/lib/python3.11/site-packages"
WHEEL = VENV | {
    f"{SITE}/a-1.dist-info/RECORD": "a/__init__.py,,\n../../../bin/tool,,\n",
    f"{SITE}/a/__init__.py": "",
    f"{SITE}/a/__pycache__/__init__.cpython-311.pyc": "",
}


def clean(cli, *arguments):
    return json.loads(cli("clean", *arguments, "--json").stdout)["projects"]


def test_every_kind_needs_more_than_a_name():
    assert all(kind.beside or kind.holds for kind in knowledge().kinds)


@pytest.mark.parametrize(
    ("files", "folder"),
    [
        (VENV, "env"),
        (NODE, "node_modules"),
        (WHEEL, "env"),
        (PACKAGE | NPM_LIST | {"node_modules/.cache/b/c": ""}, "node_modules"),
        ({"a/b/target/CACHEDIR.TAG": CACHE_TAG, "a/b/target/debug/app": ""}, "a/b/target"),
        ({"pom.xml": "", "target/maven-status/x": "", "target/app.jar": ""}, "target"),
        ({"App.csproj": "", "obj/project.assets.json": ""}, "obj"),
        ({"__pycache__/a.cpython-311.pyc": ""}, "__pycache__"),
    ],
)
def test_a_proved_folder_goes_only_with_apply_and_yes(files, folder, cli, repo):
    repo.write(files)
    whole, rest = picture(repo.path), picture(repo.path, [folder])

    assert [each["path"] for each in clean(cli, repo.path)[0]["folders"]] == [folder]
    assert cli("clean", repo.path, "--yes").exit_code == 0
    assert cli("clean", repo.path, "--apply").exit_code == 2
    assert picture(repo.path) == whole
    assert cli("clean", repo.path, "--apply", "--yes").exit_code == 0
    assert picture(repo.path) == rest


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"build/thesis.pdf": "", "package.json": "{}"}, "Nothing proves"),
        ({"target/list.csv": "", "Cargo.toml": ""}, "Nothing proves"),
        ({"target/CACHEDIR.TAG": "no signature"}, "Nothing proves"),
        (
            {"node_modules/a/package.json": "", "node_modules/a/node_modules/b": ""},
            "Nothing proves",
        ),
        (VENV | {"env/main.py": "", "env/CACHEDIR.TAG": CACHE_TAG}, "also holds main.py"),
        (NODE | {"node_modules/.env": ""}, "also holds .env"),
        (NODE | {"node_modules/notes.md": ""}, "also holds notes.md"),
        (PACKAGE | {"node_modules/@me/lib/index.js": ""}, "also holds @me/lib"),
        (PACKAGE | NPM_LIST | {"node_modules/mine/package.json": ""}, "also holds mine"),
        (WHEEL | {"env/bin/deploy.sh": ""}, "also holds bin/deploy.sh"),
        (WHEEL | {f"{SITE}/a/mine.py": ""}, "a/mine.py"),
        ({"Cargo.toml": "", "target/.rustc_info.json": "", "target/a.csv": ""}, "also holds a.csv"),
        ({"c/CACHEDIR.TAG": CACHE_TAG, "c/old/a-20250301T120000Z.tar.gz": ""}, "Z.tar.gz"),
        (NODE | {"node_modules/a/.git/HEAD": ""}, "holds a repository"),
        ({"target/CACHEDIR.TAG": CACHE_TAG, "target/deploy/a-keypair.json": ""}, "keypair"),
        (NODE | {".git/index": "garbage"}, "git cannot say"),
    ],
)
def test_a_doubtful_folder_stays(files, reason, cli, repo):
    repo.write(files)
    before = picture(repo.path)
    (kept,) = clean(cli, repo.path, "--apply", "--yes")[0]["kept"]
    assert (reason in kept["reason"], picture(repo.path)) == (True, before)


@pytest.mark.parametrize("where", ["index", "HEAD", "submodule"])
def test_one_tracked_file_keeps_a_folder(where, cli, repo, tmp_path):
    repo.write(NODE)
    repo.git("add", ".")
    if where != "index":
        repo.commit("Start")
    if where == "HEAD":
        repo.git("rm", "-r", "--cached", "node_modules")
    if where == "submodule":
        inner, repo = repo, Repo(tmp_path / "outer")
        repo.git("-c", "protocol.file.allow=always", "submodule", "add", inner.path, "lib")
    (kept,) = clean(cli, repo.path, "--apply", "--yes")[0]["kept"]
    assert kept["reason"] == "It holds tracked files."


def test_a_real_environment_is_proved(cli, repo):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", repo.path / "e"], check=True)
    assert clean(cli, repo.path)[0]["folders"][0]["what"] == "Python environment"


def test_each_worktree_is_cleaned(cli, tmp_path):
    project(tmp_path / "shop").git("worktree", "add", "../side")
    (tmp_path / "side" / "node_modules").mkdir()
    assert [len(each["folders"]) for each in clean(cli, tmp_path)] == [1, 1]


def test_links_are_not_followed(cli, tmp_path):
    outside, shop = project(tmp_path / "outside").path, project(tmp_path / "projects/shop").path
    (shop / "node_modules" / "out").symlink_to(outside)
    (shop / "web").mkdir()
    (shop / "web" / "package.json").write_text("{}")
    (shop / "web" / "node_modules").symlink_to(outside / "node_modules")
    (shop / "other").symlink_to(outside)
    (shop.parent / "linked").symlink_to(outside)
    before, rest = picture(outside), picture(shop, ["node_modules"])

    result = cli("clean", shop.parent, "--apply", "--yes")

    assert (picture(outside), picture(shop)) == (before, rest)
    assert "reached through a link" in result.stderr


def test_the_proof_is_made_again_after_the_question(cli, tmp_path, monkeypatch):
    repo = project(tmp_path / "shop")
    monkeypatch.setattr(clean_command, "confirm", lambda *_: repo.git("add", "-f", "node_modules"))
    assert cli("clean", repo.path, "--apply").exit_code == 1
    assert (repo.path / "node_modules").exists()


def test_home_is_listed_but_not_cleaned(cli, tmp_path, monkeypatch):
    repo = project(tmp_path / "me" / "shop")
    monkeypatch.setenv("HOME", str(tmp_path / "me"))
    for folder in (tmp_path, tmp_path / "me"):
        assert clean(cli, folder)[0]["folders"]
        assert cli("clean", folder, "--apply", "--yes").exit_code == 1
    assert (repo.path / "node_modules").exists()


def test_the_environment_that_runs_graveyard_stays(cli, repo, monkeypatch):
    repo.write(VENV)
    monkeypatch.setattr(sys, "prefix", str(repo.path / "env"))
    assert "Graveyard itself" in clean(cli, repo.path)[0]["kept"][0]["reason"]


def test_largest_first_and_dormant_only(cli, tmp_path):
    old, edited, active = (project(tmp_path / name) for name in ("old", "edited", "active"))
    old.write(VENV | {"env/bin/tool": os.urandom(90_000)})
    old.write({".git/info/exclude": "env"})
    edited.write({"app.js": "edited"})
    active.commit("Carry on", {"app.js": "more"}, on="2099-01-01")

    first, *others = clean(cli, tmp_path, "--dormant", 30)

    assert [each["path"] for each in first["folders"]] == ["env", "node_modules"]
    assert first["bytes"] > 90_000
    assert all("worked on" in each["skipped"] for each in others) and len(others) == 2
