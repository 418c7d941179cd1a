"""The file that `graveyard pin` writes. A scan only reads it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from pydantic import AwareDatetime, Field, ValidationError

from graveyard.model.base import Model, VerdictName
from graveyard.model.disk import real_path, write_atomically
from graveyard.model.errors import GraveyardError, UsageError

_VERSION = 1
_LOCK_SECONDS = 30


class StoredPin(Model):
    """A decision, with what tells its project from others and from its later self."""

    verdict: VerdictName
    note: str = ""
    pinned_at: AwareDatetime = Field(
        gt=datetime(1971, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC)
    )
    path: str
    inode: int | None = Field(default=None, description="Of its git folder, which a move keeps.")
    root_commits: tuple[str, ...] = ()
    commit: str | None = None
    digest: str
    loose_changes: int = Field(default=0, description="Unsaved files and stashes.")


class _File(Model):
    version: int
    pins: tuple[StoredPin, ...]


class PinStore:
    """`pins.json` in Graveyard's home."""

    def __init__(self, home: Path) -> None:
        self.file = home / "pins.json"

    def read(self) -> list[StoredPin]:
        """A file that cannot be read is an error: without it, a kept project could be archived."""
        try:
            fields = json.loads(self.file.read_bytes())
            version = fields.get("version") if isinstance(fields, dict) else None
            if isinstance(version, int) and version > _VERSION:
                raise UsageError(
                    f"{self.file} has format version {version}, and this release reads version "
                    f"{_VERSION}. Upgrade Graveyard to use it."
                )
            return list(_File.model_validate(fields).pins)
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            cause = error.strerror
        except ValidationError as error:
            fault = error.errors()[0]
            cause = f"{'.'.join(map(str, fault['loc'])) or 'its top'}: {fault['msg']}"
        except (ValueError, RecursionError):
            cause = "it is not valid JSON"
        raise UsageError(
            f"Your pins in {self.file} cannot be read ({cause}). Mend the file, or delete it and "
            "pin again."
        )

    @contextmanager
    def editing(self) -> Iterator[list[StoredPin]]:
        """The pins, to change in place. They are written back whole, one writer at a time."""
        from filelock import FileLock  # Slow to import, and a scan does not need it.

        try:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.file.with_suffix(".lock"), timeout=_LOCK_SECONDS):
                yield (pins := self.read())
                content = _File(version=_VERSION, pins=tuple(pins))
                text = content.model_dump_json(indent=2, ensure_ascii=True)
                write_atomically(real_path(self.file), text)  # It may be a link into dotfiles.
        except OSError as error:
            cause = error.strerror or "another `graveyard pin` is holding it"
            raise GraveyardError(
                f"Cannot write {self.file}: {cause}. The pins are as they were."
            ) from error
