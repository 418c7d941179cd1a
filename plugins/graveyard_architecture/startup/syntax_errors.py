"""Files that their own language refuses. An error from a grammar of ours alone proves nothing."""

import re
from collections.abc import Iterator

from graveyard.api import Hit, Project, Severity, parse_table
from graveyard_architecture.links.not_run import is_fixture_or_template, is_reference_only
from graveyard_architecture.links.reach import Reach
from graveyard_architecture.startup import javascript_source, python_source
from graveyard_architecture.startup.brackets import BRACED_LANGUAGES, unpaired_brace
from graveyard_architecture.startup.readings import Fault

# Other rules report these, and say more: a merge conflict, and a method with no class.
_TOLD_ELSEWHERE = re.compile(
    r"(?m)^<{7} \S|\A(?:[ \t]*(?:#.*)?\n)*[ \t]+(?:async )?def \w+\(self\b"
)
_MANIFEST = re.compile(
    r"(?:^|/)(?:(?P<json>(?:package|composer|vercel)\.json)"
    r"|(?P<toml>(?:pyproject|Cargo|netlify|fly|wrangler)\.toml)"
    r"|(?P<yaml>(?:(?:docker-)?compose|pubspec)\.ya?ml))\Z"
    r"|\A(?P<workflow>\.github/workflows/[^/]+\.ya?ml)\Z"
)
# TOML 1.1 allows an inline table of several lines, and more escapes. Some YAML readers take tabs.
_LENIENT = re.compile(r"[=\[,] *\{[^}]*$|, *\}|\\[ex]|\t")


def syntax_errors(project: Project) -> Iterator[Hit]:
    """One hit for each file."""
    reach = Reach(project)
    for file in reach.live_files("python", *BRACED_LANGUAGES):
        path = file.path
        fault = _of_code(project, path)
        if fault and not _TOLD_ELSEWHERE.search(project.read(path) or ""):
            kind = file.language or "code"
            yield _hit(project, path, kind, fault, reach.severity(path), is_reached=path in reach)
    for path, file in project.files.items():
        found = _MANIFEST.search(path)
        if not found or file.role in ("vendored", "generated", "test"):
            continue
        is_workflow = found.lastgroup == "workflow"
        syntax = "yaml" if is_workflow else str(found.lastgroup)
        is_live = (
            not is_reference_only(path)
            and not is_fixture_or_template(path)
            and "test" not in path.split("/")
        )
        if is_live and (fault := _of_manifest(project.read(path), syntax)):
            severity: Severity = "medium" if is_workflow else "high"
            yield _hit(project, path, syntax.upper(), fault, severity, is_reached=not is_workflow)


def _hit(
    project: Project, path: str, kind: str, fault: Fault, severity: Severity, *, is_reached: bool
) -> Hit:
    line = min(fault.line, project.files[path].lines)
    return Hit(
        message=f"{path} is not valid {kind}: {fault.cause}.",
        path=path,
        line=line,
        key="syntax",
        fix=f"Correct the syntax of {path}, starting at line {line}.",
        severity=severity,
        details={"reachedFromEntryPoint": is_reached},
    )


def _of_code(project: Project, path: str) -> Fault | None:
    outline = project.outlines[path]
    if outline.language == "python":
        return python_source.read(project, path).fault if path.endswith(".py") else None
    if not path.endswith(BRACED_LANGUAGES[outline.language]):
        return None
    if re.search(r"\.[^/]*\.java$", path):
        return None  # No class has a dot in its name, so it is a listing, and is never compiled.
    if outline.language in javascript_source.GRAMMARS:
        return javascript_source.read(project, path).fault
    return unpaired_brace(project.read(path) or "", outline)


def _of_manifest(text: str | None, syntax: str) -> Fault | None:
    if text is None or not text.strip() or _TOLD_ELSEWHERE.search(text):
        return None
    try:
        parse_table(text, syntax)
    except ValueError as error:
        place = re.search(r"line (\d+)|end of document", str(error))
        lines = text.split("\n")
        number = int(place[1] or len(lines)) if place else 0
        line = "".join(lines[number - 1 : number])
        is_excused = "REDACTED" in line or (syntax != "json" and _LENIENT.search(line))
        if place and not is_excused and not re.search(r"\{%|<%|(?<!\$)\{\{", text):
            return Fault(number, "no tool can read it")
    return None
