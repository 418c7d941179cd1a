"""Finding, before any work, what is wrong with the plugins and the configuration together."""

from collections.abc import Iterator

from graveyard.model.base import Problem
from graveyard.model.component import Component
from graveyard.model.errors import UsageError, did_you_mean
from graveyard.model.text import listing
from graveyard.pipeline.shared.toolkit import Toolkit, names_rule
from graveyard.repo.git import git_program


def check_setup(toolkit: Toolkit) -> list[Problem]:
    """Refuse what would spoil the whole scan, and return the rest."""
    git_program()
    registry, config = toolkit.registry, toolkit.config
    if registry.clashes:
        raise UsageError(registry.clashes[0])
    known = toolkit.rule_info
    problems = [*registry.problems(), *toolkit.problems, *_missing_facts(toolkit)]
    if any(plugin.status != "ok" for plugin in registry.plugins):
        return problems  # What seems unknown may be that plugin's.
    ignored = (each.rule for repo in config.host.repos.values() for each in repo.ignore)
    unknown = [name for name in config.host.rules if name not in known]
    unknown += [name for name in ignored if not any(names_rule(name, rule) for rule in known)]
    if unknown:
        hint = did_you_mean(unknown[0], known)
        raise UsageError(f"{config.path}: unknown rule '{unknown[0]}'. {hint}")
    return problems


def _missing_facts(toolkit: Toolkit) -> Iterator[Problem]:
    provided = {each.name for each in toolkit.extractors}
    if "health" in provided:  # A plugin that replaces it supplies the manifests among its facts.
        provided.add("manifests")
    wanted_by: dict[str, list[Component]] = {}
    for component in toolkit.registry.components(Component):
        for name in set(component.needs) - provided:
            wanted_by.setdefault(name, []).append(component)
    for name, components in sorted(wanted_by.items()):
        who = listing([f"{each.kind} {each.name}" for each in components], 3)
        verb = "needs" if len(components) == 1 else "need"
        message = f"The {who} {verb} '{name}', which nothing provides, and will go without."
        yield Problem(stage="load", source=components[0].name, message=message, failure=False)
