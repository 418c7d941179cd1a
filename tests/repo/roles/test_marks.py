import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.repo.roles.sorting import role_of

MARKED = "marked in .gitattributes"


@pytest.mark.parametrize(
    ("path", "attributes", "expected"),
    [
        ("ext/a/b.js", "ext/** linguist-vendored", f"vendored: {MARKED}"),
        ("ext/a/b.js", "ext/* text linguist-vendored=true", f"vendored: {MARKED}"),
        ("my api/b.js", '"my api/*" linguist-generated', f"generated: {MARKED}"),
        ("guide/b.js", "/guide/** linguist-documentation", f"docs: {MARKED}"),
        ("b.js", "*.js -linguist-detectable", f"data: {MARKED}"),
        ("b.js", "*.js linguist-detectable", "source"),
        ("b.js", "# *.js linguist-vendored", "source"),
        ("b.js", "* linguist-vendored\n*.js linguist-vendored=false", "source"),
        ("b.js", "* linguist-vendored\nb.js !linguist-vendored", "source"),
        ("vendor/mine/b.js", "vendor/mine/** -linguist-vendored", "source"),
        ("docs/b.js", "docs/** -linguist-documentation", "source"),
        ("a" * 60 + ".js", "*a" * 30 + "b linguist-vendored", "source"),
    ],
)
def test_linguist_attributes(path, attributes, expected):
    assert role_of(path, beside={".gitattributes": attributes}) == expected


def test_a_nested_file_wins_within_its_own_folder():
    files = {
        ".gitattributes": "*.js linguist-generated",
        "web/.gitattributes": "/a.js -linguist-generated",
    }
    assert role_of("web/a.js", beside=files) == "source"
    assert role_of("a.js", beside=files) == f"generated: {MARKED}"


def test_settings_win_over_attributes_and_names():
    files = {".gitattributes": "dist/** linguist-generated"}
    assert role_of("dist/a.js", beside=files, marks={"source": ["dist/"]}) == "source"
    assert role_of("old/a.js", marks={"vendored": ["old/"]}) == "vendored: marked in settings"


@settings(derandomize=True, deadline=None)
@given(st.text('ab*/[]!\\" #-', max_size=12))
def test_any_pattern_either_marks_a_file_or_leaves_it(pattern):
    role = role_of("a/b.js", beside={".gitattributes": f"{pattern} linguist-vendored\n"})
    assert role in ("source", f"vendored: {MARKED}")
