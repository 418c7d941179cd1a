"""A 404, a bad token, an outage or a limit is named, and the offline verdict stands."""

import threading
import time

import pytest

from graveyard.testing import host
from graveyard_github import limits
from tests.plugins.github.harness import push
from tests.plugins.github.server import Reply, refusal
from tests.verdicts.projects import kill

NOW = int(time.time())
SECONDARY = "You have exceeded a secondary rate limit"


@pytest.fixture
def waits(monkeypatch):
    """The pauses that the client takes, without taking them."""
    taken = []

    class Clock:
        time = staticmethod(lambda: NOW)
        sleep = staticmethod(taken.append)

    monkeypatch.setattr(limits, "time", Clock)
    return taken


@pytest.fixture
def five(github, clone):
    for name in "abcde":
        clone(name)
        github.add(f"ada/{name}")


def answered(scanned):
    return "".join(verdict.repo for verdict in scanned.report.verdicts if verdict.github)


def in_turn(*replies):
    pending = list(replies)
    return lambda target: pending.pop(0) if pending else None


@pytest.mark.parametrize("status", [404, 403, 451])
def test_a_remote_that_is_not_to_be_seen_is_no_backup(github, token, clone, scan, home, status):
    clone(build=kill)
    offline = scan(ask=None).verdict
    assert [each.repo for each in host(home).run().safe_to_archive()] == ["depot"]
    github.intercept = lambda target: refusal(status, "Not for you")
    scanned = scan()
    verdict, work = scanned.verdict, scanned.verdict.unsaved_work
    assert (verdict.verdict, verdict.confidence) == (offline.verdict, offline.confidence)
    assert (verdict.github, verdict.evidence_digest) == (None, offline.evidence_digest)
    assert (work.has_remote, work.unpushed) == (False, 4)
    assert work.lost_remotes == ("origin at github.com:ada/depot.git",)
    assert "4 commits whose remote is no backup" in verdict.reasons[0].text
    assert "forge" not in verdict.next_action
    assert str(status) in verdict.reasons[0].text
    assert "depot: its remote origin is not counted as a backup." in scanned.said
    assert (scanned.exit_code, host(home).run().safe_to_archive()) == (0, [])
    assert scan(ask=None).verdict == offline


def test_without_a_token_a_404_may_be_a_private_repository(clone, scan):
    clone()
    assert "or private and needs GITHUB_TOKEN" in scan().verdict.unsaved_work.summary


def test_another_remote_is_still_a_backup_of_what_it_has(clone, scan):
    repo = clone()
    push(repo, "git@gitlab.com:ada/depot.git", "spare")
    work = scan().verdict.unsaved_work
    assert (work.has_remote, work.summary, len(work.lost_remotes)) == (True, "", 1)
    repo.commit("Go on", {"more.py": "x = 1\n"})
    repo.git("update-ref", "refs/remotes/origin/main", "HEAD")
    assert scan().verdict.unsaved_work.unpushed == 1


def test_a_rejected_token_is_tried_once(github, token, five, scan):
    github.intercept = lambda target: refusal(401, "Bad credentials")
    scanned = scan()
    assert (github.statuses(), scanned.exit_code) == ([401], 3)
    assert "0 of 5 repositories. GitHub rejected the token in GITHUB_TOKEN" in scanned.said
    assert all(f"{name}: judged without GitHub" in scanned.said for name in "abcde")
    assert scanned.report.verdicts == scan(ask=None).report.verdicts


def test_a_token_that_may_not_read_issues_is_told_what_it_needs(github, token, clone, scan):
    clone()
    github.add("ada/depot").open("issues", "2025-01-01")
    github.intercept = lambda target: "/issues" in target and refusal(403, "Not accessible")
    scanned = scan()
    assert '403: "Not accessible". A token must be able to read issues' in scanned.said
    assert scanned.verdict.unsaved_work.has_remote


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (Reply(503, b"<h1>Unicorn</h1>"), "out of order (503)"),
        (Reply(404, b"<h1>No such page</h1>"), "may not be GitHub's API"),
        (Reply(200, b"<h1>Sign in to the Wi-Fi</h1>"), "may not be GitHub's API"),
        (Reply(200, b'{"full_name": 7}'), "may not be GitHub's API"),
        (Reply(304, b""), "may not be GitHub's API"),
        (Reply(200, b"{", {"content-length": "900"}), "broke off"),
        (refusal(302, "Found", location="/repos/ada/a"), "kept redirecting"),
    ],
)
def test_a_bad_reply_costs_one_repository_its_answer(github, clone, scan, reply, words):
    for name in "ab":
        clone(name)
        github.add(f"ada/{name}")
    github.intercept = lambda target: target == "/repos/ada/a" and reply
    scanned = scan()
    assert (answered(scanned), scanned.exit_code) == ("b", 3)
    assert scanned.said.startswith("a: judged without GitHub.") and words in scanned.said
    assert scanned.report.verdicts[0].unsaved_work.has_remote


def test_a_server_that_stays_down_is_left_alone_and_its_old_answers_unused(github, five, scan):
    scan()
    github.statuses()
    github.intercept = lambda target: Reply(502, b"")
    scanned = scan()
    assert (github.statuses(), answered(scanned)) == ([502] * 3, "")
    assert "e: judged without GitHub. GitHub is out of order (502)." in scanned.said


def test_a_server_that_hangs_is_given_up_on(github, clone, scan):
    clone()
    release = threading.Event()
    github.intercept = lambda target: release.wait(30) and Reply(503, b"")
    said = scan(config="[github]\ntimeout_seconds = 0.05").said
    release.set()
    assert "did not answer in 0.05 s" in said


def test_without_a_token_it_stops_at_the_hourly_limit_and_says_how_far_it_got(github, five, scan):
    github.remaining = 5
    scanned = scan()
    assert (github.statuses(), answered(scanned), scanned.exit_code) == ([200] * 5, "ab", 3)
    first, *named = scanned.said.split("\n")
    assert first.startswith("GitHub answered for 2 of 5 repositories.")
    assert "60 requests an hour" in first and "UTC" in first and "set GITHUB_TOKEN" in first
    assert [line[0] for line in named] == ["c", "d", "e"]
    assert all(verdict.unsaved_work.has_remote for verdict in scanned.report.verdicts)


def test_an_hourly_limit_that_is_already_spent_is_no_missing_remote(github, token, five, scan):
    github.remaining = 0
    scanned = scan()
    assert github.statuses() == [403]
    assert "hourly rate limit is used up" in scanned.said
    assert all(verdict.unsaved_work.has_remote for verdict in scanned.report.verdicts)


def test_an_hourly_limit_that_ends_soon_is_waited_out(github, clone, scan, waits):
    clone()
    github.add("ada/depot")
    spent = {"x_ratelimit_remaining": 0, "x_ratelimit_reset": NOW + 55}
    github.intercept = in_turn(refusal(429, "API rate limit exceeded", **spent))
    assert answered(scan()) == "depot"
    assert waits == [56]


@pytest.mark.parametrize(
    ("replies", "patience", "expected", "is_answered"),
    [
        ([refusal(403, SECONDARY, retry_after=7)], 60, [7], True),
        ([refusal(429, SECONDARY)] * 2, 200, [60, 120], True),
        ([refusal(403, SECONDARY)] * 2, 60, [60], False),
        ([refusal(429, SECONDARY, retry_after=600)], 60, [], False),
        ([refusal(429, SECONDARY, retry_after=1)] * 9, 60, [1, 1, 1], False),
    ],
)
def test_a_secondary_limit_is_waited_out_within_bounds(
    github, clone, scan, waits, replies, patience, expected, is_answered
):
    clone()
    github.add("ada/depot")
    github.intercept = in_turn(*replies)
    scanned = scan(config=f"[github]\nwait_seconds = {patience}")
    assert (waits, bool(scanned.verdict.github)) == (expected, is_answered)
    assert ("secondary rate limit was reached" in scanned.said) is not is_answered
    assert scanned.verdict.unsaved_work.has_remote
