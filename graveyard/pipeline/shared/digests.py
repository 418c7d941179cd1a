"""Digests of the code, rules and settings in use, for the cache's keys and a run's provenance."""

import contextlib
import hashlib
import os
import sys
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from pathlib import Path

from graveyard.code.cache import digest
from graveyard.model.base import Settings
from graveyard.model.component import Component
from graveyard.model.errors import GraveyardError
from graveyard.model.language import Language
from graveyard.model.specs import Detector, Extractor, RulePack, SmellFilter
from graveyard.registry.config import Config
from graveyard.registry.plugins import Registry, search_path_listing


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
        code = self._code_of(Language, *kinds, RulePack)
        return digest(code, self.settings(readers), sys.version, _installed())

    def settings(self, components: Sequence[Component]) -> str:
        """Changes with the limits, the rules' ranks, or the settings of these components."""
        tables = []
        for component in components:
            # Settings that cannot be loaded are reported when the component is called.
            with contextlib.suppress(GraveyardError):
                tables.append((component.name, self._settings(component)))
        return digest(self._host.limits, self._host.rules, tables)

    def _code_of(self, *kinds: type[Component]) -> str:
        """Of the rules, the host, and the plugins that provide some kinds of component."""
        modules = {
            plugin.module.partition(".")[0]: plugin.is_bundled
            for plugin in self._registry.providers(*kinds)
        } | {"graveyard": True}
        for name in modules.keys() - self._sources.keys():
            self._sources[name] = _bundled_digest(name) if modules[name] else _source_digest(name)
        return digest(self._rules, [(name, self._sources[name]) for name in sorted(modules)])


@cache
def _bundled_digest(module: str) -> str:
    """Read once in a process, however many hosts it makes. Someone's own plugin may be edited."""
    return _source_digest(module)


def _source_digest(module: str) -> str:
    imported = sys.modules[module]
    files = [] if hasattr(imported, "__path__") else [Path(imported.__file__ or os.devnull)]
    for root in getattr(imported, "__path__", ()):
        for folder, folders, names in os.walk(root):
            folders[:] = sorted(name for name in folders if name not in ("__pycache__", "_data"))
            files += (Path(folder, name) for name in sorted(names))
    content = hashlib.sha256()
    for file in files:
        content.update(file.read_bytes() if file.is_file() else b"")
    return content.hexdigest()


def _installed() -> list[str]:
    """The versions of grammars and all else, from folder names: reading metadata is slow."""
    return sorted(name for name in search_path_listing() if name.endswith(".dist-info"))
