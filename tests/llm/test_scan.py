"""The engine as `graveyard scan` runs it."""

import json
import signal
import subprocess
import sys
import threading

import pytest

from graveyard.testing import Repo
from tests.helpers import plant_plugin
from tests.llm.projects import by_role, fusion_reply, role_of
from tests.providers.servers import Failure, FakeOllama, FakeOpenAi
from tests.systems.support import needs_posix


def test_a_key_chooses_claude_and_is_never_shown_or_saved(api, cli, folder, home, monkeypatch):
    monkeypatch.setenv("GRAVEYARD_MODEL_SONNET", " ")
    monkeypatch.setenv("GRAVEYARD_MODEL_OPUS", "claude-opus-4-7")
    api.answer = by_role(fusion=fusion_reply("REFACTOR", ("It is one long file.", "F2")))
    result = cli("scan", folder / "alpha", "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["engine"]) == (0, "anthropic")
    assert "because ANTHROPIC_API_KEY is set" in result.stderr
    assert report["provenance"]["models"] == {
        "fast": "claude-sonnet-5-5",
        "deep": "claude-opus-4-7",
    }
    brief = next(home.glob("runs/*/morning-brief.md")).read_text(encoding="utf-8")
    assert f"{report['usage']['inputTokens']:,}" in brief
    assert report["verdicts"][0]["offlineVerdict"] != "REFACTOR"
    assert report["verdicts"][0]["offlineVerdict"] in brief
    saved = b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())
    assert api.key not in result.output + cli("config", "show").output + saved.decode("latin-1")


def test_a_blank_key_chooses_the_rules(api, cli, folder, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "  ")
    assert "Engine: rules" in cli("scan", folder / "alpha").stderr
    assert api.requests == []


@pytest.mark.parametrize(
    ("every_request", "verify", "status", "is_saved"),
    [(Failure(401), None, 1, False), (None, Failure(401), 1, True), (None, "Not JSON", 3, True)],
)
def test_exit_status(api, cli, folder, home, every_request, verify, status, is_saved):
    api.intercept, api.answer = every_request, by_role(verify=verify)
    result = cli("scan", folder / "alpha")
    assert (result.exit_code, any(home.glob("runs/*/verdicts.json"))) == (status, is_saved)


def test_a_repository_without_commits_needs_no_call(api, cli, tmp_path):
    result = cli("scan", Repo(tmp_path / "empty").path, "--json")
    assert json.loads(result.stdout)["verdicts"][0]["verdict"] == "INSUFFICIENT_DATA"
    assert api.requests == []


@pytest.mark.parametrize(
    ("name", "fake"),
    [("ollama", FakeOllama), ("lm-studio", FakeOpenAi), ("openai-compatible", FakeOpenAi)],
)
def test_a_local_engine_is_free(cli, folder, home, name, fake):
    with fake() as server:
        home.mkdir()
        (home / "config.toml").write_text(f'[providers.{name}]\naddress = "{server.url}"')
        result = cli("scan", folder / "alpha", "--engine", name, "--max-cost", "0", "--json")
    report = json.loads(result.stdout)
    assert (report["verdicts"][0]["engine"], len(server.calls)) == (name, 6)
    assert report["usage"]["costUsd"] == 0 < report["usage"]["inputTokens"]


ACME = """
import json
from tests.providers.schemas import answer_to

class Client:
    def default_model(self, tier):
        return "acme-" + tier
    def describe(self, model):
        return ModelInfo(model, 32_000, Price(input=1, output=1))
    check = describe
    def complete(self, request):
        if "Start beta" in request.prompt:
            raise KeyError("choices")
        text = json.dumps(answer_to(request.schema.model_json_schema(), request.prompt))
        return Completion(text, Tokens(100, 10), request.model)
    def close(self):
        pass

@hookimpl
def graveyard_providers():
    yield Provider(name="acme", run=Client)
"""


def test_a_third_partys_provider_is_an_engine_and_its_crash_loses_nothing(
    cli, folder, home, tmp_path, monkeypatch
):
    plant_plugin(tmp_path, "acme_models", ACME)
    monkeypatch.syspath_prepend(tmp_path)
    home.mkdir()
    (home / "config.toml").write_text("[models]\nconcurrency = 1")
    result = cli("scan", folder, "--max-repos", "2", "--engine", "acme", "--json")
    report = json.loads(result.stdout)
    assert [verdict["engine"] for verdict in report["verdicts"]] == ["acme", "rules"]
    assert report["usage"]["inputTokens"] >= 600
    assert result.exit_code == 1
    assert "The provider 'acme' crashed: KeyError" in result.stderr


@needs_posix
@pytest.mark.parametrize(("stop", "repeated"), [("SIGKILL", ["fusion"]), ("SIGINT", [])])
def test_the_same_command_carries_on_after_a_stop(cli, folder, home, stop, repeated):
    in_flight, answer_now = threading.Event(), threading.Event()
    hold = by_role(fusion=lambda call: in_flight.set() or (answer_now.wait(60) and None))
    arguments = ["scan", str(folder / "alpha"), "--engine", "ollama"]
    with FakeOllama(hold) as server:
        home.mkdir()
        prices = "prices.tiny = {input = 1, output = 1}"
        (home / "config.toml").write_text(f'[providers.ollama]\naddress = "{server.url}"\n{prices}')
        command = [sys.executable, "-c", _MAIN, *arguments]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            assert in_flight.wait(60)
            process.send_signal(getattr(signal, stop))
            any("paid for" in line for line in process.stderr)
            answer_now.set()
            assert "Traceback" not in process.stderr.read()
        assert cli(*arguments).exit_code == 0
    assert [role_of(call) for call in server.calls[4:]] == ["fusion", *repeated, "verify"]


# A test runner in the background may have been told to ignore Ctrl-C, and children inherit that.
_MAIN = """
import signal
from graveyard.cli.main import main
signal.signal(signal.SIGINT, signal.default_int_handler)
main()
"""
