"""Every relative link in the manual leads to a file, and to a heading if it names one."""

import re
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tests.helpers import CHECKOUT

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").rglob("*.md"))]


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors(page):
    """The ids that GitHub gives to the headings."""
    for opening, inline in zip(tokens(page), tokens(page)[1:], strict=False):
        if opening.type == "heading_open":
            text = "".join(child.content for child in inline.children)
            yield re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")


def links(page):
    """The file and the anchor of each relative link or image."""
    for token in tokens(page):
        for child in token.children or ():
            if child.type in ("link_open", "image"):
                url = urlsplit(child.attrs.get("href") or child.attrs["src"])
                if not url.scheme:
                    target = page.parent / unquote(url.path) if url.path else page
                    yield target.resolve(), unquote(url.fragment)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(CHECKOUT).as_posix())
def test_every_link_resolves(page):
    broken = [
        f"{target}#{anchor}"
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []
