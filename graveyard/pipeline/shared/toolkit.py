"""The plugins, rules and settings of a scan, put together alike in every process."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property, partial
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from graveyard.code.cache import Cache
from graveyard.code.grammar import load_grammar
from graveyard.code.languages import LanguageTable
from graveyard.code.parser import Parser
from graveyard.model.base import Problem, Settings
from graveyard.model.component import Component, Ref, load
from graveyard.model.errors import UsageError
from graveyard.model.language import Language
from graveyard.model.smell import Bearing, RuleInfo
from graveyard.model.specs import Detector, Extractor, RulePack
from graveyard.pipeline.shared.digests import Digests
from graveyard.registry.config import Config
from graveyard.registry.plugins import Registry
from graveyard.repo.secrets import SecretScanner
from graveyard.rules.ruleset import RuleSet, load_rules

# A process that makes many hosts, as a test suite does, puts these together once.
_bundled_rules: dict[object, RuleSet] = {}


@dataclass(frozen=True)
class Setup:
    """The plain data from which a process builds its toolkit."""

    config: Config
    disabled_plugins: tuple[str, ...]
    rule_packs: tuple[Path, ...]
    cache_folder: Path | None
    may_fork: bool = False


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

    @cached_property
    def languages(self) -> LanguageTable:
        return LanguageTable(self.registry.components(Language))

    @cached_property
    def parser(self) -> Parser:
        return Parser(self.languages)

    @cached_property
    def rules(self) -> RuleSet:
        """The user's broken pack is an error. A plugin's is a problem, and is left out."""
        owners = self.registry.providers(RulePack, Language)
        if self.setup.rule_packs or not all(plugin.is_bundled for plugin in owners):
            return self._load_rules()  # Someone's own pack may be edited.
        key = tuple(plugin.name for plugin in owners)
        if key in _bundled_rules:
            return _bundled_rules[key]
        rules = self._load_rules()
        return rules if self.problems else _bundled_rules.setdefault(key, rules)

    def _load_rules(self) -> RuleSet:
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
        return [each for each in self._detectors if each.scope == scope]

    @cached_property
    def _detectors(self) -> list[Detector]:
        every = self.registry.components(Detector)
        return [each for each in every if each.name not in self.disabled_rules]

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

    def needed_by(self, components: Sequence[Component]) -> list[Extractor]:
        """The extractors that these need, directly or not, in the order in which they run."""
        names = {name for each in components for name in each.needs}
        for extractor in reversed(self.extractors):
            names.update(extractor.needs if extractor.name in names else ())
        return [each for each in self.extractors if each.name in names]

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

    @cached_property
    def digests(self) -> Digests:
        return Digests(self.registry, self.config, self.rules.digest, self.settings)


def names_rule(pattern: str, rule: str) -> bool:
    """A rule goes by its id, by its name without the pack, or by a glob."""
    return fnmatchcase(rule, pattern) or pattern == rule.partition("/")[2]
