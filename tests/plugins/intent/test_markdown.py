from hypothesis import given, settings
from hypothesis import strategies as st

from graveyard_intent.markdown import parse


def outline(text):
    return [(block.kind, block.line, block.section) for block in parse(text)]


def test_blocks_know_their_line_and_section():
    text = "# Shop\n\nOne\ntwo.\n## Use\n```sh\n# not a heading\n```\n**Flags:**\n- a\n  b\n| c |\n"
    assert outline(text) == [
        ("heading", 1, ""),
        ("prose", 3, ""),
        ("heading", 5, "use"),
        ("code", 7, "use"),
        ("heading", 9, "use / flags"),
        ("bullet", 10, "use / flags"),
        ("row", 12, "use / flags"),
    ]


def test_underlined_headings():
    text = "====\nShop\n====\n\nUsage\n~~~~~\n\nRun it.\n"
    assert outline(text) == [("heading", 2, ""), ("heading", 5, "usage"), ("prose", 8, "usage")]


def test_comments_are_hidden_and_keep_their_lines():
    assert outline("<!-- a\n- [ ] b -->\nText\n") == [("prose", 3, "")]


def test_sentences_lose_their_markup_and_keep_their_lines():
    [block] = parse("A **fast** [shop](x.md), e.g. This.\n~~Old.~~ It sells.")
    assert list(block.sentences()) == [(1, "A fast shop, e.g. This."), (2, "It sells.")]


PIECES = [
    "\n",
    "# ",
    "- ",
    "[x] ",
    "```",
    "~~~",
    "===",
    "    ",
    "|",
    "<!--",
    "-->",
    "A. ",
    "**",
    ">",
]


@settings(derandomize=True)
@given(st.lists(st.sampled_from([*PIECES, "&#10;", "[a\n](b)"]), max_size=30).map("".join))
def test_every_line_number_is_in_the_document(text):
    blocks = parse(text)
    assert [block.line for block in blocks] == sorted({block.line for block in blocks})
    numbers = [n for block in blocks for n, _ in (*block.lines(), *block.sentences())]
    assert all(1 <= number <= len(text.splitlines()) for number in numbers)
