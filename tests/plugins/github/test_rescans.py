"""Conditional requests, renamed repositories, and the file that remembers both."""

import json
import shutil
import sys

from graveyard.testing import Repo
from tests.plugins.github.harness import push


def stored(home):
    return sorted((home / "cache/github").glob("*.json"))


def test_a_rescan_of_50_unchanged_repositories_gets_only_304s(github, token, scan, tmp_path):
    model, github.page_size = Repo(tmp_path / "model"), 2
    model.commit("Start", {"README.md": "# Idea\n"})
    push(model, "https://github.com/ada/NAME")
    for number in range(50):
        config = shutil.copytree(model.path, tmp_path / f"projects/r{number}") / ".git/config"
        config.write_text(config.read_text().replace("NAME", f"r{number}"))
        hosted = github.add(f"ada/r{number}", has_issues=number % 7 > 0)
        for _ in range(number % 4):
            hosted.open("pull", "2025-01-01")
        if number % 3 == 0:
            hosted.release("v1", "2024-01-01")
        if number % 10 == 0:
            github.rename(hosted, f"ada/renamed{number}")
    first = scan("--no-persist")
    answers, remaining = github.statuses().count(200), github.remaining
    second = scan("--no-persist")
    assert github.statuses() == [304] * answers
    assert github.remaining == remaining
    assert all(verdict.github for verdict in second.report.verdicts)
    assert second.report.verdicts == first.report.verdicts
    assert f"50 of 50 repositories, in {answers} requests, {answers} of them" in second.stderr


def test_what_changed_is_read_again_even_behind_an_unchanged_page(github, clone, scan):
    clone()
    hosted, github.page_size = github.add("ada/depot"), 1
    hosted.open("issues", "2025-01-01")
    scan()
    hosted.open("issues", "2025-02-01")
    assert len(scan().verdict.github.stale_issues) == 2


def test_a_renamed_repository_is_followed_and_named(github, clone, scan):
    clone()
    github.rename(github.add("ada/depot"), "shop/deliveries")
    scanned = scan()
    assert github.statuses() == [301, 200, 200]
    assert scanned.verdict.github.url == "https://github.com/shop/deliveries"
    assert "origin has moved from ada/depot to shop/deliveries" in scanned.said
    assert (scanned.exit_code, scanned.verdict.unsaved_work.summary) == (0, "")


def test_an_old_name_is_tried_again_in_time_or_when_the_new_one_is_gone(github, clone, scan, home):
    clone()
    github.rename(moved := github.add("ada/depot"), "ada/old-depot")
    scan()
    (file,) = stored(home)
    data = json.loads(file.read_text())
    github.add("ada/depot", description="The second of that name")
    moved.seen_by = "another token"
    assert scan().verdict.github.description == "The second of that name"
    moved.seen_by = None
    data["entries"]["/repos/ada/depot"]["day"] -= 7
    file.write_text(json.dumps(data))
    assert scan().verdict.github.description == "The second of that name"


def test_one_tokens_answers_are_never_anothers(github, token, clone, scan, home, monkeypatch):
    clone()
    github.add("ada/depot", private=True).seen_by = token
    assert scan().verdict.github.is_private
    for other in ("another", ""):
        github.statuses()
        monkeypatch.setenv("GITHUB_TOKEN", other)
        assert scan().verdict.github is None
        assert not any("if-none-match" in each.headers for each in github.exchanges)
    assert sum("ada/depot" in file.read_text() for file in stored(home)) == 1
    if sys.platform != "win32":
        assert (home / "cache/github").stat().st_mode & 0o077 == 0


def test_the_file_can_be_done_without_damaged_or_cleared(github, clone, scan, cli, home):
    clone()
    github.add("ada/depot")
    scan("--no-cache")
    assert stored(home) == []
    scan()
    (file,) = stored(home)
    entries = json.loads(file.read_text())["entries"]
    wrong_body = {path: entry | {"body": 3} for path, entry in entries.items()}
    for damage in (
        "{",
        "[]",
        '{"version": "1"}',
        json.dumps({"version": 1, "entries": wrong_body}),
    ):
        file.write_text(damage)
        github.statuses()
        assert scan().verdict.github
        assert github.statuses() == [200, 200]
    file.write_text(newer := '{"version": 2}')
    assert "is from a newer release" in scan().said
    assert file.read_text() == newer
    cli("cache", "clear")
    assert stored(home) == []
