import os

import pytest

from graveyard.testing import evidence, scan
from tests.helpers import assert_resolves, functions

RULE = "ai-smells/stub"
STUB = "def charge_card(order):{}\n    # TODO: implement\n    pass\n"


def stubs(repo, config=""):
    return [smell for smell in evidence(repo.path, config).smells if smell.rule == RULE]


def test_a_fingerprint_survives_edits_elsewhere(repo):
    repo.commit("Start", {"pay.py": STUB.format("")})
    (before,) = stubs(repo)
    repo.commit("Grow", {"pay.py": functions("price", 2) + "\n\n" + STUB.format("")})
    (after,) = stubs(repo)
    assert after.fingerprint == before.fingerprint
    assert after.citations[0].line > before.citations[0].line


@pytest.mark.parametrize(
    ("source", "silenced"),
    [
        (STUB.format(f"  # graveyard: ignore[{RULE}]"), 1),
        ("\n" * 9 + "# graveyard: ignore[other, stub]\n" + STUB.format(""), 1),
        (STUB.format("  # graveyard: ignore[ai-smells/*]"), 1),
        (STUB.format("  # graveyard: ignore[security/eval]"), 0),
        (f"x = 1  # graveyard: ignore[{RULE}]\n" + STUB.format(""), 0),
    ],
)
def test_a_comment_silences_its_own_line_and_is_counted(repo, source, silenced):
    repo.commit("Start", {"pay.py": source})
    found = evidence(repo.path)
    assert found.coverage.silenced_smells == silenced
    assert len([smell for smell in found.smells if smell.rule == RULE]) == 1 - silenced


def test_the_owner_marks_paths_silences_rules_and_pins_from_either_file(repo):
    settings = f"paths.vendored = ['kit/']\nignore = [{{rule = '{RULE}', paths = ['old/']}}]\n"
    settings += "pin = {verdict = 'revive', note = 'Summer plan'}\n"
    repo.commit("Start", {f"{name}/pay.py": STUB.format("") for name in ("kit", "old", "new")})
    from_config = evidence(repo.path, f"[repos.shop]\n{settings}")
    repo.commit("Configure", {".graveyard.toml": settings.encode("utf-16")})
    for found in (from_config, evidence(repo.path)):
        assert [file.path for file in found.files] == ["new/pay.py", "old/pay.py"]
        assert [s.citations[0].path for s in found.smells if s.rule == RULE] == ["new/pay.py"]
    (verdict,) = scan(repo.path).report.verdicts
    assert (verdict.pinned.verdict, verdict.pinned.note) == ("REVIVE", "Summer plan")
    assert verdict.verdict != "REVIVE"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("engine = 'ollama'", "unknown key 'engine'"),
        ("rule_packs = ['.']", "unknown key 'rule_packs'"),
        ("[[ignore]]\nrule = 'ai-smells/stubb'", f"Did you mean '{RULE}'?"),
        ("[[ignore]]\nrule = '*'\npaths = ['old\\']", "bad value for 'ignore.paths'"),
        ("x = " + "[" * 9_000, "not valid TOML"),
    ],
)
def test_a_repositorys_own_file_can_do_no_more_and_its_mistakes_are_named(repo, text, message):
    repo.commit("Start", {"pay.py": STUB.format(""), ".graveyard.toml": text})
    found = evidence(repo.path)
    assert message in found.problems[0].message
    assert RULE in [smell.rule for smell in found.smells]


def test_an_uncommitted_settings_file_is_not_ignored_in_silence(repo):
    repo.commit("Start")
    repo.write({".graveyard.toml": "pin.verdict = 'KILL'"})
    assert "Only the committed version is used" in evidence(repo.path).problems[0].message


def test_a_rule_can_be_ranked_again(repo):
    repo.commit("Start", {"pay.py": STUB.format("")})
    (smell,) = stubs(repo, f"[rules.'{RULE}']\nseverity = 'note'\nconfidence = 'low'")
    assert (smell.severity, smell.confidence) == ("note", "low")


def test_a_token_from_a_merged_branch_is_cited_and_silencing_it_keeps_it_masked(repo):
    token = f"ghp_{os.urandom(18).hex()}"
    repo.commit("Start", {"app.py": "x = 1\n"})
    repo.git("checkout", "-b", "auth")
    repo.commit("Add token", {"README.md": f"# Shop\n\nUse {token}.\n"})
    repo.git("checkout", "main")
    repo.git("merge", "--no-ff", "auth", "-m", "Merge")
    (smell,) = [each for each in evidence(repo.path).smells if each.rule.startswith("secrets/")]
    assert_resolves(repo.path, smell.citations[0])
    silenced = evidence(repo.path, f"[rules.'{smell.rule}']\nenabled = false")
    assert silenced.facts.health.secrets == ()
    assert token not in silenced.model_dump_json()
