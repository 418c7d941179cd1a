import json
import shutil

import jsonschema
import pytest
import yaml

from graveyard.api import data_folder
from graveyard.testing import check_rule_pack, evidence
from tests.helpers import CHECKOUT
from tests.rules.engines import without_re2
from tests.rules.packs import make_pack, write

PACKS = data_folder("rulepacks")
SWALLOWS = (
    "def sync{}():\n    try:\n" + "        save()\n" * 5 + "    except Exception:{}\n        pass\n"
)


def smells(repo, rule, config=""):
    return [smell for smell in evidence(repo.path, config).smells if smell.rule.startswith(rule)]


@pytest.mark.parametrize("name", ["ai-smells", "hygiene", "secrets", "security"])
def test_a_pack_passes_a_strangers_checks_and_its_own_examples(name, tmp_path):
    # Where it ships, a pack is spared the slow checks. A copy is not.
    assert check_rule_pack(shutil.copytree(PACKS / name, tmp_path / name)) == []


def test_the_examples_pass_without_re2():
    with without_re2():
        assert check_rule_pack(PACKS) == []


def test_the_schema_takes_every_built_in_file_and_no_misspelled_key(cli):
    rule, manifest = (
        jsonschema.Draft202012Validator(json.loads(cli("rules", "schema", *flags).stdout))
        for flags in ((), ("--manifest",))
    )
    for path in PACKS.rglob("*.yaml"):
        document = yaml.safe_load(path.read_text(encoding="utf-8"))
        (manifest if path.name == "pack.yaml" else rule).validate(document)
    stub = yaml.safe_load((PACKS / "ai-smells/rules/stub.yaml").read_text(encoding="utf-8"))
    assert not rule.is_valid({**stub, "match": {"nod": "call"}})


def test_the_rule_in_the_reference_passes_its_examples(tmp_path):
    page = (CHECKOUT / "docs/reference/rule-format.md").read_text(encoding="utf-8")
    rule = page.partition("```yaml\n")[2].partition("```")[0]
    assert check_rule_pack(write(make_pack(tmp_path, ""), {"rules/probe.yaml": rule})) == []


def test_no_rule_file_holds_a_token(cli):
    assert cli("rules", "run", PACKS, "--json").stdout == "[]\n"


def test_a_lone_main_file_has_its_rules_run_and_a_stub_is_named(repo):
    repo.commit("Start", {"main.py": "def charge():\n    raise NotImplementedError\n"})
    (smell,) = smells(repo, "ai-smells/")
    assert (smell.rule, smell.details) == ("ai-smells/stub", {"name": "charge", "count": 1})


def test_twelve_swallowed_errors_are_one_smell_and_a_comment_silences_only_its_own(repo):
    first = SWALLOWS.format(0, "").replace("def", "# graveyard: ignore[stub]\ndef")
    second = SWALLOWS.format(1, "").replace(
        "    except", "    # graveyard: ignore[swallowed-error]\n    except"
    )
    rest = [SWALLOWS.format(number, "") for number in range(2, 12)]
    repo.commit("Start", {"sync.py": "".join([first, second, *rest])})
    (smell,) = smells(repo, "ai-smells/swallowed-error")
    assert smell.message.endswith("(and 10 more in this file).")
    assert smell.details == {"name": "sync0", "count": 11}
    assert [citation.line for citation in smell.citations[:2]] == [9, 28]


def test_installed_packages_and_bundles_give_no_smell_but_that_they_are_committed(repo):
    stub = 'function pay() { throw new Error("Not implemented"); }'
    files = {f"node_modules/{name}/index.js": stub for name in "abc"}
    files |= {"node_modules/a/__pycache__/a.pyc": b"\0", "bundle.js": stub * 4000}
    repo.commit("Start", {"app.js": "console.log(1);\n", **files})
    (smell,) = smells(repo, "")
    assert (smell.rule, smell.details["value"]) == ("hygiene/committed-dependencies", 4)


def test_a_configured_pack_is_used_and_its_rule_can_be_ranked_or_disabled(repo, tmp_path):
    repo.commit("Start", {"app.py": "go()\n"})
    pack = make_pack(tmp_path, "supports: KILL\nmatch: {node: call}")
    config = f'rule_packs = [{json.dumps(str(pack))}]\n[rules."mine/probe"]\n'
    (smell,) = smells(repo, "mine/", config + 'severity = "high"')
    assert (smell.severity, smell.bears_on.supports) == ("high", ("KILL",))
    assert smells(repo, "mine/", config + "enabled = false") == []
