"""How GitHub's answers bear on a verdict."""

import json

import pytest

from graveyard.api import Citation, Reason
from graveyard.testing import host
from graveyard_fusion.settings import WeightedSettings
from graveyard_github.agent import SIGNALS
from tests.helpers import assert_resolves, functions
from tests.verdicts.projects import README, TOPICS, core, revive, ship

GRACE = "Grace Upstream <grace@example.invalid>"
ME = 'identity = ["author@example.invalid"]'


def throwaway(repo):
    readme = "# Scratch\n\nJust a quick experiment. This is a throwaway prototype.\n"
    stub = "\n\ndef save(order):\n    # TODO: implement\n    pass\n"
    repo.commit("wip", {"README.md": readme, "main.py": functions("price", 20) + stub})


def someone_elses(repo):
    for topic in TOPICS[:3]:
        repo.commit(f"Add {topic}", {f"{topic}.py": functions(topic, 45)}, by=GRACE)


def findings(home):
    (audit,) = host(home).run().audits.values()
    return {each.id: each for each in audit.findings.findings if each.id.startswith("github/")}


def pages(reasons):
    return [citation.url for reason in reasons for citation in reason.citations if citation.url]


def test_every_signal_has_a_weight():
    assert {signal.id for signal in SIGNALS} <= set(WeightedSettings().weights)


def test_an_answer_with_nothing_in_it_changes_nothing(github, clone, scan, home):
    clone(build=revive)
    github.add("ada/depot", stargazers_count=1)
    offline = scan(ask=None).verdict
    (before,) = host(home).run().audits.values()
    assert "github" not in [agent.name for agent in before.findings.agents]
    assert scan().verdict.model_copy(update={"github": None}) == offline
    (after,) = host(home).run().audits.values()
    assert after.evidence == before.evidence


@pytest.mark.parametrize("who", ["used", "waited-on"])
def test_people_argue_against_kill(github, clone, scan, home, who):
    repo = clone(build=throwaway)
    hosted = github.add("ada/depot", stargazers_count=80 if who == "used" else 0)
    for name in ("ann", "bo", "cy") if who == "waited-on" else ():
        hosted.open("pull", "2025-01-01", by=name)
    offline, scanned = scan(ask=None).verdict, scan()
    assert (offline.verdict, scanned.verdict.evidence_digest) == ("KILL", offline.evidence_digest)
    assert scanned.verdict.verdict != "KILL"
    assert pages(scanned.verdict.reasons)[0] == hosted.url + ("" if who == "used" else "/pull/1")
    for citation in findings(home)[f"github/{who}"].citations:
        assert_resolves(repo.path, citation)
    assert scanned.report.since_last_run.changed[0].causes == ("github",)
    assert scan(config="[fusions.weighted.weights]\ngithub = 0").verdict.verdict == "KILL"


def test_a_finished_project_has_something_to_do_while_someone_waits(github, clone, scan):
    clone(build=ship)
    hosted = github.add("ada/depot", stargazers_count=80)
    hosted.open("issues", "2025-01-01")
    verdict = scan().verdict
    assert (verdict.verdict, verdict.next_action) == ("SHIP", "Answer or close issue 1 on GitHub.")
    assert pages(verdict.reasons) == [verdict.next_action_citations[0].url]


def test_someone_elses_users_are_no_reason_to_keep_a_clone(github, clone, scan, home):
    clone(build=someone_elses)
    github.add("ada/depot", stargazers_count=900).open("pull", "2025-01-01")
    assert scan(config=ME).verdict.github.stars == 900
    assert findings(home) == {}


def test_archived_is_the_owners_word_until_work_goes_on(github, clone, scan, home):
    repo = clone(build=ship)
    hosted = github.add("ada/depot", archived=True, stargazers_count=500)
    hosted.open("issues", "2025-01-01")
    verdict = scan().verdict
    assert (verdict.verdict, pages(verdict.reasons[:1])) == ("KILL", [hosted.url])
    assert "graveyard archive add depot" in verdict.next_action
    assert list(findings(home)) == ["github/archived"]
    assert scan(config='[repos.depot]\ncategory = "personal"').verdict.verdict == "KILL"
    repo.commit("Add refunds", {"refund.py": functions("refund", 9)}, on="2026-05-20")
    assert scan().verdict.verdict != "KILL"


def test_a_release_counts_and_is_not_counted_twice(github, clone, scan, home):
    repo = clone(build=lambda repo: (core(repo), repo.commit("Describe", {"README.md": README})))
    hosted = github.add("ada/depot")
    hosted.release("v1.0", "2024-02-01")
    scan()
    untagged = findings(home)["github/released"]
    assert (untagged.supports, untagged.strength) == (("SHIP",), 1)
    assert pages([untagged]) == [f"{hosted.url}/releases/tag/v1.0"]
    repo.git("tag", "v1.0")
    scan()
    assert findings(home)["github/released"].strength < 0.5


@pytest.mark.parametrize("config", [ME, ""])
def test_an_untouched_fork_is_a_fork(github, clone, scan, config):
    clone(build=someone_elses)
    hosted = github.add("ada/depot", parent="grace/depot", created_at="2024-06-01T00:00:00Z")
    assert scan(ask=None, config=config).verdict.category == "product"
    verdict = scan(config=config).verdict
    assert (verdict.category, pages([verdict.category_reason])) == ("fork", [hosted.url])
    assert "a fork of grace/depot" in verdict.category_reason.text


def test_a_fork_is_a_product_once_it_holds_real_work_of_the_owners(github, clone, scan):
    repo = clone(build=someone_elses)
    for number in range(7):
        repo.commit("Tune it", {"limits.py": f"LIMIT = {number}\n"}, by=GRACE)
    repo.commit("Fix a typo", {"limits.py": "LIMIT = 9\n"}, on="2024-07-01")
    github.add("ada/depot", parent="grace/depot", created_at="2024-06-01T00:00:00Z")
    assert scan(ask=None, config=ME).verdict.category == "product"
    assert scan(config=ME).verdict.category_reason.text.startswith("It is a fork of grace/depot")
    repo.commit("Add a planner", {f"{name}.py": functions(name, 60) for name in TOPICS[3:]})
    assert scan(config=ME).verdict.category == "product"


def test_the_description_is_the_about_of_a_project_that_gives_none(github, clone, scan):
    clone("described", revive), clone("silent")
    for name in ("described", "silent"):
        github.add(f"ada/{name}", description="Sorts\nparcels")
    described, silent = scan().report.verdicts
    assert "plans the deliveries" in described.about
    assert silent.about == "Sorts parcels"


def test_only_a_page_that_github_gave_may_be_cited(github, clone, scan, home):
    clone()
    hosted = github.add("ada/depot")
    verdict = scan().verdict
    cited = [Citation(commit=verdict.commit, url=hosted.url + end) for end in ("", "/pull/9")]
    claimed = verdict.model_copy(update={"reasons": (Reason(text="Used.", citations=cited),)})
    assert pages(host(home).check(claimed).reasons) == [hosted.url]
    plain = json.loads(Citation(commit=verdict.commit).model_dump_json())
    assert plain == {"commit": verdict.commit, "path": None, "line": None}
