import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graveyard.api import GraveyardError
from graveyard_languages.notebooks import cells
from graveyard_languages.pages import scripts
from tests.plugins.languages.parsing import outline, parse


def places(found):
    return [(d.name, d.line) for d in found.definitions]


def test_a_page_keeps_its_lines_and_only_its_code():
    found = outline(
        "index.html",
        """
        <h1>function prose() {}</h1>
        <!-- <script>function old() {}</script> -->
        <script src="js/app.js?v=2" defer></script>
        <script type="application/ld+json">{"a": 1, "b": 2}</script>
        <SCRIPT>let a = 1</SCRIPT><script>function one() {}</script>
        <script type=module>
          import x from "./x.js";
          function two() { return "<!--"; }
        </script>
        """,
    )
    assert places(found) == [("one", 5), ("two", 8)]
    assert [(i.module, i.line) for i in found.imports] == [("js/app.js?v=2", 3), ("./x.js", 7)]
    assert (found.language, found.code_lines, found.error_line) == ("javascript", 3, None)


def test_a_page_with_no_script_has_no_outline():
    assert parse("index.html", "<p>Hello</p><script></script>") is None


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("A.vue", '<template/>\n<script setup generic="T extends A<B>" lang="ts">\n%s</script>'),
        ("A.svelte", "<script context='module'></script>\n<script lang='ts'>\n%s</script>"),
        ("A.astro", "---\n// <script>\n%s\n---\n<p>{f(1)}</p>"),
    ],
)
def test_components(path, source):
    found = outline(path, source % "function f(a: number) {}")
    assert (found.language, places(found), found.error_line) == ("typescript", [("f", 3)], None)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(["<script", "</script>", ">", '"', "<!--", "-->", "\n", " ", "/"])))
def test_any_markup_leaves_code_on_its_own_line(pieces):
    page = "".join(
        f"{piece}w{index}w " if piece == "\n" else piece for index, piece in enumerate(pieces)
    )
    code = scripts(page)
    for kept, original in zip(
        code.text.split("\n") if code else (), page.split("\n"), strict=False
    ):
        assert all(part in original for part in kept.split(";"))


def notebook(*sources, indent=1, **metadata):
    listed = [{"cell_type": "code", "outputs": [], "source": source} for source in sources]
    return json.dumps({"cells": listed, "metadata": metadata}, indent=indent)


def line_of(text, needle):
    return text[: text.index(needle)].count("\n") + 1


def test_a_notebook_is_its_code_at_the_lines_of_its_json():
    output = {"data": {"source": ["def no(): pass"], "text/plain": ["x" * 100 + "\n"] * 10_000}}
    listed = [
        {"cell_type": "markdown", "source": ["def prose(): pass"]},
        {"cell_type": "code", "outputs": [output], "source": ["import os\n", "def f():\n", " g()"]},
    ]
    text = json.dumps({"cells": listed}, indent=1)
    parsed = parse("a.ipynb", text)
    found = parsed.outline
    assert (found.language, found.code_lines) == ("python", 3)
    assert places(found) == [("f", line_of(text, "def f()"))]
    assert found.definitions[0].end_line == line_of(text, " g()")
    assert found.imports[0].line == line_of(text, "import os")
    assert parsed.line(parsed.tree.root_node.children[1]) == line_of(text, "def f()")


def test_magics_are_not_syntax_errors():
    text = notebook(
        "%matplotlib inline\n!pip install a \\\n  b\nfiles = !ls\nif files:\n  !rm x\nok = a != b",
        "%%bash\nfor f in *; do :; done",
        "%%time\ndef timed(): pass",
    )
    assert cells(text).text == "if files:\n  pass\nok = a != b\ndef timed(): pass\n"


def test_the_kernel_decides_the_language():
    text = notebook("function f() {}", kernelspec={"language": "javascript"})
    assert outline("a.ipynb", text).language == "javascript"
    assert parse("a.ipynb", notebook("x", kernelspec={"language": "Wolfram"})) is None


def test_an_empty_notebook_has_no_code():
    assert outline("a.ipynb", notebook()).code_lines == 0


@pytest.mark.parametrize(
    "text", ["", "<<<<<<< HEAD", "[]", "{}", '{"cells": [1]}', "[" * 50_000], ids=lambda t: t[:20]
)
def test_a_damaged_notebook_says_so(text):
    with pytest.raises(GraveyardError, match="not a notebook"):
        cells(text)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(st.lists(st.text('ab"\\:é \n', max_size=6) | st.just('"source": ['), max_size=4)),
    st.sampled_from([None, 1]),
)
def test_any_cells_come_back_whole_with_a_line_for_each(sources, indent):
    text = notebook(*sources, indent=indent)
    code = cells(text)
    joined = ("".join(source) for source in sources)
    assert code.text == "".join(c.removesuffix("\n") + "\n" for c in joined if c)
    assert len(code.line_map) == code.text.count("\n") + 1
    for line, number in zip(code.text.split("\n"), code.line_map, strict=True):
        assert json.dumps(line[:1])[1:-1] in text.split("\n")[number - 1]
