"""Finding plugins by entry point, and keeping each one's failure to itself."""

import logging
import os
import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.metadata import Distribution, EntryPoint, entry_points
from typing import Any, Literal, TypeVar

import pluggy

from graveyard.model.base import Problem
from graveyard.model.component import Component
from graveyard.model.errors import UsageError, did_you_mean
from graveyard.registry.hookspecs import SPEC_TYPES, Hooks

ComponentT = TypeVar("ComponentT", bound=Component)
log = logging.getLogger(__name__)
_BUNDLE = "graveyard-audit"
# By the plugin's id, since it need not be hashable. Its hooks keep it alive.
_hooks_found: dict[int, Sequence[pluggy.HookCaller]] = {}


@dataclass
class Plugin:
    """One entry point, and what came of loading it."""

    name: str
    distribution: str
    version: str
    module: str
    status: Literal["ok", "disabled", "failed"] = "ok"
    error: str | None = None
    components: tuple[Component, ...] = ()

    def __str__(self) -> str:
        return f"plugin {self.name} ({self.distribution} {self.version})"

    @property
    def is_bundled(self) -> bool:
        return self.distribution == _BUNDLE

    @property
    def way_out(self) -> str:
        """What the user can do when this plugin is at fault."""
        return f"Update or reinstall it, or pass --disable-plugin {self.name}."


def describe_error(error: BaseException) -> str:
    """An unexpected exception on one line. Its traceback shows under `--debug`."""
    log.debug("A plugin raised:", exc_info=error)
    detail = " ".join(str(error).split())[:300]
    return f"{type(error).__name__}: {detail}" if detail else type(error).__name__


class Registry:
    """Every installed plugin, in order of name."""

    def __init__(self, disabled: Collection[str] = ()) -> None:
        self.plugins: list[Plugin] = []
        for entry, distribution, version in _installed(tuple(search_path_listing())):
            plugin = Plugin(entry.name, distribution, version, module=entry.module)
            self.plugins.append(plugin)
            if entry.name in disabled:
                plugin.status = "disabled"
                continue
            try:
                with redirect_stdout(sys.stderr):  # What it prints is no result of ours.
                    plugin.components = tuple(_components(entry))
            except (Exception, SystemExit) as error:
                plugin.status, plugin.error = "failed", describe_error(error)
        names = {plugin.name for plugin in self.plugins}
        for name in sorted(set(disabled) - names):
            raise UsageError(f"There is no plugin '{name}' to disable. {did_you_mean(name, names)}")
        self._owners: dict[tuple[str, str], Plugin] = {}
        self.clashes = list(self._assign_owners())
        every = (component for plugin in self.plugins for component in plugin.components)
        self._components = sorted(every, key=lambda component: (component.kind, component.name))
        self._by_kind: dict[type[Component], list[Any]] = {}

    def _assign_owners(self) -> Iterator[str]:
        for plugin in self.plugins:
            for component in plugin.components:
                key = (component.kind, component.name)
                if first := self._owners.get(key):
                    first.error = plugin.error = (
                        f"Both {first} and {plugin} provide the {component.kind} "
                        f"'{component.name}'. Turn one off with --disable-plugin."
                    )
                    yield plugin.error
                self._owners[key] = plugin

    def components(self, kind: type[ComponentT]) -> list[ComponentT]:
        """Everything of one kind, by name."""
        if kind not in self._by_kind:
            self._by_kind[kind] = [each for each in self._components if isinstance(each, kind)]
        return list(self._by_kind[kind])

    def providers(self, *kinds: type[Component]) -> list[Plugin]:
        """The plugins that provide any of these kinds."""
        return [p for p in self.plugins if any(isinstance(each, kinds) for each in p.components)]

    def get(self, kind: type[ComponentT], name: str) -> ComponentT:
        """The component that the user asked for by name."""
        by_name = {component.name: component for component in self.components(kind)}
        if name not in by_name:
            hint = did_you_mean(name, by_name) if by_name else "See `graveyard plugins list`."
            raise UsageError(f"There is no {kind.kind} '{name}'. {hint}")
        return by_name[name]

    def owner(self, component: Component) -> Plugin:
        """The plugin that provides a component."""
        return self._owners[component.kind, component.name]

    def problems(self) -> list[Problem]:
        """One for each plugin that failed to load."""
        return [
            Problem(
                stage="load",
                source=plugin.name,
                message=f"The {plugin} failed to load ({plugin.error}), so nothing that it "
                f"provides was used. {plugin.way_out}",
            )
            for plugin in self.plugins
            if plugin.status == "failed"
        ]


def load_registry(disabled: Collection[str]) -> Registry:
    """Hosts share one if every plugin is bundled. Someone's own may yield other specs next time."""
    listing = tuple(search_path_listing())
    if all(distribution == _BUNDLE for _, distribution, _ in _installed(listing)):
        return _shared_registry(frozenset(disabled), listing)
    return Registry(disabled)


@lru_cache(maxsize=4)
def _shared_registry(disabled: frozenset[str], listing: object) -> Registry:
    return Registry(disabled)


def search_path_listing() -> Iterator[str]:
    """The folders of `sys.path` and the names in them, which change with what is installed."""
    for folder in map(os.path.abspath, sys.path):
        yield folder
        with suppress(OSError):
            yield from os.listdir(folder)  # noqa: PTH208


@lru_cache(maxsize=2)
def _installed(listing: object) -> Sequence[tuple[EntryPoint, str, str]]:
    """A process that makes many hosts, as a test suite does, reads the metadata once."""
    identify = cache(_identify)
    entries = sorted(entry_points(group="graveyard"), key=lambda e: (e.name, e.value))
    return [(entry, *identify(entry.dist)) for entry in entries]


def _identify(distribution: Distribution | None) -> tuple[str, str]:
    if distribution is None:
        return "unknown", "unknown"
    metadata = distribution.metadata
    return metadata["Name"], metadata["Version"]


def _components(entry: EntryPoint) -> Iterator[Component]:
    plugin = entry.load()
    if not _hooks_found.get(id(plugin)):
        # One manager each: pluggy's own loader and call loop stop at the first exception.
        manager = pluggy.PluginManager("graveyard")
        manager.add_hookspecs(Hooks)
        manager.register(plugin, entry.name)
        _hooks_found[id(plugin)] = manager.get_hookcallers(plugin) or ()
    for hook in _hooks_found[id(plugin)]:
        yield from _specs_of(hook)


def _specs_of(hook: pluggy.HookCaller) -> Iterator[Component]:
    if hook.name not in SPEC_TYPES:
        raise TypeError(f"there is no hook {hook.name}. {did_you_mean(hook.name, SPEC_TYPES)}")
    expected = SPEC_TYPES[hook.name]
    for spec in (spec for result in hook() for spec in result):
        if not isinstance(spec, expected):
            found = type(spec).__name__
            raise TypeError(f"{hook.name} must yield {expected.__name__}, not {found}")
        yield spec
