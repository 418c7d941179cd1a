"""What a repository is for, and the verdict and the words that follow from it."""

import pytest

from graveyard.testing import Repo, scan
from graveyard_category.knowledge import expression, load
from graveyard_category.names import matching_row
from tests.helpers import assert_resolves, functions
from tests.verdicts import projects

LATER, SOON = "2026-06-01", "2024-02-01"
GRACE, ADA = "Grace Upstream <grace@example.invalid>", "Ada Byron <ada@example.invalid>"
STUB = "\n\ndef price_refund(order):\n    # TODO: implement\n    pass\n"


def judge(repo, as_of=LATER, config=""):
    (verdict,) = scan(repo.path, as_of, config).report.verdicts
    for citation in verdict.category_reason.citations:
        assert_resolves(repo.path, citation)
    return verdict


def outcome(*arguments, **options):
    verdict = judge(*arguments, **options)
    return verdict.category, verdict.verdict


def puzzles(repo):
    for day in range(1, 7):
        repo.commit(f"Solve day {day}", {f"day{day:02}/main.py": functions(f"part{day}", 9)})


def dotfiles(repo):
    settings = "".join(f"set option{n} on\n" for n in range(40))
    repo.commit("Start", {".zshrc": settings, ".tmux.conf": settings, ".vimrc": settings})


def upstream(repo):
    files = {"main.py": functions("price", 60) + STUB, "LICENSE": "MIT License\n"}
    repo.commit("Start", files, by=GRACE)
    for number in range(20):
        repo.commit(f"Improve it, step {number}", by=GRACE)


def patch(repo, subject="Round prices up", by=ADA, on="2024-03-01"):
    repo.commit(subject, {"main.py": functions("price", 61) + STUB}, by=by, on=on)


def test_practice_has_served_its_purpose_once_dormant_and_is_in_progress_before(repo):
    puzzles(repo)
    over, going = judge(repo), judge(repo, SOON)
    assert (over.category, over.verdict, over.in_progress) == ("practice", "KILL", False)
    assert over.summary == "It is practice that has served its purpose."
    assert "Keep it as a record" in over.next_action
    assert (going.category, going.verdict, going.in_progress) == ("practice", "SHIP", True)
    assert "Carry on with it" in going.next_action


def test_dotfiles_are_kept_until_they_are_retired(repo):
    dotfiles(repo)
    kept = judge(repo, "2060-01-01")
    assert (kept.category, kept.verdict, kept.blockers) == ("personal", "SHIP", ())
    assert "nothing to release" in kept.summary
    repo.commit("Retire it", {"README.md": "# Home\n\nThis repository is deprecated.\n"})
    assert outcome(repo) == ("personal", "KILL")


def test_a_site_named_after_its_owner_is_personal(repo):
    repo.commit("Start", {"main.py": functions("page", 30)})
    repo.git("remote", "add", "origin", "https://github.com/lovelace/lovelace.com.git")
    assert outcome(repo) == ("personal", "SHIP")


@pytest.mark.parametrize(
    ("commands", "category"),
    [
        (("brew install jq", "chsh -s zsh", "defaults write a b", "xcode-select -p"), "personal"),
        (("brew install jq", "jq . prices.json"), "product"),
    ],
)
def test_scripts_that_set_up_a_machine_are_personal(repo, commands, category):
    steps = "".join(f"echo step {n}\n" for n in range(60))
    repo.commit("Start", {"run.sh": "\n".join(("#!/bin/sh", *commands, steps))})
    assert judge(repo).category == category


@pytest.mark.parametrize(
    ("others", "category"), [((), "personal"), (("lua/files.lua", "plugin/files.lua"), "product")]
)
def test_an_editors_settings_are_personal_and_its_plugin_is_not(repo, others, category):
    lines = "".join(f"vim.g.option{n} = true\n" for n in range(60))
    repo.commit("Start", dict.fromkeys(("init.lua", *others), lines))
    assert judge(repo).category == category


def test_a_games_scenes_are_not_its_owners_papers(repo):
    scenes = {f"Assets/level{n}.unity": "%YAML 1.1\n" + "GameObject: a\n" * 900 for n in range(4)}
    repo.commit("Start", {"Assets/Car.cs": "class Car {\n  int speed;\n}\n", **scenes})
    assert judge(repo).category == "product"


def test_next_to_nothing_is_too_little_in_any_category(tmp_path):
    repo = Repo(tmp_path / "dotfiles")
    repo.commit("Start", {".zshrc": "set -o vi\n"})
    assert outcome(repo) == ("personal", "INSUFFICIENT_DATA")


@pytest.mark.parametrize("config", ["", "identity = ['ada@example.invalid']"])
def test_one_commit_on_someone_elses_history_is_a_fork_whose_stubs_are_not_the_owners(repo, config):
    upstream(repo)
    patch(repo)
    verdict = judge(repo, config=config)
    assert (verdict.category, verdict.verdict, verdict.blockers) == ("fork", "KILL", ())
    assert (
        "only 1 of its 22 commits is under a name taken for yours" in verdict.category_reason.text
    )


@pytest.mark.parametrize(
    ("subject", "by", "config"),
    [
        ("Round prices up (#12)", ADA, ""),
        ("Round prices up", ADA, "identity = ['Grace Upstream']"),
        ("Round prices up", "gupstream <g@work.invalid>", ""),
        ("Round prices up", "Mini <mini@Mac.local>", ""),
        ("Round prices up", "Claude <noreply@example.invalid>", ""),
    ],
    ids=["a contribution", "the user began it", "another name", "a new machine", "an assistant"],
)
def test_a_last_commit_under_another_name_does_not_make_a_fork(repo, subject, by, config):
    upstream(repo)
    patch(repo, subject, by)
    assert judge(repo, config=config).category == "product"


def test_a_fork_with_the_owners_work_on_another_branch_cannot_just_be_cloned_again(repo):
    upstream(repo)
    for name in ("Kay", "Lin"):
        repo.commit("Help", by=f"{name} <{name.lower()}@example.invalid>")
    on_adas_account(repo)
    repo.git("checkout", "-b", "rounding")
    patch(repo)
    own = repo.git("rev-parse", "--short=7", "HEAD").strip()
    repo.git("checkout", "main")
    verdict = judge(repo, config="identity = ['ada@example.invalid']")
    assert verdict.category == "fork"
    assert "You have 1 commit on its other branches" in verdict.category_reason.text
    assert f"your changes (`git show {own}`)" in verdict.next_action


def test_a_namesake_among_many_authors_is_not_the_owner(repo):
    upstream(repo)
    for number in range(30):
        repo.commit("Help", by=f"Helper {number} <h{number}@example.invalid>")
        repo.commit("Help", by="Adam Byronson <ab@example.invalid>")
    patch(repo)
    assert judge(repo, config="identity = ['ada@example.invalid']").category == "fork"


def test_nor_is_one_where_the_owners_commits_are_all_on_another_branch(repo):
    upstream(repo)
    for number in range(30):
        repo.commit("Help", by=f"Helper {number} <h{number}@example.invalid>")
    repo.commit("Help", by="Adam Byronson <ab@example.invalid>")
    on_adas_account(repo)
    repo.git("checkout", "-b", "rounding")
    patch(repo)
    repo.git("checkout", "main")
    reason = judge(repo, config="identity = ['ada@example.invalid']").category_reason.text
    assert "none of its 52 commits on this branch" in reason


def test_a_compilers_directive_is_no_comment_on_a_course(repo):
    body = "".join(f"  int F{n}() {{ return {n}; }}\n" for n in range(80))
    repo.commit("Start", {"Proxy.cs": f"#pragma warning restore CS1998\nclass P {{\n{body}}}\n"})
    assert judge(repo).category == "product"


def test_the_remotes_account_says_who_the_owner_is(repo):
    upstream(repo)
    patch(repo)
    repo.git("remote", "add", "origin", "https://forge.example.invalid/grace/shop.git")
    assert judge(repo).category == "product"


def on_adas_account(repo):
    repo.git("remote", "add", "origin", "https://github.com/ada/shop.git")


def test_the_accounts_holder_is_no_stranger_to_a_founder_who_worked_beside_them(repo):
    upstream(repo)
    patch(repo)
    on_adas_account(repo)
    assert judge(repo).category == "fork"
    repo.commit("Carry on at home", by=GRACE)
    assert judge(repo).category == "product"


@pytest.mark.parametrize(
    ("source", "category"), [("kay/rounding", "product"), ("grace/main", "fork")]
)
def test_one_who_takes_in_pull_requests_keeps_the_project(repo, source, category):
    upstream(repo)
    repo.commit("Help", by="Kay <kay@example.invalid>")
    patch(repo, f"Merge pull request #3 from {source}")
    on_adas_account(repo)
    assert judge(repo).category == category


def test_one_who_carries_on_the_next_day_is_taken_for_the_founder(repo):
    upstream(repo)
    patch(repo, on="")
    on_adas_account(repo)
    assert judge(repo).category == "product"


def test_a_starter_that_was_filled_in_is_practice_and_no_fork(repo):
    upstream(repo)
    repo.commit("Set it", {"README.md": "# Shop\n\nStarter code for homework 3.\n"}, by=GRACE)
    repo.commit("Help", by="Kay <kay@example.invalid>")
    patch(repo)
    assert outcome(repo) == ("practice", "KILL")


def test_a_project_that_its_owner_releases_under_a_new_name_is_no_fork(repo):
    upstream(repo)
    repo.commit("Help", by="Kay <kay@example.invalid>")
    patch(repo)
    on_adas_account(repo)
    assert judge(repo).category == "fork"
    repo.git("tag", "v0.4.2")
    assert judge(repo).category == "product"


@pytest.mark.parametrize(("account", "category"), [("grace", "fork"), ("lovelace", "product")])
def test_a_link_to_its_namesake_on_another_account_shows_a_fork(repo, account, category):
    upstream(repo)
    readme = f"# Shop\n\nSee https://github.com/{account}/shop.\n"
    repo.commit("Link to it", {"README.md": readme}, by=ADA, on="2024-03-01")
    repo.git("remote", "add", "origin", "https://github.com/lovelace/shop.git")
    assert judge(repo).category == category


def test_a_fork_with_substantial_work_of_the_owners_is_a_product(repo):
    upstream(repo)
    repo.commit("Add routes", {f"{t}.py": functions(t, 45) for t in projects.TOPICS[1:]}, by=ADA)
    assert judge(repo).category == "product"


def test_a_git_identity_that_no_commit_has_makes_no_forks(repo, home, tmp_path):
    upstream(repo)
    for name in ("Kay", "Lin", "Grace Upstream"):
        repo.commit("Help", by=f"{name} <{name[:5].lower()}@example.invalid>")
    for name in ("one", "two"):
        repo.git("clone", "--quiet", ".", tmp_path / "folder" / name)
    (home.parent / ".gitconfig").write_text("[user]\nemail = ada@example.invalid\n")

    def categories():
        return {v.repo: v.category for v in scan(tmp_path / "folder", LATER).report.verdicts}

    assert set(categories().values()) == {"product"}
    Repo(tmp_path / "folder/mine").commit("Start", {"a.py": functions("a", 30)}, by=ADA)
    assert categories() == {"mine": "product", "one": "fork", "two": "fork"}


@pytest.mark.parametrize("name", ["aoc-cli", "homework-planner", "dotfiles-manager", "learn-rust"])
def test_a_released_product_is_not_practice_by_its_name(tmp_path, name):
    repo = Repo(tmp_path / name)
    projects.ship(repo)
    assert outcome(repo) == ("product", "SHIP")


def tool(repo, words="", files=None):
    """A small, tested, licensed tool that was never released."""
    tests = projects.unit_tests("main", [f"price_{n}" for n in range(6)])
    readme = f"{projects.README}\n{words}\n{projects.USAGE}"
    code = {"main.py": functions("price", 45), "test_main.py": tests, **(files or {})}
    repo.commit("Write it", {"README.md": readme, "LICENSE": "MIT License\n", **code})
    repo.commit("Round up", {"main.py": functions("price", 46)})


@pytest.mark.parametrize(
    "name",
    ["euler-angles", "hungarian-assignment", "federated-learning", "learn-kanji", "dots", "notes"],
)
def test_one_word_of_a_name_does_not_decide(tmp_path, name):
    tool(repo := Repo(tmp_path / name))
    assert outcome(repo) == ("product", "SHIP")


@pytest.mark.parametrize(
    ("words", "files"),
    [
        ("It plots a sailing course.", {}),
        ("I also wrote it to learn Python.", {}),
        ("I built it for people who want to learn Spanish.", {}),
        ("Each week the assignment rotates. Released in Spring 2023.", {}),
        ("This is a fork of unitconv, rewritten from scratch.", {}),
        ("", {f"p{bits}.py": functions(f"p{bits}", 9) for bits in (256, 384, 521)}),
        ("", {"init.lua": "require('game')\n", "lua/game.lua": "return {}\n"}),
    ],
)
def test_one_resemblance_does_not_decide(repo, words, files):
    tool(repo, words, files)
    repo.git("update-ref", "refs/remotes/upstream/main", "HEAD")
    assert outcome(repo) == ("product", "SHIP")


def test_a_classic_exercise_is_practice_only_if_it_was_dashed_off(tmp_path):
    Repo(tmp_path / "a/snake").commit("Upload", {"main.py": functions("move", 30)})
    assert outcome(Repo(tmp_path / "a/snake")) == ("practice", "KILL")
    tool(repo := Repo(tmp_path / "b/snake"))
    assert outcome(repo) == ("product", "SHIP")


@pytest.mark.parametrize(
    ("package", "subject", "category"),
    [
        ("login-tutorial", "Start", "product"),
        ("shop", "Final commit", "product"),
        ("cs101-homework", "Start", "practice"),
    ],
)
def test_a_leftover_word_does_not_make_brief_work_practice(repo, package, subject, category):
    manifest = f'{{"name": "{package}"}}'
    repo.commit(subject, {"package.json": manifest, "main.py": functions("price", 30)})
    assert judge(repo).category == category


@pytest.mark.parametrize(
    ("subjects", "branches", "category"),
    [
        (["Exercise 3", "Exercise 4"], [], "practice"),
        ([], ["week-1", "week-2"], "practice"),
        (["Task 3: add refunds", "Task 4: add labels"], [], "product"),
        ([], ["task-3-refunds", "task-4-labels"], "product"),
        (["Add the skeleton code", "Learning to use the cache"], [], "product"),
    ],
)
def test_numbered_tasks_in_the_history_are_set_work(repo, subjects, branches, category):
    for number, subject in enumerate([*subjects, *["Improve it"] * 30]):
        repo.commit(subject, {"main.py": functions("price", 30 + number)})
    for name in branches:
        repo.git("branch", name)
    assert judge(repo).category == category


@pytest.mark.parametrize(("imports", "category"), [(False, "practice"), (True, "product")])
def test_numbered_folders_that_import_each_other_are_one_program(repo, imports, category):
    body = "".join(f"export const price{n} = {n};\n" for n in range(30))
    files = {f"src/{name}/index.js": body for name in ("01-types", "02-store", "03-views")}
    files["src/03-views/index.js"] = "import '../02-store/index.js';\n" * imports + body
    repo.commit("Start", files)
    assert judge(repo).category == category


def test_a_cue_inside_a_docstring_is_cited_at_its_line(repo):
    header = 'import os\n\n"""\nOrbits.\nFollowing a video tutorial.\n"""\n'
    repo.commit("Start", {"main.py": header + functions("price", 30)})
    verdict = judge(repo)
    assert (verdict.category, verdict.category_reason.citations[0].line) == ("practice", 5)


def test_the_folders_usual_author_stands_in_for_an_unknown_identity(repo, tmp_path):
    upstream(repo)
    for name in ("Kay", "Lin", "Grace Upstream"):
        repo.commit("Help", by=f"{name} <{name[:5].lower()}@example.invalid>")
    repo.git("clone", "--quiet", ".", tmp_path / "folder/theirs")

    def category_beside(*names):
        for name in names:
            Repo(tmp_path / "folder" / name).commit("Start", {"a.py": functions(name, 30)}, by=ADA)
        verdicts = scan(tmp_path / "folder", LATER).report.verdicts
        return next(each.category for each in verdicts if each.repo == "theirs")

    assert category_beside("one", "two") == "product"
    assert category_beside("three") == "fork"


def test_a_fork_that_its_owner_rewrote_is_a_product(repo):
    upstream(repo)
    for count in (100, 150, 200, 250):
        repo.commit("Rework it", {"main.py": functions("tariff", count)}, by=ADA)
    assert judge(repo).category == "product"


def test_practice_of_unknown_age_is_not_called_active(repo):
    puzzles(repo)
    assert outcome(repo, config="disable_plugins = ['git']") == ("practice", "INSUFFICIENT_DATA")
    assert outcome(repo, config="fusions.weighted.weights.git-forensics = 0")[1] == "KILL"


def test_what_a_disabled_plugin_would_have_said_is_not_held_against_a_project(repo):
    tool(repo)
    verdict = judge(repo, config="disable_plugins = ['health']")
    assert (verdict.verdict, verdict.evidence_completeness) == ("SHIP", "partial")


def test_a_program_about_teaching_may_speak_of_courses(repo):
    readme = "# Desk\n\nTracks each course, and the homework for a semester.\n"
    files = {f"{name}.py": functions(name, 15) for name in ("course", "student", "main")}
    repo.commit("Start", {"README.md": readme, **files})
    assert judge(repo).category == "product"


def test_the_owner_sets_the_category_in_either_file(repo):
    puzzles(repo)
    assert judge(repo, config="repos.shop.category = 'product'").category == "product"
    repo.commit("Keep it", {".graveyard.toml": "category = 'personal'\n"})
    kept = judge(repo)
    assert (kept.category, kept.verdict, kept.self_verify_state) == ("personal", "SHIP", "verified")
    assert kept.reasons[0].text == "You have set its category to personal."
    assert outcome(repo, config="repos.shop.category = 'Practice'") == ("practice", "KILL")


def test_a_misspelt_category_is_refused(cli, repo, home):
    puzzles(repo)
    home.mkdir()
    (home / "config.toml").write_text("repos.shop.category = 'homework'")
    result = cli("scan", repo.path)
    assert (result.exit_code, "practice" in result.stderr) == (2, True)


def test_the_floor_holds_for_practice_too(repo):
    puzzles(repo)
    verdict = judge(repo, config="fusions.weighted.kill_floor = 99")
    assert (verdict.category, verdict.verdict) == ("practice", "INSUFFICIENT_DATA")
    assert "fall short of what the settings ask" in verdict.summary


def test_a_retired_project_under_the_floor_is_not_called_fit_to_show(repo):
    projects.kill(repo)
    verdict = judge(repo, config="fusions.weighted.kill_floor = 99")
    assert verdict.verdict == "INSUFFICIENT_DATA"
    assert "retires it" in verdict.reasons[0].text


@pytest.mark.parametrize("kind", ["practice", "exercise", "personal", "trial"])
def test_each_convention_of_names_keeps_to_its_examples(kind):
    for row in load("names")[kind]:
        assert row["match"]
        assert row["no_match"]
        assert [name for name in row["match"] if matching_row(name, kind) is not row] == []
        assert [name for name in row["no_match"] if matching_row(name, kind) is row] == []


def test_each_cue_keeps_to_its_examples():
    for cue in load("cues")["cues"]:
        search = expression(cue["pattern"]).search
        assert cue["match"]
        assert cue["no_match"]
        assert [text for text in cue["match"] if not search(text.lower())] == []
        assert [text for text in cue["no_match"] if search(text.lower())] == []


def test_one_word_in_a_comment_does_not_make_a_program_practice(repo):
    projects.core(repo, projects.TOPICS[:3])
    repo.commit("Fetch ratings", {"main.py": "# Reads a rating from Codeforces.\nimport price\n"})
    assert judge(repo).category == "product"
