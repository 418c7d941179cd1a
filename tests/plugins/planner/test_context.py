"""Which files are chosen for a task, and what the model is shown of them."""

from dataclasses import replace

import pytest

from graveyard.api import History
from graveyard.testing import Repo, host
from graveyard_planner.context.briefing import EXCERPT_CHARACTERS, brief, excerpt
from graveyard_planner.context.keywords import terms
from graveyard_planner.context.navigation import navigate
from graveyard_planner.context.past import past_work
from graveyard_planner.jobs import Task
from tests.helpers import functions


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("farm") / "farm")
    files = {f"{name}.py": functions(name, 1) for name in ("apple", "bean", "corn", "kale", "rye")}
    files |= {f"barn/{n}.py": "import kale\n" + functions(n, 1) for n in ("cow", "hen", "pig")}
    repo.commit("Plant", files | {"invoice.py": "import rye\n\ndef send_bill():\n    return 1\n"})
    repo.commit("Mend the tractor", {"corn.py": functions("corn", 1) + "# Mended\n"})
    repo.git("mv", "corn.py", "maize.py")
    repo.commit("Rename")
    repo.commit("Water", {"bean.py": functions("bean", 1) + "# Watered\n"})
    with host(tmp_path_factory.mktemp("home")).open(repo.path) as opened:
        yield opened


def test_prose_and_identifiers_have_the_same_terms():
    assert terms("loadUserProfiles") == terms("loading the user profile")
    assert terms("HTTP_retries") == terms("retry http")
    assert terms("取消订单").keys() & terms("订单").keys()


def test_keywords_lead_to_a_file_and_its_imports_to_the_next(project):
    assert navigate(project, History(), "Email the invoices", 2) == ["invoice.py", "rye.py"]


def test_a_like_commit_leads_to_its_file_under_the_name_it_has_now(project):
    assert navigate(project, project.history, "The tractor is broken", 1) == ["maize.py"]


def test_commits_that_came_later_are_not_used(project):
    earlier = replace(project.history, audited={project.history.commits[-1].id})
    assert [work.subject for work in past_work(earlier, project.files)] == ["Plant"]


def test_named_and_cited_files_come_first_but_leave_room(project):
    chosen = navigate(project, project.history, "Water beans: send_bill, apple.py", 5, ["barn"])
    assert [path.partition("/")[0] for path in chosen] == [
        *("apple.py", "invoice.py", "barn", "barn", "bean.py")
    ]


def test_a_hub_is_shown_though_it_was_not_chosen(project):
    briefing = brief(project, Task(description="Change invoice.py"), 1)
    assert briefing.hubs.startswith("kale.py: ")
    assert "def kale_0(items, limit)" in briefing.hubs


def test_the_excerpt_of_a_long_file_has_its_opening_and_what_matters():
    text = functions("first", 200) + "def refund():\n    pass\n" + functions("last", 200)
    shown = excerpt(text, "refunds")
    assert "def first_0(" in shown
    assert "def refund():" in shown
    assert len(shown) < EXCERPT_CHARACTERS + 300
