"""Marks for the tests that need what some systems lack."""

import os
import sys
import tempfile
from pathlib import Path

import pytest


def _allows(action):
    with tempfile.TemporaryDirectory() as folder:
        try:
            action(Path(folder))
        except (OSError, ValueError):
            return False
    return True


def _make_link(folder):
    (folder / "link").symlink_to(folder)
    (folder / "link").readlink()


def _make_twins(folder):
    for name in ("caf\u00e9", "cafe\u0301", "Caf\u00e9"):
        (folder / name).mkdir()


HAS_ANY_NAMES = _allows(_make_twins) and _allows(lambda f: (f / os.fsdecode(b"\xff")).touch())

needs_posix = pytest.mark.skipif(
    sys.platform == "win32", reason="needs POSIX's signals, permissions, file names or shell"
)
needs_links = pytest.mark.skipif(not _allows(_make_link), reason="may not make symbolic links")
needs_any_names = pytest.mark.skipif(
    not HAS_ANY_NAMES, reason="needs a file system that takes names as plain bytes"
)
