"""Signs that a project follows a course or a book, where its README does not say so."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from graveyard.api import Citation, IntentFacts, Project, listing, split_words
from graveyard_intent.data_files import load
from graveyard_intent.documents import Document

Declaration = IntentFacts.Declaration

_SHARED_NAMES = 4
_UNIT = r"(?:lesson|lecture|chapter|exercise|homework|assignment|aula|clase|leccion|capitulo)"
_LESSON_FOLDER = re.compile(rf"(?i)(?:[^/]+/)?{_UNIT}[ _-]?(\d+)[^/]*/")
_COMMITS_PER_LESSON = 30
# "Finish chapter 3" works through a course, and "Fix a typo in chapter 3" writes one.
_BEFORE_A_LESSON = re.compile(r"(?i)(?:(?:finish|complete|end|start)\w* (?:of )?)?")
_NUMBERED_NOTE = re.compile(r"(.*/|)\d{1,2}[ ._-]+[^\W\d][^/]*\.md")
_WORKING_PAPERS = re.compile(r"(?i)plan|adr|decision|spec|task|stor|phase|content|post|prompt|^\.")


class _Course(NamedTuple):
    title: str
    lines: int
    packages: list[str]
    dependencies: list[str]
    names: dict[str, str]
    """As the course spells them, by their folded form."""


def find_course(project: Project, readme: Document | None) -> Iterator[Declaration]:
    for path in load("templates")["course_files"]:
        if path in project.files:
            yield _tutorial(f"It has {path}, from a course's platform", project.cite(path))
    yield from _known_exercise(project)
    yield from _numbered_lessons(project)
    # A numbered manual comes with a README of its own; a student's notes do not.
    if readme is None or readme.generator:
        yield from _numbered_notes(project)


def _tutorial(text: str, citation: Citation) -> Declaration:
    return Declaration(kind="tutorial", text=text, citation=citation)


def _fold(name: str) -> str:
    return name.lower().replace("_", "").replace("-", "")


@cache
def _courses() -> list[_Course]:
    return [
        _Course(
            title=title,
            lines=entry["lines"],
            packages=entry.get("packages", "").split(),
            dependencies=entry.get("dependencies", "").split(),
            names={_fold(name): name for name in entry.get("names", "").split()},
        )
        for title, entry in load("courses").items()
    ]


def _known_exercise(project: Project) -> Iterator[Declaration]:
    sources = [file for file in project.own_files if file.role == "source"]
    shape, health = project.facts.architecture, project.facts.health
    size = shape.code_lines if shape else sum(file.lines for file in sources)
    manifests = health.manifests if health else ()
    packages = {file.path.partition("/")[0]: file.path for file in reversed(sources)}
    packages |= {each.name.rpartition("/")[2]: each.path for each in manifests if each.name}
    required = {each.name: each.manifest for each in health.dependencies} if health else {}
    names = {_fold(file.path.rpartition("/")[2].partition(".")[0]): file.path for file in sources}
    for path, outline in project.outlines.items():
        names.update(dict.fromkeys((_fold(each.name) for each in outline.definitions), path))

    for course in (each for each in _courses() if size <= each.lines):
        for package in (each for each in course.packages if each in packages):
            text = f"Its name, {package}, is that of the exercise in {course.title}"
            yield _tutorial(text, project.cite(packages[package]))
        for dependency in (each for each in course.dependencies if each in required):
            text = f"It requires {dependency}, from the starter code of {course.title}"
            yield _tutorial(text, project.cite(required[dependency]))
        shared = [name for name in course.names if name in names]
        if len(shared) >= _SHARED_NAMES:
            spelled = listing([course.names[name] for name in shared])
            text = f"Its names ({spelled}) are those of {course.title}"
            yield _tutorial(text, project.cite(names[shared[0]]))


def _numbered_lessons(project: Project) -> Iterator[Declaration]:
    own = [file.path for file in project.own_files]
    inside = [found for found in map(_LESSON_FOLDER.match, own) if found]
    folders = len({found[1] for found in inside})
    if folders >= 3 and 2 * len(inside) > len(own):
        text = f"The code is in numbered lessons, such as {inside[0][0].rstrip('/')}"
        yield _tutorial(text, project.cite(inside[0].string))
    history = project.history
    commits = {
        split_words(lesson)[-1]: commit.id
        for commit in history.commits
        if commit.id in history.audited and (lesson := commit.lesson)
        if _BEFORE_A_LESSON.fullmatch(commit.subject.partition(lesson)[0])
    }
    # A game or a book may have chapters of its own.
    is_its_course = len(commits) >= max(3, len(history.audited) / _COMMITS_PER_LESSON)
    if is_its_course and not re.search(f"(?i){_UNIT}", " ".join(project.files)):
        text = f"The commits work through {len(commits)} numbered lessons"
        yield _tutorial(text, Citation(commit=next(iter(commits.values()))))


def _numbered_notes(project: Project) -> Iterator[Declaration]:
    documents = (path for path, file in project.files.items() if file.role == "docs")
    notes = [found for found in map(_NUMBERED_NOTE.fullmatch, documents) if found]
    for folder, count in Counter(note[1] for note in notes).items():
        if count >= 10 and not _WORKING_PAPERS.search(folder):
            first = next(note[0] for note in notes if note[1] == folder)
            text = f"{count} numbered lesson notes lie in {folder or 'the root'}"
            yield _tutorial(text, project.cite(first))
