"""A text file as lines that can be taken out and put back without touching any other byte."""

import codecs
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from graveyard.api import GraveyardError, decode_text

_BYTES = "latin-1"  # Maps each byte to one character, so any 8-bit encoding survives it.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, _BYTES),
)
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


@dataclass(frozen=True)
class Lines:
    mark: bytes
    codec: str
    raw: tuple[str, ...]
    """With their line ends."""

    @classmethod
    def split(cls, data: bytes, name: str) -> "Lines":
        mark, codec = next((pair for pair in _MARKS if data.startswith(pair[0])), (b"", _BYTES))
        if not mark and b"\0" in data:
            codec = "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
        try:
            text = data[len(mark) :].decode(codec, "surrogatepass")
        except UnicodeDecodeError:
            text = "\0"
        # A shell's `>>` can append UTF-16 to UTF-8 or the reverse, and half would go unread.
        if "\0" in text or (codec != _BYTES and _hides_plain_text(data)) or not _is_text(data):
            raise GraveyardError(
                f"{name} is damaged, or is not text in one encoding. Save it again as UTF-8."
            )
        return cls(mark, codec, tuple(_LINE.findall(text)))

    @property
    def is_wide(self) -> bool:
        return self.codec != _BYTES

    @property
    def data(self) -> bytes:
        return self.mark + "".join(self.raw).encode(self.codec, "surrogatepass")

    def texts(self) -> list[str]:
        """Each line without its end. Decoded one by one, so a stray byte garbles no other line."""
        bare = [line.rstrip("\r\n") for line in self.raw]
        return bare if self.is_wide else [decode_text(line.encode(_BYTES)) or "" for line in bare]

    def without(self, numbers: Collection[int]) -> "Lines":
        return self.with_lines(
            line for number, line in enumerate(self.raw, 1) if number not in numbers
        )

    def with_lines(self, raw: Iterable[str]) -> "Lines":
        return replace(self, raw=tuple(raw))

    def spell(self, text: str) -> str:
        """Text as it would stand in `raw`."""
        return text if self.is_wide else text.encode("utf-8", "replace").decode(_BYTES)


def _hides_plain_text(data: bytes) -> bool:
    return b".md)" in data or b".md\n" in data


def _is_text(data: bytes) -> bool:
    return decode_text(data) is not None
