"""The hooks. Each is called once, when its plugin loads, and yields specs.

A hook that raises, or yields the wrong type, takes its whole plugin out of the run and becomes a
problem. The specs' docstrings say what the host does with them.
"""

from collections.abc import Iterable
from typing import Protocol

import pluggy

from graveyard.model import specs
from graveyard.model.component import Component
from graveyard.model.language import Language

hookspec = pluggy.HookspecMarker("graveyard")


class Hooks(Protocol):
    """What a plugin module may define, under `@hookimpl`."""

    @hookspec
    def graveyard_languages(self) -> Iterable[Language]: ...

    @hookspec
    def graveyard_extractors(self) -> Iterable[specs.Extractor]: ...

    @hookspec
    def graveyard_detectors(self) -> Iterable[specs.Detector]: ...

    @hookspec
    def graveyard_smell_filters(self) -> Iterable[specs.SmellFilter]: ...

    @hookspec
    def graveyard_rule_packs(self) -> Iterable[specs.RulePack]: ...

    @hookspec
    def graveyard_lookups(self) -> Iterable[specs.Lookup]: ...

    @hookspec
    def graveyard_agents(self) -> Iterable[specs.Agent]: ...

    @hookspec
    def graveyard_fusions(self) -> Iterable[specs.Fusion]: ...

    @hookspec
    def graveyard_verifiers(self) -> Iterable[specs.Verifier]: ...

    @hookspec
    def graveyard_engines(self) -> Iterable[specs.Engine]: ...

    @hookspec
    def graveyard_providers(self) -> Iterable[specs.Provider]: ...

    @hookspec
    def graveyard_reporters(self) -> Iterable[specs.Reporter]: ...

    @hookspec
    def graveyard_commands(self) -> Iterable[specs.Command]: ...

    @hookspec
    def graveyard_tools(self) -> Iterable[specs.Tool]: ...


SPEC_TYPES: dict[str, type[Component]] = {
    name: hook.__annotations__["return"].__args__[0]
    for name, hook in vars(Hooks).items()
    if name.startswith("graveyard_")
}
