"""Earlier replies with their ETags, so that a rescan asks only whether they still hold."""

import hashlib
import json
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import Field

from graveyard.api import Model, write_atomically
from graveyard_github.access import Access

FORMAT_VERSION = 1
_DAY = 86_400
_KEPT_DAYS = 90


def today() -> int:
    return int(time.time() // _DAY)


class Entry(Model):
    """A reply, or else where a path has moved. Paths are relative to the API's address."""

    etag: str = Field(default="", pattern=r"^[ -~]*$")
    body: Any = None
    next: str | None = Field(default=None, pattern="^/")
    total: int | None = Field(default=None, description="The length of the list at the time.")
    moved_to: str | None = Field(default=None, pattern="^/")
    day: int = Field(default_factory=today, description="Last confirmed, since 1970.")


class _File(Model):
    version: int = FORMAT_VERSION
    entries: dict[str, Entry]


class Store:
    """One file for each address and token, so that no token sees what another was shown."""

    def __init__(self, cache_folder: Path | None, access: Access) -> None:
        name = hashlib.sha256(f"{access.address}\n{access.token}".encode()).hexdigest()[:24]
        self._file = cache_folder / "github" / f"{name}.json" if cache_folder else None
        self.entries: dict[str, Entry] = {}
        self.remark = ""
        """What the user should know, if it could not be used."""
        # A damaged file only costs requests.
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            self._read()

    def _read(self) -> None:
        if self._file is None:
            return
        data = json.loads(self._file.read_bytes())
        if data["version"] > FORMAT_VERSION:
            self.remark = (
                f"{self._file} is from a newer release, so GitHub was asked afresh. Upgrade "
                "Graveyard, or run `graveyard cache clear`."
            )
            self._file = None
        else:
            self.entries = dict(_File.model_validate(data).entries)

    def save(self) -> None:
        """Drops what is long unused, the files of earlier tokens included."""
        if self._file is None:
            return
        oldest = today() - _KEPT_DAYS
        kept = {path: entry for path, entry in self.entries.items() if entry.day >= oldest}
        try:
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_atomically(self._file, _File(entries=kept).model_dump_json())
            for file in self._file.parent.glob("*.json"):
                if file.stat().st_mtime < oldest * _DAY:
                    file.unlink(missing_ok=True)
        except OSError as error:
            self.remark = f"GitHub's replies could not be kept in {self._file}: {error.strerror}."
