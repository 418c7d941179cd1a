"""The fusion and the verifier, on findings that no built-in agent makes."""

from datetime import date
from math import exp

import pytest

from graveyard.api import (
    VERDICTS,
    AgentFindings,
    Case,
    Coverage,
    Evidence,
    Finding,
    Profile,
    RepoFindings,
)
from graveyard_fusion.decision import decide
from graveyard_fusion.settings import VerifierSettings, WeightedSettings
from graveyard_fusion.verifier import verify

EVIDENCE = Evidence(profile=Profile(id="a", name="a", path="/a", commit="c" * 40), digest="d")
CASE = Case(EVIDENCE, date(2026, 1, 1))


def finding(name, strength, supports="", opposes="", action=None):
    return Finding(
        id=f"acme/{name}",
        text=f"{name}.",
        citations=[EVIDENCE.cite()],
        strength=strength,
        supports=supports.split(),
        opposes=opposes.split(),
        action=action,
    )


def from_agents(*findings):
    agents = [AgentFindings(name=each.text, status="ok", findings=[each]) for each in findings]
    return RepoFindings(repo="a", agents=agents)


def fuse(*findings, **settings):
    return decide(
        CASE,
        from_agents(*findings),
        WeightedSettings(priors=dict.fromkeys(VERDICTS, 0), **settings),
    )


def test_weights_come_from_the_finding_then_its_agent_then_the_default():
    findings = [finding(name, 0.5, "SHIP") for name in "abc"]
    scores = fuse(*findings, weights={"acme/a": 8, "a.": 100, "b.": 4}, default_weight=2).scores
    assert [entry.points["SHIP"] for entry in scores.entries] == [4, 2, 1]


def test_the_users_tables_are_laid_over_the_defaults():
    settings = WeightedSettings(weights={"acme/a": 2}, vetoes={"git-forensics/active": []})
    assert settings.weights["intent-drift/deprecated"] > settings.weights["acme/a"]
    assert settings.vetoes["git-forensics/active"] == ()


@pytest.mark.parametrize(("lead", "confidence"), [(0.1, "low"), (1, "medium"), (4, "high")])
def test_confidence_follows_the_probability(lead, confidence):
    decision = fuse(
        finding("a", 1, "SHIP"), finding("b", 1, "REVIVE"), weights={"acme/a": 1 + lead}
    )
    assert (decision.verdict, decision.confidence) == ("SHIP", confidence)
    odds = exp(1 + lead)
    assert decision.scores.probability == pytest.approx(odds / (odds + exp(1) + 1), abs=0.001)


def test_a_margin_that_the_user_sets_still_decides_the_confidence():
    findings = finding("a", 1, "SHIP"), finding("b", 0.5, "REVIVE")
    assert fuse(*findings).confidence == "low"
    assert fuse(*findings, medium_margin=0.4).confidence == "medium"
    assert fuse(*findings, high_margin=0.4).confidence == "high"


def test_a_weight_for_an_agent_replaces_the_fitted_ones_of_its_findings():
    weights = WeightedSettings(weights={"code-health": 0, "code-health/tested": 2}).weights
    assert {name for name in weights if "code-health" in name} == {
        "code-health",
        "code-health/tested",
    }


def test_a_weight_for_the_first_part_of_an_id_reaches_its_smells_too():
    god_file = finding("a", 1, "REFACTOR").model_copy(update={"id": "architecture/god-file"})
    (entry,) = fuse(god_file, weights={"architecture": 0.25}).scores.entries
    assert entry.weight == 0.25


def test_a_win_by_veto_has_low_confidence():
    decision = fuse(
        finding("a", 0.2, "SHIP"), finding("b", 1, "REVIVE"), vetoes={"acme/a": ["REVIVE"]}
    )
    assert (decision.verdict, decision.confidence) == ("SHIP", "low")
    assert decision.scores.vetoes == {"REVIVE": "acme/a"}


def test_in_doubt_kill_gives_way():
    findings = finding("a", 1, "KILL"), finding("b", 0.9, "REVIVE")
    assert fuse(*findings).verdict == "REVIVE"
    assert fuse(*findings, kill_probability=0).verdict == "KILL"
    assert fuse(*findings, kill_probability=0, kill_margin=0.25).verdict == "REVIVE"


def test_kill_must_be_surer_where_there_is_something_to_lose():
    findings = finding("a", 1, "KILL"), finding("b", 0.1, "REVIVE")
    limits = {"kill_probability": 0.1, "costly_kill_probability": 0.99}
    assert fuse(*findings, **limits).verdict == "KILL"
    assert fuse(*findings, **limits, worth_keeping=("acme/b",)).verdict == "REVIVE"


def test_kill_does_not_win_just_because_all_else_is_weak():
    findings = finding("a", 0.9, "KILL"), finding("b", 0.1, "REVIVE")
    assert fuse(*findings).verdict == "REVIVE"
    assert fuse(*findings, default_weight=2).verdict == "KILL"


@pytest.mark.parametrize(("floor", "verdict"), [(0.5, "KILL"), (0.7, "INSUFFICIENT_DATA")])
def test_the_floor_holds_when_only_kill_is_argued(floor, verdict):
    assert fuse(finding("a", 0.6, "KILL"), kill_floor=floor, kill_probability=0).verdict == verdict


def test_a_vetoed_revive_goes_to_ship_and_not_to_whatever_is_next():
    findings = finding("a", 1, "REVIVE"), finding("b", 0.5, "REFACTOR"), finding("c", 0.1, "SHIP")
    assert fuse(*findings, vetoes={"acme/c": ["REVIVE"]}).verdict == "SHIP"


def test_a_verdict_that_is_only_helped_cannot_win():
    decision = fuse(finding("a", 1, "REVIVE EXTRACT"), finding("b", 1, "SHIP EXTRACT", "REVIVE"))
    assert (decision.verdict, decision.scores.totals["EXTRACT"]) == ("SHIP", 2)
    assert fuse().verdict == "INSUFFICIENT_DATA"


def test_reasons_blockers_and_the_next_action():
    decision = fuse(
        finding("common", 1, "REVIVE SHIP REFACTOR"),
        finding("telling", 0.6, "REVIVE", "SHIP", "Finish the parser."),
        finding("broken", 0.9, "", "SHIP", "Restore db.py."),
        finding("hopeless", 0.1, "KILL", "", "Archive it."),
    )
    assert [reason.text for reason in decision.reasons] == ["telling.", "common."]
    assert [each.text for each in decision.blockers] == ["Restore db.py.", "Finish the parser."]
    assert decision.next_action == "Finish the parser."


def test_a_kill_is_never_told_to_repair_the_code():
    decision = fuse(finding("faked", 1, "KILL", "SHIP", "Write the real thing."))
    assert (decision.verdict, decision.blockers) == ("KILL", ())
    assert decision.next_action.startswith("Archive it")


def test_a_prior_is_a_head_start():
    findings = from_agents(finding("a", 1, "SHIP"), finding("b", 0.1, "REVIVE"))
    assert decide(CASE, findings, WeightedSettings(priors={"REVIVE": 5})).verdict == "REVIVE"


def test_the_hinges_are_the_findings_without_which_it_would_differ():
    decision = fuse(finding("a", 1, "SHIP"), finding("b", 0.1, "SHIP"), finding("c", 0.5, "REVIVE"))
    assert decision.scores.hinges == {"acme/a": "REVIVE"}


def check(*findings, **shares):
    evidence = EVIDENCE.model_copy(update={"coverage": Coverage(**shares)})
    case = Case(evidence, CASE.as_of)
    return verify(case, from_agents(*findings), fuse(*findings), VerifierSettings())


def test_the_verifier_argues_for_the_runner_up():
    close = check(finding("a", 1, "SHIP"), finding("rival", 0.9, "REVIVE"))
    clear = check(finding("a", 1, "SHIP"), finding("rival", 0.1, "REVIVE"))
    assert (close.state, close.override, clear.state) == ("challenged", False, "verified")
    assert close.notes.startswith("REVIVE is nearly as likely: rival.")
    assert "rival." in clear.notes


def test_the_verifier_overrides_what_rests_on_too_little():
    assert check(finding("a", 1, "SHIP")).override
    findings = finding("a", 1, "SHIP"), finding("b", 0.1, "SHIP")
    assert not check(*findings, read_share=0).override
    unread = check(*findings, read_share=0.2, counted_share=0.2)
    assert unread.override
    assert unread.notes == "Only 20% of what may be own code could be opened."
