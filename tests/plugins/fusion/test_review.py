"""Warnings about the weights in a configuration, and what changing one costs."""

import tomllib

import pytest

from graveyard.pipeline.host import Graveyard, Options
from graveyard.testing import scan
from tests.helpers import CHECKOUT


def warnings(repo, name):
    repo.commit("Start", {"main.py": "x = 1\n"})
    problems = scan(repo.path, config=f"fusions.weighted.weights.'{name}' = 0").report.problems
    assert not any(problem.failure for problem in problems)
    return [problem.message.partition(": ")[2] for problem in problems]


def test_a_misspelt_id_gets_the_nearest(repo):
    assert warnings(repo, "intent-drift/depreciated") == [
        "weights names 'intent-drift/depreciated', which no finding has. "
        "Did you mean 'intent-drift/deprecated'?"
    ]


@pytest.mark.parametrize(
    "name", ["intent-drift/deprecated", "code-health", "secrets/model-key", "secrets"]
)
def test_a_signal_an_agent_and_a_rule_pass(repo, name):
    assert warnings(repo, name) == []


def test_the_id_of_an_agent_that_declares_none_passes(repo, plant):
    plant(
        "acme", "@hookimpl\ndef graveyard_agents():\n    yield Agent(name='acme', run=lambda c: ())"
    )
    assert warnings(repo, "acme/anything") == []


def test_every_id_of_the_first_release_is_known_or_said_to_be_gone(repo):
    repo.commit("Start", {"main.py": "x = 1\n"})
    config = (CHECKOUT / "tests/formats/v1/config.toml").read_text()
    said = [problem.message for problem in scan(repo.path, config=config).report.problems]
    assert "architecture/god-files" in tomllib.loads(config)["fusions"]["weighted"]["weights"]
    assert any("'architecture/god-files'" in m and "'architecture/god-file'" in m for m in said)
    assert all("no longer a finding" in message for message in said)


def test_the_code_of_a_plugin_that_only_judges_is_no_part_of_the_cache_key(plant, tmp_path):
    def keys():
        toolkit = Graveyard(Options()).toolkit
        return toolkit.digests.cache_key, toolkit.digests.code

    plant("judge", "@hookimpl\ndef graveyard_fusions():\n    yield Fusion(name='j', run=print)")
    cache_key, provenance = keys()
    with (tmp_path / "site/judge.py").open("a") as source:
        source.write("\nWEIGHT = 2\n")
    assert keys()[0] == cache_key
    assert keys()[1] != provenance
