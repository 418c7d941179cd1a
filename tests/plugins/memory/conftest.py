from functools import partial

import pytest
from click.testing import CliRunner

from graveyard.cli.main import cli as root_command
from graveyard.pipeline.host import Graveyard, Options
from tests.plugins.memory.claude import Claude


@pytest.fixture
def cli():
    """One host for a whole test: finding the plugins costs more than a memory command does."""
    invoke = partial(CliRunner().invoke, obj=Graveyard(Options(jobs=0)), catch_exceptions=False)
    return lambda *arguments: invoke(root_command, list(map(str, arguments)))


@pytest.fixture
def claude(tmp_path, cli, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    return Claude(tmp_path, cli)
