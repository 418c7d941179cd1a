"""What kind of thing a project is."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from graveyard.api import ArchitectureFacts, Citation, HealthFacts, IntentFacts, Project, plural
from graveyard_intent.documents import Document
from graveyard_intent.knowledge import load

Declaration = IntentFacts.Declaration

_SCAFFOLD = " scaffold"
# About one sitting's work: a first page, a first model.
_BARELY_TOUCHED_CODE = 100
_BARELY_TOUCHED_SOURCE = 300
_SCRIPT_LANGUAGES = ("Python", "Shell", "Ruby", "Perl", "PowerShell", "Lua")

_UNIT = r"(?:lesson|lecture|chapter|exercise|homework|assignment|aula|clase|leccion|capitulo)"
_LESSON_FOLDER = re.compile(rf"(?i)(?:[^/]+/)?{_UNIT}[ _-]?(\d+)[^/]*/")
_LESSON_COMMIT = re.compile(rf"(?i)^(?:(?:finish|complete|end|start)\w* (?:of )?)?{_UNIT} ?(\d+)")
_NUMBERED_NOTE = re.compile(r"(.*/|)\d{1,2}[ ._-]+[^\W\d][^/]*\.md")
_WORKING_PAPERS = re.compile(r"(?i)plan|adr|decision|spec|task|stor|phase|content|post|prompt|^\.")
_SAYS_LIBRARY = re.compile(
    r"(?i)^(?:\S+ ){,7}(?:library|sdk|crate|gem|package)(?:[.,]|$| (?:for|to|that|in|written))"
)


def find_lessons(project: Project, readme: Document | None) -> Iterator[Declaration]:
    """Signs of a course in names and history, where the README may not mention one."""
    paths = {found[1]: path for path in project.files if (found := _LESSON_FOLDER.match(path))}
    own = sum(bool(_LESSON_FOLDER.match(file.path)) for file in project.own_files)
    if len(paths) >= 3 and 2 * own > len(project.own_files):
        yield _tutorial(
            f"The code is in {len(paths)} numbered lessons", project.cite(min(paths.values()))
        )
    history = project.history
    commits = {
        found[1]: commit.id
        for commit in history.commits
        if commit.id in history.audited and (found := _LESSON_COMMIT.match(commit.subject))
    }
    if len(commits) >= 3 and not any("chapter" in file.path.lower() for file in project.own_files):
        first = Citation(commit=next(iter(commits.values())))
        yield _tutorial(f"The commits work through {len(commits)} numbered lessons", first)
    # A numbered manual comes with a README of its own; a student's notes do not.
    if readme is None or readme.generator:
        yield from _numbered_notes(project)
    for manifest in project.facts.health.manifests if project.facts.health else ():
        if manifest.name in load("templates")["exercises"]:
            text = f"Its package, {manifest.name}, is the exercise of a well-known tutorial"
            yield _tutorial(text, project.cite(manifest.path))


def _numbered_notes(project: Project) -> Iterator[Declaration]:
    notes = [found for path in project.files if (found := _NUMBERED_NOTE.fullmatch(path))]
    for folder, count in Counter(note[1] for note in notes).items():
        if count >= 10 and not _WORKING_PAPERS.search(folder):
            first = next(note[0] for note in notes if note[1] == folder)
            text = f"{count} numbered lesson notes lie in {folder or 'the root'}"
            yield _tutorial(text, project.cite(first))


def _tutorial(text: str, citation: Citation) -> Declaration:
    return Declaration(kind="tutorial", text=text, citation=citation)


def find_kind(
    project: Project,
    readme: Document | None,
    purpose: IntentFacts.Purpose | None,
    declared: Mapping[str, Declaration],
) -> IntentFacts.Kind | None:
    """The first kind that fits, from the most particular to the most general."""
    stock = [file for file in project.files.values() if file.role == "scaffold"]
    if not project.own_files and not stock:
        return None
    generators = Counter(
        file.reason.removesuffix(_SCAFFOLD) for file in stock if file.reason.endswith(_SCAFFOLD)
    )
    generator = (readme and readme.generator) or next(iter(dict(generators.most_common(1))), None)
    name, reason, citation = next(_kinds(project, generator, purpose, declared))
    return IntentFacts.Kind.model_validate(
        {"name": name, "reason": reason, "citation": citation, "generator": generator}
    )


def _kinds(
    project: Project,
    generator: str | None,
    purpose: IntentFacts.Purpose | None,
    declared: Mapping[str, Declaration],
) -> Iterator[tuple[str, str, Citation]]:
    health = project.facts.health or HealthFacts()
    shape = project.facts.architecture or ArchitectureFacts()
    if project.facts.architecture:
        yield from _scaffold(project, generator or "a generator", shape)
    if said := declared.get("tutorial"):
        yield "tutorial", _quote(said), said.citation
    outermost = min(health.manifests, key=lambda each: each.path.count("/"), default=None)
    if outermost and outermost.is_library:
        yield "library", f"{outermost.path} offers it for import", project.cite(outermost.path)
    if purpose and _SAYS_LIBRARY.search(purpose.text):
        yield "library", "its README presents it as one", purpose.citation
    if said := declared.get("personal"):
        yield "personal-tool", _quote(said), said.citation
    sources = [file for file in project.own_files if file.role == "source"]
    is_packaged = (
        health.deploy_files or health.release_files or any(m.name for m in health.manifests)
    )
    if 0 < len(sources) <= 3 and not is_packaged:
        if all(file.language in _SCRIPT_LANGUAGES for file in sources):
            reason = f"it is {plural(len(sources), 'script')}, with no packaging"
            yield "personal-tool", reason, project.cite(sources[0].path)
    for entry in shape.entry_points:
        yield "app", f"it starts at {entry.citation.label}", entry.citation
    yield "app", "nothing offers it as a library", project.cite()


def _scaffold(
    project: Project, generator: str, shape: ArchitectureFacts
) -> Iterator[tuple[str, str, Citation]]:
    stock = [file for file in project.files.values() if file.role == "scaffold"]
    is_small = (
        shape.code_lines <= _BARELY_TOUCHED_CODE and shape.source_lines <= _BARELY_TOUCHED_SOURCE
    )
    if stock and is_small and sum(file.lines for file in stock) > shape.source_lines:
        own = plural(shape.source_lines, "line")
        reason = f"{generator} wrote {plural(len(stock), 'file')}, and the owner added {own}"
        yield (
            "scaffold",
            reason,
            project.cite(max(stock, key=lambda file: bool(file.language)).path),
        )


def _quote(said: Declaration) -> str:
    is_quotation = said.citation.line is not None
    return (
        f'its README says "{said.text}"' if is_quotation else said.text[0].lower() + said.text[1:]
    )
