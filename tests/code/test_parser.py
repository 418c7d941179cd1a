from dataclasses import replace

import pytest

from graveyard.api import GraveyardError, Language
from graveyard.code.languages import LanguageTable
from graveyard.code.parser import Parser
from graveyard_languages.scripting import LANGUAGES
from tests.plugins.languages.parsing import outline

SNAKE = Language(
    name="snake",
    display="Snake",
    grammar="tree_sitter_python:language",
    nodes={"function": ("function_definition",), "if": ("if_statement",), "comment": ("comment",)},
)
SOURCE = "# A note.\nimport a\ndef f():\n  if x: pass\n"


def outline_in(language):
    return Parser(LanguageTable([language])).parse("a", SOURCE, language, "source").outline


def test_node_names_alone_give_an_outline():
    found = outline_in(SNAKE)
    assert [(d.name, d.line, d.complexity) for d in found.definitions] == [("f", 3, 2)]
    assert found.code_lines == 3


def test_a_query_file_adds_imports(tmp_path):
    query = tmp_path / "snake.scm"
    query.write_text("(import_statement name: (_) @module) @import", encoding="utf-8-sig")
    assert [each.module for each in outline_in(replace(SNAKE, queries=(query,))).imports] == ["a"]


def test_a_wrong_node_name_or_a_lost_query_names_the_language(tmp_path):
    for fault in ({"nodes": {"if": ("iff",)}}, {"queries": (tmp_path / "lost.scm",)}):
        with pytest.raises(GraveyardError, match=r"'snake'.*(iff|lost\.scm)"):
            outline_in(replace(SNAKE, **fault))


def test_depth_is_no_limit():
    found = outline("a.js", "function f() {" + "if (a) {" * 20_000 + "}" * 20_001)
    assert (found.definitions[0].nesting, found.complexity) == (20_000, 20_001)
    assert outline("a.js", "x = " + "[" * 20_000 + "\n1 1" + "]" * 20_000).error_line == 2


def test_a_broken_file_keeps_what_can_be_read():
    found = outline("a.py", "def good(): pass\n\nx = = 1\n")
    assert ([d.name for d in found.definitions], found.error_line) == (["good"], 3)


def test_an_empty_file():
    found = outline("a.py", "")
    assert (found.code_lines, found.definitions, found.error_line) == (0, (), None)


@pytest.mark.parametrize("line", ["# é", "    # é", '#     """A docstring, commented out.'])
def test_a_long_run_of_comments_is_read_as_one_and_keeps_its_lines(line):
    run = f"{line}\n\n" * 600
    source = f"def f():\n    a = 1\n{run}    return a\n{run}def g(): pass\n{run}"
    python = LanguageTable(LANGUAGES).by_name["python"]
    quick, plain = (
        Parser(LanguageTable([each])).parse("a.py", source, each, "source")
        for each in (python, replace(python, line_comment=None))
    )
    assert quick.outline == plain.outline
    assert [(d.name, d.line) for d in quick.outline.definitions] == [("f", 1), ("g", 2404)]
    assert str(quick.tree.root_node).count("(comment)") == 3


def test_lines_that_look_like_comments_are_all_parsed_inside_a_string():
    source = "a = '\"\"\"'  # '''\nb = f'''\n" + "# {x}\n" * 600 + "'''\n"
    python = LanguageTable(LANGUAGES).by_name["python"]
    parsed = Parser(LanguageTable([python])).parse("a.py", source, python, "source")
    assert str(parsed.tree.root_node).count("(interpolation") == 600


@pytest.mark.parametrize("before", [0, 600])
def test_a_string_may_end_among_lines_that_look_like_comments(before):
    source = "a = '''\n" + "# x\n" * before + "# '''\n" + "# x\n" * 600 + "def f(): pass\n"
    found = outline("a.py", source)
    assert ([d.line for d in found.definitions], found.error_line) == ([before + 603], None)
