"""A reason claims no more than the repository shows, and a step asks for nothing that is there."""

import pytest

from graveyard.testing import evidence
from graveyard_git import subjects
from tests.helpers import functions
from tests.verdicts import projects
from tests.verdicts.test_story import all_that_is_said, judge, small_tool


def said(repo):
    return all_that_is_said(judge(repo))


def facts(repo):
    return evidence(repo.path).facts


def test_unticked_phases_are_not_called_marked(repo):
    projects.core(repo)
    plan = "- [x] Phase 1: Prices\n- [x] Phase 2: Taxes\n- [ ] Phase 3: Refunds\n"
    tests = projects.unit_tests("price", [f"price_{n}" for n in range(20)])
    repo.commit("Plan", {"ROADMAP.md": plan, "test_price.py": tests})
    repo.commit("Complete phase 3", {"price.py": functions("price", 46)})
    repo.commit("Write the README", {"README.md": projects.README + projects.USAGE})
    assert "The 3 phases in ROADMAP.md look done: it ticks 2, " in said(repo)


@pytest.mark.parametrize(("text", "count"), [("{}\n", 0), ('{"cleanUrls": true}\n', 1)])
def test_empty_settings_deploy_nothing(repo, text, count):
    repo.commit("Start", {"price.py": functions("price", 9), "vercel.json": text})
    assert len(facts(repo).health.deploy_files) == count


@pytest.mark.parametrize("then", ["", "python price.py\n"])
def test_cloning_alone_is_no_instruction(repo, then):
    steps = f"1. Clone the repository:\n```bash\ngit clone https://a.test/a\ncd a\n{then}```\n"
    repo.commit("Start", {"price.py": "x = 1\n", "README.md": f"# Depot\n## Usage\n{steps}"})
    assert bool(facts(repo).intent.declared("usage")) == bool(then)


def test_the_site_that_it_reads_is_not_where_it_is_published(repo):
    small_tool(repo, "\nIt reads prices from any [Acme website](https://acme.test).\n")
    assert "acme.test" not in said(repo)


def test_a_page_deep_in_a_site_is_not_where_it_is_published(repo):
    small_tool(repo, "\nTo list it, visit https://acme.test/tools/sites/new\n")
    assert facts(repo).intent.declared("released") is None


def test_a_badge_is_not_an_address(repo):
    small_tool(repo, "\n![version](https://img.shields.io/pypi/v/depot.svg)\n")
    assert "a package registry's badge" in said(repo)
    assert "shields" not in said(repo)


def test_a_readme_may_have_any_extension(repo):
    repo.commit("Start", {"price.py": "x = 1\n", "README.rdoc": "= Depot\n\nIt prices crates.\n"})
    assert [each.kind for each in facts(repo).intent.documents] == ["readme"]


def test_a_placeholder_is_not_the_entry_point(repo):
    main = 'if __name__ == "__main__":\n    print("Admin placeholder")\n'
    repo.commit("Start", {"main.py": main, "pyproject.toml": '[project]\nname = "depot"\n'})
    assert "starts at" not in facts(repo).intent.kind.reason


def test_working_on_a_machine_is_not_half_done():
    assert not subjects.is_unfinished("Working on a clean machine, at last")
    assert subjects.is_unfinished("Working on the state machine for refunds")


def test_the_start_of_a_thing_is_not_half_done():
    assert not subjects.is_unfinished("Jump to start of line")
    assert subjects.is_unfinished("Add start of refunds")


def test_mid_feature_names_the_file_begun_until_a_commit_finishes_it(repo):
    projects.core(repo)
    files = {"price.py": functions("price", 46), "wizard.py": functions("wizard", 30)}
    repo.commit("Started on the wizard", files)
    assert judge(repo).next_action.endswith("of that work, in wizard.py.")
    repo.commit("Finish the wizard", {"wizard.py": functions("wizard", 31)})
    assert "Started on" not in judge(repo).reasons[0].text


def test_what_was_being_added_is_told_and_the_plan_that_exists_is_used(repo):
    projects.core(repo)
    repo.commit("various", {"wizard.py": functions("wizard", 30), "PLAN.md": "Crates first.\n"})
    verdict = judge(repo)
    assert "being built up in January 2024, in wizard.py" in verdict.reasons[0].text
    assert "note in PLAN.md what it still lacks." in verdict.next_action


def test_a_beginning_that_later_work_overtook_is_not_what_is_unfinished(repo):
    projects.core(repo)
    todo = "# TODO: add a last step that asks\n"
    repo.commit("Started on the wizard", {"wizard.py": functions("wizard", 30)})
    for n in (31, 32):
        repo.commit(f"Add step {n}", {"wizard.py": todo + functions("wizard", n)})
    verdict = judge(repo)
    assert 'wizard.py:1 says "add a last step that asks"' in verdict.reasons[0].text
    assert verdict.next_action_citations[0].label == "wizard.py:1"


def test_a_fix_is_not_work_in_hand_nor_a_note_on_tidying_a_gap(repo):
    projects.core(repo, size=70)
    note = "# TODO: merge this with the other table\n"
    repo.commit("Fix rounding of crates", {"price.py": note + functions("price", 71)})
    reason = judge(repo).reasons[0].text
    assert 'being built up in January 2024, at "Add crate rules" in crate.py' in reason
    assert "rounding" not in reason
    assert "TODO" not in reason


def test_a_last_commit_that_admits_trouble_is_what_is_unfinished(repo):
    projects.core(repo)
    repo.commit("Gave up", {"wizard.py": functions("wizard", 30)})
    assert 'Unfinished: one of its last commits says "Gave up"' in said(repo)


def test_what_was_copied_in_is_not_called_built(repo):
    projects.core(repo)
    copied = "# TODO: add support for old hosts\n" + functions("zip", 200)
    repo.commit("various", {"Assets/Plugins/aardvark.py": copied, "tax.py": functions("tax", 9)})
    reason = judge(repo).reasons[0].text
    assert reason.startswith("Built")
    assert not any(word in reason.partition("Unfinished")[0] for word in ("aardvark", "lines"))


def test_an_unticked_plan_is_checked_before_it_is_followed(repo):
    projects.core(repo)
    plan = "- [x] Phase 1: Prices\n- [ ] Phase 2: Vouchers\n- [ ] Phase 3: Refunds\n"
    repo.commit("various", {"ROADMAP.md": plan, "tax.py": functions("tax", 9)})
    assert judge(repo).next_action.startswith("Open the plan at ROADMAP.md:2, tick off what is")


@pytest.mark.parametrize(("later", "opening"), [(1, "Read `git log "), (16, "There is nothing")])
def test_only_what_followed_a_recent_release_is_worth_reading(repo, later, opening):
    projects.ship(repo)
    for n in range(later):
        repo.commit(f"Round price {n}", {"price.py": functions("price", 46 + n)})
    assert judge(repo).next_action.startswith(opening)


def test_a_kill_does_not_pass_over_work_on_another_branch(repo):
    repo.commit("Try it", {"price.py": functions("price", 25)}, on="2024-02-01")
    repo.git("switch", "--quiet", "--create", "taxes")
    for n in range(3):
        repo.commit(f"Tax {n}", {"tax.py": functions("tax", 1 + n)}, on="2024-02-01")
    repo.git("switch", "--quiet", "main")
    verdict = judge(repo)
    assert "The unmerged work on the branch taxes was not judged." in all_that_is_said(verdict)
    assert "Look at `git log ..taxes`." in verdict.next_action


def test_a_short_profile_page_is_not_to_be_archived(repo):
    repo.commit("Say hello", {"README.md": "# Hello\n\nI price crates.\n"})
    repo.git("remote", "add", "origin", "https://github.com/ada/ada")
    assert judge(repo).next_action == "There is nothing to do. Keep it."


def test_what_was_changed_most_is_called_built(repo):
    for n in range(50, 58):
        repo.commit("various", {f"{name}.py": functions(name, n) for name in ("tax", "fee", "tip")})
    repo.commit("various", {"wizard.py": functions("wizard", 90)})
    built = judge(repo).reasons[0].text.partition(". ")[0]
    assert built.startswith("Built: ")
    assert all(name in built for name in ("tax.py", "fee.py", "tip.py"))


FLASK = """import flask
app = flask.Flask(__name__)
# @app.route("/refunds")
@app.route("/health")
def health(): return "ok"
@app.route("/crates")
def crates(): return "crates"
@app.post("/labels")
def labels(): return "labels"
"""
COMMANDS = 'commands.add_parser("weigh")\ncommands.add_parser("stack")\n'
OPTIONS = 'cli.add_argument("-w", "--weight")\ncli.add_argument("--stack")\n'
PAGE = "export default function Page() {\n" + "  show();\n" * 20 + "}\n"


@pytest.mark.parametrize(
    ("files", "built"),
    [
        ({"web.py": FLASK}, "routes such as /crates and /labels (web.py)"),
        ({"cli.py": OPTIONS}, "options such as --weight and --stack (cli.py)"),
        ({"cli.py": COMMANDS}, "commands such as weigh and stack (cli.py)"),
        (
            {f"app/{name}/page.js": PAGE for name in ("crates", "labels", "terms")},
            "pages such as crates and labels",
        ),
        ({"web-backup/web.py": FLASK}, "code such as crate_0 "),
        ({"examples/web.py": FLASK, "routes/onboard.py": "x = 1\n"}, "code such as crate_0 "),
    ],
)
def test_what_is_built_goes_by_names_that_stand_in_the_code(repo, files, built):
    projects.core(repo)
    repo.commit("various", files)
    assert judge(repo).reasons[0].text.startswith(f"Built: {built}")


@pytest.mark.parametrize(("ticked", "is_a_gap"), [(0, False), (4, True)])
def test_a_long_plan_that_was_never_ticked_shows_no_gap(repo, ticked, is_a_gap):
    projects.core(repo)
    plan = "".join(f"- [{'x' if n < ticked else ' '}] Sell voucher {n}\n" for n in range(12))
    repo.commit("various", {"ROADMAP.md": plan, "tax.py": functions("tax", 9)})
    assert ("Sell voucher" in judge(repo).reasons[0].text) == is_a_gap


@pytest.mark.parametrize(("branch", "is_a_gap"), [("taxes", True), ("prod", False)])
def test_a_branch_for_finished_work_is_no_gap(repo, branch, is_a_gap):
    projects.core(repo)
    repo.git("switch", "--quiet", "--create", branch)
    for n in range(8):
        repo.commit(f"Tax {n}", {"tax.py": functions("tax", 1 + n)})
    repo.git("switch", "--quiet", "main")
    assert (f"git log ..{branch}" in judge(repo).next_action) == is_a_gap


@pytest.mark.parametrize("usage", ["Run `python gone.py` to price all of the crates.", "TODO"])
def test_instructions_that_lead_nowhere_are_not_quoted(repo, usage):
    small_tool(repo, f"\n## Usage\n\n{usage}\n")
    reason = judge(repo).reasons[0].text
    assert "gone.py" not in reason
    assert usage != "TODO" or "Usage" not in reason


def test_a_script_that_is_gone_is_not_how_to_run_it(repo):
    small_tool(repo, "\n## Usage\n\n```\nnpm run dev\n```\n")
    assert "npm run dev" not in said(repo)


def test_versions_in_commits_are_no_release(repo):
    small_tool(repo, projects.USAGE)
    for n in (5, 6):
        repo.commit(f"Bump version to 0.{n}.0", {"VERSION": f"0.{n}.0\n"})
    verdict = judge(repo, "2030-01-01")
    assert 'a commit says "Bump version to 0.6.0"' in verdict.reasons[0].text
    assert "is released" not in all_that_is_said(verdict)


def test_no_one_file_stands_for_a_wide_commit(repo):
    projects.core(repo)
    files = {f"{name}.py": functions(name, 5) for name in ("tax", "fee", "tip", "toll")}
    repo.commit("Started on the charges", files)
    assert judge(repo).next_action.endswith("what is still missing of that work.")


def test_what_is_named_for_its_purpose_is_called_built_first(repo):
    projects.core(repo)
    readme = "# Depot\n\nDepot is a tool that prints vouchers for the people who work there.\n"
    repo.commit("various", {"README.md": readme, "extra.py": functions("voucher", 2)})
    assert judge(repo).reasons[0].text.startswith("Built: code such as voucher_0 (extra.py)")


def test_a_later_commit_on_the_same_thing_overtakes_a_wip(repo):
    projects.core(repo)
    repo.commit("WIP gift vouchers", {"wizard.py": functions("wizard", 30)})
    repo.commit("Gift vouchers by post", {"wizard.py": functions("wizard", 31)})
    assert 'at "Gift vouchers by post"' in judge(repo).reasons[0].text


def test_a_late_chore_does_not_date_when_it_was_left(repo):
    repo.commit("Try it", {"price.py": functions("price", 25)}, on="2019-02-01")
    repo.commit("Describe it", {"README.md": "# Depot\n"}, on="2024-01-01")
    assert "February 2019 (housekeeping aside)" in all_that_is_said(judge(repo, "2024-02-01"))


def test_a_fix_that_more_work_followed_did_not_close_it(repo):
    small_tool(repo, "")
    repo.commit("Fix odd cents", {"price.py": functions("price", 53)})
    repo.commit("Integrate card payments", {"price.py": functions("price", 70)})
    reason = judge(repo).reasons[0].text
    assert "Signs that it is done" in reason
    assert "odd cents" not in reason


def test_a_lone_late_commit_builds_nothing_up(repo):
    projects.core(repo)
    repo.commit("Save from old laptop", {"tax.py": functions("tax", 9)}, on="2024-06-01")
    assert "being built up in January 2024" in judge(repo, "2026-01-01").reasons[0].text


def test_starting_on_boot_is_a_feature():
    assert not subjects.is_unfinished("Add a service and start on boot")
    assert subjects.is_unfinished("Add a service and start on refunds")


@pytest.mark.parametrize(("squashed", "left"), [(("tax", "van"), 0), (("tax",), 1)])
def test_a_squashed_branch_is_merged(repo, squashed, left):
    repo.commit("Start", {"price.py": "x = 1\n"})
    repo.git("switch", "--quiet", "--create", "taxes")
    for name in ("tax", "van"):
        repo.commit(f"Add {name}", {f"{name}.py": "x = 1\n"})
    repo.git("switch", "--quiet", "-")
    repo.commit("Add taxes", {f"{name}.py": "x = 1\n" for name in squashed})
    assert len(facts(repo).git.unmerged_branches) == left


@pytest.mark.parametrize(
    "text",
    [
        "# Depot\n## Scripts\n- weigh prints the weights\n## To do\n- Refund crates\n",
        "Load tariffs\n\n\tport - DONE\n\troad - DONE\n\nRefund crates\n",
        "Mar 3-4\n\nRefund crates\n",
    ],
)
def test_a_list_of_things_to_do_holds_other_things_too(repo, text):
    repo.commit("Start", {"price.py": "x = 1\n", "TODO.md": text})
    assert [e.text for e in facts(repo).intent.items if not e.is_done] == ["Refund crates"]


def test_one_word_does_not_tie_a_feature_to_a_file(repo):
    projects.core(repo)
    listed = "- Clock Control: crate weights\n- Van Routes\n"
    files = {f"{name}.py": functions(name, 9) for name in ("crate_weights_control", "van_routes")}
    repo.commit("various", {"README.md": f"# Depot\n## Features\n{listed}", **files})
    assert [each.status for each in facts(repo).intent.claims] == ["supported"] * 2
    assert "Clock Control" not in judge(repo).reasons[0].text


def test_what_a_framework_wrote_is_neither_built_nor_a_test(repo):
    case = '  test "{}" do\n    assert_response :success\n  end\n'
    cases = "".join(map(case.format, ("should get index", "should show crate", "weighs crates")))
    files = {
        "db/migrate/crates.py": functions("crate", 9),
        "test/crates_test.rb": f"class CratesTest < Base\n{cases}end\n",
    }
    repo.commit("Start", {"price.py": functions("price", 9), **files})
    assert facts(repo).health.test_count == 1
    assert {each.citation.path for each in facts(repo).architecture.offers} == {"price.py"}


def test_a_file_is_named_once_and_a_marker_is_no_version(repo):
    start = "import price\n\nif __name__ == '__main__':\n    print(price)\n"
    for n in range(8):
        prices = "".join(f"P{k} = {n}\n" for k in range(300))
        repo.commit(f"Round price {n}", {"main.py": start, "price.py": prices})
    repo.git("tag", "first-try")
    repo.commit("Finaliza o projeto", {"README.md": projects.README + projects.USAGE})
    verdict = judge(repo, "2030-01-01")
    assert verdict.reasons[0].text.partition("Signs")[0].count("main.py") <= 1
    assert "Finaliza o projeto" in verdict.reasons[0].text
    assert "git tag v1.0.0" in verdict.next_action


def test_open_todos_are_not_called_no_gap(repo):
    projects.core(repo)
    repo.commit("various", {"tax.py": "# TODO: rates\n# TODO: vans\n" * 3 + functions("tax", 9)})
    assert "A sign that it is unfinished: at least " in judge(repo).reasons[0].text


def test_a_readme_revised_last_is_a_sign_and_is_told_as_no_more(repo):
    repo.commit("Start", {"README.md": "# Depot\n"})
    small_tool(repo, "It weighs each crate and then finds the cheapest van for it. " * 5)
    assert "its README was last changed near the end" in judge(repo).reasons[0].text
