"""What is named as unfinished is open work of the owner's."""

import pytest

from graveyard.testing import evidence
from tests.helpers import functions
from tests.verdicts import projects
from tests.verdicts.test_story import all_that_is_said, judge

BLANK = {
    "api/services/refund_service.py": "",
    "src/pages/Orders.jsx": "export default function Orders() {\n  return <div>Orders</div>;\n}\n",
    "src/routes/basket/+page.svelte": "<script>\n</script>\n",
    "src/app/components/till/till.component.html": "<p>till works!</p>\n",
    "app/Http/VanController.php": "<?php\nclass VanController extends Controller\n{\n    //\n}\n",
    "Shop/ShelfView.cs": "using Engine;\nclass ShelfView : Behaviour {\n  void Start () {}\n}\n",
}
WRITTEN = {
    "api/services/__init__.py": "",
    "shop/errors.py": "class Errors:\n    pass\n",
    "src/pages/Orders.jsx": "export default function Page() {\n  return <Orders />;\n}\n",
    "src/pages/Terms.jsx": "export default () => <p>Nothing is refunded</p>;\n",
    "src/components/Rule.jsx": 'export const Rule = () => <div className="h-1 bg-black" />;\n',
    "src/components/Loading.jsx": "export default () => <p>Loading...</p>;\n",
    "src/components/Line.vue": '<template><div class="line"></div></template>\n',
    "src/pages/NotFound.jsx": "export default () => <h1>404 Page Not Found</h1>;\n",
    "src/components/index.ts": "// The components are exported from here.\n",
    "app/controllers/pages_controller.rb": "class PagesController < ApplicationController\nend\n",
    "resources/views/home.blade.php": "@include('home')\n",
}


@pytest.mark.parametrize(("files", "are_blank"), [(BLANK, True), (WRITTEN, False)])
def test_a_part_is_blank_if_it_holds_only_its_name(repo, files, are_blank):
    repo.commit("Start", files)
    assert set(evidence(repo.path).facts.health.blank_parts) == (set(files) if are_blank else set())


def test_a_revive_names_its_blank_parts_and_its_step_goes_there(repo):
    projects.core(repo)
    repo.commit("Lay out refunds", dict.fromkeys(("services/refund.py", "services/till.py"), ""))
    verdict = judge(repo)
    assert verdict.verdict == "REVIVE"
    assert "Unfinished: services/refund.py and services/till.py are" in verdict.reasons[0].text
    assert verdict.next_action.startswith("Write services/refund.py")


def test_an_editors_todo_and_a_themes_styles_are_no_open_work(repo):
    stub = "class Van {\n  // TODO Auto-generated method stub\n  // TODO: weigh the load\n}\n"
    repo.commit("Start", {"Van.java": stub, "site.css": "/* Coming soon page */\np { top: 0 }\n"})
    health = evidence(repo.path).facts.health
    assert [each.text for each in health.todos] == ["TODO: weigh the load"]
    assert health.stand_ins == ()


@pytest.mark.parametrize(
    ("heading", "first_open"),
    [
        ("Done", "Refunds"),
        ("Fonctionnalités terminées", "Refunds"),
        ("Tareas completadas", "Refunds"),
        ("No implementado", "Crates"),
    ],
)
def test_a_roadmaps_finished_part_is_not_open(repo, heading, first_open):
    plan = f"# Depot\n## Roadmap\n### {heading}\n- Crates\n### Next\n- Refunds\n"
    repo.commit("Start", {"main.py": functions("price", 9), "README.md": plan})
    assert evidence(repo.path).facts.intent.roadmap.next.text == first_open


def test_of_a_phase_that_is_mostly_ticked_the_open_step_is_named(repo):
    projects.core(repo)
    plan = (
        "## Phase 1: Prices (done)\n- [x] Work out prices\n"
        "## Phase 2: Sales\n- [x] Take payments\n- [x] Print slips\n- [ ] Weekly summaries\n"
        "## Phase 3: Staff\n- [ ] Shifts\n"
    )
    repo.commit("Plan", {"ROADMAP.md": plan})
    assert 'lists "Weekly summaries", which is not marked done' in all_that_is_said(judge(repo))


@pytest.mark.parametrize(("document", "is_a_step"), [("README.md", True), ("CLAUDE.md", False)])
def test_a_stale_line_holds_back_a_finished_project_only_if_users_read_it(
    repo, document, is_a_step
):
    projects.core(repo)
    tests = projects.unit_tests("price", [f"price_{n}" for n in range(20)])
    repo.commit("Test it", {"test_price.py": tests, "shop/vans.py": functions("van", 9)})
    repo.git("rm", "shop/vans.py")
    files = {"README.md": projects.README + projects.USAGE, "CLAUDE.md": "# Notes\n"}
    files[document] += "\nThe routes are worked out in `shop/vans.py`.\n"
    repo.commit("Write it up", files)
    verdict = judge(repo)
    assert verdict.verdict == "SHIP"
    assert "shop/vans.py" in str(evidence(repo.path).facts.intent.claims)
    assert any("shop/vans.py" in each.text for each in verdict.blockers) == is_a_step


def test_the_title_of_a_list_is_not_its_first_item(repo):
    repo.commit("Start", {"main.py": functions("price", 9), "TODO": "TODO list\n\nRefunds\n"})
    assert evidence(repo.path).facts.intent.roadmap.next.text == "Refunds"


def test_deleting_a_note_years_later_does_not_put_it_back_in_hand(repo):
    repo.commit("Take notes", {"spec.txt": "Vans carry ten crates.\n"})
    projects.revive(repo)
    repo.git("rm", "spec.txt")
    repo.commit("Delete spec.txt", on="2024-12-20")
    assert judge(repo).verdict == "REVIVE"


def test_a_project_with_a_test_script_is_not_told_that_it_has_no_test(repo):
    projects.refactor(repo)
    repo.commit("Check it", {"tests.sh": "python main.py | diff - expected.out\n"})
    assert "no test was found" not in judge(repo).reasons[0].text.lower()
