from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graveyard.api import GraveyardError
from graveyard_memory.index import parse_index

seeded = settings(derandomize=True, max_examples=150, deadline=None)
markdown = st.lists(
    st.sampled_from([*"[]()<>`-*#!|\\ \t\r\né\u2028\x0c", "a.md", "```", "<!--", "-->", "---\n"]),
    max_size=40,
).map("".join)
names = st.text("abé中 _-%#&'", min_size=1, max_size=8).map(lambda stem: f"x{stem}.md")


@seeded
@given(st.binary(max_size=60) | markdown.map(str.encode))
def test_any_bytes_are_refused_or_kept_exactly(data):
    try:
        index = parse_index(data)
    except GraveyardError:
        assert b"\0" in data or data.startswith((b"\xff\xfe", b"\xfe\xff"))
    else:
        assert index.source.data == data


@seeded
@given(markdown, st.sampled_from(["utf-8-sig", "utf-16", "utf-32"]))
def test_the_encoding_changes_no_line(text, encoding):
    assert parse_index(text.encode(encoding)).lines == parse_index(text.encode()).lines


@seeded
@given(markdown, st.sets(st.integers(1, 8)))
def test_removing_lines_keeps_every_other_byte(text, numbers):
    data = text.encode()
    kept = [line for n, line in enumerate(data.splitlines(keepends=True), 1) if n not in numbers]
    assert parse_index(data).source.without(numbers).data == b"".join(kept)


@seeded
@given(
    st.lists(names, min_size=1, max_size=3),
    st.sampled_from(["- ", "* ", "\t+ ", "     - ", "3. ", ""]),
    st.sampled_from(["[T]({})", "[`T`](<{}>)", "[T (x) [y]]({}#part)", '[T]({} "tip")']),
    st.sampled_from([str, quote]),
    st.sampled_from(["", " — hook", ": hook (aside)", " - `[no](code.md)`"]),
)
def test_every_link_on_a_line_is_found(files, bullet, form, escape, hook):
    text = bullet + ", ".join(form.format(escape(file)) for file in files) + hook
    [line] = parse_index(text.encode()).lines
    assert all(file in link.paths for file, link in zip(files, line.links, strict=True))
    assert line.stands_alone


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x\n" * 200 + "\n\n", None),
        ("x\n" * 201, (201, "lines")),
        ("---\na: b\n---\n<!--\nc\n-->\n" + "x\n" * 201, (207, "lines")),
        ("```\n<!-- c -->\n```\n" + "x\n" * 198, (201, "lines")),
        ("x" * 24_998 + "\ny\n", None),
        ("x" * 24_999 + "\ny\n", (2, "characters")),
        ("é" * 24_998 + "\ny\n", None),
        ("😀" * 12_500 + "\ny\n", (2, "characters")),
    ],
    ids=range(8),
)
def test_the_cutoff(text, expected):
    assert parse_index(text.encode()).cutoff() == expected


def test_one_stray_byte_garbles_no_other_line():
    index = parse_index("- [A](café.md)\n".encode() + b"- \x97\n")
    assert index.lines[0].links[0].paths == ["café.md"]
