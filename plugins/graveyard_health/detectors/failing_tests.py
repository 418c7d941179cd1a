"""Test commands that cannot pass: a template's test of a page that is gone, or no tests at all."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graveyard.api import HealthFacts, Hit, Project, is_archive_or_exercise


class _Template(NamedTuple):
    """A generator's test, and the part of its sample page that the test looks for."""

    name: str
    path: re.Pattern[str]
    expects: re.Pattern[str]
    page: re.Pattern[str]


_TEMPLATES = tuple(
    _Template(name, *map(re.compile, patterns))
    for name, *patterns in (
        (
            "Create React App",
            r"src/App\.test\.[jt]sx?\Z",
            r"(?m)^ *const .*/learn react/i",
            r"(?i)learn react",
        ),
        (
            "Flutter",
            r"test/widget_test\.dart\Z",
            r"(?m)^ *expect\(find\.text\('0'\)",
            r"_counter\b",
        ),
        (
            "Angular",
            r"src/app/app(?:\.component)?\.spec\.ts\Z",
            r"(?m)^ *expect.*toContain\(\s*'(?:Hello, |Welcome to |.* app is running)",
            r"Hello, \{\{|Welcome to \{\{|app is running",
        ),
    )
)
_RUNNER = re.compile(r"(?:jest|vitest|mocha|playwright test)\b(?!.*passWithNoTests)")
_MAY_BE_TEST = re.compile(r"(?i)(?:^|[/._-])(?:tests?|specs?|e2e)[/._-]")
_SCRIPT = re.compile(r"\.[cm]?[jt]sx?\Z|\.coffee\Z")


def detect(project: Project) -> Iterator[Hit]:
    for path in project.files:
        for template in _TEMPLATES if "test" in path or ".spec." in path else ():
            if (place := template.path.search(path)) and not is_archive_or_exercise(path):
                yield from _stale(project, path, path[: place.start()], template)
    for manifest in (project.facts.health or HealthFacts()).manifests:
        runner = _RUNNER.match(manifest.scripts.get("test", ""))
        is_main = manifest.path.count("/") <= 1 and not is_archive_or_exercise(manifest.path)
        if runner and is_main and not _has_tests(project):
            text = project.read(manifest.path) or ""
            yield Hit(
                message=f'The "test" script of {manifest.path} runs {runner[0]}, but there is no '
                "test file, so it fails.",
                path=manifest.path,
                line=text.count("\n", 0, max(text.find('"test"'), 0)) + 1,
                key="none",
                fix=f"Write a first test, or take the script out of {manifest.path}.",
            )
            return


def _stale(project: Project, path: str, root: str, template: _Template) -> Iterator[Hit]:
    text = project.read(path) or ""
    found = template.expects.search(text)
    folders = (f"{root}src/", f"{root}lib/")
    pages = (
        project.read(each) or ""
        for each, file in project.files.items()
        if each.startswith(folders) and each != path and file.language
    )
    if found and not any(map(template.page.search, pages)):
        yield Hit(
            message=f"{path} is still {template.name}'s sample test. It looks for a page that "
            "has been replaced, so it fails.",
            path=path,
            line=text.count("\n", 0, found.end()) + 1,
            key="template",
            fix=f"Replace {path} with a test of what the app does now.",
        )


def _has_tests(project: Project) -> bool:
    health = project.facts.health or HealthFacts()
    named = (path for path in project.files if _MAY_BE_TEST.search(path))
    return any(map(_SCRIPT.search, (*named, *health.test_files)))
