import pytest

from graveyard.testing import evidence
from tests.helpers import functions


def git_facts(repo):
    return evidence(repo.path).facts.git


def test_cadence_is_told_as_bursts_and_silences(repo):
    for day in ("2023-01-01", "2023-01-02", "2023-01-02", "2023-06-01"):
        repo.commit("Work", on=day)
    facts = git_facts(repo)
    assert [(str(b.start), str(b.end), b.commits) for b in facts.bursts] == [
        ("2023-01-01", "2023-01-02", 3),
        ("2023-06-01", "2023-06-01", 1),
    ]
    assert [(str(s.start), str(s.end)) for s in facts.silences] == [("2023-01-02", "2023-06-01")]


def test_churn_follows_a_file_through_renames(repo):
    code = functions("price", 9)
    repo.commit("Start", {"main.py": code})
    repo.commit("Fix rounding", {"main.py": code + "a = 1\n"})
    repo.commit("Rename and edit", {"main.py": None, "bot.py": code + "a = 2\n"})
    repo.commit("Move and rewrite", {"bot.py": None, "src/bot.py": functions("stock", 2)})
    (churn,) = git_facts(repo).churn
    assert (churn.path, churn.commits, churn.fixes) == ("src/bot.py", 4, 1)


def test_tags_unmerged_branches_and_the_last_twenty_subjects(repo):
    for number in range(22):
        tagged = repo.commit(f"Step {number}")
    repo.git("tag", "--annotate", "v1.0", "--message", "First")
    repo.git("checkout", "-b", "search")
    repo.commit("Index")
    repo.commit("Query")
    repo.git("checkout", "-b", "bump", "main")
    repo.commit("Bump", by="dependabot[bot] <bot@example.invalid>")
    repo.git("checkout", "main")
    facts = git_facts(repo)
    assert [entry.subject for entry in facts.recent] == [f"Step {n}" for n in range(21, 1, -1)]
    assert [(tag.name, tag.commit) for tag in facts.tags] == [("v1.0", tagged)]
    assert [(b.name, b.ahead, b.subject) for b in facts.unmerged_branches] == [
        ("search", 2, "Query")
    ]


@pytest.mark.parametrize(
    ("name", "is_assistant"),
    [
        ("ReviewAgent", True),
        ("Ann Sargent", False),
        ("Claude", True),
        ("Claude Code", True),
        ("Devin AI", True),
        ("Claude Martin", False),
        ("Devin Park", False),
    ],
)
def test_an_assistant_is_told_from_a_person_by_name(repo, name, is_assistant):
    repo.commit("Work", by=f"{name} <work@example.invalid>")
    assert git_facts(repo).authors[0].is_assistant == is_assistant


def test_aliases_merge_bots_drop_out_and_an_assistant_is_activity(repo):
    for author in (
        "Test Author <home@example.invalid>",
        "ta <home@example.invalid>",
        "Laptop <7+ta@users.noreply.github.com>",
        "Renamed <7+renamed@users.noreply.github.com>",
        "Abbot <abbot@example.invalid>",
        "Renovate Bot <renovate@example.invalid>",
        "copilot-swe-agent[bot] <agent@example.invalid>",
    ):
        repo.commit("Work", by=author)
    facts = git_facts(repo)
    assert [author.commits for author in facts.authors] == [4, 1, 1]
    assert (facts.commit_count, facts.human_commit_count) == (7, 6)


def test_a_job_that_bumps_lock_files_in_the_owners_name_is_not_their_work(repo):
    repo.commit("Start", {"main.py": "x = 1\n"}, on="2023-01-01")
    repo.commit("Pin the compiler", {"flake.lock": "0"}, on="2023-01-02")
    for day in range(1, 6):
        repo.commit(f"Refresh inputs (#{day})", {"flake.lock": str(day)}, on=f"2024-01-0{day}")
    facts = git_facts(repo)
    assert [str(day.date) for day in facts.activity] == ["2023-01-01", "2023-01-02"]
    assert facts.recent[0].subject == "Pin the compiler"


def test_publishing_built_pages_is_housekeeping(repo):
    repo.commit("Start", {"main.py": "x = 1\n"}, on="2023-01-01")
    repo.git("checkout", "-b", "search")
    repo.commit("Search", {"search.py": "x = 1\n"}, on="2023-02-01")
    repo.git("checkout", "-b", "gh-pages")
    repo.commit("Build", {"index.html": "<p>Tea</p>\n"}, on="2024-01-01")
    repo.git("checkout", "main")
    assert [day.is_housekeeping for day in git_facts(repo).activity] == [False, False, True]
