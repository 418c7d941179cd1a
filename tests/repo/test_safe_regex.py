from contextlib import nullcontext

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from graveyard.repo.safe_regex import compiled, find_all, screen
from tests.rules.engines import without_re2

pytest.importorskip("re2")

ATOMS = [
    r"a",
    r"B",
    r"é",
    r".",
    r"\w",
    r"\W",
    r"\s",
    r"\d",
    r"\n",
    r"[^a]",
    r"[\w-]",
    r"[é-ü]",
    r"[$^]",
    r"\$",
    r"\x{e9}",
    r"\pL",
    r"{",
    r"(?i:ab)",
    r"(?s:.)",
    r"(?:a|aB)",
]
PIECES = st.sampled_from([r"\b", "^", "$", r"\A", r"\z"]) | st.builds(
    str.__add__, st.sampled_from(ATOMS), st.sampled_from(["", "", "*", "+?", "?", "{1,2}"])
)
EXPRESSIONS = st.lists(PIECES, min_size=1, max_size=4).map("".join)
TEXTS = st.text("aAbBé1 $\n{\u00a0", max_size=10)
seeded = settings(derandomize=True, max_examples=150, deadline=None)


@seeded
@given(EXPRESSIONS, EXPRESSIONS, TEXTS)
@example("a", r"\w+", "éaé ab")
def test_both_engines_find_the_same(first, second, text):
    source = f"{first}(?P<part>{second})"
    expected = list(find_all(source, text.encode()))
    with without_re2():
        assert list(find_all(source, text.encode())) == expected


@seeded
@given(EXPRESSIONS, TEXTS, TEXTS, st.booleans())
@example("[a&&b]", "a", "", True)
@example(r"\<", "<", "", True)
def test_the_screen_passes_whatever_is_in_a_piece_of_the_text(source, piece, around, by_keywords):
    text = f"{around}{piece}{around}".encode()
    is_there = compiled(source).search(piece.encode()) is not None
    for engine in (nullcontext, without_re2):
        with engine():
            possible = screen((source, "needle"), by_keywords=by_keywords)(text)
        assert source in possible or not is_there
        assert "needle" not in possible


@pytest.mark.parametrize(
    "source", ["(?=a)", "(?<!a)", r"(a)\1", "a++", "(?>a)", r"a\Z", "(?x)a", "a{1001}", "[a", "*"]
)
def test_both_engines_refuse_the_same(source):
    with pytest.raises(ValueError, match=r"\w+ \S+"):
        compiled(source)
    with without_re2(), pytest.raises(ValueError, match=r"\w+ \S+"):
        compiled(source)
