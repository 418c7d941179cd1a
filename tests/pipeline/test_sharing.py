"""One large repository on several workers."""

import json
import sys

import pytest

from tests.helpers import functions, run_graveyard

# The first process to come by waits for a second, so that the work is certain to be shared.
PLUGIN = """
import os, pathlib, time
seen = pathlib.Path({folder!r})
def meet(file):
    (seen / str(os.getpid())).touch()
    for _ in range(600):
        if (seen / "alone").exists() or len(list(seen.iterdir())) > 1:
            break
        time.sleep(0.05)
    if file.path == "app/m007.py":
        raise ValueError
    if file.path == "app/m207.py":
        os._exit(139)
    return ()
@hookimpl
def graveyard_detectors():
    yield Detector(name="acme/meet", scope="file", run=meet)
"""


@pytest.fixture
def scan(cli, plant, repo, tmp_path):
    files = {f"app/m{n:03}.py": functions(f"f{n}", 1) for n in range(320)}
    files |= {
        "app/m100.py": functions("big", 200),
        "main.py": "from app.m001 import gone\nprint(x)\n",
    }
    repo.commit("Start", files)
    (config := tmp_path / "config.toml").write_text("limits.file_bytes = 5000")
    (seen := tmp_path / "seen").mkdir()

    plant("acme", PLUGIN.format(folder=str(seen)))

    def run(jobs, command):
        for mark in seen.iterdir():
            mark.unlink()
        if jobs == 1:
            (seen / "alone").touch()
        flags = ("--preprocess-only", "--json", "--no-cache", "--config", config, "--jobs", jobs)
        return command("scan", repo.path, *flags).stdout, len(list(seen.iterdir()))

    return run


def test_two_workers_give_the_bytes_of_one_with_the_problems_in_order(scan, cli):
    alone, _ = scan(1, cli)
    (evidence,) = json.loads(alone)["evidence"]
    problems = evidence["problems"]
    assert [each["path"] for each in problems] == ["app/m007.py", "app/m100.py", "app/m207.py"]
    assert "ValueError" in problems[0]["message"]
    assert "it crashed its worker" in problems[2]["message"]
    assert "architecture/unbound-name" in {smell["rule"] for smell in evidence["smells"]}
    for command in (cli, run_graveyard):  # The first spawns its workers, and the second may fork.
        shared, processes = scan(2, command)
        assert processes >= 2
        assert shared == alone


PREPARING = """
def prepare(file):
    with open({log!r}, "a") as log:
        log.write(file.path + " ")
    return {value}
def run(project):
    yield Hit(message=repr([project.prepared("acme/sizes", path) for path in project.files]))
@hookimpl
def graveyard_detectors():
    yield Detector(name="acme/sizes", run=run, prepare=prepare)
"""


def prepared(cli, repo):
    (evidence,) = json.loads(cli("scan", repo.path, "--preprocess-only", "--json").stdout)[
        "evidence"
    ]
    (smell,) = (each for each in evidence["smells"] if each["rule"] == "acme/sizes")
    return smell["message"], evidence["problems"]


def test_a_prepared_value_is_cached_with_its_file(cli, plant, repo, tmp_path):
    log = tmp_path / "log"
    plant("acme", PREPARING.format(log=str(log), value="(len(file.text),)"))
    repo.commit("Start", {"a.py": "a = 1\n", "b.py": "b = 22\n", "c.txt": "words\n"})
    assert prepared(cli, repo) == ("[[6], [7], None]", [])
    repo.commit("More", {"b.py": "b = 333\n"})
    assert prepared(cli, repo) == ("[[6], [8], None]", [])
    assert log.read_text().split() == ["a.py", "b.py", "b.py"]


def test_a_prepared_value_that_is_not_json_is_a_named_failure(cli, plant, repo, tmp_path):
    plant("acme", PREPARING.format(log=str(tmp_path / "log"), value="file.tree"))
    repo.commit("Start", {"a.py": "a = 1\n"})
    message, (problem,) = prepared(cli, repo)
    assert (message, problem["source"], problem["path"]) == ("[None]", "acme/sizes", "a.py")
    assert problem["failure"]


def test_only_the_command_forks_and_only_on_linux(cli, plant, repo):
    plant(
        "acme",
        """
        import os
        importer = os.getpid()
        def run(project):
            yield Hit(message="spawned" if importer == os.getpid() else "forked")
        @hookimpl
        def graveyard_detectors():
            yield Detector(name="acme/origin", run=run)
        """,
    )
    repo.commit("Start", {"a.py": "a = 1\n"})
    words = ("scan", repo.path, "--preprocess-only", "--json", "--no-cache", "--jobs", 1)
    assert '"spawned"' in cli(*words).stdout
    assert ('"forked"' in run_graveyard(*words).stdout) == (sys.platform == "linux")
