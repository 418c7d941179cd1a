"""Turning bytes into text, and text into something safe and pleasant to show."""

import codecs
import re
import shlex
import sys
from collections.abc import Sequence
from datetime import date
from pathlib import PurePath

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Windows PowerShell's `>>` adds lines of UTF-16 to a file, whatever it was saved in.
_WIDE_END = "\r\n".encode("utf-16-le")
# Control characters, line separators, lone surrogates and the marks that reorder text.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)


def decode_text(data: bytes) -> str | None:
    """Decode a file however it was saved, with `\\n` line ends. None means binary."""
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), None)
    if encoding in (None, "utf-8-sig") and (mixed := _with_utf16_added(data)):
        return mixed
    if encoding is None and b"\0" in data[:8000]:
        encoding = _unmarked_utf16(data[:8000])
        if encoding is None:
            return None
    try:
        text = data.decode(encoding or "utf-8", "replace" if encoding else "strict")
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    return text.replace("\r\n", "\n")


def _with_utf16_added(data: bytes) -> str | None:
    if not data.endswith(_WIDE_END) or (cut := data.find(b"\0") - 1) < 1:
        return None
    added = data[cut:].decode("utf-16-le", "replace").replace("\r\n", "\n")
    if not re.sub(r"\s", "", added).isprintable() or "\ufffd" in added:
        return None
    return (decode_text(data[:cut]) or "") + added


def _unmarked_utf16(head: bytes) -> str | None:
    for encoding, low, high in (("utf-16-le", 0, 1), ("utf-16-be", 1, 0)):
        letters, zeros = head[low::2], head[high::2]
        is_text = letters and not re.search(rb"[\x00-\x08\x0e-\x1a]", letters)
        if is_text and zeros.count(0) > 0.9 * len(letters):
            return encoding
    return None


def count_lines(text: str) -> int:
    """Lines as git and editors count them."""
    return text.count("\n") + (bool(text) and not text.endswith("\n"))


def printable(text: str) -> str:
    """Escape whatever could steer a terminal or break a line, newlines included."""
    if text.isprintable():
        return text
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def clipped(line: str, most: int = 160) -> str:
    """As much of a line of source as is worth showing. Mask it first."""
    return line if len(line) <= most else f"{line[:most]}..."


def one_line(text: str, most: int) -> str:
    """Prose without line ends or control characters, cut at a word to fit. Mask it first."""
    text = " ".join(_UNPRINTABLE.sub(" ", text).split())
    if len(text) <= most:
        return text
    start = text[: most - 3]
    words = start.rpartition(" ")[0].rstrip(",;:-")
    return f"{words if len(words) > most // 2 else start}..."


def plural(count: int, noun: str, nouns: str | None = None) -> str:
    """A count with its noun: `1 file`, `1,200 files`. Give `nouns` if adding an s is wrong."""
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def listing(items: Sequence[str], most: int = 3) -> str:
    """Up to `most` items as a phrase: `a, b and c`, or `a, b, c and 4 more`."""
    parts = [*items[:most], f"{len(items) - most:,} more"] if len(items) > most else list(items)
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def quote(text: str, most: int = 80) -> str:
    """A repository's own words in quotation marks, cut at a word if they run long."""
    text = re.sub(r"(?<=[^.])\.$", "", " ".join(text.split()))
    if len(text) > most:
        text = f"{text[:most].rpartition(' ')[0].rstrip(',;:-') or text[:most]}..."
    return f'"{text}"'


def path_from(root: str, path: str) -> str:
    """A folder's path from the scanned one, with `/` on every system. Whole if it is elsewhere."""
    folder = PurePath(path)
    return folder.relative_to(root).as_posix() if PurePath(root) in folder.parents else path


def shell_word(text: str, placeholder: str) -> str:
    """Text quoted as one argument, for a command that the user is advised to run.

    Gives `placeholder`, such as `REPO`, for text that would end a code span or pass for a flag.
    """
    is_plain = text.isprintable() and not re.search("^-|[`<]", text)
    if not is_plain:
        return placeholder
    return _windows_word(text, placeholder) if sys.platform == "win32" else shlex.quote(text)


def _windows_word(text: str, placeholder: str) -> str:
    """For cmd, PowerShell and Git Bash alike. Only double quotes mean the same to all three."""
    if re.fullmatch(r"[\w.:/+-]+", text):
        return text
    return placeholder if re.search(r'["$%!\u201c-\u201e]|\\$', text) else f'"{text}"'


def how_long_ago(day: date | None, as_of: date) -> str:
    """`today`, `3 weeks ago`. Empty if the day is not known."""
    return ago((as_of - day).days) if day else ""


def ago(days: int) -> str:
    """An age in words: `today`, `5 days ago`, `3 weeks ago`, `14 months ago`, `2 years ago`."""
    for unit, length, least in (("year", 365, 730), ("month", 30, 60), ("week", 7, 14)):
        if days >= least:
            return f"{plural(days // length, unit)} ago"
    return f"{plural(days, 'day')} ago" if days > 0 else "today"
