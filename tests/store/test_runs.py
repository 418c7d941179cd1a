import json
import os
from pathlib import Path

import pytest

from graveyard.api import GraveyardError
from graveyard.store.runs import RunStore
from graveyard.testing import scan
from tests.systems.support import needs_links


@pytest.fixture
def run(repo):
    repo.commit("Start", {"app.py": "x = 1\n"})
    return scan(repo.path)


@needs_links
def test_a_run_comes_back_whole(run, home):
    saved = RunStore(home).save(run, {"brief.md": "Hello"})
    loaded = RunStore(home).load(saved.folder.name[:10])
    assert (loaded.report, dict(loaded.audits)) == (run.report, run.audits)
    assert (home / "runs/latest/brief.md").read_text() == "Hello"


@needs_links
def test_runs_in_one_instant_get_their_own_folders(run, home):
    store = RunStore(home)
    folders = [store.save(run, {}).folder for _ in range(5)]
    assert store.ids() == [folder.name for folder in reversed(folders)]
    assert (home / "runs/latest").resolve() == folders[-1]


def test_without_links_latest_is_a_text_file(run, home, monkeypatch):
    def refuse(*arguments, **options):
        raise PermissionError

    monkeypatch.setattr(os, "symlink", refuse)
    saved = RunStore(home).save(run, {})
    assert (home / "runs/latest").read_text().strip() == saved.folder.name
    assert RunStore(home).load().folder == saved.folder


def test_an_interrupted_save_leaves_nothing(run, home, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        RunStore(home).save(run, {})
    assert list((home / "runs").iterdir()) == []


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("run.json", json.dumps({"schemaVersion": 2}), "Upgrade Graveyard"),
        ("run.json", "[]", "no schemaVersion"),
        ("verdicts.json", "[{", "verdicts.json is not valid JSON"),
        ("verdicts.json", "[{}]", "damaged"),
    ],
)
def test_a_newer_or_damaged_run_is_explained_and_passed_over(run, home, name, content, message):
    store = RunStore(home)
    sound = store.save(run, {})
    (store.save(run, {}).folder / name).write_text(content)
    with pytest.raises(GraveyardError, match=message):
        store.load()
    assert store.with_changes(run).report.since_last_run.old_run == sound.folder.name
