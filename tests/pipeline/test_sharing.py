"""One large repository on several workers."""

import json

import pytest

from tests.helpers import functions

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

    def run(jobs):
        if jobs == 2:
            plant("acme", PLUGIN.format(folder=str(seen)))
        else:
            (seen / "alone").touch()
        flags = ("--preprocess-only", "--json", "--no-cache", "--config", config, "--jobs", jobs)
        return cli("scan", repo.path, *flags).stdout, len(list(seen.iterdir()))

    return run


def test_two_workers_give_the_bytes_of_one_with_the_problems_in_order(scan):
    shared, processes = scan(2)
    assert processes >= 2
    (evidence,) = json.loads(shared)["evidence"]
    problems = evidence["problems"]
    assert [each["path"] for each in problems] == ["app/m007.py", "app/m100.py", "app/m207.py"]
    assert "ValueError" in problems[0]["message"]
    assert "it crashed its worker" in problems[2]["message"]
    assert "architecture/unbound-name" in {smell["rule"] for smell in evidence["smells"]}
    assert scan(1)[0] == shared
