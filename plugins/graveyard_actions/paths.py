"""Paths as text, and back."""

import os
import re
from pathlib import Path

_ESCAPE = rb"x(5c|[89a-f][0-9a-f])"


def to_text(path: Path | str) -> str:
    """A byte that is not UTF-8 becomes `\\xNN`, and so does a backslash that would read as one."""
    raw = re.sub(rb"\\(?=%b)" % _ESCAPE, rb"\\x5c", os.fsencode(path))
    return raw.decode("utf-8", "backslashreplace")


def from_text(text: str) -> Path:
    spelled = text.encode("utf-8", "surrogateescape")
    raw = re.sub(rb"\\%b" % _ESCAPE, lambda found: bytes([int(found[1], 16)]), spelled)
    return Path(os.fsdecode(raw))


def from_report(text: str) -> Path:
    """A run does not escape backslashes, so a name that really has `\\xNN` in it comes first."""
    return Path(text) if os.path.lexists(text) else from_text(text)
