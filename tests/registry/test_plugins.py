import json

import pytest

from graveyard.registry.hookspecs import SPEC_TYPES
from tests.helpers import functions, pip_install, run_graveyard

OUTSIDE = """
from graveyard.api import Agent, Detector, Extractor, Finding, Hit, Model, Settings, hookimpl

class Tally(Model):
    own_files: int

class Mood(Settings):
    strength: float = 0.1

def judge(case, mood):
    count = case.evidence.facts.get("tally", Tally).own_files
    yield Finding(id="acme/count", text=f"Acme counted {count}.", strength=mood.strength,
                  citations=[case.evidence.cite("app.py", 1)], supports=["EXTRACT"])

@hookimpl
def graveyard_extractors():
    yield Extractor(name="tally", run=lambda project: Tally(own_files=len(project.own_files)))

@hookimpl
def graveyard_detectors():
    yield Detector(name="acme/first-line", scope="file", supports=("REFACTOR",),
                   run=lambda file: [Hit(message=f"{file.tree.root_node.type} seen", line=1)])

@hookimpl
def graveyard_agents():
    yield Agent(name="acme", run=judge, settings=Mood)
"""


def write_project(folder, name, source):
    folder.mkdir()
    (folder / f"{name}.py").write_text(source)
    (folder / "pyproject.toml").write_text(
        '[build-system]\nrequires = ["hatchling"]\nbuild-backend = "hatchling.build"\n'
        f'[project]\nname = "{name}"\nversion = "3.1"\n'
        f'[project.entry-points.graveyard]\n{name} = "{name}"\n'
    )
    return folder


def test_an_installed_plugin_is_used_and_a_broken_one_is_contained(repo, tmp_path, home):
    site = tmp_path / "site"
    pip_install(write_project(tmp_path / "good", "acme", OUTSIDE), site)
    pip_install(write_project(tmp_path / "bad", "rotten", "import no_such_module"), site)
    repo.commit("Start", {"app.py": functions("price", 40)})
    home.mkdir()
    (home / "config.toml").write_text(
        "[agents.acme]\nstrength = 1\n[fusions.weighted.weights]\nacme = 50"
    )

    done = run_graveyard("scan", repo.path, "--json", env={"PYTHONPATH": str(site)})

    report = json.loads(done.stdout)
    assert done.returncode == 3
    assert report["verdicts"][0]["verdict"] == "EXTRACT"
    assert report["verdicts"][0]["reasons"][0]["text"] == "Acme counted 1."
    (problem,) = report["problems"]
    assert "plugin rotten (rotten 3.1)" in problem["message"]
    assert "no_such_module" in problem["message"]
    assert "--disable-plugin rotten" in done.stderr
    assert "Traceback" not in done.stderr
    evidence = json.loads(next(home.glob("runs/2*/repos/*/evidence.json")).read_text())
    assert evidence["facts"]["tally"] == {"ownFiles": 1}
    assert "module seen" in [smell["message"] for smell in evidence["smells"]]


def listed(cli, *flags):
    return {
        each["name"]: each for each in json.loads(cli("plugins", "list", "--json", *flags).stdout)
    }


def test_every_built_in_is_an_entry_point_plugin(cli):
    plugins = listed(cli).values()
    assert {(each["distribution"], each["status"]) for each in plugins} == {
        ("graveyard-audit", "ok")
    }
    kinds = {provided["kind"] for each in plugins for provided in each["provides"]}
    assert kinds == {spec.kind for spec in SPEC_TYPES.values()}


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("raise SystemExit('no licence')", "no licence"),
        ("@hookimpl\ndef graveyard_detector(): return []", "Did you mean 'graveyard_detectors'?"),
        ("@hookimpl\ndef graveyard_agents(config): return []", "config"),
        ("@hookimpl\ndef graveyard_agents(): yield 'acme'", "must yield Agent, not str"),
        ("@hookimpl\ndef graveyard_agents(): yield 1 / 0", "ZeroDivisionError"),
    ],
)
def test_the_list_says_why_a_plugin_failed(cli, plant, source, cause):
    plant("acme", source)
    plugin = listed(cli)["acme"]
    assert (plugin["status"], plugin["provides"], plugin["version"]) == ("failed", [], "1.2")
    assert cause in plugin["error"]
    assert "acme-dist 1.2  failed" in cli("plugins", "list").stdout


def test_a_disabled_plugin_is_not_even_imported(cli, plant, repo):
    plant("acme", "raise RuntimeError")
    repo.commit("Start", {"app.py": "x = 1\n"})
    assert listed(cli, "--disable-plugin", "acme")["acme"]["status"] == "disabled"
    assert cli("--disable-plugin", "acme", "scan", repo.path).exit_code == 0
    wrong = cli("scan", repo.path, "--disable-plugin", "acmee")
    assert (wrong.exit_code, "Did you mean 'acme'?" in wrong.stderr) == (2, True)


def test_two_specs_with_one_name_name_both_distributions(cli, plant, repo):
    plant("acme", "@hookimpl\ndef graveyard_agents(): yield Agent(name='git-forensics', run=list)")
    result = cli("scan", repo.path)
    assert result.exit_code == 2
    assert "acme-dist" in result.stderr
    assert "graveyard-audit" in result.stderr
    assert "git-forensics" in listed(cli)["acme"]["error"]


def test_a_plugin_adds_a_command_that_gets_the_host(cli, plant, repo):
    plant(
        "acme",
        """
        import click, pathlib
        @click.command()
        @click.argument("path")
        @click.pass_obj
        def count(host, path):
            click.echo(len(host.discover(pathlib.Path(path))))
        @hookimpl
        def graveyard_commands():
            yield Command(name="count", summary="Count them.", run=count)
        """,
    )
    assert cli("count", repo.path.parent).stdout == "1\n"
    assert "Count them." in cli("--help").stdout


def test_a_broken_installed_rule_pack_costs_only_its_own_rules(cli, plant, repo, tmp_path):
    plant(
        "acme",
        f"import pathlib\n@hookimpl\ndef graveyard_rule_packs():\n"
        f"    yield RulePack(name='acme', path=pathlib.Path({str(tmp_path / 'gone')!r}))",
    )
    repo.commit("Start", {"app.py": "x = 1\n"})
    result = cli("scan", repo.path)
    assert result.exit_code == 3
    assert "rule pack acme of plugin acme" in result.stderr
    assert "INSUFFICIENT_DATA" in result.stdout


def test_a_settings_module_that_raises_costs_only_its_component(cli, plant, repo, tmp_path):
    plant(
        "acme",
        "@hookimpl\ndef graveyard_agents(): yield Agent(name='a', run=list, settings='acme_s:S')",
    )
    (tmp_path / "site/acme_s.py").write_text("undefined_name")
    repo.commit("Start", {"app.py": "x = 1\n"})
    result = cli("scan", repo.path)
    assert (result.exit_code, "plugin acme" in result.stderr) == (3, True)
    for command in ("show", "init"):
        result = cli("config", command)
        assert (result.exit_code, "NameError" in result.stderr) == (0, True)


def test_a_newcomers_mistakes_are_named(cli, plant, repo):
    plant(
        "acme",
        """
        print("loading")
        @hookimpl
        def graveyard_extractors():
            yield Extractor(name="tally", run=lambda project: Model(), needs=("helth",))
        @hookimpl
        def graveyard_detectors():
            yield Detector(name="acme/x", run=lambda project: [Hit(message="A", path="./app.py")])
        @hookimpl
        def graveyard_commands():
            yield Command(name="plain", run=print)
        """,
    )
    repo.commit("Start", {"app.py": "x = 1\n"})
    notes = cli("scan", repo.path).stderr
    assert "needs 'helth', which nothing provides" in notes
    assert "./app.py is not in the audited commit" in notes
    assert "must be a click command" in cli("plain").stderr
    assert listed(cli)["acme"]["status"] == "ok"
