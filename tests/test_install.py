"""The product as users get it, run from outside the checkout."""

import json
import os
import subprocess
import sys
import sysconfig
import venv

import pytest

from tests.helpers import CHECKOUT, functions, pip_install

STUB = "def charge_card(order):\n    # TODO: implement\n    pass\n"


def assert_scans(program, repo, home, env):
    repo.commit("Start", {"app.py": functions("price", 30), "pay.py": STUB})
    command = [*program, "scan", ".", "--json"]
    done = subprocess.run(command, cwd=repo.path, env=os.environ | env, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["verdicts"][0]["reasons"]
    assert list(home.glob("runs/2*/dashboard.html"))
    assert "ai-smells/stub" in next(home.glob("runs/2*/repos/*/evidence.json")).read_text()


def test_a_wheel_holds_the_plugins_and_their_data(repo, home, tmp_path):
    site = tmp_path / "site"
    pip_install(CHECKOUT, site)
    assert {"plugins", "rulepacks", "prompts", "tests"}.isdisjoint(os.listdir(site))  # noqa: PTH208
    assert (site / "graveyard/_data/prompts/fusion.md").exists()
    # -S keeps the checkout's editable install off the path, and leaves its dependencies on.
    libraries = os.pathsep.join([str(site), sysconfig.get_path("purelib")])
    assert list(site.glob("*/graveyard-mcp*"))
    assert_scans([sys.executable, "-S", "-m", "graveyard"], repo, home, {"PYTHONPATH": libraries})


@pytest.mark.install
def test_an_install_from_a_git_url_brings_all_that_it_needs(repo, home, tmp_path):
    venv.create(tmp_path / "env", with_pip=True)
    scripts = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    subprocess.run([scripts / "pip", "install", "-q", f"git+{CHECKOUT.as_uri()}"], check=True)
    assert_scans([scripts / "graveyard"], repo, home, {})
