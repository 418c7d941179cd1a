import json
import subprocess
import sys

import pytest

from graveyard.testing import Repo
from tests.helpers import functions, latest_run, run_graveyard

VERDICT_KEYS = """id repo path commit verdict confidence summary reasons nextAction
    extractCandidates unsavedWork evidenceCompleteness evidenceDigest selfVerifyState
    selfVerifyNotes originalVerdict engine offlineVerdict pinned"""
REPORT_KEYS = """schemaVersion toolVersion scannedPath asOf startedAt completedAt engine provenance
    usage verdicts problems"""
EVIDENCE_KEYS = "profile files facts smells coverage problems unsavedWork digest"
PROFILE_KEYS = "id name path commit languages packageManagers hasTests hasCi hasDeployConfig"


@pytest.fixture
def projects(tmp_path):
    for name in ("blog", "Api", "api-old"):
        Repo(tmp_path / "projects" / name).commit("Start", {"app.py": functions(name[:3], 30)})
    return tmp_path / "projects"


def test_json_keeps_the_contract_and_the_run_is_saved(cli, projects, home):
    result = cli("scan", projects, "--json", "--as-of", "2025-03-01")
    report = json.loads(result.stdout)
    assert result.exit_code == 0
    assert report.keys() >= set(REPORT_KEYS.split())
    assert report["verdicts"][0].keys() >= set(VERDICT_KEYS.split())
    assert (report["asOf"], report["engine"]) == ("2025-03-01", "rules")
    assert report["usage"] == {"inputTokens": 0, "outputTokens": 0, "costUsd": 0}
    folder = latest_run(home)
    assert json.loads((folder / "verdicts.json").read_text()) == report.pop("verdicts")
    assert json.loads((folder / "run.json").read_text()) == report
    assert "blog" in (folder / "morning-brief.md").read_text()
    saved = sorted(path.name for path in folder.glob("repos/blog-*/*"))
    assert saved == ["evidence.json", "findings.json", "scores.json"]


def test_preprocess_only_keeps_the_contract_and_saves_no_run(cli, projects, home):
    report = json.loads(cli("scan", projects, "--preprocess-only", "--json").stdout)
    evidence = report["evidence"][0]
    assert report.keys() >= {"schemaVersion", "toolVersion", "scannedPath", "evidence", "problems"}
    assert evidence.keys() >= set(EVIDENCE_KEYS.split())
    assert evidence["profile"].keys() >= set(PROFILE_KEYS.split())
    assert all(evidence["facts"][name] for name in ("git", "health", "intent", "architecture"))
    assert "Python" in cli("scan", projects, "--preprocess-only").stdout
    assert not (home / "runs").exists()


def test_the_flags_select_repositories_and_skip_stages(cli, projects, home, tmp_path):
    flags = ["--include", "API", "--include", "blog", "--exclude", "old", "--max-repos", 1]
    result = cli("scan", projects, *flags, "--json", "--skip-verify", "--no-persist", "--verbose")
    (verdict,) = json.loads(result.stdout)["verdicts"]
    assert (verdict["repo"], verdict["selfVerifyState"]) == ("Api", "skipped")
    assert " s  Api: 1 commit, 1 own file" in result.stderr
    cli("scan", projects / "blog", "--output-dir", tmp_path / "out")
    assert (latest_run(tmp_path / "out") / "verdicts.json").exists()
    assert not (home / "runs").exists()


def test_the_path_defaults_to_the_current_folder(cli, projects, monkeypatch):
    monkeypatch.chdir(projects / "blog")
    assert [each["repo"] for each in json.loads(cli("scan", "--json").stdout)["verdicts"]] == [
        "blog"
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gone"], "gone does not exist"),
        (["blog/app.py"], "app.py is a file"),
        (["blog/docs"], "lies inside one"),
        (["../loose"], "looks like a project but is not a repository"),
        ([".", "--include", "zzz"], "leave no repository of the 3"),
        ([".", "--output-dir", "blog/app.py/out"], "Cannot write to"),
    ],
)
def test_bad_input_gets_one_line_before_any_work(
    cli, projects, monkeypatch, home, arguments, message
):
    (projects / "blog/docs").mkdir()
    (projects.parent / "loose").mkdir()
    (projects.parent / "loose/main.py").touch()
    monkeypatch.chdir(projects)
    result = cli("scan", *arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert message in result.stderr
    assert list(home.glob("runs/*")) == []


def test_a_missing_git_gets_one_line(cli, projects, monkeypatch):
    monkeypatch.setenv("PATH", str(projects))
    result = cli("scan", projects)
    assert result.exit_code == 1
    assert (
        result.stderr == "Error: git is not installed, or not on PATH. Install it and try again.\n"
    )


@pytest.mark.parametrize(
    "flags", [["--as-of", "soon"], ["--jobs", 0], ["--max-repos", 0], ["--engine", "rulez"]]
)
def test_wrong_usage_exits_with_2(cli, projects, flags):
    assert cli("scan", projects, *flags).exit_code == 2


def test_colour_goes_to_terminals_and_never_under_no_color(cli, projects, monkeypatch):
    colour = "\x1b[1;3"
    assert "\x1b" not in cli("scan", projects).output
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert colour in cli("scan", projects).stdout
    monkeypatch.setenv("NO_COLOR", "1")
    assert colour not in cli("scan", projects).stdout


@pytest.mark.parametrize("flag", ["--version", "--help"])
def test_start_up_imports_no_grammar_and_no_sdk(flag):
    program = (
        "import atexit, sys; from graveyard.cli.main import main;"
        f"atexit.register(lambda: print(*sys.modules)); main([{flag!r}])"
    )
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    packages = {name.partition(".")[0] for name in done.stdout.splitlines()[-1].split()}
    assert "graveyard" in packages
    assert [
        each for each in packages if each.startswith(("tree_sitter_", "anthropic", "mcp", "httpx"))
    ] == []


@pytest.mark.parametrize(
    ("words", "offered"),
    [("sc", "scan"), ("mem", "memory"), ("scan --max-r", "--max-repos"), ("rules te", "test")],
)
def test_shell_completion(words, offered):
    env = {"_GRAVEYARD_COMPLETE": "bash_complete", "COMP_WORDS": f"graveyard {words}"}
    done = run_graveyard(env=env | {"COMP_CWORD": str(len(words.split()))})
    assert done.stdout == f"plain,{offered}\n"


def test_debug_shows_a_plugins_traceback(plant):
    plant("acme", "def fail(): raise KeyError('lost')\nfail()")
    assert "Traceback" not in run_graveyard("plugins", "list").stderr
    assert "in fail" in run_graveyard("--debug", "plugins", "list").stderr
