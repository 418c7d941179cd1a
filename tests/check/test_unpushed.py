"""A scan searches the commits that it tells the owner to push."""

import json

import pytest

from graveyard.testing import evidence
from tests.check.samples import TOKEN, leak, letters, push, token
from tests.helpers import assert_resolves, functions


@pytest.fixture
def shop(repo):
    repo.commit("Start", {"app.py": functions("price", 60)})
    return repo


def leaks(found):
    return [smell for smell in found.smells if smell.rule.startswith("secrets/")]


@pytest.mark.parametrize("has_remote", [True, False])
def test_a_deleted_token_is_a_smell_at_the_commit_that_added_it(shop, has_remote):
    if has_remote:
        push(shop)
    added = shop.commit("Add", {"keys.py": leak()})
    shop.commit("Edit", {"keys.py": "\n" + leak()})
    shop.commit("Remove", {"keys.py": "HOST = 'shop'\n"})
    found = evidence(shop.path)
    (smell,) = leaks(found)
    assert (smell.rule, smell.details) == (f"secrets/{TOKEN}", {"isOnlyInHistory": True})
    assert [(c.commit, c.path, c.line) for c in smell.citations] == [(added, "keys.py", 2)]
    assert_resolves(shop.path, smell.citations[0])
    assert "not in the current files" in smell.message
    assert smell.fix.startswith("Revoke the credential, and rewrite those commits before you push")
    assert token() not in found.model_dump_json()


def test_another_branch_and_a_message_count(shop):
    push(shop)
    shop.git("switch", "-c", "idea")
    shop.commit("Add", {"keys.py": leak()})
    shop.commit(f"Try\n\nwith {token(2)}")
    shop.git("switch", "main")
    in_file, in_message = leaks(evidence(shop.path))
    assert "keys.py in commit" in in_file.message and "(on idea)" in in_file.message
    assert in_message.citations[0].path is None


def test_one_that_is_still_there_is_reported_once_though_it_moved(shop):
    shop.commit("Add", {"keys.py": leak()})
    head = shop.commit("Move", {"keys.py": None, "settings.py": "\n" + leak()})
    (smell,) = leaks(evidence(shop.path))
    assert (smell.citations[0].commit, smell.details) == (head, {})


def test_others_code_and_silenced_paths_stay_quiet(shop):
    files = {"node_modules/a/keys.js": leak(1), "old.py": leak(2)}
    shop.commit("Add", files)
    shop.commit("Remove", dict.fromkeys(files))
    config = '[[repos.shop.ignore]]\nrule = "secrets/*"\npaths = ["old.py"]\n'
    assert leaks(evidence(shop.path, config)) == []


def test_the_cache_follows_what_is_pushed(cli, shop):
    def rules():
        found = json.loads(cli("scan", shop.path, "--preprocess-only", "--json").stdout)
        return [smell["rule"] for smell in found["evidence"][0]["smells"]]

    push(shop)
    shop.commit("Add", {"keys.py": leak()})
    shop.commit("Remove", {"keys.py": None})
    assert f"secrets/{TOKEN}" in rules()
    push(shop)
    assert f"secrets/{TOKEN}" not in rules()


def test_what_lies_past_the_budget_is_named(shop):
    shop.commit("Add", {"old.txt": leak() + letters(1, 600_000)})
    shop.commit("Replace", {"old.txt": None, "new.txt": letters(2, 600_000)})
    shop.commit("Remove", {"new.txt": None})
    found = evidence(shop.path, "[limits]\nunpushed_megabytes = 1")
    assert leaks(found) == []
    (problem,) = found.problems
    assert "1 version of old.txt: past limits.unpushed_megabytes" in problem.message
    assert not problem.failure


def test_a_scan_does_not_count_the_publish_detectors_as_run(shop):
    found = evidence(shop.path)
    rules = [*found.coverage.rules, *(smell.rule for smell in found.smells)]
    assert [rule for rule in rules if rule.startswith("publish/")] == []


@pytest.mark.parametrize(
    ("line", "verb"),
    [(leak(), "Revoke"), (f'smtp.login("ada", "{letters(1, 12)}7")\n', "Replace")],
    ids=["sure", "likely"],
)
def test_it_leads_the_table_the_next_action_and_the_brief(cli, shop, line, verb):
    push(shop)
    added = shop.commit("Add", {"keys.py": line})
    shop.commit("Remove", {"keys.py": None})
    table = " ".join(cli("scan", shop.path, "--engine", "rules").stdout.split())
    assert "Before any push, revoke the credentials in shop." in table
    assert added[:7] in table
    (verdict,) = json.loads(cli("scan", shop.path, "--engine", "rules", "--json").stdout)[
        "verdicts"
    ]
    assert f"keys.py in commit {added[:7]}" in verdict["reasons"][-1]["text"]
    action = verdict["nextAction"]
    assert action.startswith(f"{verb} the credential, and rewrite those commits before you push")
    assert "Start at keys.py" not in action and "Do not push" not in action
    brief = cli("report", "--format", "markdown").stdout
    assert "1. **Revoke " in brief
    assert f"**Next:** {verb} the credential, and rewrite" in brief
