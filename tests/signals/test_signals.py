"""Every signal, and its place in the fitted weights."""

import importlib
import tomllib

import pytest

from graveyard.api import Agent, load
from graveyard.testing import host, scan
from tests.helpers import CHECKOUT, assert_resolves
from tests.signals.table import TABLE


def found(repo):
    run = scan(repo.path.parent, "2026-06-01")
    (verdict,) = (each for each in run.report.verdicts if each.repo == repo.path.name)
    return {finding.id: finding for finding in run.audits[verdict.id].findings.findings}


@pytest.mark.parametrize("signal", TABLE)
def test_a_signal_comes_with_the_change_that_should_bring_it(repo, signal):
    row = TABLE[signal]
    row.before(repo)
    assert signal not in found(repo)
    row.change(repo)
    finding = found(repo)[signal]
    assert row.says in finding.text
    for citation in finding.citations:
        assert_resolves(repo.path, citation)


def test_every_signal_says_what_it_measures_and_has_a_row_in_the_table(home):
    agents = [agent for agent in host(home).components(Agent) if not agent.needs_github]
    signals = [each for agent in agents for each in load(agent.signals)]
    assert sorted(each.id for each in signals) == sorted(TABLE)
    assert all(
        each.measures and (each.supports or each.opposes or each.category) for each in signals
    )


@pytest.fixture
def fit_weights(monkeypatch):
    monkeypatch.syspath_prepend(CHECKOUT / "benchmarks")
    return importlib.import_module("fit_weights")


def test_the_shipped_weights_are_the_fitted_ones(fit_weights):
    signals = fit_weights.all_signals()
    fitted = fit_weights.fit(fit_weights.read_examples(signals), signals)
    shipped = tomllib.loads(fit_weights.WEIGHTS.read_text())
    assert shipped.keys() == fitted.keys()
    for name, table in fitted.items():
        assert shipped[name] == pytest.approx(table, abs=0.015), "Run benchmarks/fit_weights.py"
    assert min(shipped["weights"].values()) > 0
