"""The size of replies and prompts, and what Markdown makes of a model's words."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from graveyard.api import estimate_tokens
from graveyard_planner import parts
from graveyard_planner.draft import Draft
from graveyard_planner.fitting import Block, fit
from graveyard_planner.reply_limits import read_bounded
from graveyard_planner.writing.markup import code, code_block, text
from graveyard_planner.writing.sections import write_section
from tests.plugins.planner.shop import SHAPES

PIECES = [*"`\\<>[]()!*_#-+=~|.\n\x1b a1", "<b>", "](x)", "```", "</material>", "é注"]
texts = st.lists(st.sampled_from(PIECES), max_size=20).map("".join)
REST = {"steps": [], "command": "true"}
seeded = settings(derandomize=True, max_examples=100, deadline=None)


def longest(schema, root):
    if "$ref" in schema:
        return longest(root["$defs"][schema["$ref"].rpartition("/")[2]], root)
    if "enum" in schema:
        return max(schema["enum"], key=lambda value: len(str(value)))
    if schema["type"] == "object":
        return {name: longest(inner, root) for name, inner in schema["properties"].items()}
    if schema["type"] == "array":
        return [longest(schema["items"], root)] * schema["maxItems"]
    if schema["type"] in ("integer", "boolean"):
        return False
    return "x" * schema["maxLength"]


@pytest.mark.parametrize("shape", SHAPES)
def test_the_longest_bounded_reply_is_about_what_a_small_window_can_take(shape):
    schema = shape.model_json_schema()
    assert len(json.dumps(longest(schema, schema))) < 7500


def test_the_critical_path_is_computed():
    phases = [
        {"name": name, "objective": "Do it.", "depends_on": needs, "hours": hours} | REST
        for name, needs, hours in [("A", [], 2), ("B", [1], 1), ("C", [1], 8), ("D", [2, 3], 4)]
    ]

    roadmap = write_section(Draft({(parts.Phases, 0): parts.Phases(phases=phases)}), "roadmap")

    assert "**Critical path:** phase 1 → phase 3 → phase 4 (14 hours)" in roadmap
    assert "**Parallel work:** phase 2 and phase 3\n" in roadmap


def test_a_text_that_the_server_cut_loses_its_half_word():
    cut = ("word " * 40)[:160] + "`OrderSto_"
    reply = {"requirements": [cut, cut, ""], "constraints": [cut + "re` and more"]}
    needs, is_full = read_bounded(parts.Needs, json.dumps(reply))
    assert is_full
    assert needs.requirements == ["word " * 32 + "…"]
    assert needs.constraints == [cut + "re` and more"]


@seeded
@given(texts, texts)
def test_words_stay_words(first, second):
    markdown = MarkdownIt("commonmark")

    blocks = markdown.parse(f"{text(first)} {code(second)} {text(second)} end".strip())

    assert [block.type for block in blocks] == ["paragraph_open", "inline", "paragraph_close"]
    assert {token.type for token in blocks[1].children} <= {"text", "code_inline"}
    assert [block.type for block in markdown.parse(code_block(first))] == ["fence"]


@seeded
@given(
    st.lists(st.tuples(texts, st.integers(1, 40), st.integers(1, 30)), max_size=5),
    st.integers(0, 600),
)
def test_material_always_fits_and_cannot_close_its_frame(blocks, tokens):
    fitted = fit([Block("Title", words * times, weight) for words, times, weight in blocks], tokens)
    assert estimate_tokens(fitted) <= tokens
    assert fitted.count("</material>") == fitted.count("<material>\nTitle")


def test_short_material_is_whole_and_long_material_is_cut_between_lines():
    fitted = fit([Block("Long", "def one_name():\n" * 500, 9), Block("Short", "The task.")], 300)
    assert "def one_name():\n[the rest is left out]" in fitted
    assert "Short:\nThe task.\n" in fitted
