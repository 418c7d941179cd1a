"""The manual's links lead somewhere, and its examples use commands and settings that exist."""

import re
import shlex
from functools import cache
from urllib.parse import unquote, urlsplit

import click
import pytest
from markdown_it import MarkdownIt

from graveyard.cli.main import cli as root_command
from graveyard.testing import host
from tests.helpers import CHECKOUT

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").rglob("*.md"))]
INDEX = CHECKOUT / "docs/README.md"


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


def blocks(*languages):
    """The text of each fenced block in one of these languages."""
    every = (token for page in PAGES for token in tokens(page))
    return [token.content for token in every if token.type == "fence" and token.info in languages]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(CHECKOUT).as_posix())
def test_every_link_resolves(page):
    broken = [
        f"{target}#{anchor}"
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_index_lists_every_page():
    assert set(PAGES) - {target for target, _ in links(INDEX)} == {INDEX}


def test_each_command_in_an_example_has_the_flags_that_it_is_given(tmp_path):
    # click keeps the help option that it first makes, so the settings must be the real ones.
    root = click.Context(root_command, obj=host(tmp_path), **root_command.context_settings)
    lines = re.findall(r"(?m)(?:^|\$ |&& )graveyard (.*)", "".join(blocks("sh", "console")))
    assert len(lines) > 30
    for line in lines:
        words, command = shlex.split(line, comments=True), root_command
        while isinstance(command, click.Group) and words:
            _, command, words = command.resolve_command(root, words)
        flags = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
        assert {word for word in words if word.startswith("--")} <= flags, line


def test_each_toml_example_is_a_valid_configuration(cli, tmp_path):
    examples = blocks("toml")
    assert examples
    for text in examples:
        if "[paths]" in text:  # A repository's own file has the keys of its table under `repos`.
            text = text.replace("version = 1", "[repos.shop]")
            text = re.sub(r"(?m)^(\[+)(?=paths|ignore)", r"\1repos.shop.", text)
        (tmp_path / "example.toml").write_text(text)
        shown = cli("config", "show", "--config", tmp_path / "example.toml")
        assert (shown.exit_code, shown.stderr) == (0, ""), text
