"""Which code is chosen for a task."""

from dataclasses import replace

import pytest

from graveyard.api import History, estimate_tokens
from graveyard.testing import Repo
from graveyard_planner.context.briefing import Briefing
from graveyard_planner.context.keywords import terms
from graveyard_planner.context.navigation import file_scores
from graveyard_planner.context.work_history import past_work
from graveyard_planner.jobs import Task
from tests.helpers import functions

BILLS = """\
from rye import weigh

RATE = 7


@traced
def send_bill(farm):
    return weigh(farm) * RATE


def close_year(farm):
    return send_bill(farm) + 12


def send_bill(farm):
    return 'the later one'
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory, reader):
    repo = Repo(tmp_path_factory.mktemp("farm") / "farm")
    files = {f"{name}.py": functions(name, 1) for name in ("apple", "bean", "corn")}
    files |= {f"barn/{name}.py": functions(name, 30) for name in ("cow", "hen")}
    files |= {
        "barn/__init__.py": "",
        "invoice.py": BILLS + functions("ledger", 60),
        "rye.py": functions("rye", 30) + "def weigh(crop):\n    return crop.kilos\n",
        "tests/test_it.py": "from invoice import *\n\ndef test_sum():\n    assert send_bill(1)\n",
        "docs/plan.md": "Words.\n" * 100 + "- [ ] Sell eggs\n",
    }
    repo.commit("Plant", files)
    repo.commit("Mend the tractor", {"corn.py": functions("corn", 1) + "# Mended\n"})
    repo.git("mv", "corn.py", "maize.py")
    repo.commit("Rename")
    repo.commit("Water", {"bean.py": functions("bean", 1) + "# Watered\n"})
    with reader.open(repo.path) as opened:
        yield opened


def shown(project, room, description="Tidy up", **more):
    return str(Briefing(project, Task(description=description, **more), 15).for_task(room))


def test_prose_and_identifiers_have_the_same_terms():
    assert terms("loadUserProfiles") == terms("loading the user profile")
    assert terms("HTTP_retries") == terms("retry http")
    assert terms("取消订单").keys() & terms("订单").keys()


def test_keywords_lead_to_a_file_and_its_imports_to_the_next(project):
    ranked = list(file_scores(project, History(), "Email the invoices"))
    assert ranked[:2] == ["invoice.py", "rye.py"]
    assert "barn/__init__.py" not in ranked


def test_a_like_commit_leads_to_its_file_under_the_name_it_has_now(project):
    assert next(iter(file_scores(project, project.history, "The tractor is broken"))) == "maize.py"


def test_commits_that_came_later_are_not_used(project):
    earlier = replace(project.history, audited={project.history.commits[-1].id})
    assert [work.subject for work in past_work(earlier, project.files)] == ["Plant"]


def test_named_files_and_cited_folders_come_first(project):
    task = Task(description="Water beans as in apple.py", cited_files=["barn"])
    files = Briefing(project, task, 4).files
    assert [path.partition("/")[0] for path in files] == ["apple.py", "barn", "barn", "bean.py"]


def test_a_named_body_comes_first_then_its_callers_callees_and_tests(project):
    bodies = ["@traced\ndef send_bill(farm):\n    return weigh(farm) * RATE", "'the later one'"]
    around = ["send_bill(farm) + 12", "return crop.kilos", "assert send_bill(1)", "RATE = 7"]

    tight, roomy = (shown(project, room, "Split send_bill") for room in (150, 900))

    assert all(body in tight for body in bodies)
    assert "crop.kilos" not in tight
    assert all(text in roomy for text in (*bodies, *around))


@pytest.mark.parametrize(
    ("task", "wanted"),
    [
        ({"evidence": ["It is too long (rye.py:{line})"]}, "def weigh(crop):\n    return crop"),
        ({"evidence": ["Split weigh in rye.py"]}, "def weigh(crop):\n    return crop"),
        ({"context": "See `weigh`"}, "def weigh(crop):\n    return crop"),
        ({"cited_lines": [("docs/plan.md", 101)]}, "Sell eggs"),
    ],
)
def test_ways_to_point_at_code(project, task, wanted):
    line = project.files["rye.py"].lines
    if "evidence" in task:
        task = {"evidence": [task["evidence"][0].format(line=line)]}
    assert wanted in shown(project, 250, **task)


@pytest.mark.parametrize("room", [0, 60, 700, 3000, 6000])
def test_the_room_is_filled_and_never_overrun(project, room):
    assert room * 0.9 - 100 <= estimate_tokens(shown(project, room, "Split invoice.py")) <= room


def test_a_named_file_that_does_not_fit_is_outlined_and_then_read_in_parts(project):
    briefing = Briefing(project, Task(description="Split invoice.py"), 1)
    first = briefing.for_task(4000)
    assert all(f"def ledger_{number}(" in str(first) for number in range(60))

    rest = list(briefing.in_parts(first, 1000))

    assert len(rest) > 1
    assert all(estimate_tokens(str(part)) <= 1000 for part in rest)
    for span in briefing.source.definitions("invoice.py"):
        assert sum(part.has(span) for part in (first, *rest)) == 1


def test_scripts_do_not_crowd_out_the_program(repo, reader):
    scripts = {f"deploy_{n}.sh": "#!/bin/sh\necho restart the bot\n" * 3 for n in range(6)}
    repo.commit("Start", scripts | {f"{name}.py": functions(name, 9) for name in ("a", "b", "c")})
    with reader.open(repo.path) as project:
        files = Briefing(project, Task(description="Restart the bot"), 5).files
    assert sum(path.endswith(".sh") for path in files) == 2
