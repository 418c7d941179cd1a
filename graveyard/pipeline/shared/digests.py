"""Digests of the code, rules and settings in use, for the cache's keys and a run's provenance."""

import contextlib
import hashlib
import os
import stat
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

from graveyard.code.cache import digest
from graveyard.model.base import Settings
from graveyard.model.component import Component
from graveyard.model.errors import GraveyardError
from graveyard.model.language import Language
from graveyard.model.specs import Detector, Extractor, RulePack, SmellFilter
from graveyard.registry.config import Config
from graveyard.registry.plugins import Registry, search_path_listing

_Stamp = tuple[str, int, int, int]
"""A file's path, its size, and the times of its last changes."""


class Digests:
    """Each is worked out when it is first needed."""

    def __init__(
        self,
        registry: Registry,
        config: Config,
        rules: str,
        settings: Callable[[Component], Settings | None],
    ) -> None:
        self._registry = registry
        self._host = config.host
        self._rules = rules
        self._settings = settings
        self._sources: dict[str, str] = {}

    @cached_property
    def code(self) -> str:
        """Changes with the rules, the host's code or a plugin's."""
        return self._code_of(Component)

    @cached_property
    def cache_key(self) -> str:
        """Changes with anything that could change a file's or a repository's evidence."""
        kinds: list[type[Component]] = [Extractor, Detector, SmellFilter]
        readers = [each for kind in kinds for each in self._registry.components(kind)]
        code = self._code_of((Language, *kinds, RulePack))
        return digest(code, self.settings(readers), sys.version, _installed())

    def settings(self, components: Sequence[Component]) -> str:
        """Changes with the limits, the rules' ranks, or the settings of these components."""
        tables = []
        for component in components:
            # Settings that cannot be loaded are reported when the component is called.
            with contextlib.suppress(GraveyardError):
                tables.append((component.name, self._settings(component)))
        return digest(self._host.limits, self._host.rules, tables)

    def _code_of(self, kinds: type[Component] | tuple[type[Component], ...]) -> str:
        """Of the rules, the host, and the plugins that provide some kinds of component."""
        modules = {
            plugin.module.partition(".")[0]
            for plugin in self._registry.plugins
            if plugin.status == "ok" and any(isinstance(c, kinds) for c in plugin.components)
        }
        for name in {"graveyard", *modules} - self._sources.keys():
            self._sources[name] = _source_digest(name)
        sources = [(name, self._sources[name]) for name in sorted({"graveyard", *modules})]
        return digest(self._rules, sources)


def _source_digest(module: str) -> str:
    imported = sys.modules[module]
    if hasattr(imported, "__path__"):
        files = [file for root in imported.__path__ for file in _files_under(root)]
    else:
        files = [imported.__file__ or os.devnull]
    return _content_digest(tuple(filter(None, map(_stamp, files))))


def _files_under(root: str) -> Iterator[str]:
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if name not in ("__pycache__", "_data"))
        yield from (folder + os.sep + name for name in sorted(names))


def _stamp(file: str) -> _Stamp | None:
    """None unless it is a regular file."""
    with contextlib.suppress(OSError):
        if stat.S_ISREG((status := os.stat(file)).st_mode):  # noqa: PTH116
            return file, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return None


@lru_cache(maxsize=64)
def _content_digest(stamps: tuple[_Stamp, ...]) -> str:
    """A process that makes many hosts, as a test suite does, reads unchanged source once."""
    content = hashlib.sha256()
    for file, *_ in stamps:
        content.update(Path(file).read_bytes())
    return content.hexdigest()


def _installed() -> list[str]:
    """The versions of grammars and all else, from folder names: reading metadata is slow."""
    return sorted(name for name in search_path_listing() if name.endswith(".dist-info"))
