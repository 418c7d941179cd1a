import re
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graveyard.api import FastPattern

ATOMS = [*"abkiK .é课\u017f\n", r"\?", r"\w", r"\W", r"\s", r"\d", "[^a]", "[a-c]", r"[^\w ]"]
EDGES = ["^", "$", r"\b", r"\B", r"\A", r"\Z", "(?<!a)", "(?<=b)"]
SHAPES = ["(?:{})" + count for count in ("*", "+", "?", "+?", "{2}", "{4,5}", "{,5}")]
# Not `(?a:)`, over which the `search` and the `match` of `re` itself disagree.
SHAPES += ["(?={})", "(?!{})", "(?i:{})", "(?-i:{})", "(?s:{})", "(?>{})"]


def combined(parts):
    return st.one_of(
        st.lists(parts, min_size=2, max_size=3).map("".join),
        st.lists(parts, min_size=2, max_size=3).map(lambda each: f"(?:{'|'.join(each)})"),
        st.builds(lambda shape, part: shape.replace("{}", part, 1), st.sampled_from(SHAPES), parts),
    )


@settings(max_examples=300, deadline=None)
@given(
    source=st.recursive(st.sampled_from(ATOMS + EDGES), combined, max_leaves=5),
    flags=st.sampled_from([0, re.IGNORECASE, re.MULTILINE, re.DOTALL | re.IGNORECASE]),
    texts=st.lists(st.text("aabkKs1 ?\né课\u0131\u212a\ud800", max_size=12), min_size=5),
)
def test_it_finds_what_re_finds(source, flags, texts):
    fast, plain = FastPattern(source, flags), re.compile(source, flags)
    for text in texts:
        assert [m.span() for m in fast.finditer(text)] == [m.span() for m in plain.finditer(text)]


@pytest.mark.parametrize("has_re2", [True, False])
def test_groups_and_back_references_work_with_or_without_re2(has_re2, monkeypatch):
    if not has_re2:
        monkeypatch.setitem(sys.modules, "re2", None)
    quoted = FastPattern(r"""(?<!\\) (["']) (?P<inner>.*?) \1""", re.VERBOSE)
    text = """é \\' "it's" and 'so'"""
    assert quoted.search(text)["inner"] == "it's"
    assert quoted.sub(lambda found: found["inner"].upper(), text) == "é \\' IT'S and SO"
    assert quoted.search("no quotes") is None
