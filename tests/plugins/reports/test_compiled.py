import sys

import pytest
from jinja2 import DictLoader, Environment

from graveyard_reports.dashboard.compiled import Compiled


@pytest.fixture
def module(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.setattr(sys, "pycache_prefix", None)
    (tmp_path / "page.py").write_text("first")
    return tmp_path / "page.py"


def render(module, autoescape):
    loader, cache = DictLoader({"page": "{{ text }}"}), Compiled(module)
    environment = Environment(loader=loader, autoescape=autoescape, bytecode_cache=cache)
    return environment.get_template("page").render(text="<")


def test_a_template_is_compiled_again_only_when_its_settings_change(module):
    (module.parent / "__pycache__").mkdir()
    assert render(module, autoescape=False) == render(module, autoescape=True) == "<"
    module.write_text("second")
    assert render(module, autoescape=True) == "&lt;"


def test_a_cache_that_is_unwritable_or_damaged_does_no_harm(module):
    assert render(module, autoescape=True) == "&lt;"
    (module.parent / "__pycache__").mkdir()
    render(module, autoescape=True)
    (kept,) = (module.parent / "__pycache__").iterdir()
    kept.write_bytes(kept.read_bytes()[:20])
    assert render(module, autoescape=True) == "&lt;"
