"""What a run's verdicts depend on, so that two runs can be compared."""

from graveyard.code.cache import digest
from graveyard.model.component import Component
from graveyard.model.run import Provenance
from graveyard.model.specs import Agent, Detector, Extractor, Fusion, RulePack, Verifier
from graveyard.pipeline.s1_repos.choosing import Selection
from graveyard.pipeline.shared.toolkit import Toolkit


def provenance(
    toolkit: Toolkit, selection: Selection, fusion: Fusion, *, verify: bool
) -> Provenance:
    """Digests of the rules, settings and selection, and the plugins by name."""
    registry = toolkit.registry
    kinds: list[type[Component]] = [Extractor, Detector, Agent]
    kinds += [Verifier] if verify else []
    used = [component for kind in kinds for component in registry.components(kind)]
    return Provenance(
        plugins={each.name: each.version for each in registry.plugins if each.status == "ok"},
        rules=toolkit.digests.code,
        settings=digest(toolkit.digests.settings([*used, fusion]), toolkit.config.host.repos),
        selection="" if selection == Selection() else digest(selection),
        add_ons=_add_ons(toolkit),
    )


def _add_ons(toolkit: Toolkit) -> tuple[str, ...]:
    registry = toolkit.registry
    kinds: list[type[Component]] = [Detector, RulePack, Agent]
    specs = [each for kind in kinds for each in registry.components(kind)]
    own = {(s.kind, s.name) for s in specs if registry.owner(s).is_bundled}
    agents = [each.name for each in registry.components(Agent)]
    rules = [
        rule
        for rule in toolkit.rule_info
        if own.isdisjoint({(Detector.kind, rule), (RulePack.kind, rule.partition("/")[0])})
    ]
    return (*(name for name in agents if (Agent.kind, name) not in own), *rules)
