"""What is stored may come back as anything, and a date may be any date."""

import json
import sqlite3
import zlib
from contextlib import closing

import pytest

from tests.helpers import CHECKOUT, functions


@pytest.fixture
def shop(repo):
    repo.commit("Start", {"app.py": functions("price", 30)})
    return repo.path


@pytest.mark.parametrize("rubbish", [b"{bad", b"[]", b"\xff", b"[" * 100_000], ids=lambda r: r[:4])
def test_a_cache_that_holds_rubbish_is_made_again(cli, shop, home, rubbish):
    def verdicts():
        # With a pack named, the rules come from the disk and not from an earlier host.
        result = cli("scan", shop, "--json", "--rules", CHECKOUT / "rulepacks/hygiene")
        assert result.exit_code == 0
        return json.loads(result.stdout)["verdicts"]

    sound, stored = verdicts(), zlib.compress(rubbish)
    assert list(home.glob("cache/rules/*"))
    for file in (
        *home.glob("cache/rules/*"),
        *home.glob("runs/2*/run.json"),
        home / "archived.json",
    ):
        file.write_bytes(rubbish)
    with closing(sqlite3.connect(next(home.glob("cache/*.sqlite")), isolation_level=None)) as db:
        assert db.execute("UPDATE entries SET value = ?", [stored]).rowcount > 1
        assert verdicts() == sound
        assert not db.execute("SELECT 1 FROM entries WHERE value = ?", [stored]).fetchall()


@pytest.mark.parametrize("day", ["0001-01-01", "1969-12-31", "9999-12-31"])
def test_a_day_at_the_edge_of_the_calendar_is_refused(cli, shop, day):
    result = cli("scan", shop, "--as-of", day)
    assert (result.exit_code, "Give a day from 1970 to 2999" in result.stderr) == (2, True)


@pytest.mark.parametrize("day", ["1970-01-01", "2999-12-31"])
@pytest.mark.parametrize("committed", ["1985-06-01", "2099-01-01"])
def test_any_other_day_can_be_reported(cli, repo, day, committed):
    repo.commit("Start", {"app.py": functions("price", 30)}, on=committed)
    assert cli("scan", repo.path, "--as-of", day).exit_code == 0


def test_a_pin_with_an_impossible_date_is_named(cli, shop, home):
    cli("scan", shop)
    cli("pin", "shop", "SHIP")
    pins = json.loads((home / "pins.json").read_bytes())
    pins["pins"][0]["pinnedAt"] = "0001-01-01T00:00:00+14:00"
    (home / "pins.json").write_text(json.dumps(pins))
    result = cli("scan", shop)
    assert (result.exit_code, "pins.0.pinnedAt" in result.stderr) == (2, True)
