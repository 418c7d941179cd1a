"""God classes, unless their file is a god file, which is the same fault with the same cure."""

from collections import defaultdict
from collections.abc import Iterator

from graveyard.api import Definition, Hit, Outline, Project
from graveyard_architecture.size.god_files import is_god_file
from graveyard_architecture.size.jobs import are_unrelated, find_jobs, name_jobs, propose_split
from graveyard_architecture.size.settings import SizeSettings
from graveyard_architecture.size.units import is_test, outlined_sources, span


def detect(project: Project, settings: SizeSettings) -> Iterator[Hit]:
    for file, outline in outlined_sources(project):
        for name, methods in _methods_by_class(outline).items():
            complexity = sum(method.complexity for method in methods)
            if len(methods) < settings.class_methods or complexity < settings.class_complexity:
                continue
            jobs = find_jobs(methods, (project.read(file.path) or "").split("\n"))
            # Many methods that hardly branch, such as opcodes or accessors, are only a table.
            is_huge = len(methods) >= 2 * settings.class_methods and complexity >= 5 * len(methods)
            if not are_unrelated(jobs) and not (is_huge and len(jobs) >= 4):
                continue
            if is_god_file(project, file, outline, settings):
                break
            declared = (each for each in outline.definitions if each.name == name)
            yield Hit(
                message=f"{name} has {len(methods)} methods with a total complexity of "
                f"{complexity:,}, and does {len(jobs)} separate jobs: {name_jobs(jobs)}.",
                path=file.path,
                line=next(declared, methods[0]).line,
                key=name,
                fix=f"{propose_split(jobs, file.path)} into a class of their own.",
                details={
                    "methods": len(methods),
                    "lines": sum(map(span, methods)),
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
