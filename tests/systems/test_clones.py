"""A repository that git cannot wholly read is not called damaged unless it is."""

import json

import pytest

from graveyard.repo.git_errors import cause_of
from graveyard.testing import Repo, scan
from tests.helpers import functions


@pytest.fixture
def clone(repo, tmp_path):
    for number, topic in enumerate(("price", "stock", "order")):
        files = {f"shop/core/{topic}.py": functions(topic, 20), "README.md": f"# Shop {number}\n"}
        repo.commit(f"Add {topic}", files)
    repo.commit("Drop the stock", {"shop/core/stock.py": None})
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("config", "uploadpack.allowAnySHA1InWant", "true")

    def make(*options):
        repo.git("clone", "--quiet", *options, repo.path.as_uri(), tmp_path / "clone")
        return tmp_path / "clone"

    return make


@pytest.mark.parametrize(
    "kind",
    ["blob:none", "blob:limit=100", "tree:0", "tree:1", "tree:2", "combine:blob:none+tree:1"],
)
def test_a_partial_clone_is_judged_as_a_full_one(repo, clone, kind):
    run, whole = scan(clone(f"--filter={kind}")), scan(repo.path)
    (audit,), (expected,) = run.audits.values(), whole.audits.values()
    assert run.report.verdicts[0].verdict == whole.report.verdicts[0].verdict
    assert audit.evidence.facts.git.activity == expected.evidence.facts.git.activity
    notes = [(each.failure, "older trees" in each.message) for each in audit.evidence.problems]
    assert notes == ([(False, True)] if "tree" in kind else [])


@pytest.mark.parametrize("kind", ["blob:none", "tree:0", "tree:1"])
@pytest.mark.parametrize("option", ["--no-checkout", "--bare", "--sparse"])
def test_one_without_its_files_says_so(clone, kind, option):
    run = scan(clone(f"--filter={kind}", option))
    (audit,) = run.audits.values()
    said = run.report.model_dump_json() + audit.evidence.model_dump_json()
    assert "partial clone has not downloaded" in said
    assert "fsck" not in said
    assert "damaged" not in said


def test_what_git_fetches_later_is_read_by_the_next_scan(cli, repo, clone):
    path = clone("--filter=tree:0")

    def notes():
        found = json.loads(cli("scan", path, "--preprocess-only", "--json").stdout)
        return len(found["evidence"][0]["problems"])

    assert notes() == 1
    repo.git("-C", path, "log", "--stat")
    assert notes() == 0


def test_a_format_that_git_does_not_know_is_named(tmp_path):
    repo = Repo(tmp_path / "new")
    repo.commit("Start", {"app.py": "x = 1\n"})
    settings = "[core]\nrepositoryformatversion = 1\n[extensions]\nnewrefs = on\nnewpacks = on\n"
    (repo.path / ".git/config").write_text(settings)
    (verdict,) = scan(repo.path).report.verdicts
    assert "found: newrefs, newpacks. A newer git" in verdict.reasons[0].text
    assert verdict.next_action == "A newer git made it. Upgrade git, and scan again."


@pytest.mark.parametrize(
    ("complaint", "cause"),
    [
        ("warning: odd\nfatal: unknown extension found:\r\n\tx\r\n", "unknown extension found: x"),
        (
            "fatal: dubious ownership at '/a'\nTo add one, call:\n\n\tgit\n",
            "dubious ownership at '/a'",
        ),
        ("error: object file is empty.\nfatal: it is corrupt\n", "object file is empty"),
        (
            "xcrun: error: no developer path,\nso no git",
            "xcrun: error: no developer path, so no git",
        ),
        (
            f"fatal: cannot open {'a/' * 200}: Permission denied",
            f"cannot open {'a/' * 200}: Permission denied",
        ),
        ("", ""),
    ],
)
def test_gits_message_is_quoted_whole(complaint, cause):
    assert cause_of(complaint) == cause


def test_commits_whose_changes_are_unknown_are_not_taken_for_touch_ups(repo, clone):
    repo.commit("Add tax", {"shop/core/tax.py": functions("tax", 20)})
    (audit,) = scan(clone("--filter=tree:0")).audits.values()
    assert all(each.lacks_changes for each in audit.evidence.facts.git.recent)
    assert "git-forensics/settled" not in audit.findings.model_dump_json()
