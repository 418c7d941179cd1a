"""What the host puts first, and what it keeps, whoever gives the verdict."""

import json

import pytest

from graveyard.api import Reason, Run, UnsavedWork
from graveyard.pipeline.s7_verdicts.urgent import put_urgent_first
from graveyard.pipeline.s8_engine.reconciling import reconcile
from tests.helpers import functions
from tests.plugins.reports.samples import apart, evidence, reason, run, smell, verdict

JUDGES = """
def decide(name):
    def run(case, findings):
        reasons = [Reason(text="Tails.", citations=[case.evidence.cite()])]
        return Decision(verdict=name, confidence="low", summary="A coin.", reasons=reasons,
                        next_action="Toss again.")
    return run
def overrule(job):
    changes = {"verdict": "SHIP", "next_action": "Show it.", "reasons": (), "category": "fork"}
    return EngineResult(verdicts=[v.model_copy(update=changes) for v in job.run.report.verdicts])
@hookimpl
def graveyard_fusions():
    yield Fusion(name="ship", run=decide("SHIP"))
    yield Fusion(name="kill", run=decide("KILL"))
    yield Fusion(name="broken", run=lambda case, findings: 1 / 0)
@hookimpl
def graveyard_engines(): yield Engine(name="oracle", run=overrule)
"""
LEAK = {"severity": "high", "message": "A key is in app.py.", "fix": "Roll the one in app.py."}


@pytest.mark.parametrize(
    ("flags", "then"),
    [
        (["--fusion", "ship"], "Then: Toss again."),
        (["--fusion", "kill"], "Then push or copy the work that is only on this disk. Toss again."),
        (["--fusion", "broken"], "or use another --fusion."),
        (["--fusion", "kill", "--engine", "oracle"], "Then: Show it."),
    ],
)
def test_a_credential_leads_the_step_whoever_judges(cli, repo, plant, flags, then):
    plant("acme", JUDGES)
    token = "ghp_" + "aB3xK9" * 6
    repo.commit("Start", {"app.py": functions("price", 40), "keys.py": f"A = '{token}'\n"})
    result = cli("scan", repo.path, "--json", "--skip-verify", *flags)
    (given,) = json.loads(result.stdout)["verdicts"]
    said = [each["text"] for each in given["reasons"]]
    assert "keys.py" in said[-1]
    assert said[0].startswith("Only on this disk") == (flags == ["--fusion", "kill"])
    assert given["nextAction"].startswith("Revoke ")
    assert given["nextAction"].endswith(then)
    assert (given["nextAction"].count("Revoke"), given["category"]) == (1, "product")


@pytest.mark.parametrize("name", ["SHIP", "KILL"])
@pytest.mark.parametrize("leaks", [0, 1, 2])
def test_doing_it_again_changes_nothing(name, leaks):
    found = evidence("a", smells=[smell("secrets/key", line=n + 1, **LEAK) for n in range(leaks)])
    blockers = (reason(LEAK["fix"], "app.py", 1), reason("Add a licence."))
    given = verdict("a", name, blockers=blockers, unsaved_work=UnsavedWork(summary="A stash."))
    once = put_urgent_first(given, found)
    assert put_urgent_first(once, found) == once


def test_what_the_fusion_said_of_the_credential_is_not_said_twice():
    leak = smell("secrets/key", confidence="medium", details={"isOnlyInHistory": True}, **LEAK)
    reasons = (reason("It is long.", "app.py", 7), reason("It has a secret.", "app.py", 7))
    blockers = (reason(leak.fix, "app.py", 7), reason("Add a licence."))
    given = verdict("a", reasons=reasons, blockers=blockers, next_action=leak.fix)
    led = put_urgent_first(given, evidence("a", smells=[leak]))
    assert [each.text for each in led.reasons] == ["It is long.", leak.message]
    assert led.next_action == (
        "Roll the one in app.py. Do not push before that: a credential is in an unpushed commit. "
        "Then: Add a licence."
    )


def test_a_finished_project_has_nothing_more_to_do():
    found = evidence("a", smells=[smell("secrets/key", **LEAK)])
    led = put_urgent_first(verdict("a", next_action="There is nothing to do."), found)
    assert led.next_action == f"{LEAK['fix']} Then: There is nothing more to do."


@pytest.mark.parametrize("doubt", [{"confidence": "low"}, {"severity": "medium"}, {"rule": "a/b"}])
def test_a_doubtful_credential_does_not_lead(doubt):
    found = evidence("a", smells=[smell(**{"rule": "secrets/key"} | LEAK | doubt)])
    assert put_urgent_first(verdict("a"), found) == verdict("a")


@pytest.mark.parametrize(
    ("offline", "is_active", "said", "has_blockers", "in_progress"),
    [
        (verdict("a", in_progress=True), True, "SHIP", False, True),
        (verdict("a", in_progress=True), True, "REFACTOR", True, False),
        (verdict("a", "REFACTOR"), True, "SHIP", True, True),
        (verdict("a", "REFACTOR"), True, "SHIP", False, False),
        (verdict("a", "REVIVE"), False, "SHIP", True, False),
        (verdict("a"), True, "SHIP", True, False),
        (apart("a", "personal", "KILL"), True, "SHIP", True, False),
    ],
)
def test_another_judges_verdict(offline, is_active, said, has_blockers, in_progress):
    blockers = (Reason(text="Finish it."),) * has_blockers
    given = verdict("a", said, blockers=blockers, in_progress=True, category="fork")
    judged = run([offline], [evidence("a")])
    audit, vetoes = judged.audits["a"], {"REVIVE": "It is active."} if is_active else {}
    scores = audit.scores.model_copy(update={"vetoes": vetoes})
    kept = reconcile(given, Run(judged.report, {"a": audit.model_copy(update={"scores": scores})}))
    assert kept.in_progress is in_progress
    assert (kept.category, kept.category_reason) == (offline.category, offline.category_reason)
