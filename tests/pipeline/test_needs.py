"""The facts that components declare."""

import json
import sys

import pytest

from graveyard.api import Facts, Language
from graveyard.pipeline.host import Graveyard, Options
from graveyard.pipeline.shared.toolkit import Toolkit
from graveyard.testing import evidence
from tests.helpers import functions

FILES = {
    "README.md": "# Shop\n\nRun `npm run serve`.\n\n## Features\n\n- Checkout\n",
    "pyproject.toml": '[project]\nname = "shop"\ndependencies = ["flask"]\n',
    "package.json": '{"main": "gone.js", "dependencies": {"express": "4", "next": "15.0.0"}}',
    "Dockerfile": "FROM node\nCOPY absent.txt .\nRUN npm run build\n",
    "main.py": "import flask, requests\nfrom shop import gone\nfrom .lost import x\nprint(y)\n",
    "shop/__init__.py": "",
    "shop/prices.py": functions("price", 400),
    "shop/broken.py": "def f(:\n",
    "tests/test_prices.py": "from shop.prices import gone\n\ndef test_a():\n    assert gone()\n",
    "server.js": "const app = require('express')()\nrequire('./absent')\n"
    "app.delete('/admin/users', (req, res) => db.remove(req.body))\napp.listen(80)\n",
}


def test_a_bundled_component_reads_only_the_facts_that_it_declares(repo, home, monkeypatch):
    repo.commit("Start", FILES)
    repo.commit("WIP", {"shop/cart.py": functions("cart", 9)})
    host, running, read = Graveyard(Options(jobs=0, use_cache=False)), [], {}
    call, look = Toolkit.call, Facts.__getattribute__

    def calling(toolkit, component, *arguments):
        running[:] = [component]  # It stays, since what it returns may be a generator.
        return call(toolkit, component, *arguments)

    def looking(facts, name):
        caller = sys._getframe(1).f_globals["__name__"]
        if running and caller.startswith(("graveyard_", "graveyard.model")):
            extra = {"category"} if name in ("get", "model_extra") else set()
            is_resolver = caller.startswith("graveyard_languages")
            reader = host.registry.get(Language, "python") if is_resolver else running[0]
            names = read.setdefault((reader.kind, reader.name), (reader, set()))[1]
            names |= ({name} & Facts.model_fields.keys()) | extra
        return look(facts, name)

    monkeypatch.setattr(Toolkit, "call", calling)
    monkeypatch.setattr(Facts, "__getattribute__", looking)
    run = host.save(host.scan(repo.path))
    assert not [each for each in run.report.problems if each.failure]
    stored = {each.name: each.stored_in or each.name for each in host.toolkit.extractors}
    undeclared = {
        key: names - {stored[name] for name in reader.needs} - {stored.get(reader.name)}
        if reader.kind == "extractor"
        else names - {stored[name] for name in reader.needs}
        for key, (reader, names) in read.items()
    }
    assert {key: names for key, names in undeclared.items() if names} == {}
    assert {kind for (kind, _), (_, names) in read.items() if names} >= {
        *("extractor", "detector", "language", "agent", "fusion", "reporter")
    }


def test_an_agent_that_needs_what_nothing_provides_is_named(cli, plant, repo):
    spec = "Agent(name='acme', run=lambda case: (), needs=('weather',))"
    plant("acme", f"@hookimpl\ndef graveyard_agents(): yield {spec}")
    repo.commit("Start", {"app.py": "x = 1\n"})
    result = cli("scan", repo.path, "--json")
    (problem,) = json.loads(result.stdout)["problems"]
    assert "The agent acme needs 'weather', which nothing provides" in problem["message"]
    assert result.exit_code == 0


def test_manifests_are_stored_with_the_health_facts_and_go_with_their_plugin(repo):
    repo.commit("Start", FILES)
    facts = evidence(repo.path).facts
    assert [each.path for each in facts.health.manifests] == ["package.json", "pyproject.toml"]
    assert facts.health.test_files == ("tests/test_prices.py",)
    assert "manifests" not in facts.model_extra
    assert evidence(repo.path, 'disable_plugins = ["health"]').facts.health is None


@pytest.mark.parametrize("module", ["manifests", "extractor"])
def test_half_of_the_health_facts_are_never_stored(repo, monkeypatch, module):
    repo.commit("Start", FILES)
    monkeypatch.setattr(f"graveyard_health.{module}.extract", lambda project: 1 / 0)
    found = evidence(repo.path)
    assert found.facts.health is None
    assert len([each for each in found.problems if each.failure]) == 1


def test_an_extractor_that_declares_nothing_never_sees_half_of_the_health_facts(plant, repo):
    plant(
        "acme",
        """
        class Seen(Model):
            tests: int
        def run(project):
            return Seen(tests=project.facts.health.test_count)
        @hookimpl
        def graveyard_extractors():
            yield Extractor(name="tally", run=run)
        """,
    )
    repo.commit("Start", FILES)
    assert evidence(repo.path).facts.model_extra["tally"] == {"tests": 1}


def test_a_plugin_that_replaces_the_health_extractor_leaves_nothing_missing(cli, plant, repo):
    spec = "Extractor(name='health', run=lambda project: HealthFacts(test_count=7))"
    plant("acme", f"@hookimpl\ndef graveyard_extractors(): yield {spec}")
    repo.commit("Start", {"app.py": "x = 1\n"})
    result = cli("scan", repo.path, "--json", "--disable-plugin", "health")
    assert json.loads(result.stdout)["problems"] == []
