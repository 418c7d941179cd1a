"""What tests of several topics share."""

import os
import shutil
import subprocess
import sys
import sysconfig
import textwrap
from pathlib import Path

GRAVEYARD = str(Path(sysconfig.get_path("scripts"), "graveyard"))
CHECKOUT = Path(__file__).parent.parent


def run_graveyard(*arguments, env=None, **options):
    """The installed command, in a process of its own."""
    return subprocess.run(
        [GRAVEYARD, *map(str, arguments)],
        env=os.environ | (env or {}),
        capture_output=True,
        text=True,
        timeout=300,
        **options,
    )


def assert_resolves(repo, citation):
    name = f"{citation.commit}:{citation.path}" if citation.path else citation.commit
    shown = subprocess.run(["git", "cat-file", "-p", name], cwd=repo, capture_output=True)
    assert shown.returncode == 0, name
    assert (citation.line or 0) <= len(shown.stdout.splitlines()), name


def pip_install(project, target):
    """Build and install a project with no network."""
    options = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--target", target]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, project], check=True)


def plant_plugin(site, name, source):
    """Lay out a one-module distribution as an installer would. Put `site` on the path to use it."""
    info = site / f"{name}-1.2.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}-dist\nVersion: 1.2\n")
    (info / "entry_points.txt").write_text(f"[graveyard]\n{name} = {name}\n")
    (site / f"{name}.py").write_text(f"from graveyard.api import *\n{textwrap.dedent(source)}")


def functions(topic, count):
    """Python source that is sound, and unlike that of any other topic."""
    return "\n\n".join(
        f"def {topic}_{n}(items, limit):\n"
        f"    {topic}_kept = [item for item in items if item.{topic}_{n} < limit]\n"
        f"    if len({topic}_kept) > {n}:\n"
        f"        return sorted({topic}_kept)[:{n + 1}]\n"
        f"    return {topic}_kept + [{n}]\n"
        for n in range(count)
    )


def remove_folder(folder):
    """git's objects are read-only, and Windows deletes no such file."""
    for file in Path(folder).rglob("objects/*/*"):
        file.chmod(0o700)
    shutil.rmtree(folder)


def latest_run(root):
    """The folder that `runs/latest` names, as a link or as a text file."""
    latest = root / "runs/latest"
    return latest if latest.is_dir() else latest.with_name(latest.read_text().strip())
