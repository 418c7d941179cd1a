"""The cap, the estimate and the stored replies."""

import json
import threading
from dataclasses import replace
from itertools import pairwise

import pytest

from graveyard import testing
from graveyard.api import AbortRun, Price, Tokens, UsageError
from graveyard_llm.budget import Budget, OverBudget
from tests.llm.projects import by_role, fusion_reply, role_of
from tests.providers.schemas import answer_to
from tests.providers.servers import Failure, Reply

PRICES = {"claude-sonnet-5-5": (2, 10), "claude-opus-5-5": (4, 20)}


def bill(api):
    return sum(i * PRICES[model][0] + o * PRICES[model][1] for model, i, o in api.billed) / 1e6


def at_length(call):
    """The dearest reply that the request allows."""
    return Reply(json.dumps(answer_to(call.schema, call.prompt)), output_tokens=call.max_tokens)


def test_the_estimate_comes_first_and_the_usage_is_the_bill(api, judge, notes):
    said_before = []
    api.answer = lambda call: said_before.append(list(notes))
    usage = judge().usage
    assert said_before[0][0].startswith("Estimate: 6 calls for 1 repository")
    assert "Ceiling: $10.00" in said_before[0][0]
    assert usage.cost_usd == pytest.approx(bill(api))
    assert usage.input_tokens == sum(tokens for _, tokens, _ in api.billed)


@pytest.mark.parametrize(("cap", "judged"), [(0, 0), (0.35, 0), (0.6, 1), (2, 3)])
def test_the_cap_holds_with_calls_in_flight(api, judge, cap, judged):
    api.answer = at_length
    result = judge(3, max_cost=cap, concurrency=12)
    assert bill(api) <= cap
    left_out = [verdict for verdict in result.verdicts if verdict.engine == "rules"]
    assert len(left_out) >= 3 - judged
    assert (len(left_out) == 0) == (judged == 3)
    assert all("spending cap" in verdict.engine_note for verdict in left_out)
    assert [problem.failure for problem in result.problems] == [False] * len(left_out)


def test_room_that_a_cheap_reply_leaves_goes_to_the_next_repository(api, judge):
    result = judge(3, max_cost=0.45)
    assert [verdict.engine for verdict in result.verdicts] == ["anthropic"] * 3


def test_a_cap_that_is_not_a_number_is_refused(api, judge):
    with pytest.raises(UsageError, match="--max-cost"):
        judge(max_cost=float("nan"))


def test_a_call_of_unknown_cost_stays_spent():
    budget, price = Budget(cap=1), Price(input=1, output=1)
    budget.reserve(0.6)
    budget.settle(0.6, Tokens(), price)
    budget.reserve(0.6)
    budget.settle(0.6, None, price)
    with pytest.raises(OverBudget):
        budget.reserve(0.6)


def test_calls_run_together_up_to_the_limit(api, judge):
    # Only calls of two repositories can make six at once.
    together, lock, counts = threading.Barrier(6, timeout=30), threading.Lock(), [0]

    def answer(call):
        with lock:
            counts.append(counts[-1] + 1)
            is_early = sum(now > was for was, now in pairwise(counts)) <= 6
        if is_early:
            together.wait()
        with lock:
            counts.append(counts[-1] - 1)

    api.answer = answer
    assert judge(3, concurrency=6).problems == ()
    assert max(counts) == 6


def test_a_model_with_no_price_needs_one(api, judge):
    api.models.append("claude-new")
    with pytest.raises(UsageError, match=r'providers\.anthropic\.prices\."claude-new"'):
        judge(deep_model="claude-new")
    assert api.calls == []
    config = '[providers.anthropic.prices."claude-new"]\ninput = 0\noutput = 100'
    usage = judge(deep_model="claude-new", fast_model="claude-new", config=config).usage
    assert usage.cost_usd == pytest.approx(usage.output_tokens / 10_000)


def test_a_dry_run_shows_what_is_then_sent(api, judge, home, monkeypatch):
    with monkeypatch.context() as without_key:
        without_key.delenv("ANTHROPIC_API_KEY")
        preview = judge(dry_run=True).preview
    assert api.requests == []
    assert not (home / "replies").exists()
    assert "Estimate: 6 calls" in preview
    judge(skip_verify=True)
    assert all(call.system.rstrip() in preview and call.prompt in preview for call in api.calls[:4])
    last = judge(dry_run=True).preview
    judge()
    assert api.calls[-1].prompt in last


def test_a_rescan_makes_no_call_even_weeks_later(api, judge, folder):
    first = judge()
    api.requests.clear()
    again = judge(on=testing.scan(folder / "alpha", as_of="2026-03-09"))
    assert api.requests == []
    assert again.verdicts[0].reasons == first.verdicts[0].reasons
    assert again.usage.cost_usd == 0


def test_a_new_model_or_prompt_asks_only_its_own_roles_again(api, judge, home):
    judge()
    (home / "prompts").mkdir()
    (home / "prompts" / "verify.md").write_text("# Verification\nDoubt it.")
    judge(fast_model="claude-sonnet-4-6")
    assert sorted(map(role_of, api.calls[6:])) == ["code-health", "git-forensics", "verify"]


def test_refresh_asks_again_and_carries_on_after_a_stop(api, judge):
    judge()
    api.answer = by_role(fusion=Failure(401))
    assert judge(refresh=True).aborted
    api.answer = by_role()
    judge(refresh=True)
    assert [role_of(call) for call in api.calls[10:]] == ["fusion", "fusion", "verify"]
    judge(refresh=True)
    assert len(api.calls) == 13 + 6


def test_a_refresh_that_the_cap_cut_short_carries_on(api, judge):
    api.answer = at_length
    first = judge(2, refresh=True, max_cost=0.7, concurrency=1)
    assert [verdict.engine for verdict in first.verdicts] == ["anthropic", "rules"]

    second = judge(2, refresh=True, max_cost=0.7, concurrency=1)

    assert [verdict.engine for verdict in second.verdicts] == ["anthropic"] * 2
    assert len(api.calls) == 12


def test_two_copies_of_a_project_are_paid_for_once(api, judge, offline):
    first = offline.report.verdicts[0]
    verdicts = (first, first.model_copy(update={"id": "copy"}))
    report = offline.report.model_copy(update={"verdicts": verdicts})
    audits = dict.fromkeys((first.id, "copy"), offline.audits[first.id])
    result = judge(2, on=replace(offline, report=report, audits=audits))
    assert [verdict.engine for verdict in result.verdicts] == ["anthropic"] * 2
    assert len(api.calls) == 6


def test_a_reply_of_format_1_with_no_category_still_serves(api, judge, home):
    judge(skip_verify=True)
    file = next(each for each in home.glob("replies/*.json") if "next_action" in each.read_text())
    text = json.dumps(fusion_reply("REVIVE", ("It is dormant.", "F1")))
    file.write_text(json.dumps({"version": 1, "model": "old", "text": text, "refresh": ""}))
    (verdict,) = judge(skip_verify=True).verdicts
    assert (verdict.verdict, verdict.category, len(api.calls)) == ("REVIVE", "product", 5)


def test_only_the_unsure_are_asked_about_and_the_least_sure_first(api, judge, offline, notes):
    levels = ("high", "medium", "low")
    verdicts = tuple(
        verdict.model_copy(update={"confidence": level})
        for verdict, level in zip(offline.report.verdicts, levels, strict=True)
    )
    run = replace(offline, report=offline.report.model_copy(update={"verdicts": verdicts}))
    api.answer = at_length
    result = judge(3, on=run, only_unsure=True, max_cost=0.7, concurrency=1)
    notes_of = {each.repo: each.engine_note for each in result.verdicts}
    assert notes_of["gamma"] is None
    assert "spending cap" in notes_of["beta"]
    assert "the rules were sure" in notes_of["alpha"]
    assert notes[0].startswith("Unsure: 2 of 3 verdicts.")
    judge(3, on=run, only_unsure=True)
    assert len(api.calls) == 12


def test_a_damaged_reply_is_asked_again_and_a_newer_one_is_refused(api, judge, home):
    judge()
    file = next((home / "replies").glob("*.json"))
    file.write_bytes(b"\xff{")
    judge()
    assert len(api.calls) == 7
    file.write_text('{"version": 99}')
    with pytest.raises(AbortRun, match="newer Graveyard"):
        judge()
