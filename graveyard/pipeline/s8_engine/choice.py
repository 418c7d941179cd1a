"""Choosing an engine."""

from dataclasses import dataclass

from graveyard.model.errors import UsageError, did_you_mean
from graveyard.model.specs import Engine, Provider
from graveyard.pipeline.s7_verdicts.judge import RULES_ENGINE
from graveyard.registry.config import environment
from graveyard.registry.plugins import Registry


@dataclass(frozen=True)
class EngineChoice:
    """`spec` is None for the offline engine."""

    name: str
    why: str
    spec: Engine | None = None


def choose_engine(
    registry: Registry, flag: str | None, setting: str, *, assume_key: bool = False
) -> EngineChoice:
    """By the flag, else the setting, else whichever engine's key is set."""
    engines = {engine.name: engine for engine in registry.components(Engine)}
    name, why = (flag, "from --engine") if flag else (setting, "from your settings")
    if name == "auto":
        for engine in engines.values():
            if variable := next(filter(environment, engine.default_when_set), None):
                return EngineChoice(engine.name, f"because {variable} is set", engine)
            if assume_key and engine.default_when_set:
                return EngineChoice(engine.name, "as if its key were set", engine)
        return EngineChoice(RULES_ENGINE, "offline, because no API key is set")
    if name == RULES_ENGINE:
        return EngineChoice(name, f"offline, {why}")
    if generic := next((engine for engine in engines.values() if engine.serves_providers), None):
        engines = {provider.name: generic for provider in registry.components(Provider)} | engines
    if name not in engines:
        hint = did_you_mean(name, [RULES_ENGINE, *engines])
        raise UsageError(f"There is no engine '{name}'. {hint}")
    return EngineChoice(name, why, engines[name])
