"""What `extract` writes, and where it never does."""

import errno
import json
import os
import secrets
import stat
import subprocess
import sys

import pytest

from tests.systems.support import needs_any_names, needs_links

FILES = {"lib/codec.py": "from lib import bits\n", "lib/bits.py": "BASE = 40\n", "app.py": "pass\n"}


def tree(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(p.relative_to(folder)): (p.read_bytes(), p.stat().st_mode) for p in files}


@pytest.fixture
def out(repo, tmp_path):
    repo.commit("Start", FILES)
    (tmp_path / "new").mkdir()
    return tmp_path / "new" / "codec"


@needs_any_names
def test_bytes_modes_and_names_are_true_and_a_credential_is_named_but_never_shown(repo, cli, out):
    token = "ghp_" + secrets.token_hex(18)
    odd = os.fsdecode(b"lib/caf\xe9.py")
    files = {"lib/bits.py": f"# \xe9\r\nKEY = '{token}'\r\n".encode("latin-1"), odd: "A = 1\n"}
    repo.write(files | {f"lib/{token}.py": "B = 2\n"})
    (repo.path / "lib/codec.py").chmod(0o755)
    (repo.path / "lib/bits.py").chmod(0o600)
    repo.commit("Add a key")
    before = tree(repo.path)
    result = cli("extract", repo.path, "lib/", "--to", out, "--json")
    assert tree(out / "lib") == tree(repo.path / "lib")
    assert tree(repo.path) == before
    note = (out / "EXTRACTED.md").read_text()
    assert "lib/bits.py:2" in json.loads(result.stdout)["credentials"]
    assert "`lib/bits.py:2` holds a likely credential" in note
    assert token not in note + result.output


def test_a_written_manifest_has_no_masked_text(repo, cli, out):
    address = f"git+https://ghp_{secrets.token_hex(18)}@git.example.org/bits.git"
    manifest = json.dumps({"dependencies": {"bits": address}})
    repo.commit("Port", {"package.json": manifest, "codec.js": "require('bits');\n"})
    result = cli("extract", repo.path, "codec.js", "--to", out)
    assert json.loads((out / "package.json").read_text())["dependencies"] == {"bits": address}
    assert "A likely credential was copied, at package.json:" in result.stdout


def test_the_commit_is_copied_by_the_name_in_the_last_run(repo, cli, out):
    cli("scan", repo.path.parent)
    repo.write({"lib/bits.py": "BASE = 41\n"})
    out.mkdir(mode=0o700)
    assert cli("extract", "shop", "lib/codec.py", "--to", out).exit_code == 0
    assert (out / "lib/bits.py").read_text() == "BASE = 40\n"
    if sys.platform != "win32":
        assert stat.S_IMODE(out.stat().st_mode) == 0o700
    note = (out / "EXTRACTED.md").read_text()
    assert repo.git("rev-parse", "HEAD") in note
    assert "Only what is committed was copied" in note


@needs_links
def test_a_target_that_is_in_use_or_in_the_source_is_refused(repo, cli, out, monkeypatch):
    (out.parent / "door").symlink_to(repo.path)
    (out.parent / "file").write_text("mine")
    out.mkdir()
    monkeypatch.chdir(out)
    before = tree(out.parent.parent)
    for target, cause in (
        (out.parent, "is not empty"),
        (out.parent / "file", "is not a folder"),
        (out.parent / "file" / "below", "is not a folder"),
        (repo.path / "new", "inside the source"),
        (out.parent / "door" / "a" / "b", "inside the source"),
        (".", "the current folder"),
        ("", "--to is empty"),
    ):
        result = cli("extract", repo.path, "lib", "--to", target)
        assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr
    assert tree(out.parent.parent) == before


@pytest.mark.parametrize(
    ("piece", "cause"),
    [
        (["lib/codex.py"], "Did you mean 'lib/codec.py'?"),
        (["../shop2"], "must be a file or a folder inside"),
        (["."], "must be a file or a folder inside"),
        (["draft.py"], "Commit it first"),
        ([], "Name a file or a folder"),
    ],
)
def test_a_wrong_piece_is_explained(repo, cli, out, piece, cause):
    repo.write({"draft.py": "pass\n"})
    result = cli("extract", repo.path, *piece, "--to", out)
    assert result.exit_code
    assert cause in result.stderr
    assert not out.exists()


@needs_links
def test_no_link_is_made_or_followed_out_of_the_repository(repo, cli, out, tmp_path):
    (tmp_path / "private.txt").write_text("private")
    (repo.path / "LICENSE").symlink_to("legal/mit.txt")
    (repo.path / "NOTICE").symlink_to(tmp_path / "private.txt")
    (repo.path / "COPYING").symlink_to("COPYING")
    repo.commit("Link", {"legal/mit.txt": "MIT"})
    assert "leads out of" in cli("extract", repo.path, "NOTICE", "--to", out).stderr
    cli("extract", repo.path, "lib", "--to", out)
    assert set(tree(out)) == {"lib/codec.py", "lib/bits.py", "LICENSE", "EXTRACTED.md"}
    assert (out / "LICENSE").read_text() == "MIT"
    assert not (out / "LICENSE").is_symlink()
    assert "`NOTICE` leads out of the repository" in (out / "EXTRACTED.md").read_text()


@pytest.mark.parametrize("name", ["..", ".git"])
def test_a_tree_with_a_name_that_git_would_refuse_writes_nothing(repo, cli, out, name):
    def make_tree(row):
        made = subprocess.check_output(["git", "mktree"], cwd=repo.path, input=row.encode())
        return made.decode().strip()

    inner = repo.git("rev-parse", "HEAD:lib")
    for folder in (name, name, name, "lib"):
        inner = make_tree(f"040000 tree {inner}\t{folder}\n")
    repo.git("update-ref", "HEAD", repo.git("commit-tree", inner, "-m", "Odd"))
    result = cli("extract", repo.path, "lib", "--to", out)
    assert "would lead out of the new folder" in result.stderr
    assert list(out.parent.iterdir()) == []


def test_a_full_disk_leaves_nothing(repo, cli, out, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        result = cli("extract", repo.path, "lib", "--to", out / "deeper")
    assert "(No space left on device), so nothing was copied" in result.stderr
    assert list(out.parent.iterdir()) == []
    assert cli("extract", repo.path, "lib", "--to", out / "deeper").exit_code == 0
