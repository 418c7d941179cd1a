from dataclasses import replace

import pytest

from graveyard import testing
from graveyard.api import EngineJob
from graveyard_llm import engine
from graveyard_llm.settings import ModelSettings
from tests.llm.projects import build
from tests.providers.servers import FakeAnthropic


@pytest.fixture
def api(monkeypatch):
    """A stand-in for the Anthropic API, at which the real SDK is pointed."""
    with FakeAnthropic() as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """Three projects, which no test may change."""
    root = tmp_path_factory.mktemp("projects")
    for name, functions in (("alpha", 30), ("beta", 40), ("gamma", 50)):
        build(root / name, functions)
    return root


@pytest.fixture(scope="session")
def offline(folder):
    return testing.scan(folder, as_of="2026-01-01")


@pytest.fixture(scope="session")
def mask(tmp_path_factory):
    """Shared, because a host loads every rule pack in order to mask."""
    return testing.host(tmp_path_factory.mktemp("home")).mask


@pytest.fixture
def notes():
    """The lines of progress that the engine gave."""
    return []


@pytest.fixture
def judge(offline, home, notes, mask):
    """Runs the engine on the first projects. Keywords are flags or `[models]` settings."""

    def run(repos=1, *, on=offline, provider="anthropic", config="", **given):
        flags = {"max_cost": given.pop("max_cost", None)}
        chosen = {
            name: given.pop(name) for name in list(given) if name in ModelSettings.model_fields
        }
        report = on.report.model_copy(update={"verdicts": on.report.verdicts[:repos]})
        host = testing.host(home, config)
        host.mask = mask
        job = EngineJob(provider, replace(on, report=report), host, notes.append, **flags, **given)
        return engine.run(job, ModelSettings(**{"max_retry_wait": 0} | chosen))

    return run
