"""Replies that were paid for, each stored under a key of its prompt, evidence and model."""

import hashlib
import json
import uuid
from pathlib import Path

from pydantic import BaseModel

from graveyard.api import AbortRun, Completion, ModelRequest, Tokens, write_atomically

VERSION = 1


class _Version(BaseModel):
    version: int


class _Stored(_Version):
    model: str
    text: str
    refresh: str


class ReplyStore:
    """A refresh has an id, which lasts until a scan has judged its whole folder. Meanwhile only the
    replies that bear it are fresh, so `--refresh` carries on after a stop, or after the cap."""

    def __init__(self, home: Path, provider: str, scanned_path: str, refresh: bool) -> None:
        self._folder = home / "replies"
        self._provider = provider
        self._marker = self._folder / f"refresh-{_digest(provider, scanned_path)[:16]}"
        self._refresh = ""
        if refresh:
            self._refresh = _read(self._marker).decode(errors="replace") or uuid.uuid4().hex

    def begin(self) -> None:
        """Find out before any money is spent whether replies can be kept."""
        self._write(self._marker, self._refresh)

    def finish(self) -> None:
        self._marker.unlink(missing_ok=True)

    def key(self, request: ModelRequest) -> str:
        parts = request.model, request.system, request.prompt, request.schema_text
        return _digest(self._provider, *parts)

    def get(self, request: ModelRequest) -> Completion | None:
        path = self._path(request)
        data = _read(path)
        try:
            if _Version.model_validate_json(data).version > VERSION:
                raise AbortRun(f"{path} is from a newer Graveyard. Upgrade, or delete the file.")
            stored = _Stored.model_validate_json(data)
        except ValueError:  # Absent or damaged: ask again.
            return None
        if self._refresh not in ("", stored.refresh):
            return None
        return Completion(stored.text, Tokens(), stored.model)

    def put(self, request: ModelRequest, reply: Completion) -> None:
        stored = _Stored(version=VERSION, model=reply.model, text=reply.text, refresh=self._refresh)
        self._write(self._path(request), stored.model_dump_json())

    def _path(self, request: ModelRequest) -> Path:
        return self._folder / f"{self.key(request)}.json"

    def _write(self, path: Path, content: str) -> None:
        try:
            write_atomically(path, content)
        except OSError as error:
            raise AbortRun(
                f"Cannot store replies in {self._folder} ({error.strerror}). "
                "Make room there, or set GRAVEYARD_HOME to another folder."
            ) from None


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


def _digest(*parts: str) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
