from hypothesis import given, settings
from hypothesis import strategies as st
from pathspec import GitIgnoreSpec

from graveyard.model.glob_index import GlobIndex

PIECES = ["a", "b", "ab.c", "/", "*", "**/", "/**", "?", "[a-b]", "[!a]", "\\a", "!", " "]
patterns = st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join)
paths = st.lists(st.sampled_from(["a", "b", "ab", "ab.c", "a b", "!a"]), min_size=1, max_size=3)


@settings(deadline=None)
@given(st.lists(patterns, max_size=8), paths.map("/".join))
def test_no_pattern_that_matches_is_passed_over(globs, path):
    candidates = GlobIndex(globs).candidates(path)
    for number, glob in enumerate(globs):
        try:
            spec = GitIgnoreSpec.from_lines([glob], backend="simple")
        except ValueError:
            continue
        assert number in candidates or spec.check_file(path).include is None


def test_few_of_many_patterns_are_tried():
    index = GlobIndex([*(f"made/part{n}/**" for n in range(100, 999)), "*.js", "*"])
    assert index.candidates("made/part123/a.js") == [23, 899, 900]
