import compileall
import gc
import importlib
import os
import sys
import tempfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from graveyard.cli.main import cli as root_command
from graveyard.pipeline.host import Graveyard, Options
from graveyard.testing import Repo
from tests.helpers import plant_plugin

USER_VARIABLES = (
    "GRAVEYARD_",
    "ANTHROPIC_",
    "OLLAMA_",
    "CLAUDE_",
    "GIT_",
    "GITHUB_",
    "GH_",
    "XDG_CONFIG_HOME",
)
OPT_IN_MARKERS = {"browser", "install", "live", "npm", "ollama"}

if sys.platform == "win32":  # `archive` and `clean` refuse to run there.
    collect_ignore = [
        "formats/test_archives.py",
        *(
            f"plugins/actions/test_{name}.py"
            for name in ("clean", "interruption", "removal", "restore", "round_trip")
        ),
    ]


def pytest_sessionstart(session):
    gc.set_threshold(100_000)  # As the command does.
    # With PYTHONDONTWRITEBYTECODE, each process that a test starts would compile the source.
    if not hasattr(session.config, "workerinput"):
        for folder in ("graveyard", "plugins"):
            compileall.compile_dir(session.config.rootpath / folder, quiet=2)


@pytest.fixture(autouse=True)
def home(request, tmp_path_factory, monkeypatch):
    """GRAVEYARD_HOME, with the user's own settings and keys out of reach."""
    # Not mktemp, which lists all the folders made so far to find a number for the next.
    user = Path(tempfile.mkdtemp(prefix="user", dir=tmp_path_factory.getbasetemp()))
    if OPT_IN_MARKERS.isdisjoint(marker.name for marker in request.node.iter_markers()):
        for name in [name for name in os.environ if name.startswith(USER_VARIABLES)]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("HOME", str(user))
        monkeypatch.setenv("USERPROFILE", str(user))
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("GRAVEYARD_HOME", str(user / ".graveyard"))
    return user / ".graveyard"


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "projects" / "shop")


@pytest.fixture
def cli():
    """Runs the command in this process, without workers unless --jobs asks for them."""

    def run(*arguments, input=None):
        host = Graveyard(Options(jobs=0))
        return CliRunner().invoke(
            root_command, list(map(str, arguments)), input, obj=host, catch_exceptions=False
        )

    return run


@pytest.fixture
def plant(tmp_path, monkeypatch):
    """Installs a plugin from its source text, for this process and the ones that it starts."""
    site, names = tmp_path / "site", []
    site.mkdir()
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", str(site))

    def install(name, source):
        plant_plugin(site, name, source)
        names.append(name)
        importlib.invalidate_caches()

    yield install
    for name in names:
        sys.modules.pop(name, None)
