"""Unsaved work in each report, from real scans."""

import pytest

from graveyard import testing
from graveyard.pipeline.s7_verdicts.urgent import put_urgent_first
from graveyard_reports import brief
from graveyard_reports.dashboard import page

KILLED = '[repos.shop]\npin = { verdict = "KILL" }'


@pytest.fixture
def pushed(repo):
    repo.commit("Start", {"app.py": "a = 1\n", ".gitignore": ".env\nnotes.md\n"})
    repo.git("remote", "add", "origin", "https://example.invalid/me/shop.git")
    repo.git("update-ref", "refs/remotes/origin/main", "main")
    return repo


def test_every_report_names_the_work(pushed, cli):
    pushed.git("switch", "-c", "search")
    pushed.commit("One", {"search.py": "1"})
    pushed.write({"app.py": "a = 2\n"})
    pushed.git("stash", "push", "-m", "<b>cache")
    pushed.write({"draft.py": "1", ".env": "A=1"})
    cli("scan", pushed.path)
    for command in (["explain", "shop"], ["report"], ["report", "--format", "html"]):
        text = cli(*command).stdout
        for words in ("(1 commit)", "On search: ", "draft.py", ".env"):
            assert words in text
        assert ("<b>cache" in text) == (command[0] == "explain")


def test_ignored_files_come_before_the_advice_to_archive(pushed):
    pushed.write({".env": "A=1", "notes.md": "Ideas"})
    run = testing.scan(pushed.path, config=KILLED)
    (verdict,) = run.safe_to_archive()
    assert verdict.advice.startswith(
        "Keep what git ignores, which no remote has: .env and notes.md"
    )
    assert put_urgent_first(verdict, run.audits[verdict.id].evidence) == verdict
    for text in (brief.render(run), page.render(run)):
        assert ".env and notes.md in shop" in text
        assert "All the work that git knows of" not in text


def test_a_damaged_repository_is_not_said_to_be_saved(pushed, cli):
    pushed.write({"draft.py": "1", ".git/refs/heads/main": "nonsense"})
    assert "Unsaved work could not be checked in shop" in cli("scan", pushed.path).stdout
    run = testing.scan(pushed.path)
    for text in (brief.render(run), page.render(run)):
        assert "could not be checked" in text
        assert "No unpushed" not in text
