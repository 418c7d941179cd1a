"""What kind of thing a project is."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Literal

from graveyard.api import (
    ArchitectureFacts,
    Citation,
    HealthFacts,
    IntentFacts,
    Project,
    plural,
    quote,
)
from graveyard_intent.data_files import load
from graveyard_intent.documents import Document

Declaration = IntentFacts.Declaration
Guess = tuple[Literal["scaffold", "tutorial", "library", "app", "personal-tool"], str, Citation]

_SCAFFOLD = " scaffold"
# About one sitting's work: a first page, a first model.
_BARELY_TOUCHED_CODE = 100
_BARELY_TOUCHED_SOURCE = 300
_SCRIPT_LANGUAGES = ("Python", "Shell", "Ruby", "Perl", "PowerShell", "Lua")
# A program in one of these must have a main function.
_NEED_MAIN = ("Go", "Rust", "C", "C++")
_SAYS_LIBRARY = re.compile(
    r"(?i)^(?:\S+ ){,7}(?:library|sdk|crate|gem|package)(?:[.,]|$| (?:for|to|that|in|written))"
)
_WIRING = re.compile(r"(?:^|/)(?:(?:celery|[aw]sgi|manage|setup)\.py|(?:layout|_app)\.[jt]sx?)$")
_STAND_IN = re.compile(r"(?i)\bplaceholder\b(?! ?[=:])|coming soon|hello,? world")
_STAND_IN_LINES = 25
_SCRIPT = re.compile(r"\.[jt]sx?$")
_ROOT_COMPONENT = re.compile(r"(?:^|/)App\.\w+$")
_ONLY_WORDS = re.compile(r"(?:return|=>)[\s(]*<(?:div|h1|p)\b[^<>{]*>\s*(\w[\w ,.!]{,19}?)\s*</")
_SIDE_PROGRAM = re.compile(r"(?:^|/)(?:[\w-]*(?:sample|example|demo)s?|tests?|utils?|tools)/")


def find_kind(
    project: Project,
    readme: Document | None,
    purpose: IntentFacts.Purpose | None,
    declared: Mapping[str, Declaration],
) -> IntentFacts.Kind | None:
    """The first kind that fits, from the most particular to the most general."""
    if not any(file.role in ("source", "test", "scaffold") for file in project.files.values()):
        return None
    generator = _generator(project, readme)
    guesses = (
        _scaffold(project, generator),
        _shell(project),
        _as_declared("tutorial", declared.get("tutorial")),
        _library(project, purpose),
        _as_declared("personal-tool", declared.get("personal")),
        _program(project, generator),
    )
    name, reason, citation = next(guess for each in guesses for guess in each)
    return IntentFacts.Kind(name=name, reason=reason, citation=citation, generator=generator)


def _generator(project: Project, readme: Document | None) -> str | None:
    """A hosted builder, or else the generator that left the most files."""
    health = project.facts.health or HealthFacts()
    names = {each.name for each in health.manifests} | {each.name for each in health.dependencies}
    builders: dict[str, list[str]] = load("templates")["builders"]
    for builder, traces in builders.items():
        if any(trace in names or trace in project.files for trace in traces):
            return builder
    if readme and readme.generator:
        return readme.generator
    reasons = Counter(f.reason for f in project.files.values() if f.reason.endswith(_SCAFFOLD))
    generators = (reason.removesuffix(_SCAFFOLD) for reason, _ in reasons.most_common())
    return next((each for each in generators if each not in load("templates")["add_ons"]), None)


def _scaffold(project: Project, generator: str | None) -> Iterator[Guess]:
    shape = project.facts.architecture
    stock = [file for file in project.files.values() if file.role == "scaffold"]
    if not shape or sum(file.lines for file in stock) <= shape.source_lines:
        return
    if shape.code_lines <= _BARELY_TOUCHED_CODE and shape.source_lines <= _BARELY_TOUCHED_SOURCE:
        files, lines = plural(len(stock), "file"), plural(shape.source_lines, "line")
        reason = f"{generator or 'a generator'} wrote {files}, and the other source is {lines}"
        example = max(stock, key=lambda file: bool(file.language))
        yield "scaffold", reason, project.cite(example.path)


def _shell(project: Project) -> Iterator[Guess]:
    """A front end that was set up by hand, and whose only component shows a word or two."""
    shape = project.facts.architecture
    if not shape or shape.code_lines > _BARELY_TOUCHED_CODE:
        return
    scripts = [f.path for f in project.own_files if f.role == "source" and _SCRIPT.search(f.path)]
    views = {path: text for path in scripts if "</" in (text := project.read(path) or "")}
    for path, text in views.items():
        is_alone = len(views) == text.count("</") == 1 and _ROOT_COMPONENT.search(path)
        if is_alone and _ONLY_WORDS.search(text):
            yield "scaffold", f"{path} shows only a word or two", project.cite(path)


def _as_declared(
    name: Literal["tutorial", "personal-tool"], said: Declaration | None
) -> Iterator[Guess]:
    if said is None or (name == "tutorial" and said.certainty < Declaration.FIRM):
        return
    if said.citation.line:
        yield name, f"its README says {quote(said.text, 120)}", said.citation
    else:
        yield name, said.text[0].lower() + said.text[1:], said.citation


def _programs(project: Project) -> list[Citation]:
    """Where the project itself starts, leaving out examples and helpers."""
    shape = project.facts.architecture or ArchitectureFacts()
    starts = [
        each.citation for each in shape.entry_points if each.kind not in ("library", "script")
    ]
    return [start for start in starts if not _SIDE_PROGRAM.search(start.path or "")]


def _is_boilerplate(project: Project, path: str) -> bool:
    """A framework's wiring, or a stand-in, shows nothing of the project."""
    if _WIRING.search(path):
        return True
    text = project.read(path) or ""
    return text.count("\n") < _STAND_IN_LINES and bool(_STAND_IN.search(text))


def _library(project: Project, purpose: IntentFacts.Purpose | None) -> Iterator[Guess]:
    if purpose and _SAYS_LIBRARY.search(purpose.text):
        yield "library", "its README presents it as one", purpose.citation
    health = project.facts.health or HealthFacts()
    sources = [file for file in project.own_files if file.role == "source"]
    programs = {start.path for start in _programs(project)}
    for manifest in health.manifests:
        # `main` in a package.json is what importers get, not a program.
        offered = {
            path for path, key in manifest.entries.items() if key in ("main", "module", "exports")
        }
        folder = manifest.path[: manifest.path.rfind("/") + 1]
        exports = {folder + path.removeprefix("./") for path in offered}
        is_command = any(key.endswith(("bin", "scripts")) for key in manifest.entries.values())
        if manifest.is_library and not is_command and programs <= exports:
            yield "library", f"{manifest.path} offers it for import", project.cite(manifest.path)
    largest = max(sources, key=lambda file: file.lines, default=None)
    if project.facts.architecture and largest and largest.language in _NEED_MAIN and not programs:
        yield "library", "it has no program of its own", project.cite(largest.path)


def _program(project: Project, generator: str | None) -> Iterator[Guess]:
    health = project.facts.health or HealthFacts()
    sources = [file for file in project.own_files if file.role == "source"]
    has_name = any(manifest.name for manifest in health.manifests)
    is_packaged = has_name or health.deploy_files or health.release_files
    are_scripts = all(file.language in _SCRIPT_LANGUAGES for file in sources)
    if 0 < len(sources) <= 3 and are_scripts and not is_packaged and not generator:
        reason = f"it is {plural(len(sources), 'script')}, with no packaging"
        yield "personal-tool", reason, project.cite(sources[0].path)
    for start in _programs(project):
        if not _is_boilerplate(project, start.path or ""):
            yield "app", f"it starts at {start.label}", start
    yield "app", "nothing offers it as a library", project.cite()
