import gc
import importlib
import os
import shutil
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
IN_MEMORY = "/dev/shm"

if sys.platform == "win32":  # `archive` and `clean` refuse to run there.
    collect_ignore = [
        "formats/test_archives.py",
        *(
            f"plugins/actions/test_{name}.py"
            for name in ("clean", "interruption", "removal", "restore", "round_trip")
        ),
    ]


def pytest_configure():
    gc.set_threshold(100_000)  # As the command does.
    # Or each process that a test starts would compile the source and the templates again.
    sys.dont_write_bytecode = False
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # git and SQLite spend much of their time on a disk. Set TMPDIR to test on one.
    if "TMPDIR" not in os.environ and has_room_in_memory():
        os.environ["TMPDIR"] = tempfile.tempdir = IN_MEMORY


def has_room_in_memory():
    """A container's is small, and may forbid the hooks and other programs that tests write."""
    if sys.platform != "linux" or not os.access(IN_MEMORY, os.W_OK):
        return False
    space = os.statvfs(IN_MEMORY)
    return space.f_bavail * space.f_frsize > 3e9 and not space.f_flag & os.ST_NOEXEC


@pytest.fixture(scope="session", autouse=True)
def memory_given_back(request, tmp_path_factory):
    """The files of a run that failed are kept, to be looked at."""
    yield
    folder = tmp_path_factory.getbasetemp()
    if folder.is_relative_to(IN_MEMORY) and not request.session.testsfailed:
        shutil.rmtree(folder, ignore_errors=True)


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
    # A pytest that a test starts needs none of our plugins, which take seconds to load.
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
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
