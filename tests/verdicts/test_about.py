"""What a verdict says that a project is, and when it was last worked on."""

from datetime import date

import pytest

from graveyard.api import Case
from graveyard.pipeline.s7_verdicts.about import about
from graveyard.pipeline.s8_engine.reconciling import reconcile
from graveyard.testing import scan
from tests.helpers import functions
from tests.verdicts import projects

LATER = "2026-06-01"
CODE = functions("step", 30)


def test_a_verdict_says_what_the_project_is_and_when_work_stopped(repo):
    projects.revive(repo)
    repo.commit("Ignore logs", {".gitignore": "*.log\n"}, on="2026-05-01")
    (verdict,) = scan(repo.path, LATER).report.verdicts
    assert verdict.about == "Depot plans the deliveries of a small shop."
    assert (verdict.last_worked.year, verdict.last_worked.month) == (2024, 1)


@pytest.mark.parametrize(
    ("folder", "files", "line"),
    [
        ("tea-timer", {"t.py": CODE}, "Tea timer: a Python program."),
        ("ann+tea_timer", {"t.py": CODE}, "Tea timer: a Python program."),
        ("tea", {"t.py": CODE, "README.md": "# Tea Timer\n"}, "Tea Timer: a Python program."),
        (
            "kettle",
            {"t.py": f'window.title("Tea Timer")\n{CODE}'},
            'Kettle ("Tea Timer"): a Python program.',
        ),
        (
            "crates",
            {"crates.py": CODE, "vans.py": CODE},
            "Crates: a Python project with code for vans.",
        ),
        ("dotfiles", {".vimrc": "set number\n"}, "Dotfiles, with settings for vim."),
        ("tea-game", {"t.py": f"import pygame\n{CODE}"}, "Tea game in Python."),
        ("aoc-2023", {"t.py": CODE}, "Aoc 2023: a Python practice program."),
        ("ann+ann", {"README.md": "# Hello\n"}, "The README of your profile page."),
    ],
)
def test_one_that_does_not_say_is_told_by_its_name_too(repo, folder, files, line):
    repo.commit("Start", files)
    (verdict,) = scan(repo.path.rename(repo.path.with_name(folder)), LATER).report.verdicts
    assert verdict.about == line


def test_the_line_is_masked_and_kept_short(repo):
    readme = "A tool that plans routes with hunter2 " + "and more " * 40
    repo.commit("Start", {"t.py": CODE, "README.md": readme})
    (audit,) = scan(repo.path, LATER).audits.values()
    case = Case(audit.evidence, date(2026, 6, 1))
    line = about(case, "product", lambda text: text.replace("hunter2", "***"))
    assert line.startswith("A tool that plans routes with *** and more")
    assert line.endswith("...")
    assert len(line) <= 160


def test_another_judge_keeps_the_description_but_not_the_links_of_a_step_it_replaced(repo):
    projects.revive(repo)
    run = scan(repo.path, LATER)
    (ours,) = run.report.verdicts
    changes = {"about": "Anything.", "last_worked": None, "next_action": "Toss a coin."}
    theirs = reconcile(ours.model_copy(update=changes), run)
    assert (theirs.about, theirs.last_worked) == (ours.about, ours.last_worked)
    assert ours.next_action_citations
    assert not theirs.next_action_citations
