import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graveyard.api import parse_table

VALUES = st.recursive(
    st.none() | st.integers() | st.text('ab/*,]}"\\\n '),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("a/*"), inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(VALUES)
def test_comments_and_trailing_commas_change_no_value(value):
    text = f'// "head\n{{"key": /* it\'s */ {json.dumps(value)}, // tail\n}}'
    assert parse_table(text, "jsonc").value == {"key": value}


def test_a_value_of_the_wrong_type_reads_as_empty():
    table = parse_table('{"name": 7, "scripts": [], "bin": {"a": ["x", {"b": "y"}]}}', "json")
    assert table["name"].text is None
    assert table["name"]["deeper"].fields == table["scripts"].fields == {}
    assert list(table["bin"]) == []
    assert table["bin"].strings == ["x", "y"]


@pytest.mark.parametrize(("syntax", "head"), [("json", ""), ("toml", "x = "), ("yaml", "x: ")])
def test_deep_nesting_is_an_ordinary_error(syntax, head):
    with pytest.raises(ValueError, match="nested too deeply"):
        parse_table(head + "[\n" * 20_000 + "]\n" * 20_000, syntax)


def test_yaml_aliases_are_not_multiplied_out():
    levels = "".join(f"l{n + 1}: &l{n + 1} [*l{n}, *l{n}]\n" for n in range(60))
    assert parse_table(f"l0: &l0 [x]\n{levels}", "yaml")["l60"].strings == ["x"]
