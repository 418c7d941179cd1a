"""Names that Python, JavaScript or Lua code uses, and that nothing defines or imports."""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from graveyard.api import HealthFacts, Hit, Project, listing
from graveyard_architecture.links.reach import Reach
from graveyard_architecture.startup import javascript_source, lua_source, python_source
from graveyard_architecture.startup.javascript_scope import SharedScope
from graveyard_architecture.startup.readings import Use, once_per_project

_MOST_RELATED = 10
_MOST_STRANGERS = 10
_MOST_FILES = 2
_PLANTS = re.compile(r"""builtins(?:__)?(?:\.__dict__)?(?:\.|[\[,] *["'])(\w+)""")
_RUN_BY_PYTHON = re.compile(r"\A#!|\b__name__\b|\bsys\.argv\b|\binput\(")
_SHORT_NAMES = ("np", "pd", "plt", "sns", "tf", "tk", "st", "nn", "cv2")
_SCRIPTS = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts")


def unbound_names(project: Project) -> Iterator[Hit]:
    """One hit for each file, naming all that it lacks."""
    reach, scope = Reach(project), SharedScope(project)
    found: dict[str, list[Use]] = {}
    for file in reach.live_files("python", *javascript_source.GRAMMARS):
        path = file.path
        uses: list[Use] = []
        if path.endswith(".py"):
            uses = [use for use in _of_python(project, path) if use.name not in _planted(project)]
        elif path.endswith(_SCRIPTS):
            unbound = javascript_source.read(project, path).unbound
            uses = [use for use in unbound if not scope.may_give(use.name, path)]
        if uses := [use for use in uses if "REDACTED" not in use.name]:
            found[path] = uses
    strangers = _strangers(project, found)
    given = _given_by_a_host(strangers, found)
    for path, uses in found.items():
        # Its first run would have shown that a file cannot load, so its host makes it load.
        at_load = {use.name for use in uses if use.at_load} & strangers
        is_hosted = (
            len(at_load) > 1 and path not in reach and _may_be_hosted(project, path, at_load)
        )
        excused = given | at_load if is_hosted else given
        if uses := [use for use in uses if use.name not in excused]:
            yield _hit(project, reach, path, uses)
    for file in reach.live_files("lua"):
        if uses := lua_source.unbound_self(project, file.path):
            fix = "Declare the function with a colon, or name the table that it means."
            yield _hit(project, reach, file.path, uses).model_copy(update={"fix": fix})


def _strangers(project: Project, found: Mapping[str, Sequence[Use]]) -> set[str]:
    """The names that no file defines or imports."""
    known = {item.name for outline in project.outlines.values() for item in outline.definitions}
    for link in project.graph.links:
        known.update(link.names, link.module.split("."))
    return {use.name for uses in found.values() for use in uses} - known


def _given_by_a_host(strangers: set[str], found: Mapping[str, Sequence[Use]]) -> set[str]:
    """Strangers are a host's, if there are many or they recur."""
    if len(strangers) > _MOST_STRANGERS:
        return strangers
    counts = Counter(name for uses in found.values() for name in {use.name for use in uses})
    return {name for name in strangers if counts[name] > _MOST_FILES}


def _may_be_hosted(project: Project, path: str, names: set[str]) -> bool:
    """Nothing shows that Python itself runs the file, or that a name is a library's."""
    if not path.endswith(".py") or project.graph.importers[path]:
        return False
    if _RUN_BY_PYTHON.search(project.read(path) or ""):
        return False
    packages = (project.facts.health or HealthFacts()).dependencies
    words = {word for item in packages for word in re.split(r"[-_.]", item.name.lower())}
    modules = {*words, *sys.stdlib_module_names, *_SHORT_NAMES}
    return modules.isdisjoint(map(str.lower, names))


def _of_python(project: Project, path: str) -> list[Use]:
    uses, outline = python_source.read(project, path).unbound, project.outlines[path]
    # With no import and no importer, it may be run by a program that gives it names.
    if not uses or not (outline.imports or project.graph.importers[path]):
        return []
    if any(item.name == "Solution" and not item.parent for item in outline.definitions):
        return []  # The site that marks a puzzle supplies its types.
    if path.endswith("__init__.py"):  # Importing a module binds its name in its package.
        package = path.removesuffix("__init__.py")
        imported = (each for each, importers in project.graph.importers.items() if importers)
        inside = (each for each in imported if each.startswith(package))
        modules = {re.split(r"[/.]", each.removeprefix(package))[0] for each in inside}
        uses = tuple(use for use in uses if use.name not in modules)
    undoing = [item for item in outline.definitions if item.name == "downgrade"]
    return [use for use in uses if not any(d.line <= use.line <= d.end_line for d in undoing)]


@once_per_project
def _planted(project: Project) -> set[str]:
    """What the project adds to Python's built-in names."""
    texts = (project.read(file.path) or "" for file in project.own_files)
    return {name for text in texts for name in _PLANTS.findall(text)}


def _hit(project: Project, reach: Reach, path: str, uses: Sequence[Use]) -> Hit:
    firsts: dict[str, Use] = {}
    for use in sorted(uses, key=lambda use: (not use.at_load, use.line, use.name)):
        firsts.setdefault(use.name, use)
    first, *others = firsts.values()
    names = listing(list(firsts))
    effect = "it fails as it loads" if first.at_load else f"line {first.line} fails when it runs"
    return Hit(
        message=f"{path} uses {names} with no definition or import in scope, so {effect}.",
        path=path,
        line=first.line,
        related=tuple(project.cite(path, use.line) for use in others[:_MOST_RELATED]),
        key="unbound",
        fix=f"Look at {names} in {path}: correct a misspelling, or add the import or definition.",
        severity=reach.severity(path, at_load=first.at_load),
        details={
            "names": list(firsts),
            "atLoad": first.at_load,
            "reachedFromEntryPoint": path in reach,
        },
    )
