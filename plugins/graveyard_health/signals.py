"""What the `code-health` agent looks for."""

import re
from typing import NamedTuple

from graveyard.api import Evidence, HealthFacts, Observation, Signal, listing, plural, quote, ramp

# What generators write. Only a version that the owner chose says something.
_DEFAULT_VERSION = re.compile(r"0\.0\..*|0\.1(\.0)?|1\.0(\.0)*([+-].*)?")
# A manifest three folders down is mostly that of a theme or a library that was copied in.
_SIDE_PROJECT = re.compile(
    r"(?i)(^|/)(examples?|samples?|demos?|templates?|docs?|tests?)/|^([^/]+/){3}"
)
_MOCK_NAME = re.compile(r"(^|[/_-])(mock|dummy|fake)s?([_-]?[Dd]ata)?([./]|$)")


class Code(NamedTuple):
    """What the signals are given."""

    evidence: Evidence
    health: HealthFacts


@Signal.define(
    "code-health/tested", supports=("SHIP", "REVIVE", "EXTRACT"), opposes=("REFACTOR", "KILL")
)
def tested(code: Code) -> Observation | None:
    """It has real tests. Full strength takes about one for every 100 lines of code."""
    evidence, health = code
    if not health.test_files:
        return None
    return Observation(
        f"It has at least {plural(health.test_count, 'test')}.",
        [evidence.cite(path) for path in health.test_files[:2]],
        max(
            ramp(health.test_count / evidence.code_lines, 0, 0.01) * ramp(health.test_count, 0, 5),
            0.1,
        ),
    )


@Signal.define("code-health/untested", opposes=("SHIP", "EXTRACT"))
def untested(code: Code) -> Observation | None:
    """It has a thousand lines or more and no test, apart from a generator's example."""
    evidence, health = code
    if health.test_files or evidence.coverage.read_share < 0.5:
        return None
    text = f"No real test was found for its {plural(evidence.code_lines, 'line')} of code."
    return Observation(text, (evidence.cite(),), ramp(evidence.code_lines, 1_000, 4_000))


@Signal.define("code-health/packaged", supports=("SHIP",), opposes=("KILL",))
def packaged(code: Code) -> Observation | None:
    """It has a version number that the owner chose, or is set up to be published."""
    evidence, health = code
    manifests = [each for each in health.manifests if not _SIDE_PROJECT.search(each.path)]
    for manifest in manifests:
        version = manifest.version or ""
        if version[:1].isdigit() and not _DEFAULT_VERSION.fullmatch(version):
            ready = ", with what a registry or store asks for" if manifest.is_publishable else ""
            return Observation(
                f"{manifest.path} is at version {version}{ready}.",
                (evidence.cite(manifest.path),),
                1 if manifest.is_publishable or not version.startswith("0") else 0.5,
            )
    paths = [*health.release_files, *(each.path for each in manifests if each.is_publishable)]
    if not paths:
        return None
    text = f"It has packaging or release settings in {paths[0]}."
    return Observation(text, (evidence.cite(paths[0]),), 0.5)


@Signal.define("code-health/deployed", supports=("SHIP", "REFACTOR"))
def deployed(code: Code) -> Observation | None:
    """The owner wrote configuration for hosting it. A container alone may be for development."""
    evidence, health = code
    paths = [p for p in health.deploy_files if not re.search("(?i)docker|container|compose", p)]
    if not paths:
        return None
    return Observation(f"It has deployment settings in {paths[0]}.", (evidence.cite(paths[0]),))


@Signal.define("code-health/open-todos", supports=("REVIVE", "EXTRACT"), opposes=("SHIP",))
def open_todos(code: Code) -> Observation | None:
    """It has at least one TODO comment for every 1,000 lines."""
    evidence, health = code
    per_thousand = 1_000 * health.todo_count / evidence.code_lines
    if health.todo_count < 2 or per_thousand < 1 or not health.todos:
        return None
    return Observation(
        f"At least {health.todo_count} TODO comments mark work that was left open.",
        [todo.citation for todo in health.todos[:3]],
        ramp(per_thousand, 0, 4),
        f"Settle the TODO comments, starting at {health.todos[0].citation.label}.",
    )


@Signal.define("code-health/stand-ins", supports=("REVIVE", "KILL"), opposes=("SHIP",))
def stand_ins(code: Code) -> Observation | None:
    """Three or more lines say such things as "for now" or "not implemented"."""
    evidence, health = code
    if len(found := health.stand_ins) < 3:
        return None
    words = listing([quote(text) for text in dict.fromkeys(each.text for each in found)][:2])
    return Observation(
        f"At least {len(found)} lines of its code mark a stand-in, with {words}.",
        [each.citation for each in found[:3]],
        ramp(1_000 * len(found) / evidence.code_lines, 0.5, 3),
        f"Replace the stand-in at {found[0].citation.label} with the real thing.",
    )


@Signal.define("code-health/blank-parts", supports=("REVIVE", "KILL"), opposes=("SHIP",))
def blank_parts(code: Code) -> Observation | None:
    """Pages, controllers or services were given a file, and nothing in it but their name."""
    evidence, health = code
    if not (paths := health.blank_parts):
        return None
    return Observation(
        f"{listing(paths, 2)} {'are' if paths[1:] else 'is'} still blank.",
        [evidence.cite(path) for path in paths[:3]],
        ramp(len(paths), 0, 3) * ramp(len(paths) / len(evidence.files), 0, 0.03),
        f"Write {paths[0]}, or delete it if you no longer want it.",
    )


@Signal.define("code-health/licensed", opposes=("KILL",))
def licensed(code: Code) -> Observation | None:
    """It has a licence, which a throwaway seldom gets."""
    evidence, health = code
    if not health.license_file:
        return None
    return Observation("It has a licence.", (evidence.cite(health.license_file),))


@Signal.define("code-health/built-on-mocks", supports=("KILL",), opposes=("SHIP", "REFACTOR"))
def built_on_mocks(code: Code) -> Observation | None:
    """A tenth or more of the code is mock modules that the program itself imports."""
    evidence = code.evidence
    imports = evidence.facts.architecture.imports if evidence.facts.architecture else {}
    sources = [file for file in evidence.files if file.role == "source" and file.complexity]
    real = [file for file in sources if not _MOCK_NAME.search(file.path)]
    used = {target for file in real for target in imports.get(file.path, ())}
    mocks = [file for file in sources if file.path in used and _MOCK_NAME.search(file.path)]
    share = sum(file.lines for file in mocks) / max(sum(file.lines for file in sources), 1)
    if share < 0.1:
        return None
    largest = max(mocks, key=lambda file: file.lines)
    return Observation(
        f"{share:.0%} of its code is mock data that the program itself serves, "
        f"{plural(largest.lines, 'line')} of it in {largest.path}.",
        (evidence.cite(largest.path),),
        ramp(share, 0, 0.4),
    )
