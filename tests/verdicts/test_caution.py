"""KILL is the costliest mistake, and an untrue reason the quickest way to lose the reader."""

import secrets

import pytest

from graveyard.testing import Repo, evidence, scan
from graveyard_git import subjects
from tests.helpers import functions
from tests.verdicts import projects

LATER = "2026-06-01"


def verdicts(repo, as_of=LATER, config=""):
    return {v.repo: v for v in scan(repo.path.parent, as_of, config).report.verdicts}


def clone(repo, name):
    repo.git("clone", "--quiet", ".", repo.path.parent / name)
    return Repo(repo.path.parent / name)


def texts(repo, config=""):
    (audit,) = scan(repo.path, LATER, config).audits.values()
    return " ".join(finding.text for finding in audit.findings.findings)


def test_a_copy_with_work_on_another_branch_is_not_behind(repo):
    projects.revive(repo)
    clone(repo, "copy").commit("Fix a typo", {"README.md": "# Depot\n"}, on="2024-02-01")
    repo.git("checkout", "-b", "v2")
    repo.commit("Add returns", {"returns.py": functions("back", 3)})
    repo.git("checkout", "main")
    shop = verdicts(repo)["shop"]
    assert (shop.verdict, shop.relatives[0].standing) == ("REVIVE", "diverged")


def test_a_project_used_as_the_start_of_another_is_not_superseded(repo):
    projects.ship(repo)
    gone = {f"{topic}.py": None for topic in projects.TOPICS}
    clone(repo, "chess").commit("Chess", {**gone, "board.py": functions("board", 50)})
    assert (verdicts(repo)["shop"].verdict, verdicts(repo)["shop"].relatives) == ("SHIP", ())


def test_borrowing_from_a_released_project_does_not_kill_it(repo):
    projects.ship(repo)
    borrowed = {f"{topic}.py": functions(topic, 45) for topic in projects.TOPICS[:5]}
    Repo(repo.path.with_name("webshop")).commit("Start", borrowed, on="2025-01-01")
    assert verdicts(repo)["shop"].verdict == "SHIP"


def test_a_bots_commit_puts_no_copy_ahead(repo):
    projects.revive(repo)
    clone(repo, "copy").commit("Bump", by="dependabot[bot] <bot@example.invalid>")
    assert {each.verdict for each in verdicts(repo).values()} == {"REVIVE"}


def test_a_copy_of_the_same_name_is_named_by_its_path(repo):
    projects.revive(repo)
    clone(repo, "work/shop").commit("Add returns")
    actions = [each.next_action for each in scan(repo.path.parent, LATER).report.verdicts]
    assert any(f"Carry on in {repo.path.parent / 'work/shop'}" in each for each in actions)


def test_a_project_begun_this_week_is_not_given_up_on(repo):
    projects.core(repo, projects.TOPICS[:2], size=25)
    verdict = verdicts(repo, "2024-01-05")["shop"]
    assert (verdict.verdict, verdict.confidence) == ("SHIP", "low")


def test_a_project_that_is_only_spared_is_not_called_fit_to_show(repo):
    repo.commit("Start", {"main.py": functions("price", 30)})
    assert verdicts(repo)["shop"].verdict == "KILL"
    spared = verdicts(repo, config="[fusions.weighted]\nkill_probability = 0.99")["shop"]
    assert (spared.verdict, spared.confidence) == ("SHIP", "low")
    assert "or not worth keeping" in spared.summary
    assert "graveyard archive add shop" in spared.next_action


def test_a_date_before_the_first_commit_judges_nothing(repo):
    projects.revive(repo)
    verdict = verdicts(repo, "2020-01-01")["shop"]
    assert verdict.verdict == "INSUFFICIENT_DATA"
    assert "no commits by 2020-01-01" in verdict.summary


def test_a_site_is_not_judged_on_a_branch_that_adds_one_script(repo):
    repo.commit("Start", {"index.html": "<p>Hello</p>\n" * 9})
    repo.git("checkout", "-b", "try")
    repo.commit("Try", {"x.js": "let a = 1;\n" * 99})
    repo.git("checkout", "main")
    assert evidence(repo.path).profile.judged_branch is None


@pytest.mark.parametrize(
    ("on_main", "on_branch", "judged"), [(1, 10, "work"), (1, 9, None), (3, 10, None)]
)
def test_a_long_branch_outweighs_a_mere_start(repo, on_main, on_branch, judged):
    for number in range(on_main):
        repo.commit("Start", {"main.py": functions("price", 40 + number)})
    repo.git("checkout", "-b", "work")
    for number in range(on_branch):
        repo.commit("Add a part", {f"part{number}.py": functions(f"part{number}", 8)})
    repo.git("checkout", "main")
    assert evidence(repo.path).profile.judged_branch == judged


def test_a_fresh_start_is_not_outweighed_by_the_history_that_it_left(repo):
    for number in range(12):
        repo.commit("Add a part", {f"part{number}.py": functions(f"part{number}", 20)})
    repo.git("checkout", "--orphan", "fresh")
    repo.git("rm", "-rfq", ".")
    repo.commit("Start again", {"main.py": functions("price", 40)})
    assert evidence(repo.path).profile.judged_branch is None


def test_a_secret_address_is_not_named_as_a_route(repo):
    secret = f"a1{secrets.token_hex(11)}"
    names = (secret, "orders", "refunds")
    routes = "".join(
        f'@app.route("/{name}")\ndef on_{name[:2]}():\n    return 1\n' for name in names
    )
    repo.commit("Start", {"app.py": f"from flask import Flask\n{routes}{functions('price', 30)}"})
    run = scan(repo.path, LATER)
    stored = "".join(each.model_dump_json() for each in (run.report, *run.audits.values()))
    assert ("/orders" in stored, secret in stored) == (True, False)


def test_coming_back_to_leave_it_half_done_is_no_upkeep(repo):
    repo.commit("Start", {"main.py": functions("price", 30)})
    repo.commit("Fix odd cents", {"main.py": functions("price", 31)}, on="2025-01-01")
    assert "returned to" in texts(repo)
    repo.commit("WIP: new tariff", {"main.py": functions("price", 32)}, on="2025-08-01")
    assert "returned to" not in texts(repo)


def test_rules_that_did_not_run_vouch_for_nothing(repo):
    projects.ship(repo)
    assert "No god file" in texts(repo)
    off = "[rules.'architecture/god-file']\nenabled = false"
    assert "No god file" not in texts(repo, off)


def test_only_a_merged_tag_that_names_a_version_is_a_release(repo):
    projects.revive(repo)
    repo.git("tag", "backup-2024-01-10")
    repo.git("checkout", "-b", "side")
    repo.commit("Try")
    repo.git("tag", "v9.0")
    repo.git("checkout", "main")
    assert "released" not in texts(repo)


@pytest.mark.parametrize(
    ("subject", "kind"),
    [
        *[(each, "unfinished") for each in ("WIP", "Started on refunds", "Working on the map")],
        *[(each, "release") for each in ("Release 1.2", "v0.3.1", "chore: bump version to 2.0")],
        *[(each, "fix") for each in ("Fixed it", "Fix button not working on mobile", "fix(ui): x")],
        *[(each, None) for each in ("Make it work on Windows", "Add getting started to README")],
        *[(each, None) for each in ("Add loading skeleton", "Add partial refunds", "Fixtures")],
        *[(each, None) for each in ("Save model checkpoint", "Start the server on port 8080")],
        *[(each, None) for each in ("Publish events to the queue", "Release the lock early")],
        ("Version bump serde", None),
        ("Checkpoint", "unfinished"),
        ("Checkpoint: refunds are in", None),
        *[(each, None) for each in ("Version bump to force a rebuild", "ci(node): bump to 22.1")],
        *[(each, None) for each in ("1.5 second timeout", "Update version check")],
    ],
)
def test_what_a_subject_says(subject, kind):
    tests = {
        "unfinished": subjects.is_unfinished,
        "release": subjects.is_release,
        "fix": subjects.FIX.match,
    }
    assert [name for name, holds in tests.items() if holds(subject)] == [kind] * bool(kind)
