"""Opt-in tests. See docs/models.md for how to run them."""

import json
import os
from pathlib import Path

import pytest

from graveyard.api import Citation
from tests.helpers import assert_resolves


def required(*variables):
    value = next(filter(None, map(os.environ.get, variables)), None)
    return value or pytest.skip(f"Set {' or '.join(variables)}.")


def audit(cli, path, *flags):
    """Scan, and hold the verdicts to what every run promises, however weak the model."""
    result = cli("scan", path, "--json", *flags)
    print(result.output)
    report = json.loads(result.stdout)
    failures = [problem["message"] for problem in report["problems"] if problem["failure"]]
    assert result.exit_code == (3 if failures else 0)
    assert all("(bad-reply)" in message for message in failures)
    assert report["usage"]["outputTokens"] > 0
    judged = [each for each in report["verdicts"] if each["selfVerifyState"] != "skipped"]
    judged = [each for each in judged if each["engine"] == report["engine"]]
    assert judged
    for verdict in judged:
        citations = [each for reason in verdict["reasons"] for each in reason["citations"]]
        assert citations
        for citation in citations:
            assert_resolves(verdict["path"], Citation.model_validate(citation))
    if not failures:
        assert report["usage"]["inputTokens"] < 20_000 * len(report["verdicts"])
        again = json.loads(cli("scan", path, "--json", *flags).stdout)
        assert (again["usage"]["inputTokens"], again["verdicts"]) == (0, report["verdicts"])
    return report


@pytest.mark.ollama
def test_ollama(cli, folder):
    required("OLLAMA_HOST")
    path = Path(os.environ.get("GRAVEYARD_TEST_REPOS") or folder / "alpha")
    assert audit(cli, path, "--engine", "ollama")["usage"]["costUsd"] == 0


@pytest.mark.live
def test_anthropic(cli, folder):
    required("GRAVEYARD_API_KEY", "ANTHROPIC_API_KEY")
    report = audit(cli, folder / "alpha", "--engine", "anthropic", "--max-cost", "1")
    assert report["problems"] == []
    assert 0 < report["usage"]["costUsd"] <= 1
