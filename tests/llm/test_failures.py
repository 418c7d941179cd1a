import threading
import time
from collections import Counter

import pytest

from graveyard.api import AbortRun, ModelError, UsageError
from graveyard_llm.caller import retry_once
from tests.llm.projects import by_role, fusion_reply, role_of
from tests.providers.servers import Failure, FakeOllama, Reply, in_turn

WRONG_SHAPE = Reply('{"findings": "none"}')


@pytest.mark.parametrize(
    "first", [*map(Failure, (408, 429, 500, 502, 503, 504, 529)), WRONG_SHAPE, Reply("Sure!")]
)
def test_one_failure_is_retried(api, judge, first):
    api.answer = by_role(code_health=in_turn(first))
    result = judge(skip_verify=True)
    assert result.verdicts[0].verdict == "SHIP"
    assert not any(problem.failure for problem in result.problems)
    assert Counter(map(role_of, api.calls))["code-health"] == 2


@pytest.mark.parametrize(
    ("failure", "tag", "attempts"),
    [
        (Failure(529), "transient", 2),
        (WRONG_SHAPE, "bad-reply", 2),
        (Reply(stop="refusal"), "refusal", 1),
    ],
)
def test_a_lasting_failure_degrades_only_its_repository(
    api, judge, offline, failure, tag, attempts
):
    api.answer = by_role(
        git_forensics=lambda call: failure if "Start alpha" in call.prompt else None
    )
    result = judge(2)
    failed, other = result.verdicts
    assert (failed.verdict, failed.confidence) == ("INSUFFICIENT_DATA", "low")
    assert (failed.evidence_completeness, failed.self_verify_state) == ("thin", "skipped")
    assert failed.self_verify_notes.startswith(f"[Agent failure] git-forensics({tag}): ")
    assert failed.next_action == "Re-run after agent failures resolve."
    assert failed.offline_verdict == offline.report.verdicts[0].verdict
    assert (other.verdict, result.aborted) == ("SHIP", None)
    assert [(each.path, each.failure) for each in result.problems] == [(failed.path, True)]
    assert len(api.calls) == 6 + 3 + attempts
    assert result.usage.output_tokens == sum(output for *_, output in api.billed)


def test_a_fusion_that_cites_nothing_real_is_a_failure(api, judge):
    api.answer = by_role(fusion=fusion_reply("KILL", ("Trust me.", "X1")))
    assert judge().verdicts[0].self_verify_notes.startswith("[Agent failure] fusion(bad-reply)")
    assert [role_of(call) for call in api.calls[4:]] == ["fusion", "fusion"]


def test_a_cut_off_reply_is_retried_with_more_room(api, judge):
    api.answer = by_role(fusion=in_turn(Reply('{"reasons": [', stop="length")))
    assert judge().verdicts[0].verdict == "SHIP"
    assert [call.max_tokens for call in api.calls[4:6]] == [4096, 8192]


def test_a_timeout_is_retried_and_counts_against_the_cap(api, judge):
    done, first = threading.Event(), iter([True])
    api.answer = by_role(verify=lambda call: (next(first, False) and done.wait(30) and "") or None)
    result = judge(config="[providers.anthropic]\ntimeout = 2")
    done.set()
    assert result.verdicts[0].self_verify_state == "verified"
    assert "counted against the cap" in result.problems[0].message


@pytest.mark.parametrize(("asked", "waited"), [(7, 7), (0, 0), (86_400, 60)])
def test_the_wait_respects_retry_after_within_a_bound(asked, waited):
    def attempt():
        raise ModelError("transient", "Busy.", retry_after=asked)

    waits = []
    with pytest.raises(ModelError):
        retry_once(attempt, 60, waits.append)
    assert waits == [waited]


def test_the_servers_retry_after_reaches_the_wait(api, judge):
    times = []
    answers = in_turn(Failure(429, headers={"retry-after": "0.3"}))
    api.answer = by_role(fusion=lambda call: times.append(time.monotonic()) or answers(call))
    judge(max_retry_wait=60)
    assert times[1] - times[0] >= 0.3


@pytest.mark.parametrize(
    "failure", [Failure(401), Failure(403), Failure(400), Failure(200, raw="<html>Log in</html>")]
)
def test_a_fatal_error_aborts_and_keeps_what_was_finished(api, judge, failure):
    api.answer = lambda call: failure if len(api.calls) > 6 else None
    result = judge(3, concurrency=1)
    assert "call to claude-" in result.aborted
    assert [verdict.engine for verdict in result.verdicts] == ["anthropic", "rules", "rules"]
    assert "stopped" in result.verdicts[2].engine_note
    assert len(api.calls) == 7
    assert result.usage.cost_usd > 0


@pytest.mark.parametrize(("tier", "variable"), [("fast", "SONNET"), ("deep", "OPUS")])
def test_the_preflight_names_the_role_and_the_id(api, judge, tier, variable):
    with pytest.raises(AbortRun, match=f"{tier} model claude-nope .GRAVEYARD_MODEL_{variable}"):
        judge(**{f"{tier}_model": "claude-nope"})
    assert api.calls == []


def test_nothing_is_spent_if_replies_cannot_be_stored(api, judge, home):
    home.mkdir()
    (home / "replies").write_text("A file is in the way.")
    with pytest.raises(AbortRun, match="Cannot store replies"):
        judge()
    assert api.calls == []


def test_a_prompt_that_leaves_no_room_is_named(api, judge, home):
    (home / "prompts").mkdir(parents=True)
    (home / "prompts" / "verify.md").write_text("Doubt it. " * 2000)
    with pytest.raises(UsageError, match=r"prompts/verify\.md leaves no room"):
        judge()
    assert api.calls == []


def test_a_small_window_gets_smaller_requests_until_none_fits(judge):
    with FakeOllama(context_window=4096) as server:
        config = f'[providers.ollama]\naddress = "{server.url}"'
        assert judge(provider="ollama", config=config).verdicts[0].engine == "ollama"
        assert all(call.input_tokens + call.max_tokens <= 4096 for call in server.calls)
        server.context_window = 1024
        with pytest.raises(UsageError, match="context_size"):
            judge(provider="ollama", config=config)


def test_a_fallback_model_is_reported(judge):
    def answer(call):
        return Failure(500, "out of memory") if call.model == "huge" else None

    with FakeOllama(answer, models=["huge", "small"]) as server:
        config = f'[providers.ollama]\naddress = "{server.url}"\nmodel = "huge"\n'
        assert "fit in memory" in judge(provider="ollama", config=config).aborted
        result = judge(provider="ollama", config=config + 'fallback_model = "small"')
    assert result.models == {"fast": "small", "deep": "small"}
    assert "so small answered" in result.problems[0].message
