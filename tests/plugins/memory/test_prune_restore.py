import itertools
import json
import os
from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from graveyard_memory import backups, prune
from graveyard_memory import cli as memory_cli
from tests.plugins.memory.claude import Claude, pointer, read, write
from tests.systems.support import needs_links


@pytest.fixture
def before(claude):
    claude.month()
    claude.log(*read(claude.indexed("a.md", "live.md", "db/b.md")[1]))
    return claude.files()


def edit_manifest(backup, **fields):
    path = backup / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | fields))


def test_the_backup_holds_the_index_the_files_and_a_versioned_manifest(claude, before):
    claude.prune_all()
    [backup] = claude.backups()
    for name in ("MEMORY.md", "a.md", "db/b.md"):
        assert (backup / name).read_bytes() == before[name]
    manifest = json.loads((backup / "manifest.json").read_text())
    assert manifest.keys() >= {"removedAt", "memoryDir", "failed", "restoreHint"}
    assert (manifest["version"], manifest["removedPointerLines"]) == (1, [3, 5])
    assert manifest["deletedFiles"] == ["a.md", "db/b.md"]
    assert claude.prune_all()[0] == [], "a backup's files are not orphans"


def test_restore_gives_back_times_and_permissions(claude, before):
    entry = claude.memory / "a.md"
    for path in (entry, claude.index):
        path.chmod(0o600)
    old = entry.stat()
    claude.prune_all()
    claude.run("restore")
    assert (entry.stat().st_mode, entry.stat().st_mtime_ns) == (old.st_mode, old.st_mtime_ns)
    assert claude.index.stat().st_mode == old.st_mode


class Crash(BaseException):
    pass


@pytest.mark.parametrize("command", [("prune", "--apply"), ("restore",)])
def test_a_crash_at_any_write_loses_nothing(tmp_path, cli, monkeypatch, command):
    for step in itertools.count():
        claude = Claude(tmp_path / str(step), cli)
        claude.indexed("a.md", "db/b.md")
        claude.month()
        before = claude.files()
        if "restore" in command:
            claude.prune_all()
        steps = itertools.count()

        def crashing(real, step=step, steps=steps):
            def call(*args, **options):
                if next(steps) >= step:
                    raise Crash
                return real(*args, **options)

            return call

        with monkeypatch.context() as patch:
            for name in ("replace", "link"):
                patch.setattr(os, name, crashing(getattr(os, name)))
            try:
                claude.run(*command)
                break
            except Crash:
                pass
        if backups.list_backups(claude.memory):
            claude.run("restore")
        assert claude.files() == before
    assert step >= 5


def test_a_full_disk_during_the_snapshot_changes_nothing(claude, before, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in claude.run("prune", "--apply", status=1).stderr
    assert (claude.files(), claude.backups()) == (before, [])


@pytest.mark.parametrize("name", ["MEMORY.md", "a.md", "live.md", "new.md"])
def test_a_change_since_the_plan_stops_the_prune(claude, before, monkeypatch, name):
    def late(folder, report):
        claude.entry(name, "[[a]]")
        return prune.apply_plan(folder, report)

    monkeypatch.setattr(memory_cli, "apply_plan", late)
    assert f"{name} changed" in claude.run("prune", "--apply", status=1).stderr
    assert (claude.files(), claude.backups()) == (before | {name: b"[[a]]"}, [])


def test_a_file_edited_at_the_last_moment_stays_and_the_prune_exits_1(claude, before, monkeypatch):
    def late(*args):
        claude.entry("a.md", "Edited.")
        return backups.replace_if_unchanged(*args)

    monkeypatch.setattr(prune, "replace_if_unchanged", late)
    report = claude.json("prune", "--apply", status=1)
    assert [failure["basename"] for failure in report["failed"]] == ["a.md"]
    assert claude.files()["a.md"] == b"Edited."


def test_two_prunes_in_one_instant_are_undone_in_turn(claude, before, monkeypatch):
    instant = datetime.now(UTC)
    monkeypatch.setattr(prune, "new_backup", lambda path, _: backups.new_backup(path, instant))
    claude.prune_all("--exclude", "a.md")
    between = claude.files()
    claude.prune_all()
    for expected in (between, before):
        claude.run("restore")
        assert claude.files() == expected
    assert "no prune left to undo" in claude.run("restore", status=1).stderr


def test_prunes_can_be_undone_out_of_order(claude, before):
    claude.prune_all("--exclude", "a.md")
    claude.prune_all()
    assert claude.json("restore", claude.backups()[0].name)["restoredFiles"] == ["db/b.md"]
    claude.run("restore")
    assert claude.files() == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_restore_keeps_later_edits_of_the_index(claude, before, encoding):
    claude.prune_all()
    write(claude.index, f"# Memory\n\n{pointer('live.md')}- New".encode(encoding))
    assert claude.json("restore")["index"] == "merged"
    assert claude.index.read_bytes().decode(encoding) == before["MEMORY.md"].decode() + "- New"
    assert claude.json("restore", claude.backups()[0].name)["index"] == "unchanged"


def test_restore_never_overwrites_a_recreated_file(claude, before):
    claude.prune_all()
    recreated = claude.entry("a.md", "Newer.")
    assert "a different file has its name" in claude.run("restore", status=1).stdout
    assert claude.files() == before | {"a.md": b"Newer."}
    recreated.unlink()
    claude.run("restore")
    assert claude.files() == before


@needs_links
def test_restore_never_writes_through_a_link(claude, before, tmp_path):
    claude.prune_all()
    (tmp_path / "out").mkdir()
    (claude.memory / "db").rmdir()
    (claude.memory / "db").symlink_to(tmp_path / "out")
    (claude.memory / "a.md").symlink_to(tmp_path / "out/a.md")
    assert len(claude.json("restore", status=1)["failed"]) == 2
    assert list((tmp_path / "out").iterdir()) == []


def test_restore_works_without_hard_links_or_an_index(claude, before, monkeypatch):
    def unsupported(*args, **options):
        raise OSError(95, "Operation not supported")

    claude.prune_all()
    claude.index.unlink()
    monkeypatch.setattr(os, "link", unsupported)
    claude.run("restore")
    assert claude.files() == before


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda backup: edit_manifest(backup, version=2), "Upgrade Graveyard"),
        (lambda backup: edit_manifest(backup, deletedFiles=3), "manifest.json is missing or"),
        (lambda backup: write(backup / "manifest.json", "{"), "manifest.json is missing or"),
        (lambda backup: write(backup / "MEMORY.md", ""), "MEMORY.md is missing or"),
        (lambda backup: (backup / "a.md").unlink(), "a.md is missing or"),
    ],
)
def test_a_newer_or_damaged_backup_is_refused(claude, before, damage, message):
    claude.prune_all()
    pruned = claude.files()
    damage(claude.backups()[0])
    assert message in claude.run("restore", status=1).stderr
    assert claude.files() == pruned


def test_a_backup_with_no_version_is_restored(claude, before):
    claude.prune_all()
    write(claude.backups()[0] / "manifest.json", '{"removedAt": "2026-01-01T00:00:00.000Z"}')
    claude.run("restore")
    assert claude.files() == before


def test_an_unknown_backup_is_wrong_usage(claude, before):
    assert "has no backup" in claude.run("restore", "yesterday", status=2).stderr


def test_an_index_in_two_encodings_is_refused(claude, before):
    write(claude.index, before["MEMORY.md"] + pointer("c.md").encode("utf-16-le"))
    assert "Save it again as UTF-8" in claude.run("prune", "--apply", status=1).stderr


NAMES = ["a.md", "b c.md", "db/d.md", "é.md"]
OTHER_LINES = ["", "# Notes", "- a rule", "```", "<!-- x -->", "---", "  more", "- [[gone]]"]
ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be", "utf-32"]
some_lines = st.lists(
    st.tuples(
        st.sampled_from(OTHER_LINES)
        | st.lists(st.sampled_from(NAMES), min_size=1, max_size=2).map(
            lambda names: "- " + ", ".join(f"[x]({name})" for name in names)
        ),
        st.sampled_from(["\n", "\r\n", "\r"]),
    ).map("".join),
    max_size=8,
)


@settings(
    derandomize=True,
    max_examples=40,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    lines=some_lines,
    last=st.sampled_from(["", "- [x](a.md)", "text"]),
    encoding=st.sampled_from(ENCODINGS),
    contents=st.dictionaries(st.sampled_from(NAMES), st.binary(max_size=30)),
)
def test_prune_then_restore_gives_back_every_byte(
    tmp_path_factory, cli, lines, last, encoding, contents
):
    claude = Claude(tmp_path_factory.mktemp("trip"), cli)
    claude.month()
    for name, content in (contents | {"sure.md": b"x"}).items():
        claude.entry(name, content)
    write(claude.index, "".join(["- [S](sure.md)\n\n# M\n", *lines, last]).encode(encoding))
    before = claude.files()
    removed, _ = claude.prune_all()
    after = claude.files()
    assert "sure.md" in removed
    assert after.keys() == before.keys() - set(removed)
    left = after["MEMORY.md"].decode(encoding)
    assert not any(f"({name})" in left for name in removed if name in before)
    claude.run("restore")
    assert claude.files() == before


@pytest.mark.parametrize("command", [("restore",), ("prune", "--apply")])
def test_what_a_kill_leaves_goes_when_the_command_is_run_again(
    claude, before, monkeypatch, command
):
    def die(*arguments):
        raise KeyboardInterrupt

    if "restore" in command:
        claude.prune_all()
    with monkeypatch.context() as patch:
        patch.setattr("graveyard.model.disk.discard", lambda draft: None)
        patch.setattr(os, "getpid", lambda: 999_999_999)
        patch.setattr(os, "replace", die)
        claude.run(*command, status=130)
    assert list(claude.memory.rglob(".graveyard-draft-*"))
    claude.run(*command)
    assert (list(claude.memory.rglob(".graveyard-draft-*")), len(claude.backups())) == ([], 1)
