"""God classes, unless their file is a god file, which is the same fault with the same cure."""

from collections import defaultdict
from collections.abc import Iterator

from graveyard.api import Definition, Hit, Outline, Project
from graveyard_architecture.size.god_files import is_god_file
from graveyard_architecture.size.jobs import Job, are_unrelated, find_jobs, name_jobs, propose_split
from graveyard_architecture.size.settings import SizeSettings
from graveyard_architecture.size.units import is_test, outlined_sources, span


def detect(project: Project, settings: SizeSettings) -> Iterator[Hit]:
    for file, outline in outlined_sources(project):
        for name, methods in _methods_by_class(outline).items():
            complexity = sum(method.complexity for method in methods)
            if len(methods) < settings.class_methods or complexity < settings.class_complexity:
                continue
            # Many methods that hardly branch, such as opcodes or accessors, are only a table.
            is_huge = len(methods) >= 2 * settings.class_methods and complexity >= 5 * len(methods)
            is_large_file = outline.code_lines >= settings.file_limit(file.language)
            if not is_huge and is_large_file and sum(map(span, methods)) > file.lines / 2:
                continue  # Its methods are compared when its file is.
            jobs = find_jobs(methods, (project.read(file.path) or "").split("\n"))
            is_god = are_unrelated(jobs) or (is_huge and len(jobs) >= 4)
            if is_god and not is_god_file(project, file, outline, settings):
                declared = (each for each in outline.definitions if each.name == name)
                yield _report(file.path, next(declared, methods[0]).line, name, methods, jobs)


def _report(path: str, line: int, name: str, methods: list[Definition], jobs: list[Job]) -> Hit:
    complexity, lines = sum(method.complexity for method in methods), sum(map(span, methods))
    return Hit(
        message=f"{name} has {len(methods)} methods with a total complexity of {complexity:,}, "
        f"and does {name_jobs(jobs)}.",
        path=path,
        line=line,
        key=name,
        fix=f"{propose_split(jobs, path, lines)} into another class.",
        details={
            "methods": len(methods),
            "lines": lines,
            "complexity": complexity,
            "clusters": [job.details for job in jobs],
        },
    )


def _methods_by_class(outline: Outline) -> dict[str, list[Definition]]:
    methods = defaultdict(list)
    for each in outline.definitions:
        if each.kind == "method" and each.parent and not is_test(each, outline):
            methods[each.parent].append(each)
    return methods
