"""The plugins, rules and settings of a scan, put together alike in every process."""

import contextlib
import hashlib
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property, partial
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from graveyard.code.cache import Cache, digest
from graveyard.code.grammar import load_grammar
from graveyard.code.languages import LanguageTable
from graveyard.code.parser import Parser
from graveyard.model.base import Problem, Settings
from graveyard.model.component import Component, Ref, load
from graveyard.model.errors import GraveyardError, UsageError, did_you_mean
from graveyard.model.language import Language
from graveyard.model.smell import Bearing, RuleInfo
from graveyard.model.specs import Detector, Extractor, RulePack, SmellFilter
from graveyard.registry.config import Config
from graveyard.registry.plugins import Registry
from graveyard.repo.secrets import SecretScanner
from graveyard.rules.ruleset import RuleSet, load_rules


@dataclass(frozen=True)
class Setup:
    """The plain data from which a process builds its toolkit."""

    config: Config
    disabled_plugins: tuple[str, ...]
    rule_packs: tuple[Path, ...]
    cache_folder: Path | None


class Toolkit:
    """Each part is loaded when it is first needed."""

    def __init__(self, setup: Setup, registry: Registry) -> None:
        self.setup = setup
        self.registry = registry
        self.config = setup.config
        self.limits = setup.config.host.limits
        self.cache = Cache(setup.cache_folder)
        self.disabled_rules = {n for n, rule in self.config.host.rules.items() if not rule.enabled}
        self.problems: list[Problem] = []
        self._settings: dict[tuple[str, str], Settings | None] = {}
        self._sources: dict[str, str] = {}

    @cached_property
    def languages(self) -> LanguageTable:
        return LanguageTable(self.registry.components(Language))

    @cached_property
    def parser(self) -> Parser:
        return Parser(self.languages)

    @cached_property
    def rules(self) -> RuleSet:
        """The user's broken pack is an error. A plugin's is a problem, and is left out."""
        load_packs = partial(
            load_rules,
            languages=list(self.languages),
            grammar=load_grammar,
            cache=self.setup.cache_folder,
        )
        packs = self.registry.components(RulePack)
        try:
            return load_packs([*(pack.path for pack in packs), *self.setup.rule_packs])
        except UsageError:
            sound = [pack.path for pack in packs if self._loads(pack, load_packs)]
            return load_packs([*sound, *self.setup.rule_packs])

    def _loads(self, pack: RulePack, load_packs: Callable[[Sequence[Path]], RuleSet]) -> bool:
        try:
            load_packs([pack.path])
        except UsageError as error:
            plugin = self.registry.owner(pack)
            message = f"The rule pack {pack.name} of {plugin} was skipped: {error} {plugin.way_out}"
            self.problems.append(Problem(stage="load", source=pack.name, message=message))
            return False
        return True

    @cached_property
    def scanner(self) -> SecretScanner:
        return SecretScanner(self.rules.secret_patterns)

    def mask(self, text: str) -> str:
        """The text with its secrets masked."""
        return self.scanner.mask(text)[0]

    @cached_property
    def rule_info(self) -> dict[str, RuleInfo]:
        """Every rule and detector, by id."""
        detectors = {
            detector.name: RuleInfo(
                id=detector.name,
                summary=detector.summary,
                why=detector.why,
                fix=detector.fix,
                severity=detector.severity,
                confidence=detector.confidence,
                bears_on=Bearing(supports=detector.supports, opposes=detector.opposes),
            )
            for detector in self.registry.components(Detector)
        }
        return dict(sorted({**detectors, **self.rules.info}.items()))

    def detectors(self, scope: str) -> list[Detector]:
        """Those of one scope that the user has not turned off."""
        every = self.registry.components(Detector)
        return [
            each for each in every if each.scope == scope and each.name not in self.disabled_rules
        ]

    @cached_property
    def extractors(self) -> list[Extractor]:
        """Each after those that it needs."""
        by_name = {each.name: each for each in self.registry.components(Extractor)}
        try:
            order = TopologicalSorter({n: e.needs for n, e in by_name.items()}).static_order()
            return [by_name[name] for name in order if name in by_name]
        except CycleError as error:
            raise UsageError(
                f"These extractors need each other: {', '.join(error.args[1][1:])}. "
                "Turn one of their plugins off with --disable-plugin."
            ) from error

    def settings(self, component: Component) -> Settings | None:
        """A component's settings, if it has any."""
        key = (component.kind, component.name)
        if key not in self._settings:
            self._settings[key] = self.config.settings(component)
        return self._settings[key]

    def call(self, component: Component, run: Ref, *arguments: object) -> Any:
        """Call a component's function, with its settings if it has any."""
        settings = self.settings(component)
        return load(run)(*arguments, *([] if settings is None else [settings]))

    def check(self) -> None:
        """Refuse, before any work, what would spoil the whole scan."""
        if self.registry.clashes:
            raise UsageError(self.registry.clashes[0])
        known, extractors = self.rule_info, {each.name: each for each in self.extractors}
        if any(plugin.status != "ok" for plugin in self.registry.plugins):
            return  # What seems unknown may be that plugin's.
        ignored = (each.rule for repo in self.config.host.repos.values() for each in repo.ignore)
        unknown = [name for name in self.config.host.rules if name not in known]
        unknown += [name for name in ignored if not any(names_rule(name, rule) for rule in known)]
        if unknown:
            hint = did_you_mean(unknown[0], known)
            raise UsageError(f"{self.config.path}: unknown rule '{unknown[0]}'. {hint}")
        for extractor in extractors.values():
            for name in sorted(set(extractor.needs) - extractors.keys()):
                message = f"The extractor {extractor.name} needs '{name}', which nothing provides."
                problem = Problem(
                    stage="load", source=extractor.name, message=message, failure=False
                )
                self.problems += [] if problem in self.problems else [problem]

    @cached_property
    def code_digest(self) -> str:
        """Changes with the rules, the host's code or a plugin's."""
        return self._digest_of(Component)

    def _digest_of(self, kinds: type[Component] | tuple[type[Component], ...]) -> str:
        """Of the rules, the host, and the plugins that provide some kinds of component."""
        modules = {
            plugin.module.partition(".")[0]
            for plugin in self.registry.plugins
            if plugin.status == "ok" and any(isinstance(c, kinds) for c in plugin.components)
        }
        for name in {"graveyard", *modules} - self._sources.keys():
            self._sources[name] = _source_digest(name)
        sources = [(name, self._sources[name]) for name in sorted({"graveyard", *modules})]
        return digest(self.rules.digest, sources)

    def settings_digest(self, components: Sequence[Component]) -> str:
        """Changes with the limits, the rules' ranks, or the settings of these components."""
        tables = []
        for component in components:
            # Settings that cannot be loaded are reported when the component is called.
            with contextlib.suppress(GraveyardError):
                tables.append((component.name, self.settings(component)))
        return digest(self.limits, self.config.host.rules, tables)

    @cached_property
    def cache_key(self) -> str:
        """Changes with anything that could change a file's or a repository's evidence."""
        components = self.registry.components
        readers = [*self.extractors, *components(Detector), *components(SmellFilter)]
        code = self._digest_of((Language, Extractor, Detector, SmellFilter, RulePack))
        return digest(code, self.settings_digest(readers), sys.version, _installed())


def names_rule(pattern: str, rule: str) -> bool:
    """A rule goes by its id, by its name without the pack, or by a glob."""
    return fnmatchcase(rule, pattern) or pattern == rule.partition("/")[2]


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
    return sorted(info.name for entry in sys.path for info in Path(entry).glob("*.dist-info"))
