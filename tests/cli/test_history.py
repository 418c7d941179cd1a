"""`graveyard runs`, `report` and `diff`."""

import json
import webbrowser
from datetime import date

import pytest

from graveyard.store.runs import RunStore
from tests.helpers import latest_run
from tests.plugins.reports.samples import HOSTILE, evidence, portfolio, run, smell, verdict


@pytest.fixture
def save(home):
    return lambda made, root=home: RunStore(root).save(made, {}).folder


def edit(folder, **fields):
    file = folder / "run.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | fields))


def test_runs_are_listed_newest_first_with_those_that_cannot_be_opened(cli, save):
    good, newer, damaged = (save(run([verdict("a"), verdict("b", "KILL")])) for _ in range(3))
    edit(newer, schemaVersion=99)
    (damaged / "verdicts.json").write_text("[{")
    result = cli("runs")
    assert result.stdout.index(damaged.name) < result.stdout.index(good.name)
    assert "1 SHIP, 1 KILL" in result.stdout
    assert "Upgrade Graveyard" in result.stderr
    assert "is damaged" in result.stderr
    listed = json.loads(cli("runs", "--json").stdout)
    assert [each["verdicts"] for each in listed] == [None, None, {"SHIP": 1, "KILL": 1}]


@pytest.mark.parametrize(("command", "status"), [("runs", 0), ("report", 1), ("diff", 1)])
def test_with_no_runs_it_says_how_to_make_one(cli, command, status):
    result = cli(command)
    assert result.exit_code == status
    assert "graveyard scan" in result.output


@pytest.mark.parametrize("command", ["runs", "report", "diff"])
def test_output_dir(cli, save, tmp_path, command):
    save(run([]), tmp_path)
    save(run([verdict("a")]), tmp_path)
    assert "SHIP" in cli(command, "--output-dir", tmp_path).stdout


def test_a_report_is_the_same_as_when_the_run_was_made(cli, repo, home):
    repo.commit("Start", {"app.py": "def main():\n    return 1\n"})
    printed = cli("scan", repo.path, "--json").stdout
    latest = latest_run(home)
    assert cli("report").stdout_bytes == (latest / "morning-brief.md").read_bytes()
    assert (
        cli("report", "--format", "html").stdout_bytes == (latest / "dashboard.html").read_bytes()
    )
    assert json.loads(cli("report", "--format", "json").stdout) == json.loads(printed)
    assert json.loads(cli("report", "--format", "sarif").stdout)["version"] == "2.1.0"


def test_report_takes_a_run_and_refuses_a_wrong_one(cli, save):
    first, _ = save(run([verdict("first")])), save(run([verdict("second")]))
    assert "### first" in cli("report", first.name).stdout
    assert "There is no run 'nope'" in cli("report", "nope").stderr
    wrong = cli("report", "--format", "htm")
    assert (wrong.exit_code, "Did you mean 'html'?" in wrong.stderr) == (2, True)


def test_damaged_evidence_gets_a_clear_message(cli, save):
    (save(portfolio()) / "repos" / "bot" / "evidence.json").write_text("{}")
    result = cli("report")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "is damaged" in result.stderr


@pytest.mark.parametrize(("has_browser", "status"), [(True, 0), (False, 1)])
def test_open(cli, save, monkeypatch, has_browser, status):
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda url: opened.append(url) or has_browser)
    page = save(portfolio()) / "dashboard.html"
    result = cli("report", "--open")
    assert (result.exit_code, opened) == (status, [page.as_uri()])
    assert str(page) in result.stderr
    assert page.read_bytes().startswith(b"<!doctype html>")


def test_diff_shows_every_kind_of_change(cli, save):
    before = [verdict("bot"), verdict("chess"), verdict("gone")]
    after = [verdict("bot", evidence_digest="edited"), verdict("chess", "REVIVE"), verdict("new")]
    save(run(before, [evidence("bot", smells=[smell(path="old.py")])]))
    smells = [smell(path=f"f{n}.py") for n in range(7)]
    save(run(after, [evidence("bot", smells=smells)], as_of=date(2026, 6, 1)))
    lines = [line.strip() for line in cli("diff").stdout.splitlines()]
    assert {
        "chess: SHIP -> REVIVE (time passed)",
        "new: new here, as SHIP",
        "gone: no longer in the scan",
        "new quality/swallowed-error at f0.py:7",
        "and 2 more new; --json lists them all",
        "fixed quality/swallowed-error at old.py:7",
    } <= set(lines)
    assert len(json.loads(cli("diff", "--json").stdout)["smells"][0]["new"]) == 7


def test_diff_chooses_runs_of_one_folder(cli, save):
    first, second, elsewhere, damaged, last = (
        save(run([], scanned_path=path)) for path in ("/a", "/a", "/b", "/a", "/a")
    )
    (damaged / "run.json").unlink()

    def compared(*folders):
        result = cli("diff", "--json", *(folder.name for folder in folders))
        changes = json.loads(result.stdout)
        return changes["oldRun"], changes["newRun"], result.stderr

    assert compared()[:2] == (second.name, last.name)
    assert "passed over" in compared()[2]
    assert compared(first)[:2] == (first.name, last.name)
    assert "different folders" in compared(first, elsewhere)[2]
    assert "no later run of /b" in cli("diff", elsewhere.name).stderr


def test_diff_follows_a_real_repository(cli, repo):
    body = "def load():\n    try:\n        return read()\n    except Exception:\n        pass\n"
    repo.commit("Start", {"app.py": body, "settings.py": f'TOKEN = "ghp_{"aB3xK9" * 6}"\n'})
    cli("scan", repo.path)
    assert "no earlier run" in cli("diff").stderr
    repo.commit("Move things about", {"app.py": f"import os\n\n{body}", "settings.py": None})
    cli("scan", repo.path)
    (change,) = json.loads(cli("diff", "--json").stdout)["smells"]
    assert change["causes"] == ["project"]
    assert {smell["citation"]["path"] for smell in change["fixed"]} == {"settings.py"}
    assert "## Since last time" in cli("report").stdout


@pytest.mark.parametrize("command", ["runs", "diff", "report"])
def test_control_characters_never_come_out(cli, save, command):
    save(run([], scanned_path=HOSTILE))
    save(run([verdict(HOSTILE, id="a")], scanned_path=HOSTILE))
    output = cli(command).output
    assert "x1b" in output
    assert not set(output) & set("\x1b\x9b\r\u202e")
