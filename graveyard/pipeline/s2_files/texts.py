"""A snapshot's files as masked text under masked names. Nothing else of them goes further."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping

from graveyard.model.errors import GraveyardError
from graveyard.model.text import decode_text
from graveyard.repo.secrets import Credential, SecretScanner, Value
from graveyard.repo.secrets.names import MaskedNames
from graveyard.repo.snapshot import Snapshot

_CHARACTERS_KEPT = 40_000_000
# A notebook is mostly outputs, and a bundle must be read to be recognised.
_READ_TO_PARSE_RATIO = 16


class Unreadable(Exception):
    """The content is absent or damaged."""


class Texts:
    """Reads each file once, while memory allows."""

    def __init__(self, snapshot: Snapshot, scanner: SecretScanner, parse_limit: int) -> None:
        self.snapshot = MaskedNames(snapshot, lambda name: scanner.mask(name)[0])
        self.read_limit = parse_limit * _READ_TO_PARSE_RATIO
        self.secrets: dict[str, list[Credential]] = {}
        self._scanner = scanner
        self._kept: dict[str, str | None] = {}
        self._room = _CHARACTERS_KEPT

    def get(self, path: str) -> str | None:
        """None if the file is absent, binary, a link, too large or unreadable."""
        entry = self.snapshot.entries.get(path)
        if entry is None or entry.kind != "file" or (entry.size or 0) > self.read_limit:
            return None
        try:
            return self.load(path)
        except (Unreadable, GraveyardError):
            return None

    def already_masked(self, paths: Iterable[str]) -> dict[str, str | None]:
        """What `remember` takes. No credential's value is part of it."""
        return {path: self._kept[path] for path in paths if path in self._kept}

    def remember(self, texts: Mapping[str, str | None]) -> None:
        """Take over what another process has masked."""
        self._kept.update(texts)
        self._room -= sum(len(text or "") for text in texts.values())

    def secrets_of_large(self, path: str) -> list[Credential]:
        """A file's secrets. Raises GraveyardError, with the cause."""
        if (size := self.snapshot.entries[path].size or 0) > self.read_limit:
            raise GraveyardError(
                f"{size:,} bytes is over {_READ_TO_PARSE_RATIO} times limits.file_bytes."
            )
        try:
            self.load(path)
        except Unreadable:
            raise GraveyardError("its content is damaged or missing.") from None
        return self.secrets.get(path, [])

    def values_at(self, rule: str, path: str | None, line: int | None) -> tuple[Value, ...]:
        """What a rule's hit stands for, if it is a secret rule. Only ever compare these."""
        found, line = self.secrets.get(path or "", []), line or 0
        start, end = (bisect_left(found, n, key=lambda each: each.line) for n in (line, line + 1))
        return tuple(each.value for each in found[start:end] if each.rule == rule)

    def load(self, path: str) -> str | None:
        """The text of a regular file, or None if it is binary."""
        if path in self._kept:
            return self._kept[path]
        content = None if self.snapshot.entries[path].size is None else self.snapshot.read(path)
        if content is None:
            raise Unreadable(path)
        text = decode_text(content)
        if text:
            text, self.secrets[path] = self._scanner.search(text)
        if len(content) <= self._room:
            self._room -= len(content)
            self._kept[path] = text
        return text
