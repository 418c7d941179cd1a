"""Compiling the templates costs as much as filling them, so the result is kept as Python's is."""

import sys
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket


class Compiled(jinja2.FileSystemBytecodeCache):
    """Beside the bytecode of `module`, whose settings (escaping, above all) are compiled in."""

    def __init__(self, module: Path) -> None:
        cached = Path(cache_from_source(module))
        super().__init__(str(cached.parent), f"{cached.stem}.%s.jinja")
        self._settings = f"{Path(jinja2.__file__).stat().st_mtime} {module.read_bytes()!r}"

    def get_source_checksum(self, source: str) -> str:
        return super().get_source_checksum(self._settings + source)

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):  # A damaged file can raise anything, and is only written again.
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        if not sys.dont_write_bytecode:
            with suppress(OSError):
                super().dump_bytecode(bucket)
