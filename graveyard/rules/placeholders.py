"""The marks that an example may hold, so that it needs no literal token and no long text."""

import random
import re
import string
from typing import NamedTuple

from graveyard.model.errors import did_you_mean

_MARK = re.compile(r"<<(here|random|repeat)\b([^<>\n]*)>>")
_ALPHABETS = {
    "": string.ascii_letters + string.digits,
    "upper": string.ascii_uppercase + string.digits,
    "lower": string.ascii_lowercase + string.digits,
    "hex": string.hexdigits[:16],
    "digits": string.digits,
}
_MOST = 100_000


class Expanded(NamedTuple):
    """An example's file, the lines on which it expects a match, and the row that gave each line."""

    text: str
    marked: list[int]
    rows: list[int]


def expand(text: str) -> Expanded:
    """Fill in `<<random N>>`, `<<repeat N>>` and `<<here>>`. Raises ValueError for a bad mark."""
    generator = random.Random(text)

    def fill(mark: re.Match[str]) -> str:
        if mark[1] != "random":
            return ""
        alphabet = mark[2].strip().partition(" ")[2]
        if alphabet not in _ALPHABETS:
            hint = did_you_mean(alphabet, filter(None, _ALPHABETS))
            raise ValueError(f"Unknown alphabet '{alphabet}' in {mark[0]}. {hint}")
        return "".join(generator.choices(_ALPHABETS[alphabet], k=_count(mark)))

    lines: list[str] = []
    marked, rows = [], []
    for row, line in enumerate(text.split("\n")):
        marks = {mark[1]: mark for mark in _MARK.finditer(line)}
        if "here" in marks:
            marked.append(len(lines) + 1)
        for _ in range(_count(marks["repeat"]) if "repeat" in marks else 1):
            lines.append(_MARK.sub(fill, line).rstrip(" ") if marks else line)
            rows.append(row)
    return Expanded("\n".join(lines), marked, rows)


def _count(mark: re.Match[str]) -> int:
    number = mark[2].strip().partition(" ")[0]
    if not (number.isdecimal() and 0 < int(number) <= _MOST):
        raise ValueError(f"{mark[0]} needs a number from 1 to {_MOST}, as in <<{mark[1]} 20>>.")
    return int(number)
