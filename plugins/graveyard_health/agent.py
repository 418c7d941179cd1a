"""Judges proof that the code works, and signs that it does not."""

import re
from collections.abc import Iterator

from graveyard.api import Case, Evidence, Finding, HealthFacts, plural, ramp
from graveyard_health.smell_findings import smell_findings

# What generators write. Only a version that the owner chose says something.
_DEFAULT_VERSION = re.compile(r"0\.0\.[01]\b.*|0\.1(\.0)?|1\.0(\.0)*([+-].*)?")


def assess(case: Case) -> Iterator[Finding]:
    """CI and deploy files are not weighed: scaffolds have them, and finished work often not."""
    evidence, health = case.evidence, case.evidence.facts.health
    yield from smell_findings(evidence)
    if health and evidence.code_lines:
        yield _tests(evidence, health)
        yield from _packaging(evidence, health)
        yield from _todos(evidence, health)
        yield from _licence(evidence, health)


def _tests(evidence: Evidence, health: HealthFacts) -> Finding:
    if not health.test_files:
        return Finding(
            id="code-health/untested",
            text="No real test shows that it works.",
            citations=(evidence.cite(),),
            strength=max(ramp(evidence.code_lines, 0, 3_000), 0.2),
            opposes=("SHIP", "EXTRACT"),
        )
    files = plural(len(health.test_files), "file")
    return Finding(
        id="code-health/tested",
        text=f"It has {plural(health.test_count, 'test')} in {files}.",
        citations=tuple(map(evidence.cite, health.test_files[:2])),
        # About one test for every 50 lines is proof in proportion.
        strength=max(ramp(health.test_count / evidence.code_lines, 0, 0.02), 0.1),
        supports=("SHIP", "REVIVE", "EXTRACT"),
        opposes=("KILL",),
    )


def _packaging(evidence: Evidence, health: HealthFacts) -> Iterator[Finding]:
    for manifest in health.manifests:
        version = manifest.version or ""
        is_chosen = version[:1].isdigit() and not _DEFAULT_VERSION.fullmatch(version)
        if is_chosen and not version.startswith("0.0"):
            ready = ", with what a registry or store asks for" if manifest.is_publishable else ""
            yield Finding(
                id="code-health/packaged",
                text=f"{manifest.path} has reached version {version}{ready}.",
                citations=(evidence.cite(manifest.path),),
                strength=1 if manifest.is_publishable or not version.startswith("0") else 0.5,
                supports=("SHIP",),
                opposes=("KILL",),
            )
            return
    if health.release_files:
        yield Finding(
            id="code-health/packaged",
            text=f"It is set up to be released, in {health.release_files[0]}.",
            citations=(evidence.cite(health.release_files[0]),),
            strength=0.5,
            supports=("SHIP",),
        )


def _todos(evidence: Evidence, health: HealthFacts) -> Iterator[Finding]:
    per_thousand = 1_000 * health.todo_count / evidence.code_lines
    if health.todo_count >= 2 and per_thousand >= 1 and health.todos:
        first = health.todos[0].citation
        yield Finding(
            id="code-health/open-todos",
            text=f"{health.todo_count} TODO comments mark work that was left open.",
            citations=tuple(todo.citation for todo in health.todos[:3]),
            strength=ramp(per_thousand, 0, 4),
            supports=("REVIVE", "EXTRACT"),
            opposes=("SHIP",),
            action=f"Settle the {health.todo_count} TODO comments, starting at {first.label}.",
        )
    elif evidence.is_free_of("ai-smells/stub", "architecture/missing-import") and not any(
        "SHIP" in smell.bears_on.opposes for smell in evidence.smells
    ):
        todos = f"only {plural(health.todo_count, 'TODO')}" if health.todo_count else "no TODO"
        yield Finding(
            id="code-health/no-loose-ends",
            text=f"Nothing in the code is left hanging: no stub, no broken import, and {todos}.",
            citations=(evidence.cite(),),
            strength=1,
            supports=("SHIP",),
        )


def _licence(evidence: Evidence, health: HealthFacts) -> Iterator[Finding]:
    if health.license_file:
        yield Finding(
            id="code-health/licensed",
            text="It has a licence, so it was meant for others to use.",
            citations=(evidence.cite(health.license_file),),
            strength=1,
            supports=("SHIP",),
        )
