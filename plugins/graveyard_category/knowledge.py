"""Loads the TOML files of this plugin, once in each process."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from graveyard.api import FastPattern


@cache
def load(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text("utf-8"))


@cache
def expression(pattern: str) -> FastPattern:
    """In these files, white space is only layout."""
    return FastPattern(pattern, re.VERBOSE | re.MULTILINE)
