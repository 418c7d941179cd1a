import json
import secrets

import pytest
import yaml

from graveyard.rules.placeholders import expand
from tests.rules.packs import make_pack, write

STUB = "import os\n\ndef pay():\n    raise NotImplementedError\n"


def test_list_has_rules_and_detectors_as_the_configuration_ranks_them(cli, home):
    ranks = (
        '[rules."ai-smells/stub"]\nseverity = "note"\n[rules."secrets/cloud-key"]\nenabled = false'
    )
    write(home, {"config.toml": ranks})
    rules = {rule["id"]: rule for rule in json.loads(cli("rules", "list", "--json").stdout)}
    assert rules["ai-smells/stub"]["severity"] == "note"
    assert rules["architecture/god-file"]["enabled"]
    rows = [line.split()[:2] for line in cli("rules", "list").stdout.splitlines()]
    assert ["secrets/cloud-key", "off"] in rows


def test_show_explains_a_rule_with_examples(cli):
    shown = cli("rules", "show", "stub").stdout
    for words in ("ai-smells/stub", "Implement the stub", "Matches: billing.py", "Does not match"):
        assert words in shown
    assert "REFACTOR" in cli("rules", "show", "architecture/god-file").stdout


def test_an_unknown_or_ambiguous_rule_is_a_usage_error(cli, tmp_path):
    result = cli("rules", "show", "ai-smells/stbu")
    assert (result.exit_code, "Did you mean 'ai-smells/stub'?" in result.stderr) == (2, True)
    pack = make_pack(tmp_path, "match: {node: if}", stub="match: {node: if}")
    assert "ai-smells/stub, mine/stub" in cli("rules", "show", "stub", "--rules", pack).stderr


def test_test_tells_a_miss_from_a_false_alarm_and_says_why(cli, tmp_path):
    body = """
        paths: settings.py
        match: {node: call}
        examples:
          match:
            - settings.py: go()
              other.py: go()
            - other.py: go()
            - settings.py: |
                a = 1 <<here>>
                go()
          no-match:
            - settings.py: go()
            - tests/settings.py: go()
    """
    pack = make_pack(tmp_path, body, untested="match: {node: if}")
    result = cli("rules", "test", pack)
    faults = [
        line.partition(".yaml:")[2] for line in result.stdout.splitlines() if ".yaml:" in line
    ]
    assert result.exit_code == 1
    assert faults == [
        "12: miss: Nothing matched in other.py. The rule's paths or not-paths leave out other.py.",
        "14: miss: Line 1 of settings.py did not match.",
        "15: false alarm: Line 2 of settings.py matched.",
        "17: false alarm: Line 1 of settings.py matched.",
        "1: no examples: Add at least one under examples, match.",
        "1: no examples: Add at least one under examples, no-match.",
    ]


def test_run_shows_context_as_text_with_secrets_masked(cli, tmp_path):
    token = expand("ghp_<<random 36>>").text
    write(tmp_path, {"pay.py": STUB.replace("os", f"os  # [red]{token}\x1b[2J")})
    assert cli("rules", "run", tmp_path / "pay.py", "--rule", "stub").stdout == (
        "pay.py:3  ai-smells/stub\n"
        "  pay is a stub: it has not been implemented.\n"
        "    1 | import os  # [red]REDACTED\\x1b[2J\n"
        "    2 |\n"
        "  > 3 | def pay():\n"
        "    4 |     raise NotImplementedError\n"
        "\n"
        "1 match in 1 source or test file.\n"
    )


def test_run_counts_what_is_silenced_as_a_scan_would(cli, tmp_path):
    files = {
        "a.py": STUB.replace("():", "():  # graveyard: ignore[stub]"),
        "b.py": STUB,
        ".graveyard.toml": '[[ignore]]\nrule = "stub"\npaths = ["b.py"]\n',
    }
    assert cli("rules", "run", write(tmp_path, files)).stdout == (
        "0 matches in 2 source or test files and 1 other file (data); 2 more silenced.\n"
    )


def test_run_refuses_a_missing_path_and_a_detector_that_needs_a_scan(cli, tmp_path):
    assert "does not exist" in cli("rules", "run", tmp_path / "absent").stderr
    assert "graveyard scan" in cli("rules", "run", tmp_path, "--rule", "missing-import").stderr


def test_tree_shows_fields_shared_names_and_leaves(cli, tmp_path):
    assert cli("rules", "tree", write(tmp_path, {"a.py": "\ngo(1)\n"}) / "a.py").stdout == (
        "language: python\n"
        "   2  module\n"
        "   2    expression_statement\n"
        "   2      call [call]\n"
        "   2        function: identifier [identifier] `go`\n"
        "   2        arguments: argument_list\n"
        "   2          integer `1`\n"
    )


@pytest.mark.parametrize(
    ("name", "words"),
    [
        (".", "is a folder"),
        ("a.txt", "no grammar"),
        ("b.py", "not a text"),
        ("c.html", "no script"),
    ],
)
def test_tree_says_why_there_is_none(cli, tmp_path, name, words):
    write(tmp_path, {"a.txt": "a", "b.py": b"\0\1\2", "c.html": "<p>Hello</p>"})
    result = cli("rules", "tree", tmp_path / name)
    assert (result.exit_code, words in result.stderr) == (1, True)


def test_new_names_a_pack_after_its_folder(cli, tmp_path):
    folder = tmp_path / "Graveyard_Café rules"
    assert cli("rules", "new", folder).exit_code == 0
    assert "ok    cafe-rules/do-not-ship" in cli("rules", "test", folder).stdout


@pytest.mark.parametrize("kind", ["rules", "plugins"])
@pytest.mark.parametrize(
    ("name", "words"), [("mine", "not empty"), ("security", "is taken"), ("42", "with a letter")]
)
def test_new_overwrites_nothing_and_takes_no_bad_name(cli, tmp_path, kind, name, words):
    write(tmp_path, {"mine/README.md": "Mine"})
    result = cli(kind, "new", tmp_path / name)
    assert (result.exit_code, words in result.stderr) == (2, True)
    assert [path.read_text() for path in tmp_path.rglob("*") if path.is_file()] == ["Mine"]


@pytest.mark.parametrize("ending", ["", "EXAMPLE"], ids=["reported", "only masked"])
def test_a_regex_for_a_key_is_told_that_text_is_masked_first(cli, tmp_path, ending):
    line = f'token = "ghp_{secrets.token_hex(18)}{ending}"'
    pack = tmp_path / "keys"
    cli("rules", "new", pack)
    file = pack / "rules/do-not-ship.yaml"
    rule = yaml.safe_load(file.read_text())
    rule["match"] = [{"regex": "ghp_[0-9a-f]{36}"}]
    rule["examples"] = {"match": [{"app.py": line}], "no-match": [{"app.py": "x = 1"}]}
    file.write_text(yaml.safe_dump(rule))
    assert "Credentials are masked before a rule sees" in cli("rules", "test", pack).stdout
    (tmp_path / "app.py").write_text(line)
    tried = cli("rules", "run", tmp_path / "app.py", "--rules", pack, "--rule", "keys/do-not-ship")
    assert "Only a `secret:` pattern can match one" in tried.stdout
