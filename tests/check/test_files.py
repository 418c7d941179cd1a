"""`check` on working files and on the index."""

import json
import os
import shlex
import subprocess

import pytest

from graveyard.testing import Repo, evidence
from tests.check.samples import STUB, TOKEN, leak, token
from tests.helpers import GRAVEYARD, functions
from tests.systems.support import needs_posix

MAIN = "import helper\n\nif __name__ == '__main__':\n    helper.price_0([], 1)\n"
FAILS = """
def run(project):
    raise ValueError("no")
@hookimpl
def graveyard_detectors():
    yield Detector(name="broken/always", run=run)
"""
STRAY = "import os\nif __name__ == '__main__':\n    print(discount)\n"


@pytest.fixture
def shop(repo):
    repo.commit("Start", {"main.py": MAIN, "helper.py": functions("price", 3)})
    return repo


def test_a_clean_result_says_what_was_read_and_what_was_not(cli, shop):
    shop.write({"logo.png": b"\0", "node_modules/a/index.js": leak()})
    result = cli("check", shop.path)
    assert result.exit_code == 0
    assert "shop: Read 2 working files. Not read: " in result.stdout
    assert "image (1)" in result.stdout
    assert result.stdout.splitlines()[-1].startswith("Passed")


def test_a_line_is_shown_masked_and_inert_at_a_path_that_opens(cli, shop, monkeypatch):
    shop.write({"lib/keys.py": f'\nKEY = "{token()}"  # \x1b[2J [red]\n'})
    monkeypatch.chdir(shop.path / "lib")
    result = cli("check")
    assert result.exit_code == 4
    assert result.stdout.startswith(f"keys.py:2  high  secrets/{TOKEN}\n")
    assert '> 2 | KEY = "REDACTED"  # \\x1b[2J [red]' in result.stdout


@pytest.mark.parametrize("flags", [[], ["--json"], ["--format", "sarif"], ["--publish"]])
def test_no_output_holds_a_credential_even_from_a_name(cli, shop, flags):
    shop.commit(f"Use {token(3)}", {f"{token(2)}.py": STUB + leak(), f"{token(4)}.png": b"\0"})
    result = cli("check", shop.path, *flags)
    assert result.exit_code == 4
    assert "ghp_" not in result.output


def test_a_file_whose_name_is_masked_can_still_be_named(check, shop):
    first, second = sorted(f"{token(seed)}.py" for seed in (2, 3))
    shop.write({first: "A = 1\n", second: leak()})
    assert check(shop.path / first)["status"] == 0
    found = check(shop.path / second)
    assert (found["status"], found["places"]) == (4, [(TOKEN, "REDACTED2.py", 2)])
    assert found["smells"][0]["sourceLine"] == 'GITHUB = "REDACTED"'


def test_a_file_that_is_being_edited_is_no_longer_one_that_nobody_edits(check, shop):
    shop.commit("Add parts", {"parts.py": functions("part", 90), "till.py": STRAY})
    for count in range(4, 15):
        shop.commit("Price more", {"helper.py": functions("price", count)})
    assert ("unbound-name", "till.py", 3) not in check(shop.path)["places"]
    shop.write({"till.py": STRAY + "    print(os)\n"})
    assert ("unbound-name", "till.py", 3) in check(shop.path)["places"]


def test_nothing_uncommitted_is_called_committed(check, shop):
    files = {"keys.py": leak(), ".env": "DB_PASSWORD=marmalade\n", "node_modules/a/b.js": "go()\n"}
    shop.write({**files, "db.sqlite3": b"\0", "__pycache__/a.pyc": b"\0"})
    smells = check(shop.path)["smells"]
    assert {f"secrets/{TOKEN}", "hygiene/committed-env"} <= {smell["rule"] for smell in smells}
    assert [smell["message"] for smell in smells if "committed" in smell["message"]] == []


@pytest.mark.parametrize(("level", "status"), [("high", 0), ("medium", 4), ("note", 4)])
def test_fail_on_sets_the_bar(check, shop, level, status):
    shop.write({"pay.py": STUB})
    found = check(shop.path, "--fail-on", level)
    assert found["status"] == status
    assert ("stub", "pay.py", 1) in found["places"]


def test_it_finds_what_a_scan_finds_under_the_same_fingerprints(check, shop):
    shop.commit("More", {"pay.py": STUB, "a.py": functions("tax", 9), "helper.py": None})
    scanned = [(smell.rule, smell.fingerprint) for smell in evidence(shop.path).smells]
    assert len(scanned) > 1
    for flags in ([], ["--staged"]):
        assert [
            (s["rule"], s["fingerprint"]) for s in check(shop.path, *flags)["smells"]
        ] == scanned


def test_a_file_gets_its_repositorys_context_and_only_its_own_smells(check, shop):
    ignore = '[[ignore]]\nrule = "stub"\npaths = ["quiet.py"]\n'
    shop.write({"pay.py": STUB, "quiet.py": STUB, "keys.py": leak(), ".graveyard.toml": ignore})
    shop.write({"order_pb2.py": STUB})
    names = ["main.py", "pay.py", "quiet.py", "order_pb2.py"]
    found = check(*(shop.path / name for name in names))
    assert found["places"] == [("stub", "pay.py", 1)]
    assert (found["filesRead"], found["silencedSmells"], found["status"]) == (3, 1, 0)


def test_deleting_a_module_fails_the_file_that_imports_it(check, shop):
    shop.write({"helper.py": None})
    found = check(shop.path / "main.py")
    assert found["places"] == [("missing-import", "main.py", 1)]
    assert "which this change deleted" in found["smells"][0]["message"]


def test_ignored_files_are_not_read_even_when_named(cli, check, shop, home):
    (home.parent / ".config/git").mkdir(parents=True)
    (home.parent / ".config/git/ignore").write_text("mine.py\n")
    shop.write({".gitignore": "local.py\n", "local.py": leak(), "mine.py": leak()})
    assert check(shop.path)["places"] == []
    result = cli("check", shop.path / "local.py")
    assert "local.py: Not read: it is ignored by git" in result.stderr
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "Nothing was checked.")


def test_a_sparse_checkout_lacks_nothing(check, repo):
    repo.commit("Start", {"app.js": "import './lib/a.js'\n", "lib/a.js": "run()\n"})
    repo.git("sparse-checkout", "set", "other")
    assert not (repo.path / "lib").exists()
    found = check(repo.path)
    assert (found["places"], found["filesRead"]) == ([], 2)


def test_a_folder_of_repositories_a_plain_folder_and_a_lone_file(cli, check, shop, tmp_path):
    Repo(shop.path.parent / "new").write({"keys.py": leak()})
    shop.git("clone", "--bare", ".", "../copy.git")
    loose = shop.path.parent / "loose"
    loose.mkdir()
    (loose / "pay.py").write_text(STUB)
    report = json.loads(cli("check", shop.path.parent, "--json").stdout)
    assert [(p["name"], p["source"], len(p["smells"])) for p in report["projects"]] == [
        ("copy.git", "commit", 0),
        ("new", "working-files", 1),
        ("shop", "working-files", 0),
    ]
    assert "loose has no git, and was not read" in report["problems"][0]["message"]
    for path in (loose, loose / "pay.py"):
        assert check(path)["places"] == [("stub", "pay.py", 1)]


def test_staged_reads_the_index_and_leaves_it_as_it_was(check, shop):
    shop.write({"keys.py": leak()})
    shop.git("add", "keys.py")
    shop.write({"keys.py": None, "later.py": leak(2)})
    index = shop.path / ".git/index"
    before = (index.read_bytes(), index.stat().st_mtime_ns)
    for path in (shop.path, shop.path / "keys.py"):
        assert check(path, "--staged")["places"] == [(TOKEN, "keys.py", 2)]
    assert check(shop.path)["places"] == [(TOKEN, "later.py", 2)]
    assert (index.read_bytes(), index.stat().st_mtime_ns) == before


def test_a_mistyped_name_does_not_pass_as_unstaged(check, shop):
    shop.write({"later.py": leak()})
    statuses = [check(shop.path / name, "--staged")["status"] for name in ("later.py", "typo.py")]
    assert statuses == [0, 3]


def test_an_unresolved_conflict_is_not_a_clean_index(check, shop):
    shop.git("switch", "-c", "other")
    shop.commit("Theirs", {"a.txt": "theirs\n"})
    shop.git("switch", "main")
    shop.commit("Ours", {"a.txt": "ours\n"})
    with pytest.raises(RuntimeError):
        shop.git("merge", "other")
    found = check(shop.path, "--staged")
    assert found["status"] == 3
    assert "a.txt: It has an unresolved conflict" in found["notes"]


@needs_posix
def test_a_git_hook_sees_the_index_that_commit_all_makes(shop):
    hook = shop.path / ".git/hooks/pre-commit"
    hook.parent.mkdir()
    hook.write_text(f"#!/bin/sh\nexec {shlex.quote(GRAVEYARD)} check --staged --since HEAD\n")
    hook.chmod(0o755)
    shop.write({"helper.py": leak()})
    command = ["git", "-c", "user.name=A", "-c", "user.email=a@b.invalid", "commit", "-am", "Keys"]
    done = subprocess.run(command, cwd=shop.path, env=os.environ, capture_output=True, text=True)
    assert done.returncode == 1
    assert "helper.py:2  high" in done.stderr


def test_a_failed_plugin_is_3_unless_something_was_found(cli, shop, plant):
    plant("broken", FAILS)
    result = cli("check", shop.path)
    assert (result.exit_code, result.stdout.splitlines()[-1][:10]) == (3, "Incomplete")
    shop.write({"keys.py": leak()})
    result = cli("check", shop.path)
    assert result.exit_code == 4
    assert "broken/always" in result.stderr


def test_a_damaged_index_is_a_failure_and_no_reason_to_read_ignored_files(check, shop):
    shop.write({".git/index": "nonsense", ".gitignore": "local.py\n", "local.py": leak()})
    found = check(shop.path)
    assert (found["status"], found["source"], found["places"]) == (3, None, [])


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["--publish", "--staged"], 2, "cannot go with --staged"),
        (["--publish", "--since", "HEAD"], 2, "cannot go with --since"),
        (["--publish", "main.py"], 2, "published whole"),
        (["--json", "--format", "sarif"], 2, "two formats"),
        (["--format", "serif"], 2, "Did you mean 'sarif'?"),
        (["--format", "html"], 2, "no format 'html'"),
        (["--fail-on", "urgent"], 2, "'high', 'medium'"),
        (["--since", "nowhere"], 2, "has no commit 'nowhere'"),
        (["--since", "--all"], 2, "has no commit '--all'"),
        (["--since", "HEAD..HEAD"], 2, "has no commit"),
        (["--since", "HEAD:main.py"], 2, "has no commit"),
        (["--since", "@{upstream}"], 2, "has no commit"),
        (["--since", ""], 2, "--since is empty"),
        (["--staged", "../../note.txt"], 2, "--staged needs a git repository"),
        (["absent.py"], 1, "absent.py does not exist"),
        (["../../empty"], 1, "nothing to check"),
    ],
)
def test_wrong_usage_is_explained(cli, shop, tmp_path, monkeypatch, arguments, status, words):
    (tmp_path / "note.txt").write_text("hello\n")
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(shop.path)
    result = cli("check", *arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert words in result.stderr
