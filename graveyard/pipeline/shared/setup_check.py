"""Finding, before any work, what is wrong with the plugins and the configuration together."""

from graveyard.model.base import Problem
from graveyard.model.errors import UsageError, did_you_mean
from graveyard.pipeline.shared.toolkit import Toolkit, names_rule
from graveyard.repo.git import git_program


def check_setup(toolkit: Toolkit) -> list[Problem]:
    """Refuse what would spoil the whole scan, and return the rest."""
    git_program()
    registry, config = toolkit.registry, toolkit.config
    if registry.clashes:
        raise UsageError(registry.clashes[0])
    known, extractors = toolkit.rule_info, {each.name: each for each in toolkit.extractors}
    problems = [*registry.problems(), *toolkit.problems]
    if any(plugin.status != "ok" for plugin in registry.plugins):
        return problems  # What seems unknown may be that plugin's.
    ignored = (each.rule for repo in config.host.repos.values() for each in repo.ignore)
    unknown = [name for name in config.host.rules if name not in known]
    unknown += [name for name in ignored if not any(names_rule(name, rule) for rule in known)]
    if unknown:
        hint = did_you_mean(unknown[0], known)
        raise UsageError(f"{config.path}: unknown rule '{unknown[0]}'. {hint}")
    for extractor in extractors.values():
        for name in sorted(set(extractor.needs) - extractors.keys()):
            message = f"The extractor {extractor.name} needs '{name}', which nothing provides."
            problems.append(
                Problem(stage="load", source=extractor.name, message=message, failure=False)
            )
    return problems
