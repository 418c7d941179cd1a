import json
import os
import subprocess

import pytest
from pydantic import RootModel

from graveyard.code.cache import Cache
from graveyard.testing import Repo, evidence
from tests.helpers import GRAVEYARD, functions

SLOPPY = "def charge_card(order):\n    # TODO: implement\n    pass\n"


@pytest.fixture
def shop(repo):
    repo.commit("Start", {"a.py": functions("price", 9), "b.py": SLOPPY, "README.md": "# Shop\n"})
    return repo


@pytest.fixture
def parsed(plant, tmp_path):
    """Returns the files that were parsed since it was last called."""
    log = tmp_path / "parsed.log"
    plant(
        "spy",
        f"""
        class Loud(Settings):
            volume: int = 1
        def run(file, settings):
            with open({str(log)!r}, "a") as log:
                log.write(file.path + " ")
        @hookimpl
        def graveyard_detectors():
            yield Detector(name="spy/log", scope="file", run=run, settings=Loud)
        """,
    )

    def drain():
        paths = log.read_text().split() if log.exists() else []
        log.write_text("")
        return paths

    return drain


def preprocess(cli, path, *flags):
    result = cli("scan", path, "--preprocess-only", "--json", *flags)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def test_serial_parallel_cold_and_cached_give_the_same_bytes(cli, shop):
    Repo(shop.path.parent / "web").commit("Start", {"a.js": "try { go() } catch (e) {}\n"})
    root = shop.path.parent
    cold = preprocess(cli, root)
    assert json.loads(cold)["evidence"][0]["smells"]
    assert preprocess(cli, root) == cold
    assert preprocess(cli, root, "--jobs", 2, "--no-cache") == cold
    shop.git("tag", "v1")  # The files now come from the cache, and the evidence does not.
    assert preprocess(cli, root) == preprocess(cli, root, "--no-cache") != cold


def test_only_what_changed_is_parsed_again(cli, shop, parsed, home, tmp_path):
    preprocess(cli, shop.path)
    assert parsed() == ["a.py", "b.py"]
    preprocess(cli, shop.path)
    assert parsed() == []
    shop.commit("Edit", {"b.py": "x = 1\n"})
    preprocess(cli, shop.path)
    assert parsed() == ["b.py"]

    (home / "config.toml").write_text("[detectors.'spy/log']\nvolume = 2")
    preprocess(cli, shop.path)
    assert parsed() == ["a.py", "b.py"]
    with (tmp_path / "site/spy.py").open("a") as code:
        code.write("# edited\n")
    preprocess(cli, shop.path)
    assert parsed() == ["a.py", "b.py"]
    assert "Cleared" in cli("cache", "clear").stdout
    preprocess(cli, shop.path)
    assert parsed() == ["a.py", "b.py"]


def test_unsaved_work_is_never_cached(cli, shop):
    preprocess(cli, shop.path)
    shop.write({"new.py": ""})
    assert json.loads(preprocess(cli, shop.path))["evidence"][0]["unsavedWork"]["untracked"] == 1


def test_no_cache_writes_none(cli, shop, home):
    preprocess(cli, shop.path, "--no-cache")
    assert not home.exists()


def test_a_damaged_cache_is_rebuilt(cli, shop, parsed, home):
    clean = preprocess(cli, shop.path)
    for file in (home / "cache").rglob("*.*"):
        file.write_bytes(b"rubbish" * 999)
    assert preprocess(cli, shop.path) == clean
    parsed()
    assert (preprocess(cli, shop.path), parsed()) == (clean, [])


def test_the_cache_is_bounded_and_the_oldest_go_first(tmp_path):
    cache = Cache(tmp_path)
    for number in range(100):
        cache.put({str(number): json.dumps(os.urandom(10_000).hex()).encode()})
    cache.trim(300_000)
    assert (cache.get("0", RootModel[str]), len(cache.get("99", RootModel[str]).root)) == (
        None,
        20_000,
    )
    cache.close()
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) < 300_000


def test_two_scans_at_once_both_finish(shop, home):
    command = [GRAVEYARD, "scan", shop.path, "--json"]
    scans = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    first, second = (json.loads(scan.communicate()[0]) for scan in scans)
    assert [scan.returncode for scan in scans] == [0, 0]
    assert first["verdicts"] == second["verdicts"]
    assert len(list(home.glob("runs/2*/verdicts.json"))) == 2


def test_the_digest_follows_the_project_and_nothing_else(shop, tmp_path):
    before = evidence(shop.path)
    shop.git("clone", "--quiet", ".", tmp_path / "other-name")
    moved = evidence(tmp_path / "other-name", "[rules.'ai-smells/stub']\nenabled = false")
    assert (moved.digest, moved.smells) == (before.digest, ())
    assert moved.profile.id != before.profile.id
    shop.commit("More")
    assert evidence(shop.path).digest != before.digest


def test_what_could_not_be_read_is_tried_again(cli, shop):
    blob = shop.git("rev-parse", "HEAD:README.md")
    file = shop.path / ".git/objects" / blob[:2] / blob[2:]
    aside = file.rename(shop.path.parent / "aside")
    assert "damaged or missing" in json.loads(preprocess(cli, shop.path))["problems"][0]["message"]
    aside.rename(file)
    assert json.loads(preprocess(cli, shop.path))["problems"] == []
