import json
import tempfile
from pathlib import Path

import pytest

from graveyard.testing import Repo, host
from graveyard_mcp.server import build_server
from tests.helpers import functions
from tests.plugins.mcp.clients import TIMES, connected, judged, shop
from tests.systems.support import needs_links

TOOL = "graveyard_generate_report"


@pytest.fixture
def arguments(project):
    repo, commit = project
    verdict = judged(repo, {"commit": commit, "path": "shop.py", "line": 2})
    return {"verdicts": [verdict], "scannedPath": repo.path.parent, **TIMES}


def test_where_it_writes(session, arguments, server_home):
    before = set(server_home.glob("runs/*"))
    assert session.call(TOOL, **arguments, outputDir=None)["filePath"] is None
    chosen = Path(session.call(TOOL, **arguments, outputDir="~/out")["filePath"])
    assert chosen.is_relative_to(Path.home().resolve() / "out")
    assert set(server_home.glob("runs/*")) == before

    stored = Path(session.call(TOOL, **arguments)["filePath"])
    assert stored.is_relative_to(server_home / "runs")
    assert stored.with_name("dashboard.html").exists()
    assert json.loads(stored.with_name("run.json").read_bytes())["engine"] == "mcp"


@needs_links
@pytest.mark.parametrize("route", ["elsewhere", "temp/../elsewhere", "temp/link/new", "temp/out"])
def test_it_writes_only_under_home_or_temp(session, arguments, tmp_path, monkeypatch, route):
    elsewhere, temp = tmp_path / "elsewhere", tmp_path / "temp"
    elsewhere.mkdir()
    (temp / "out").mkdir(parents=True)
    (temp / "link").symlink_to(elsewhere)
    (temp / "out" / "runs").symlink_to(elsewhere)
    monkeypatch.setattr(tempfile, "tempdir", str(temp))
    refusal = session.refusal(TOOL, **arguments, outputDir=tmp_path / route)
    assert "outside the home and temporary folders" in refusal
    assert not list(elsewhere.iterdir())


def test_it_never_writes_into_a_scanned_repository(session, arguments, project):
    assert "never written to" in session.refusal(TOOL, **arguments, outputDir=project[0].path)


def test_citations_are_checked(session, arguments, project):
    repo, commit = project
    good = {"commit": commit, "path": "shop.py", "line": 160}
    bad = [good | {"line": 161}, good | {"path": "cart.py"}, {"commit": "f" * 40}]
    report = session.call(
        TOOL, **arguments | {"verdicts": [judged(repo, good, *bad)]}, outputDir=None
    )
    assert "Reason 0. (`shop.py:160`)" in report["markdown"]
    assert not any(f"Reason {n}." in report["markdown"] for n in (1, 2, 3))
    assert "shop: the citation shop.py:161 does not resolve" in report["dropped"]

    report = session.call(TOOL, **arguments | {"verdicts": [judged(repo, *bad)]}, outputDir=None)
    assert "**REVIVE**, low confidence" in report["markdown"]


def test_a_citation_with_no_commit_is_of_the_audited_one(session, arguments, project):
    places = ({"path": "shop.py", "line": 2}, {"commit": None, "path": "shop.py", "line": 999})
    arguments["verdicts"] = [judged(project[0], *places)]
    report = session.call(TOOL, **arguments, outputDir=None)
    assert "Reason 0. (`shop.py:2`)" in report["markdown"]
    assert "shop: the citation shop.py:999 does not resolve" in report["dropped"]


def test_a_malformed_hand_in_is_told_what_to_mend_and_briefly(session, arguments):
    (verdict,) = arguments["verdicts"]
    del verdict["summary"]
    verdict["reasons"] = [{"text": "A reason.", "citations": [{"line": 0}, {"file": "a"}] * 999}]
    refusal = session.refusal(TOOL, **arguments)
    assert "verdicts[0].summary is missing." in refusal
    assert "verdicts[0].reasons[0].citations[0].line: It should be greater" in refusal
    assert "citations[1]: A citation needs a `path`" in refusal
    assert "pydantic" not in refusal
    assert len(refusal) < 2000
    assert len(session.refusal("graveyard_scan", path="x\0" * 60_000)) < 5000


@pytest.mark.parametrize(("verdict", "is_taken"), [("KILL", True), ("REVIVE", False)])
def test_a_category_may_be_handed_in(session, arguments, verdict, is_taken):
    arguments["verdicts"][0] |= {"verdict": verdict, "category": "practice"}
    report = session.call(TOOL, **arguments, outputDir=None)
    assert ("## Practice" in report["markdown"]) == is_taken
    assert ("its category stays product" in str(report["dropped"])) != is_taken


def test_the_unsure_are_listed_with_files_that_hold_no_secret(session, tmp_path):
    repo, _ = shop(tmp_path)
    token = "ghp_" + "aB3xK9" * 6
    files = {"login.py": f"KEY = '{token}'\n" + functions("log", 60)}
    # Code that cannot be parsed rules out high confidence.
    repo.commit("Log in", files | {"src/core.hoon": "".join(f"=+  {n}\n" for n in range(3000))})
    Repo(tmp_path / "empty")
    (unsure,) = session.call("graveyard_scan", path=tmp_path)["unsure"]
    assert (unsure["path"], unsure["category"]) == (str(repo.path), "product")
    assert set(unsure["filesToOpen"]) == {"shop.py", "src/core.hoon"}


def test_the_others_can_keep_their_offline_verdicts(session, tmp_path):
    repo, commit = shop(tmp_path)
    Repo(tmp_path / "empty")
    given = {"verdicts": [judged(repo, {"commit": commit})], "scannedPath": tmp_path, **TIMES}
    saved = Path(session.call(TOOL, **given, keepOthers=True)["filePath"])
    kept, ours = json.loads(saved.with_name("verdicts.json").read_bytes())
    assert (kept["engine"], ours["engine"], ours["engineNote"]) == ("rules", "mcp", None)
    assert kept["engineNote"].startswith("Offline verdict")


def test_a_piece_to_extract_must_exist(session, arguments):
    pieces = [{"path": "cart"}, {"path": "shop.py"}]
    arguments["verdicts"][0] |= {"verdict": "EXTRACT", "extractCandidates": pieces}
    report = session.call(TOOL, **arguments, outputDir=None)
    assert "**Worth extracting:** `shop.py`." in report["markdown"]
    assert report["dropped"] == ["shop: the piece to extract, cart, does not exist"]


def test_a_client_cannot_hide_unsaved_work_or_leak_a_secret(session, arguments):
    token = "ghp_" + "aB3xK9" * 6
    arguments["verdicts"][0] |= {"verdict": "KILL", "unsavedWork": {}, "summary": f"Uses {token}."}
    markdown = session.call(TOOL, **arguments, outputDir=None)["markdown"]
    assert "**Only on this disk:** 1 commit with no remote." in markdown
    assert token not in markdown


def test_the_older_form_is_told_how_to_convert(session, arguments):
    older = {"repo": "shop", "verdict": "SHIP", "selfVerifyPassed": True}
    refusal = session.refusal(TOOL, **arguments | {"verdicts": [older]})
    assert all(
        name in refusal for name in ("selfVerifyPassed", "selfVerifyState", "originalVerdict")
    )


def test_each_verdict_needs_a_repository_of_its_own(session, arguments):
    (verdict,) = arguments["verdicts"]
    assert "two verdicts" in session.refusal(TOOL, **arguments | {"verdicts": [verdict] * 2})
    astray = verdict | {"path": verdict["path"] + "e"}
    refusal = session.refusal(TOOL, **arguments | {"verdicts": [astray]})
    assert f"Did you mean '{verdict['path']}'?" in refusal


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        (
            {"evidenceCompleteness": "partial"},
            "its evidence is partial, so its confidence is now medium",
        ),
        ({"reasons": []}, "no reason is left, so its confidence is now low"),
    ],
)
def test_confidence_is_no_higher_than_the_evidence_allows(session, arguments, fields, said):
    arguments["verdicts"][0] |= fields
    report = session.call(TOOL, **arguments, outputDir=None)
    assert report["dropped"] == [f"shop: {said}"]
    assert f"{said.split()[-1]} confidence" in report["markdown"]


def test_a_repository_with_no_verdict_is_named_and_is_not_called_removed(session, tmp_path):
    repo, commit = shop(tmp_path)
    other = Repo(tmp_path / "other")
    other.commit("Start", {".graveyard.toml": "[broken"})
    given = {"scannedPath": tmp_path, **TIMES}
    ours = judged(repo, {"commit": commit})
    whole = session.call(TOOL, **given, verdicts=[ours, judged(other)])["markdown"]
    assert whole.count("The file was not used.") == 1
    part = session.call(TOOL, **given, verdicts=[ours])["markdown"]
    assert f"No verdict was handed in for {other.path}." in part
    assert ".graveyard.toml" not in part
    assert "removed" not in part


def test_an_argument_is_understood_or_refused_but_never_ignored(session, arguments):
    assert session.call(TOOL, **arguments, output_dir=None)["filePath"] is None
    assert "Did you mean 'outputDir'?" in session.refusal(TOOL, **arguments, outDir=None)


def test_a_hand_in_keeps_the_owners_category_and_is_led_by_a_credential(repo, tmp_path):
    token = "ghp_" + "aB3xK9" * 6
    commit = repo.commit("Start", {"app.py": functions("price", 40), "a.py": f"A = '{token}'\n"})
    submitted = judged(repo, {"commit": commit}) | {"category": "product"}
    graveyard = host(tmp_path / "home", 'repos.shop.category = "practice"')
    with connected(build_server(graveyard)) as session:
        assert session.call("graveyard_scan", path=repo.path)["groups"] == {"practice": ["shop"]}
        session.call(TOOL, verdicts=[submitted], scannedPath=repo.path, **TIMES)
    (saved,) = graveyard.run().report.verdicts
    assert (saved.category, saved.reasons[1].citations[0].path) == ("practice", "a.py")
    assert saved.next_action.startswith("Revoke ")
    assert saved.next_action.endswith(submitted["nextAction"])
