"""What the rest of a folder says of a repository that says nothing of itself."""

import pytest

from graveyard.testing import Repo, scan
from tests.helpers import assert_resolves, functions
from tests.verdicts import projects

ADA, GRACE = "Ada Byron <ada@example.invalid>", "Grace Hopper <grace@example.invalid>"
HOMEWORK = ("cs101-hw1", "cs101-hw2", "cs101-hw3")


def make(folder, name, on="2024-02-01", by=ADA):
    repo = Repo(folder / name)
    repo.commit("Start", {"main.py": functions(name.replace("-", "_"), 30)}, on=on, by=by)
    return repo


def verdict_on(name, folder, config=""):
    verdicts = scan(folder, "2026-06-01", config).report.verdicts
    return next(each for each in verdicts if each.repo == name)


def test_a_silent_project_among_homework_is_practice(tmp_path):
    repo = make(tmp_path, "orbits")
    for name in HOMEWORK:
        make(tmp_path, name, on="2024-03-01")
    assert verdict_on("orbits", repo.path).category == "product"
    verdict = verdict_on("orbits", tmp_path)
    assert verdict.category == "practice"
    assert "in the same months as cs101-hw1" in verdict.category_reason.text
    assert "(under 300 lines, from commits on only 1 day)" in verdict.category_reason.text
    assert_resolves(repo.path, verdict.category_reason.citations[0])


@pytest.mark.parametrize(
    ("names", "options"),
    [(HOMEWORK, {"on": "2023-02-01"}), (HOMEWORK, {"by": GRACE}), (HOMEWORK[:1], {})],
    ids=["another year", "another person", "only one"],
)
def test_other_homework_says_nothing_of_it(tmp_path, names, options):
    make(tmp_path, "orbits")
    for name in names:
        make(tmp_path, name, **options)
    assert verdict_on("orbits", tmp_path).category == "product"


def test_a_released_product_stays_one_among_homework(tmp_path):
    projects.ship(repo := Repo(tmp_path / "shop"))
    day = repo.git("log", "-1", "--format=%as")
    for name in HOMEWORK:
        make(tmp_path, name, on=day, by=repo.git("log", "-1", "--format=%an <%ae>"))
    assert verdict_on("shop", tmp_path).category == "product"


@pytest.mark.parametrize(
    ("names", "category"), [(HOMEWORK, "product"), (("comets", "moons", "tides"), "practice")]
)
def test_the_owners_word_on_the_others_counts(tmp_path, names, category):
    make(tmp_path, "orbits")
    for name in names:
        repo = make(tmp_path, name)
        repo.commit("Sort it", {".graveyard.toml": f'category = "{category}"\n'}, by=ADA)
    assert verdict_on("orbits", tmp_path).category == category


@pytest.mark.parametrize(("carried_on", "relatives"), [("orbit.py", 1), ("tides.py", 0)])
def test_sharing_a_copied_library_makes_no_successor(tmp_path, carried_on, relatives):
    library = {"vectors.py": functions("vector", 200)}
    old, new = Repo(tmp_path / "orbits"), Repo(tmp_path / "later")
    for size in (10, 11, 12):
        old.commit("Work", {"orbit.py": functions("orbit", size), **library})
    new.commit("Start", {carried_on: functions("tide", 20), **library}, on="2025-01-01")
    assert len(verdict_on("orbits", tmp_path).relatives) == relatives


def test_a_piece_lifted_out_on_the_first_day_has_no_successor(tmp_path):
    piece = {"mixer.py": functions("mix", 40)}
    whole = Repo(tmp_path / "radio")
    whole.commit("Start", {"radio.py": functions("tune", 20), **piece}, on="2024-02-01")
    whole.commit("Tune it", {"radio.py": functions("tune", 21)}, on="2024-03-01")
    Repo(tmp_path / "mixer").commit("Lift the mixer out", piece, on="2024-02-01")
    assert [each.standing for each in verdict_on("mixer", tmp_path).relatives] == ["diverged"]
