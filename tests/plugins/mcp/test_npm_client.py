"""A client that we did not write carries out the whole recipe: `pytest -m npm`."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.plugins.mcp.clients import INSTALLED_SERVER, shop

pytestmark = pytest.mark.npm


def test_the_npm_sdk_carries_out_the_recipe(tmp_path, home):
    repo, _ = shop(tmp_path / "projects")
    client = tmp_path / "client"
    client.mkdir()
    shutil.copy(Path(__file__).with_name("recipe.mjs"), client)
    install = ["install", "--prefix", client, "--ignore-scripts", "--no-audit", "--no-fund"]
    sdk = "@modelcontextprotocol/sdk@1.17.5"
    subprocess.run([shutil.which("npm"), *install, sdk], check=True, timeout=300)

    command = ["node", client / "recipe.mjs", INSTALLED_SERVER, repo.path.parent]
    seen = json.loads(subprocess.check_output(command, timeout=300))

    assert seen["protocol"] == "2025-06-18"
    assert seen["wireErrors"] == []
    assert len(seen["resources"]) == 9
    assert seen["offline"] == ["shop"]
    assert "does not exist" in seen["refusal"]
    assert seen["report"]["dropped"] == []
    brief = Path(seen["report"]["filePath"])
    assert brief.is_relative_to(home / "runs")
    assert "shop.py has 160 lines. (`shop.py:160`)" in brief.read_text(encoding="utf-8")
