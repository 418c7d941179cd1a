"""Opt-in tests. See docs/engines.md for how to run them."""

import json
import os
from pathlib import Path

import pytest

from graveyard.testing import scan


def required(*variables):
    value = next(filter(None, map(os.environ.get, variables)), None)
    return value or pytest.skip(f"Set {' or '.join(variables)}.")


def audit(cli, path, *flags):
    """Scan twice, and hold the model's verdicts to what every run promises."""
    result = cli("scan", path, "--json", *flags)
    report = json.loads(result.stdout)
    print(result.stderr, json.dumps(report["verdicts"], indent=1), report["usage"])
    assert result.exit_code == 0
    assert report["usage"]["outputTokens"] > 0
    assert report["usage"]["inputTokens"] < 20_000 * len(report["verdicts"])
    offline = {verdict.id: verdict.verdict for verdict in scan(path).report.verdicts}
    for verdict in report["verdicts"]:
        assert verdict["offlineVerdict"] == offline[verdict["id"]]
        assert any(reason["citations"] for reason in verdict["reasons"])
    assert report["engine"] in {verdict["engine"] for verdict in report["verdicts"]}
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
    assert 0 < report["usage"]["costUsd"] <= 1
