import codecs
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graveyard.code.grammar import load_grammar
from graveyard.model.errors import UsageError
from graveyard.rules.ruleset import load_rules
from graveyard_languages import graveyard_languages
from tests.rules.packs import HEAD, make_pack, write

LANGUAGES = list(graveyard_languages())
VALID = "match: {node: call, inside: function, where: {text: go}}\n"
QUERY = "match:\n  languages: python\n  query: |\n    (module) @match\n    "


def load(*packs, cache=None):
    return load_rules(packs, LANGUAGES, load_grammar, cache)


def refusal(*packs, cache=None):
    with pytest.raises(UsageError) as error:
        load(*packs, cache=cache)
    return str(error.value)


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("severty: low\n" + VALID, 6, "Unknown key 'severty'. Did you mean 'severity'?"),
        ("severity: hihg\n" + VALID, 6, "Did you mean 'high'?"),
        ("supports:\n  - SHIP\n  - kill\n" + VALID, 8, "Did you mean 'KILL'?"),
        ("why: Again.\n" + VALID, 6, "'why' is given twice"),
        ("", 1, "The key 'match' is missing"),
        ("match: [\n", 7, "not valid YAML"),
        ("match:\n" + "- " * 2000, 1, "not valid YAML"),
        ("match: !!python/object/apply:os.getcwd []\n", 6, "not valid YAML"),
        ("match: &a\n  node: call\n  inside: *a\n", 8, "contains itself"),
        ("match:\n  node: call\n  not_inside: loop\n", 8, "Did you mean 'not-inside'?"),
        ("match:\n  - node: call\n  - node: fucntion\n", 8, "Did you mean 'function'?"),
        ("match:\n  node: call\n  inside:\n    - lop\n", 9, "Did you mean 'loop'?"),
        ("match:\n  node: call\n  inside:\n    nod: if\n", 9, "Did you mean 'node'?"),
        ("match:\n  node: call\n  languages: pyton\n", 8, "Did you mean 'python'?"),
        ("match:\n  node: call\n  where:\n    txt: a\n", 9, "Did you mean 'text'?"),
        ("match:\n  node: call\n  regex: a\n", 6, "This has node and regex."),
        ("match:\n  node: call\n  in: code\n", 6, "'in' has no meaning beside 'node'"),
        ("match:\n  node: call\n  inside: {regex: a}\n", 6, "node and query patterns only"),
        ("match:\n  metric: file-lines\n", 6, "needs 'over'"),
        ("match:\n  regex: 404\n", 7, "should be text"),
        ("match:\n  regex: '(a'\n", 7, "missing )"),
        ("match:\n  regex: 'a(?!b)'\n", 7, "look-around"),
        ("match:\n  regex: a\n  unless:\n    line: ['b', '(c)\\1']\n", 9, "back-reference"),
        ("paths: '!'\n" + VALID, 6, "not a valid glob"),
        ("match:\n  query: (call) @match\n", 7, "Add 'languages'"),
        ("match:\n  query: (a) @match\n  languages: html\n", 7, "has no grammar"),
        (QUERY + "(function_defintion) @match\n", 10, "Did you mean 'function_definition'?"),
        (QUERY + "(call functoin: (_)) @match\n", 10, "Did you mean 'function'?"),
        (QUERY + '((call) @match (#mach? @match "a"))\n', 10, "Did you mean '#match?'?"),
        (QUERY + '((call) @match (.match? @match "a"))\n', 10, "Did you mean '#match?'?"),
        (QUERY + '((call) @match (#match? @match "(?=a)"))\n', 10, "look-around"),
        (QUERY + "((call) @match (#match? @match))\n", 10, "takes a capture and an expression"),
        (QUERY + '((call) @match (#eq? @mach "a"))\n', 10, "Did you mean '@match'?"),
        (QUERY + "(call) @other\n", 10, "as @match"),
        (QUERY + "(call function: (module)) @match\n", 10, "never nest like this"),
        (QUERY + "(call @match\n", 10, "This query is not valid"),
        (VALID + "examples:\n  matches: []\n", 8, "Did you mean 'match'?"),
        (VALID + "examples:\n  match:\n    - go()\n", 9, "should be a mapping"),
        (VALID + "examples:\n  match:\n    - ../a.py: a\n", 9, "should be a file's path"),
        (VALID + "examples:\n  match:\n    - a.py: <<random x>>\n", 9, "needs a number"),
        (VALID + "examples:\n  match:\n    - a.py: <<random 3 hexx>>\n", 9, "Did you mean 'hex'?"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_fault_is_refused_with_its_file_line_and_cure(tmp_path, body, line, words):
    pack = make_pack(tmp_path, body)
    message = refusal(pack)
    assert message.startswith(f"{pack / 'rules' / 'probe.yaml'}:{line}: ")
    assert words in message


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"pack.yaml": "format: 2\nname: mine\nnovelty: 1\n"}, "Upgrade Graveyard"),
        ({"pack.yaml": "format: 1\nname: My Pack\nsummary: a\n"}, ":2: 'name' should be lower"),
        ({"pack.yaml": b"\x00\x01\x02"}, "not a text file"),
        ({"rules/more/again.yml": HEAD + VALID}, "has this id too"),
        ({"rules/probe.yaml": HEAD.replace("{name}", "{nam}") + VALID}, "Did you mean 'name'?"),
        ({"rules/probe.yaml": HEAD.replace("{name}", "{value}") + VALID}, "Only metric"),
        ({"stray.yaml": HEAD + VALID}, "Move it into rules/"),
    ],
)
def test_a_faulty_pack_is_refused(tmp_path, files, words):
    assert words in refusal(write(make_pack(tmp_path, VALID), files))


def test_a_folder_that_is_no_pack_is_refused(tmp_path):
    assert "is not a folder" in refusal(tmp_path / "absent")
    assert "has no pack.yaml" in refusal(tmp_path)
    assert "has no rules" in refusal(write(tmp_path, {"pack.yaml": ""}))


def test_a_pack_may_be_given_twice_but_two_may_not_share_a_name(tmp_path):
    first, second = (make_pack(tmp_path / name, VALID) for name in "ab")
    assert list(load(first, first.parent).info) == ["mine/probe"]
    assert f"{first} and {second}" in refusal(first, second)


def test_a_rule_may_be_saved_as_utf16_with_crlf(tmp_path):
    text = (HEAD + VALID).replace("\n", "\r\n")
    saved = {"rules/probe.yaml": codecs.BOM_UTF16_LE + text.encode("utf-16-le")}
    assert load(write(make_pack(tmp_path, VALID), saved)).info["mine/probe"].why == "Because."


def test_the_cache_gives_the_same_rules_and_hides_no_edit(tmp_path):
    pack, cache = make_pack(tmp_path, VALID), tmp_path / "cache"
    cold, warm = load(pack, cache=cache), load(pack, cache=cache)
    assert warm.packs == cold.packs
    assert warm.secret_patterns == cold.secret_patterns
    for entry in cache.rglob("*.json"):
        entry.write_text("[1")
    assert load(pack, cache=cache).packs == cold.packs
    assert load(make_pack(tmp_path, "match: {node: if}"), cache=cache).digest != cold.digest
    assert "Unknown node name" in refusal(make_pack(tmp_path, "match: {node: fi}"), cache=cache)


KEYS = [
    "node",
    "query",
    "regex",
    "secret",
    "present",
    "absent",
    "metric",
    "in",
    "over",
    "languages",
    "where",
    "inside",
    "1",
    "~",
]
VALUES = st.recursive(
    st.sampled_from(["call", "python", "'('", "''", "-1", "~", "'(a) @match'", "text", "'[z-a]'"]),
    lambda inner: (
        st.lists(inner, max_size=2).map(lambda items: f"[{', '.join(items)}]")
        | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3).map(
            lambda pairs: "{" + ", ".join(f"{key}: {value}" for key, value in pairs.items()) + "}"
        )
    ),
)


@settings(derandomize=True, max_examples=80, deadline=None)
@given(VALUES)
def test_any_pattern_loads_or_is_refused_in_words(tmp_path_factory, pattern):
    folder = tmp_path_factory.getbasetemp() / "any-pattern"
    with suppress(UsageError):
        assert list(load(make_pack(folder, f"match: {pattern}"), cache=folder).info) == [
            "mine/probe"
        ]
