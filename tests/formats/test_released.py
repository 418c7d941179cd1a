"""What a release wrote or offered still works. Never edit the files beside this one."""

import json
import pkgutil
from pathlib import Path

import pytest

from graveyard.store.runs import RunStore

RELEASES = sorted(Path(__file__).parent.glob("v*"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def assert_kept(stored, loaded):
    if isinstance(stored, dict):
        for key, value in stored.items():
            assert_kept(value, loaded[key])
    elif isinstance(stored, list):
        for pair in zip(stored, loaded, strict=True):
            assert_kept(*pair)
    else:
        assert stored == loaded


@each_release
def test_its_run_opens_whole(release, cli):
    run = RunStore(release).load()
    report = run.report.model_dump(mode="json")
    assert_kept(json.loads((run.folder / "run.json").read_text()), report)
    assert_kept(json.loads((run.folder / "verdicts.json").read_text()), report["verdicts"])
    (audit,) = run.audits.values()
    for file in run.folder.glob("repos/*/*.json"):
        assert_kept(json.loads(file.read_text()), getattr(audit, file.stem).model_dump(mode="json"))
    for command in (["report"], ["explain", "depot"]):
        assert "WIP: start on refunds" in " ".join(
            cli(*command, "--output-dir", release).stdout.split()
        )


@each_release
def test_its_configuration_is_accepted(release, cli, repo):
    assert cli("scan", repo.path, "--config", release / "config.toml").exit_code == 0


@each_release
def test_its_public_names_are_still_there(release):
    for name in (release / "names.txt").read_text().split():
        assert pkgutil.resolve_name(name)
