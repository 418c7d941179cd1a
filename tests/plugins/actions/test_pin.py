"""`graveyard pin`, and where the owner's word then shows."""

import json
import shutil
import time

import pytest

from graveyard import testing
from graveyard.testing import Repo
from tests.helpers import functions, remove_folder


@pytest.fixture
def shop(repo):
    repo.commit("Start", {"app.py": functions("shop", 3)})
    repo.git("remote", "add", "origin", "https://example.invalid/me/shop.git")
    repo.git("update-ref", "refs/remotes/origin/main", "main")
    return repo


@pytest.fixture
def pins(cli, tmp_path):
    """Scans, and gives each pin by the name of its folder."""

    def scan():
        verdicts = json.loads(cli("scan", tmp_path / "projects", "--json").stdout)["verdicts"]
        return {each["repo"]: each["pinned"] for each in verdicts if each["pinned"]}

    return scan


def safe(home):
    return [each.repo for each in testing.host(home).run().safe_to_archive()]


def test_a_pin_leads_at_once_and_ours_stays_in_the_json(shop, cli, home):
    (ours,) = json.loads(cli("scan", shop.path, "--json").stdout)["verdicts"]
    assert ours["verdict"] != "REFACTOR"
    assert cli("pin", "shop", "refactor", "--note", "For the summer.").exit_code == 0
    assert "1 to refactor" in cli("report").stdout
    assert 'data-group="REFACTOR"' in cli("report", "--format", "html").stdout
    assert "you pinned REFACTOR; ours is" in cli("explain", "shop").stdout
    table = cli("scan", shop.path).stdout
    for words in ("1 REFACTOR", "ours: ", "For the summer."):
        assert words in table
    (pinned,) = json.loads(cli("scan", shop.path, "--json").stdout)["verdicts"]
    assert pinned | {"pinned": None} == ours
    assert not shop.git("status", "--porcelain", "--ignored")


def test_a_pin_puts_a_project_on_the_archive_list_or_takes_it_off(shop, cli, home):
    cli("scan", shop.path)
    run = testing.host(home).run()
    verdicts = json.loads((run.folder / "verdicts.json").read_text())
    verdicts[0] |= {"verdict": "KILL", "confidence": "high", "category": "product"}
    verdicts[0] |= {"nextAction": "Archive it."}
    (run.folder / "verdicts.json").write_text(json.dumps(verdicts))
    assert safe(home) == ["shop"]
    cli("pin", "shop", "SHIP")
    assert safe(home) == []
    assert "Archive it" not in cli("report").stdout
    cli("pin", "shop", "KILL")
    cli("scan", shop.path)
    assert safe(home) == ["shop"]
    shop.write({"draft.py": "1"})
    assert "First push or copy" in " ".join(cli("scan", shop.path).stdout.split())
    assert safe(home) == []


def test_the_command_wins_over_a_configuration_until_it_is_cleared(shop, cli, home, pins):
    shop.commit("Pin", {".graveyard.toml": '[pin]\nverdict = "REVIVE"'})
    cli("pin", shop.path, "KILL")
    assert pins()["shop"]["verdict"] == "KILL"
    assert "still pinned to REVIVE" in cli("pin", "shop", "--clear").stdout
    assert testing.host(home).run().report.verdicts[0].decision == "REVIVE"
    assert "from a configuration" in cli("pin").stdout


@pytest.mark.parametrize("change", [lambda r: r.commit("More"), lambda r: r.write({"b.py": "1"})])
def test_a_change_since_the_pin_is_told(shop, cli, pins, change):
    cli("pin", shop.path, "KILL")
    assert not pins()["shop"]["hasChanged"]
    change(shop)
    assert "changed since you pinned it" in cli("pin").stdout
    assert pins()["shop"]["hasChanged"]
    assert "changed since you pinned it" in cli("report").stdout
    cli("pin", "shop", "KILL")
    assert "changed since you pinned it" not in cli("report").stdout


@pytest.mark.parametrize("is_another_disk", [False, True])
def test_a_pin_follows_its_folder_and_not_its_old_place(shop, cli, pins, is_another_disk):
    old, new = shop.path, shop.path.with_name("store")
    cli("pin", old, "KILL")
    time.sleep(0.02)  # File times are coarser than the clock.
    if is_another_disk:
        shutil.copytree(old, new)
        remove_folder(old)
    else:
        old.rename(new)
    assert list(pins()) == ["store"]
    assert [each["path"] for each in json.loads(cli("pin", "--json").stdout)["pins"]] == [str(new)]
    remove_folder(new)
    Repo(old).commit("Something else")
    assert pins() == {}


def test_a_pin_never_passes_to_the_copy_that_was_kept(shop, cli, pins):
    shutil.copytree(shop.path, shop.path.with_name("kept"))
    cli("pin", shop.path, "KILL")
    assert list(pins()) == ["shop"]
    remove_folder(shop.path)
    assert pins() == {}
    assert "no longer there" in cli("pin").stdout
    assert "Cleared" in cli("pin", "shop", "--clear").stdout
    assert "Nothing is pinned" in cli("pin").stdout


@pytest.mark.parametrize(
    ("content", "words"),
    [("{", "not valid JSON"), ("[]", "cannot be read"), ('{"version": 2}', "Upgrade Graveyard")],
)
def test_a_file_that_cannot_be_read_is_neither_ignored_nor_replaced(
    shop, cli, home, content, words
):
    home.mkdir()
    (home / "pins.json").write_text(content)
    for command in (["scan", shop.path], ["pin", shop.path, "KILL"]):
        result = cli(*command)
        assert (result.exit_code, words in " ".join(result.stderr.split())) == (2, True)
    assert (home / "pins.json").read_text() == content


@pytest.mark.parametrize(
    "arguments", [["--clear"], ["a", "KILL", "--clear"], ["a", "--note", "x"], ["a", "MAYBE"]]
)
def test_wrong_usage_writes_nothing(cli, home, arguments):
    assert cli("pin", *arguments).exit_code == 2
    assert not home.exists()
