"""The generated pages in docs/reference say what the code says today."""

import importlib

import pytest

from tests.helpers import CHECKOUT

PAGES = sorted(
    page.stem
    for page in (CHECKOUT / "docs/reference").glob("*.md")
    if page.read_text("utf-8").startswith("<!-- Written by")
)


@pytest.fixture
def make_reference(monkeypatch):
    monkeypatch.syspath_prepend(CHECKOUT / "docs")
    return importlib.import_module("make_reference")


def test_each_page_that_says_it_is_generated_is(make_reference):
    assert sorted(make_reference.PAGES) == PAGES


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_current_whatever_the_users_setup(make_reference, name, monkeypatch, tmp_path):
    (tmp_path / "mine.toml").write_text('disable_plugins = ["planner", "packs"]')
    monkeypatch.setenv("GRAVEYARD_CONFIG", str(tmp_path / "mine.toml"))
    monkeypatch.setenv("OLLAMA_HOST", "elsewhere.invalid")
    monkeypatch.setenv("COLUMNS", "30")
    written = (make_reference.FOLDER / f"{name}.md").read_text("utf-8")
    is_current = written == make_reference.render(name)
    assert is_current, f"docs/reference/{name}.md is stale. Run `python docs/make_reference.py`."
