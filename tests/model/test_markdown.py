import pytest
from markdown_it import MarkdownIt

from graveyard.api import escape_markdown


@pytest.mark.parametrize(
    "text",
    [
        *("# title", "- item", "+ item", "1. first", "2) second", "> quote", "===", "---", "~~~"),
        *("**a** _b_ ~~c~~ `d`", "![a](b) [c][d]", "<img src=x>", "&amp; &#60;", "a | b", "a \\"),
        "title ##",
    ],
)
@pytest.mark.parametrize("lead", ["", "## "])
def test_text_is_shown_as_it_is_written(text, lead):
    _, line, _ = (
        MarkdownIt("commonmark").enable("strikethrough").parse(lead + escape_markdown(text))
    )
    assert [(each.type, each.content) for each in line.children] == [("text", text)]


def test_what_takes_no_effect_stays_readable():
    text = "snake_case & more, at https://a.test/b, in C#"
    assert escape_markdown(text) == text
    assert escape_markdown("- 1", mid_line=True) == "- 1"
