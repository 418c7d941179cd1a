import pytest

from graveyard.api import GraveyardError
from graveyard.testing import host

ENGINE = """
def run(job):
    (was,) = job.run.report.verdicts
    verdict = was.model_copy(update={"summary": "Looked again."})
    return EngineResult(verdicts=(verdict,), aborted="The budget ran out.")
@hookimpl
def graveyard_engines():
    yield Engine(name="acme", run=run, default_when_set=("ACME_KEY",))
"""


def test_the_host_runs_an_engine_only_when_it_is_named(plant, repo, home, monkeypatch):
    plant("acme", ENGINE)
    monkeypatch.setenv("ACME_KEY", "set")
    repo.commit("Start", {"app.py": "x = 1\n"})
    assert host(home).scan(repo.path).report.engine == "rules"
    report = host(home).scan(repo.path, engine="acme").report
    assert (report.engine, report.verdicts[0].summary) == ("acme", "Looked again.")
    assert [each.message for each in report.problems] == ["The budget ran out."]
    with pytest.raises(GraveyardError, match="no engine 'acne'"):
        host(home).scan(repo.path, engine="acne")
