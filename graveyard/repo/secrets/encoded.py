"""Seeing through escapes, joined string literals, base64 and hex."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from graveyard.repo.safe_regex import find_all
from graveyard.repo.secrets.masking import Span
from graveyard.repo.secrets.values import from_base64

_JOIN = r"""\\?["'](?:[ ]?\+\s{0,40}|[ ]\.[ ]|\n[ ]{1,40}\+?[ ]?)\\?["']"""
_ESCAPE = (
    r"\\[_./*~-]|%[2-7][0-9A-Fa-f]|\\(?:u00|x)[2-7][0-9A-Fa-f]|&#[0-9]{2,3};|&#x[2-7][0-9A-Fa-f];"
    rf"|{_JOIN}"
)
ESCAPED = (
    rf"(?:{_ESCAPE})(?:(?:[\w.-]*[_.-])?[A-Za-z0-9]{{14}}|(?:{_ESCAPE}){{5}})"
    rf"""|{_JOIN}[\w-]{{4,}}\\?["']"""
)
"""Found in a text whose escapes may hide a credential."""

# Printable ASCII uses only these base64 digits at each of the four places, which words do not.
_TEXT_QUAD = r"[CDI-Za-f][AC-HQS-Xgi-nwy-z0-3][ABEFIJMNQRUVYZcdghklopstwx014589][\w+/-]"
BASE64 = rf"(?:{_TEXT_QUAD}){{6}}[\w+/-]*=*"
HEX = r"(?:[2-7][0-9a-f]){20,}"

_ESCAPES = re.compile(_ESCAPE.encode())


class Unescaped:
    """A text with its escapes spelled out, and the way back to places in the original."""

    def __init__(self, data: bytes) -> None:
        pieces, position, length = [], 0, 0
        self._starts, self._origins = [0], [0]
        for escape in _ESCAPES.finditer(data):
            pieces += [data[position : escape.start()], _character(escape[0])]
            length += escape.start() - position + len(pieces[-1])
            position = escape.end()
            self._starts.append(length)
            self._origins.append(position)
        self.data = b"".join([*pieces, data[position:]])

    def original(self, span: Span) -> Span:
        """Where a span of `data` came from."""
        start, end = (self._origin(offset) for offset in span)
        return start, end

    def _origin(self, offset: int) -> int:
        index = bisect_right(self._starts, offset) - 1
        return self._origins[index] + offset - self._starts[index]


def _character(escape: bytes) -> bytes:
    if escape[-1:] in b"\"'":
        return b""
    if len(escape) == 2:
        return escape[1:]
    digits = escape.rstrip(b";")
    code = int(digits[2:]) if digits[:1] == b"&" and digits[2:].isdigit() else int(digits[-2:], 16)
    return bytes([code]) if 32 <= code < 127 else b" "


def encoded_texts(regex: str, data: bytes) -> Iterator[tuple[Span, bytes]]:
    """Each run of `BASE64` or `HEX` that holds text, and that text."""
    for found in find_all(regex, data):
        run = data[found.start : found.end]
        if text := bytes.fromhex(run.decode()) if regex == HEX else from_base64(run):
            yield (found.start, found.end), text
