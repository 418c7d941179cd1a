"""Signs that it is meant to be used, whatever else it resembles."""

from math import log

from graveyard.api import Citation, Observation, Signal, listing, plural, ramp
from graveyard_category.signals.repository import Repository


@Signal.define("category/offered", category="product")
def offered(repository: Repository) -> Observation | None:
    """It is offered to others: in a store or a registry, or by version tags."""
    evidence, facts = repository.evidence, repository.evidence.facts
    opening = "It is meant to be used"
    if facts.intent and (offer := facts.intent.declared("released")) and offer.certainty > 0.5:
        return Observation(f"{opening}: its README offers it to others.", (offer.citation,))
    for manifest in facts.health.manifests if facts.health else ():
        if manifest.is_publishable and "/" not in manifest.path:
            text = f"{opening}: {manifest.path} has what a registry asks for."
            return Observation(text, (evidence.cite(manifest.path),))
    versions = [tag for tag in (facts.git.tags if facts.git else ()) if "." in tag.name]
    if not versions:
        return None
    text = f"{opening}: it was tagged {versions[0].name}."
    return Observation(text, (Citation(commit=versions[0].commit),))


@Signal.define("category/kept-shipping", category="product", is_decisive=True)
def kept_shipping(repository: Repository) -> Observation | None:
    """It was released again and again."""
    git = repository.evidence.facts.git
    versions = [tag for tag in (git.tags if git else ()) if "." in tag.name]
    if not versions:
        return None
    return Observation(
        f"It is meant to be used: it has {plural(len(versions), 'release')}.",
        (Citation(commit=versions[0].commit),),
        ramp(len(versions), 1, 8),
    )


@Signal.define("category/made-for-others", category="product")
def made_for_others(repository: Repository) -> Observation | None:
    """It has a licence and says how to use it. Tests make this stronger."""
    evidence, facts = repository.evidence, repository.evidence.facts
    usage = facts.intent.declared("usage") if facts.intent else None
    if not (usage and facts.health and facts.health.license_file):
        return None
    return Observation(
        "It is made for others to use, with a licence and instructions.",
        (usage.citation, evidence.cite(facts.health.license_file)),
        1 if facts.health.test_files else 0.4,
    )


@Signal.define("category/large", category="product")
def large(repository: Repository) -> Observation | None:
    """It has more code than exercises or dotfiles usually do."""
    evidence = repository.evidence
    lines = max(evidence.code_lines, 1)
    return Observation(
        f"It is large enough to be a product, at {plural(lines, 'line')} of code.",
        (evidence.cite(),),
        ramp(log(lines), log(700), log(20_000)),
    )


@Signal.define("category/run-as-project", category="product")
def run_as_project(repository: Repository) -> Observation | None:
    """It has what working on a project brings: a CI workflow, or notes on how to work on it."""
    evidence, facts = repository.evidence, repository.evidence.facts
    documents = facts.intent.documents if facts.intent else ()
    paths = [each.path for each in documents if each.kind in ("agent-notes", "plan")][:1]
    paths += facts.health.ci_files[:1] if facts.health else ()
    if not paths:
        return None
    text = f"It is run as a project, with {listing(paths)}."
    return Observation(text, tuple(map(evidence.cite, paths)), 1 if len(paths) > 1 else 0.7)
