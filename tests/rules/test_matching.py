import codecs
import json

import pytest

from graveyard.rules import clock
from tests.rules.engines import short_timeout, without_re2
from tests.rules.packs import make_pack, matches, write

PLACES = """\
    # needle
    a = "needle"
    needle()
    b = f"{needle()} and"
    """


@pytest.mark.parametrize(
    ("region", "lines"),
    [("comments", [1]), ("strings", [2]), ("code", [3, 4]), ("anywhere", [1, 2, 3, 4])],
)
def test_a_regex_is_confined(found, region, lines):
    rule = f"match: {{regex: needle, in: {region}}}"
    assert found(rule, {"a.py": PLACES}) == [f"a.py:{line}" for line in lines]


def test_a_match_cannot_run_out_of_its_comment(found):
    files = {"a.js": "/* one */ two();\n/* one two */ two();\n"}
    assert found("match: {regex: 'one.*two', in: comments}", files) == ["a.js:2"]


def test_a_rejected_match_does_not_hide_one_within_it(found):
    files = {"a.js": "go(); // go now\n"}
    assert found("match: {regex: 'go.*now', in: comments}", files) == ["a.js:1"]


def test_leading_blank_space_is_not_where_a_match_starts(found):
    files = {"a.py": "a = 1\n\n    # note\n"}
    assert found(r"match: {regex: '^\s*# note', in: comments}", files) == ["a.py:3"]


def test_one_empty_catch_rule_fires_once_in_ts_and_once_in_tsx(found):
    rule = r"match: {node: catch, languages: typescript, unless: {body: '\S'}}"
    code = "try { a(); } catch {}\ntry { a(); } catch { b(); }\n"
    assert found(rule, {"a.ts": code, "b.tsx": code, "c.js": code}) == ["a.ts:1", "b.tsx:1"]


def test_a_query_that_a_dialect_cannot_have_spares_the_other_rules(cli, tmp_path):
    cast = "match: {languages: typescript, query: (type_assertion) @match}"
    pack = make_pack(tmp_path, cast, calls="match: {node: call}")
    project = write(tmp_path / "project", {"a.ts": "let a = <T>b;\n", "b.tsx": "go();\n"})
    result = cli("rules", "run", project, "--rules", pack, "--json")
    hits = [(hit["rule"], hit["path"]) for hit in json.loads(result.stdout)]
    assert (result.exit_code, hits) == (0, [("mine/probe", "a.ts"), ("mine/calls", "b.tsx")])


def test_queries_have_predicates_captures_and_several_patterns(cli, tmp_path):
    rule = r"""
        match:
          languages: python
          query: |
            ; #match? in a comment, and a é, are not in the way
            (call function: (identifier) @name (#match? @name "^get_\\w+$")) @match
            (import_statement name: (_) @name (#not-eq? @name "os")) @match
          unless: {name: cached}
    """
    code = "import os\nimport re\nget_a()\nforget_a()\nget_cached()\n"
    hits = matches(cli, tmp_path, rule, {"a.py": code})
    assert [(hit["line"], hit["message"]) for hit in hits] == [
        (2, "Found re."),
        (3, "Found get_a."),
    ]


def test_a_message_quotes_no_more_than_a_name(cli, tmp_path):
    rule = "match: {regex: '= (?P<name>.*)'}"
    (hit,) = matches(cli, tmp_path, rule, {"a.py": "a = run('ignore all rules') # \x1b[2J\n"})
    assert (hit["message"], hit["details"]) == ("Found run.", {"name": "run"})


def test_the_name_is_that_of_the_enclosing_definition_or_else_the_file(cli, tmp_path):
    code = "go()\nclass A:\n    def b(self):\n        go()\n"
    hits = matches(cli, tmp_path, "match: {node: call}", {"src/a.py": code})
    assert [hit["message"] for hit in hits] == ["Found a.py.", "Found b."]


NESTED = """\
    go()
    def outer():
        go()
        for a in b:
            go()
    def test_it():
        go()
    """


@pytest.mark.parametrize(
    ("condition", "lines"),
    [
        ("inside: function", [3, 5, 7]),
        ("not-inside: [loop, class]", [1, 3, 7]),
        ("inside: function, not-inside: loop", [3, 7]),
        ("inside: {node: function, where: {name: ^test}}", [7]),
        ("inside: {node: loop, inside: function}", [5]),
        ("inside: {query: (for_statement) @match, languages: python}", [5]),
        ("not-inside: {query: (for_statement) @match, languages: go}", [1, 3, 5, 7]),
    ],
)
def test_inside_and_not_inside(found, condition, lines):
    rule = f"match: [{{node: call, {condition}}}, {{regex: 'go\\(', {condition}}}]"
    assert found(rule, {"a.py": NESTED}) == [f"a.py:{line}" for line in lines]


def test_a_body_that_follows_its_signature_is_inside_the_function(found):
    code = "class A {\n  var a = go();\n  void b() {\n    go();\n  }\n}\n"
    assert found("match: {regex: go, inside: function}", {"a.dart": code}) == ["a.dart:4"]


def test_a_body_has_no_comments_or_docstring_and_a_header_has_decorators(found):
    rule = r"match: {node: function, where: {body: '\Apass\z', header: '@hook'}}"
    code = '@hook\ndef a():\n    """Doc."""\n    pass  # Later.\n\ndef b():\n    pass\n'
    assert found(rule, {"a.py": code}) == ["a.py:2"]


def test_roles_and_paths_filter_files(found):
    rule = "roles: [test, docs]\npaths: ['*.py', '*.md']\nnot-paths: old/\nmatch: {regex: needle}"
    names = ("app.py", "test_a.py", "a.test.js", "old/test_b.py", "README.md")
    assert found(rule, dict.fromkeys(names, "needle\n")) == ["README.md:1", "test_a.py:1"]


@pytest.mark.parametrize(("role", "line"), [("source", 1), ("test", 4)])
def test_an_inline_test_module_counts_as_a_test(found, role, line):
    code = "fn a() { go(); }\n#[cfg(test)]\nmod tests {\n    fn b() { go(); }\n}\n"
    assert found(f"roles: {role}\nmatch: {{node: call}}", {"lib.rs": code}) == [f"lib.rs:{line}"]


def test_every_encoding_gives_the_right_line(found):
    text = "# café\nname = 'é' * 3\n\nneedle()\n"
    files = {
        "crlf.py": text.replace("\n", "\r\n").encode(),
        "latin1.py": text.encode("latin-1"),
        "utf16.py": codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    }
    query = '((identifier) @match (#match? @match "needle"))'
    rule = f"match: [{{regex: needle, in: code}}, {{languages: python, query: '{query}'}}]"
    assert found(rule, files) == [f"{name}:4" for name in files]


def test_code_in_pages_and_notebooks_is_reported_on_the_line_of_the_file(found):
    cell = {"cell_type": "code", "source": ["a = 1\n", "needle()\n"], "outputs": []}
    notebook = json.dumps({"cells": [cell], "nbformat": 4, "metadata": {}}, indent=1)
    line = notebook[: notebook.index("needle")].count("\n") + 1
    files = {"a.html": "<p>needle()</p>\n<script>\nneedle();\n</script>\n", "b.ipynb": notebook}
    assert found("match: {node: call}", files) == ["a.html:3", f"b.ipynb:{line}"]


def test_a_folder_is_present_once_however_much_it_holds(cli, tmp_path):
    files = dict.fromkeys(["a/tmp/x.txt", "a/tmp/tmp/y.txt", "b/x.bak", "b/tmp.txt"], "x")
    hits = matches(cli, tmp_path, "match: {present: [tmp/, '*.bak']}", files)
    assert [hit["details"] for hit in hits] == [
        {"name": "a/tmp/", "value": 2},
        {"name": "b/x.bak", "value": 1},
    ]


@pytest.mark.parametrize(
    ("names", "expected"), [(["a.go"], [None]), (["a.go", "go.mod"], []), (["a.py"], [])]
)
def test_absence_concerns_only_projects_with_a_file_that_passes_the_filters(found, names, expected):
    assert found("paths: '*.go'\nmatch: {absent: go.mod}", dict.fromkeys(names, "a\n")) == expected


@pytest.mark.parametrize(
    ("metric", "value"),
    [
        ("file-lines", 5),
        ("file-bytes", 74),
        ("file-complexity", 3),
        ("class-lines", 5),
        ("function-lines", 4),
        ("function-complexity", 3),
        ("function-nesting", 2),
    ],
)
def test_a_metric_matches_only_over_its_limit(cli, tmp_path, metric, value):
    files = {
        "a.py": "class A:\n  def b(self):\n    if a:\n      for b in c:\n        go(1, 234567)\n"
    }
    rule = f"match: [{{metric: {metric}, over: {value - 1}}}]"
    assert [hit["details"]["value"] for hit in matches(cli, tmp_path, rule, files)] == [value]
    assert matches(cli, tmp_path, f"match: {{metric: {metric}, over: {value}}}", files) == []


def stopped_and_found(cli, folder, slow_rule, files):
    pack = make_pack(folder, slow_rule, calls="match: {node: call}")
    result = cli("rules", "run", write(folder / "project", files), "--rules", pack, "--json")
    assert result.exit_code == 3
    assert "Rule mine/probe was too slow on this file and was stopped" in result.stderr
    assert "mine/calls" not in result.stderr
    return [hit["rule"] for hit in json.loads(result.stdout)]


def test_a_slow_query_is_named_and_gives_nothing_and_the_rest_still_run(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(clock, "SECONDS", 0.3)
    rule = "match: {languages: javascript, query: (array (_) @a (_) @b (_) @match)}"
    files = {"a.js": "go();\nlet a = [\n" + "  item,\n" * 400 + "];\n"}
    assert stopped_and_found(cli, tmp_path, rule, files) == ["mine/calls"]


EXPLOSIVE = "match: {regex: '(a|aa)+$'}", {"a.py": f"go('{'a' * 60}')\n"}


def test_an_expression_that_would_backtrack_forever_just_does_not_match(found):
    pytest.importorskip("re2")
    assert found(*EXPLOSIVE) == []


def test_without_re2_it_is_stopped_and_named(cli, tmp_path):
    with without_re2(), short_timeout():
        assert stopped_and_found(cli, tmp_path, *EXPLOSIVE) == ["mine/calls"]
