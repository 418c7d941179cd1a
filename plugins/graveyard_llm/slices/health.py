"""For code health: packaging, tests and smells. TODOs are counted, since their text is source."""

from collections import Counter
from collections.abc import Iterator

from graveyard.api import Case, Evidence, HealthFacts, listing, plural
from graveyard_llm.numbered_evidence import Entry, Section
from graveyard_llm.slices.common import files, overview, smells


def sections(case: Case) -> list[Section]:
    evidence, health = case.evidence, case.evidence.facts.health
    if health is None:
        return []
    return [
        overview(case),
        smells(evidence, "health"),
        Section("Delivery", list(_delivery(evidence, health))),
        Section("Manifests", [_manifest(evidence, health, each) for each in health.manifests]),
    ]


def _delivery(evidence: Evidence, health: HealthFacts) -> Iterator[Entry]:
    yield files(evidence, f"Real tests ({health.test_count:,})", health.test_files)
    yield files(evidence, "Publishing and installers", health.release_files)
    yield files(evidence, "Deployment", health.deploy_files)
    yield files(evidence, "CI", health.ci_files)
    yield files(evidence, "Licence", [health.license_file] if health.license_file else [])
    if health.todos:
        busiest = Counter(todo.citation.path for todo in health.todos).most_common(3)
        places = listing([str(path) for path, _ in busiest])
        text = f"{plural(health.todo_count, 'TODO')}, chiefly in {places}"
        yield Entry(text, tuple(todo.citation for todo in health.todos[:2]))


def _manifest(evidence: Evidence, health: HealthFacts, manifest: HealthFacts.Manifest) -> Entry:
    needs = [d.name for d in health.dependencies if d.manifest == manifest.path and not d.is_dev]
    parts = [
        manifest.ecosystem,
        manifest.version and f"version {manifest.version}",
        manifest.is_library and "a library",
        manifest.is_publishable and "has a registry's metadata",
        manifest.scripts and f"scripts {listing(list(manifest.scripts), 6)}",
        needs and f"needs {listing(needs, 10)}",
    ]
    text = "; ".join(str(part) for part in parts if part)
    return Entry(f"{manifest.path}: {text}", (evidence.cite(manifest.path),))
