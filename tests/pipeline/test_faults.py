"""Plugins that crash or hang, and a machine that fails under the scan."""

import json
import os
import signal
import subprocess
import time

import psutil
import pytest

from tests.helpers import GRAVEYARD, functions, run_graveyard
from tests.systems.support import needs_posix


def detector(body, scope="file"):
    return (
        "import os, pathlib, signal, time\n"
        f"def run(subject):\n    {body}\n    yield Hit(message='looked', path='b.py', line=1)\n"
        "@hookimpl\ndef graveyard_detectors():\n"
        f"    yield Detector(name='acme/odd', scope='{scope}', run=run)"
    )


@pytest.fixture
def shop(repo):
    repo.commit("Start", {"a.py": functions("price", 3), "b.py": functions("stock", 3)})
    return repo


def preprocess(cli, repo, *flags):
    result = cli("scan", repo.path, "--preprocess-only", "--json", *flags)
    (evidence,) = json.loads(result.stdout)["evidence"]
    looked = [smell for smell in evidence["smells"] if smell["rule"] == "acme/odd"]
    return result.exit_code, [each["message"] for each in evidence["problems"]], len(looked)


def test_a_detector_that_raises_never_reads_as_clean_code_and_is_not_cached(
    cli, plant, shop, tmp_path
):
    plant("acme", detector(f"pathlib.Path({str(tmp_path / 'ready')!r}).stat()", "repository"))
    status, (problem,), looked = preprocess(cli, shop)
    assert (status, looked) == (3, 0)
    assert "detector acme/odd of plugin acme (acme-dist 1.2) failed (FileNotFoundError" in problem
    (tmp_path / "ready").touch()
    assert preprocess(cli, shop) == (0, [], 1)


def test_a_crash_of_the_worker_costs_one_file(cli, plant, shop):
    plant("acme", detector("if subject.path == 'a.py': os._exit(139)"))
    status, (problem,), looked = preprocess(cli, shop, "--jobs", 1)
    assert (status, looked) == (3, 1)
    assert "it crashed its worker" in problem


def test_a_worker_killed_from_outside_costs_nothing(cli, plant, shop, tmp_path):
    once = f"pathlib.Path({str(tmp_path / 'killed')!r})"
    plant("acme", detector(f"if not {once}.exists(): {once}.touch(); os.kill(os.getpid(), 9)"))
    assert preprocess(cli, shop, "--jobs", 1) == (0, [], 2)
    assert (tmp_path / "killed").exists()


def test_a_hung_detector_is_stopped_and_named(cli, plant, shop, home):
    plant("acme", detector("while True: time.sleep(1)", "repository"))
    home.mkdir()
    (home / "config.toml").write_text("limits.plugin_seconds = 2")
    status, problems, _ = preprocess(cli, shop, "--jobs", 1)
    assert status == 3
    assert any("acme/odd" in each and "it took over 2 s" in each for each in problems)


@pytest.mark.parametrize(
    ("run", "cause"),
    [
        ("lambda case: 1 / 0", "ZeroDivisionError"),
        ("lambda case: ['great']", "ValidationError"),
        ("'acme_missing:run'", "ModuleNotFoundError"),
        ("lambda case: __import__('threading').Event().wait(30)", "it took over 2 s"),
    ],
)
def test_a_failed_agent_leaves_the_others_and_caps_the_confidence(
    cli, plant, shop, home, run, cause
):
    plant("acme", f"@hookimpl\ndef graveyard_agents(): yield Agent(name='acme', run={run})")
    home.mkdir()
    (home / "config.toml").write_text("limits.plugin_seconds = 2")
    result = cli("scan", shop.path, "--json")
    report = json.loads(result.stdout)
    assert result.exit_code == 3
    assert cause in report["problems"][0]["message"]
    assert report["verdicts"][0]["reasons"]
    assert report["verdicts"][0]["evidenceCompleteness"] != "full"


def test_a_plugin_may_abort_the_run_on_purpose(cli, plant, shop, home):
    plant("acme", detector("raise AbortRun('The licence key is wrong.')"))
    result = cli("scan", shop.path, "--jobs", 1)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Error: The licence key is wrong." in result.stderr
    assert list(home.glob("runs/*")) == []


def test_what_a_plugin_prints_stays_out_of_the_json(plant, shop):
    plant("acme", "print('hello')\n" + detector("print('working')"))
    done = run_graveyard("scan", shop.path, "--json")
    assert json.loads(done.stdout)["problems"] == []
    assert "working" in done.stderr


def test_a_repository_that_changes_during_the_scan_is_read_at_one_commit(cli, plant, shop):
    before = shop.git("rev-parse", "HEAD")
    after = shop.commit("Rewrite", {"b.py": None, "c.py": "x = 1\n"})
    shop.git("reset", "--hard", before)
    move = ["git", "-C", str(shop.path), "reset", "--quiet", "--hard", after]
    plant("acme", detector(f"__import__('subprocess').run({move})"))
    (evidence,) = json.loads(cli("scan", shop.path, "--preprocess-only", "--json").stdout)[
        "evidence"
    ]
    assert shop.git("rev-parse", "HEAD") == after
    assert (evidence["profile"]["commit"], evidence["facts"]["git"]["commitCount"]) == (before, 1)
    assert [file["path"] for file in evidence["files"]] == ["a.py", "b.py"]


def test_a_worker_imports_nothing_from_the_folder_being_scanned(shop, tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    modules = ("multiprocessing", "signal", "socket", "pickle", "threading", "graveyard")
    shop.commit("Add modules", {f"{name}.py": trap for name in modules})
    assert run_graveyard("scan", cwd=shop.path).returncode == 0
    assert not (tmp_path / "ran").exists()


def as_in_a_terminal():
    """A job in a shell's background, as CI may be, inherits deafness to Ctrl-C."""
    os.setsid()
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@needs_posix
def test_ctrl_c_leaves_no_worker_and_no_run(plant, shop, tmp_path, home):
    busy = tmp_path / "busy"
    plant("acme", detector(f"pathlib.Path({str(busy)!r}).touch(); time.sleep(60)"))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    scan = subprocess.Popen([GRAVEYARD, "scan", shop.path], preexec_fn=as_in_a_terminal, **pipes)
    while not busy.exists():
        assert scan.poll() is None
        time.sleep(0.05)
    children = psutil.Process(scan.pid).children(recursive=True)
    os.killpg(scan.pid, signal.SIGINT)
    _, stderr = scan.communicate(timeout=30)
    assert (scan.returncode, stderr.split()[-1]) == (130, "Interrupted.")
    assert "Traceback" not in stderr
    _, alive = psutil.wait_procs(children, timeout=3)
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []
    assert list((home / "runs").iterdir()) == []


@needs_posix
def test_a_full_disk_loses_neither_the_results_nor_the_last_run(cli, shop, home):
    import resource

    cli("scan", shop.path)
    before = sorted((home / "runs").iterdir())
    shop.commit("More", {"c.py": "x = 1\n"})
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))  # noqa: E731
    done = run_graveyard("scan", shop.path, "--json", preexec_fn=limit)
    assert done.returncode == 1
    assert "Error: Cannot write to" in done.stderr
    assert "Traceback" not in done.stderr
    assert json.loads(done.stdout)["verdicts"][0]["commit"] == shop.git("rev-parse", "HEAD")
    assert sorted((home / "runs").iterdir()) == before


@needs_posix
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_closed_pipe_ends_quietly_with_the_run_saved(shop, home, flags):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [GRAVEYARD, "scan", shop.path, *flags], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert b"Error" not in done.stderr
    assert (home / "runs/latest/verdicts.json").exists()


def test_a_home_that_cannot_be_written_still_scans(cli, shop, tmp_path, monkeypatch):
    (tmp_path / "blocked").touch()  # Permissions would not stop root.
    monkeypatch.setenv("GRAVEYARD_HOME", str(tmp_path / "blocked/home"))
    refused = cli("scan", shop.path)
    assert (refused.exit_code, refused.stderr.count("\n")) == (1, 1)
    assert "--no-persist" in refused.stderr
    assert cli("scan", shop.path, "--no-persist").exit_code == 0
    assert cli("scan", shop.path, "--output-dir", tmp_path / "out").exit_code == 0


def test_a_terminal_that_is_not_utf8_gets_escapes(tmp_path):
    subprocess.run(["git", "init", "--quiet", tmp_path / "日本"], check=True)
    done = run_graveyard("scan", tmp_path, env={"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0
    assert "\\u65e5\\u672c" in done.stdout
