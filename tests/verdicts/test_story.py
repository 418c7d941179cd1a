"""The first reason answers the verdict's question, and the rest of what is said agrees with it."""

from itertools import permutations

import pytest

from graveyard.testing import scan
from graveyard_fusion.story.contradictions import are_at_odds, in_agreement
from graveyard_fusion.story.known_facts import Said
from graveyard_fusion.story.last_commits import is_telling
from tests.check.samples import token
from tests.helpers import assert_resolves, functions
from tests.verdicts import projects

LATER, SOON = "2025-01-01", "2024-02-01"


def judge(repo, as_of=LATER, config=""):
    (verdict,) = scan(repo.path, as_of, config).report.verdicts
    for citation in (*verdict.next_action_citations, *verdict.reasons[0].citations):
        assert_resolves(repo.path, citation)
    return verdict


def all_that_is_said(verdict):
    said = (each.text for each in (*verdict.reasons, *verdict.blockers))
    return " ".join((verdict.summary, *said, verdict.next_action))


def test_a_revive_says_what_is_built_and_what_is_not_and_its_step_goes_there(repo):
    projects.revive(repo)
    verdict = judge(repo)
    built, _, unfinished = verdict.reasons[0].text.partition(" Unfinished: ")
    assert (
        built
        == "Built: code such as crate_0 (crate.py), label_0 (label.py) and order_0 (order.py)."
    )
    assert "price_refund is a stub" in unfinished
    assert verdict.next_action_citations[0] == verdict.reasons[0].citations[0]
    assert verdict.next_action_citations[0].label in verdict.next_action


def test_a_revive_with_nothing_to_point_at_does_not_quote_an_empty_subject(repo):
    projects.core(repo)
    repo.commit("various", {"price.py": functions("price", 46), "tax.py": functions("tax", 9)})
    verdict = judge(repo)
    assert verdict.verdict == "REVIVE"
    assert "being built up in January 2024, in tax.py. No one gap" in verdict.reasons[0].text
    assert "various" not in verdict.reasons[0].text + verdict.next_action
    last = verdict.next_action_citations[0].commit[:7]
    assert f"`git show {last}` shows what you were building in January 2024." in verdict.next_action


def test_the_todo_that_is_picked_names_a_task(repo):
    projects.core(repo)
    todos = "# TODO: Auto-generated method stub\n# TODO: write more docs\n"
    todos += "# TODO: add refunds for crates\n"
    repo.commit("Add tax", {"tax.py": todos + functions("tax", 9)})
    assert (
        judge(repo).next_action == 'Pick it up at the TODO in tax.py:3: "add refunds for crates".'
    )


@pytest.mark.parametrize(
    ("remark", "is_a_gap"),
    [
        ("Refunds: coming soon", True),
        ("Ten percent for now", False),
        ("A star is a placeholder for any crate", False),
        ("Abstract method not implemented", False),
    ],
)
def test_one_line_that_admits_what_is_missing_is_where_to_start(repo, remark, is_a_gap):
    projects.core(repo)
    repo.commit("Add tax", {"tax.py": f"print('{remark}')\n" + functions("tax", 9)})
    verdict = judge(repo)
    assert ('Unfinished: tax.py:1 says "coming soon"' in verdict.reasons[0].text) == is_a_gap
    assert ("tax.py:1" in verdict.reasons[0].text) == is_a_gap
    assert verdict.next_action.startswith("Open tax.py:1") == is_a_gap


def test_work_in_progress_is_never_called_done(repo):
    projects.revive(repo)
    verdict = judge(repo, SOON)
    assert verdict.in_progress
    assert verdict.reasons[0].text.startswith("Recent work, with commits in January 2024")
    assert "Not there yet: price_refund is a stub" in verdict.reasons[0].text
    assert not any(word in all_that_is_said(verdict) for word in ("done", "fit to show", "no stub"))


def test_an_unreleased_ship_gives_signs_of_being_done_before_any_absence(repo):
    projects.core(repo)
    tests = projects.unit_tests("price", [f"price_{n}" for n in range(20)])
    repo.commit("Add tests", {"test_price.py": tests})
    repo.commit("Write the README", {"README.md": projects.README + projects.USAGE})
    example = '[project]\nname = "demo"\nversion = "3.2.0"\n'
    repo.commit("Tidy", {"examples/demo/pyproject.toml": example})
    verdict = judge(repo)
    signs = verdict.reasons[0].text.partition("Signs that it is done: ")[2]
    assert signs.startswith(
        'its README says how to run it ("python main.py"), and it has at least 20'
    )
    assert "`git tag v1.0.0`" in verdict.next_action
    assert judge(repo, "2030-01-01").next_action.startswith("There is nothing to do.")


def small_tool(repo, readme):
    repo.commit("Price crates", {"price.py": functions("price", 45)})
    for n in range(6):
        repo.commit(f"Round price {n}", {"price.py": functions("price", 46 + n)})
    repo.commit("Write the README", {"README.md": projects.README + readme})


def test_a_ship_on_few_signs_says_what_is_built_and_is_tried_before_it_is_tagged(repo):
    small_tool(repo, projects.USAGE)
    manifest = '[project]\nname = "depot"\nversion = "0.1.0"\n'
    start = {"main.py": "import price, tax\n", "pyproject.toml": manifest}
    repo.commit("Add tax", {"tax.py": functions("tax", 9), **start})
    for n in range(6):
        repo.commit(f"Round tax {n}", {"tax.py": functions("tax", 10 + n)})
    verdict = judge(repo)
    assert verdict.reasons[0].text.startswith("Built: code such as price_0 (price.py) and tax_0 ")
    assert verdict.next_action.startswith('Try it as its README says ("python main.py")')


@pytest.mark.parametrize(
    ("files", "subject", "day", "sign"),
    [
        ({}, "Round price again", "2023-09-02", "done: its last 9 commits add no source file"),
        ({}, "Deploy the prices", "2023-09-02", 'putting it out ("Deploy the prices")'),
        ({}, "Fix odd cents", "2023-09-02", 'code was a touch-up ("Fix odd cents")'),
        ({}, "Follow new tariff", "2024-03-01", "returned to months later, in March 2024"),
        (
            {".github/workflows/price.yml": "on:\n  schedule:\n    - cron: '0 6 * * *'\n"},
            "Price daily",
            "2023-09-02",
            "price.yml is set to run on a schedule",
        ),
    ],
)
def test_a_ship_with_few_signs_is_told_from_its_start(repo, files, subject, day, sign):
    parts = {f"{name}.py": functions(name, 20) for name in ("price", "tax")}
    start = "import price, tax\n\nif __name__ == '__main__':\n    price.price_1(tax.tax_1(1))\n"
    repo.commit("various", {"main.py": start, **parts}, on="2023-01-01")
    for month in range(2, 10):
        change = {"price.py": functions("price", 20 + month)}
        repo.commit(f"Round price {month}", change, on=f"2023-0{month}-01")
    repo.commit(subject, {"price.py": functions("price", 30), **files}, on=day)
    reason = judge(repo).reasons[0].text
    assert reason.startswith("Built: a program that starts at main.py, with code such as")
    assert sign in reason


def test_an_address_in_a_readme_is_only_the_readmes_word(repo):
    small_tool(repo, "\nLive at https://depot.test\n")
    for as_of in (LATER, "2030-01-01"):
        verdict = judge(repo, as_of)
        assert 'its README points to "https://depot.test"' in verdict.reasons[0].text
        assert 'if "https://depot.test" still leads to this project' in verdict.next_action


def test_what_is_released_has_nothing_to_settle_before_a_release(repo):
    projects.ship(repo)
    plan = "".join(f"- [ ] Support {topic} labels\n" for topic in projects.TOPICS)
    repo.commit("List some wishes", {"TODO.md": plan})
    verdict = judge(repo)
    assert verdict.reasons[0].text.startswith("It was released as v1.2.0")
    assert (verdict.summary, verdict.blockers) == ("It is released.", ())
    assert "nothing to do" in verdict.next_action


def test_a_ship_tells_the_fault_that_its_step_mends(repo):
    projects.ship(repo)
    repo.commit("Drop the README", {"README.md": "# Depot\n"})
    verdict = judge(repo)
    assert (verdict.verdict, verdict.reasons[1].text) == ("SHIP", "Its README is 1 line long.")
    assert verdict.next_action == "Add how to use it, with an example, to README.md."


def test_a_kill_says_how_little_is_lost_unless_there_is_more_on_this_disk(repo):
    repo.commit("Try it", {"price.py": functions("price", 25)})
    said = [each.text for each in judge(repo).reasons]
    assert said[0].startswith("Only on this disk")
    assert said[1].startswith("Little is committed: ")
    assert "from only 1 commit, left since January 2024, with no top-level" in said[1]


def test_a_refactor_links_to_the_lines_that_its_step_names(repo):
    projects.refactor(repo)
    verdict = judge(repo)
    assert verdict.reasons[0].text.endswith("no test was found that would catch a slip.")
    assert verdict.next_action_citations[0].label in verdict.next_action


def test_a_finding_that_is_switched_off_is_not_told(repo):
    projects.revive(repo)
    config = '[fusions.weighted]\nweights = { "ai-smells/stub" = 0 }'
    verdict = judge(repo, config=config)
    assert "price_refund" not in all_that_is_said(verdict)
    assert '"WIP: start on refunds"' in verdict.reasons[0].text


@pytest.mark.parametrize(
    "pair",
    [
        ("intent-drift/features-present", "ai-smells/random-result"),
        ("git-forensics/settled", "git-forensics/no-wind-down"),
        ("intent-drift/plan-done", "intent-drift/declared-unfinished"),
        ("intent-drift/published", "intent-drift/undertaking"),
        ("architecture/sound", "architecture/god-class"),
    ],
)
def test_of_two_opposites_only_the_first_is_said(pair):
    other = Said("Beside the point.", (), ("acme/other",))
    for first, second in permutations(Said(name, (), (name,)) for name in pair):
        assert list(in_agreement([first, other, second])) == [first, other]


@pytest.mark.parametrize("as_of", [SOON, LATER])
@pytest.mark.parametrize("build", ["ship", "revive", "refactor", "extract"])
def test_no_reason_is_at_odds_with_another_or_with_a_blocker(repo, build, as_of):
    getattr(projects, build)(repo)
    run = scan(repo.path, as_of, "[fusions.weighted]\nreasons = 20")
    (verdict,), (audit,) = run.report.verdicts, run.audits.values()
    said = all_that_is_said(verdict)
    found = audit.findings.findings
    told = [each.id for each in found if each.text in said or (each.action or "\0") in said]
    assert told
    assert not are_at_odds(told, told)


@pytest.mark.parametrize(
    "subject", ["various", ".", "Update files", "Merge branch 'dev' into main"]
)
def test_these_subjects_say_nothing(subject):
    assert not is_telling(subject)
    assert is_telling("Draw sprites behind the background")


def test_a_repair_to_what_has_long_been_done_waits_until_it_is_wanted(repo):
    projects.ship(repo)
    repo.commit("Add tax", {"main.py": "import price\n\nprint(price, taxes)\n"})
    repo.git("tag", "v9.0")
    step = judge(repo).next_action
    assert "taxes" in step
    later = judge(repo, "2030-01-01")
    opening = "There is nothing to do unless you use or show it again. If you do:"
    assert (later.summary, later.next_action) == ("It is released.", f"{opening} {step}")


def test_a_credential_in_what_has_long_been_done_is_to_be_revoked_once(repo):
    projects.ship(repo)
    repo.commit("Add a key", {"keys.py": f'TOKEN = "{token()}"\n'})
    step = judge(repo, "2030-01-01").next_action
    assert step.startswith("Revoke")
    assert step.count("Revoke") == 1


def test_a_step_on_a_credential_is_not_followed_by_nothing_to_do(repo):
    small_tool(repo, projects.USAGE)
    repo.commit("Add a key", {"keys.py": f'TOKEN = "{token()}"\n'})
    repo.git("remote", "add", "origin", "https://github.com/ada/ada")
    step = judge(repo, "2030-01-01").next_action
    assert step.startswith("Revoke")
    assert "nothing" not in step


def test_an_extension_is_told_from_its_manifest(repo):
    code = {"manifest.json": '{\n  "manifest_version": 3\n}\n', "tax.py": functions("tax", 20)}
    repo.commit("various", code, on="2024-01-01")
    small_tool(repo, "")
    opening = "Built: a browser extension, declared in manifest.json, with code such as"
    assert judge(repo).reasons[0].text.startswith(opening)
