"""A smell in a file needs a sign that the file is the owner's, and in use."""

import re
from functools import cached_property

from graveyard.api import ArchitectureFacts, Project, Smell
from graveyard_architecture.entry_points import reached_from
from graveyard_architecture.smell_filter.copied_in import CopiedIn
from graveyard_architecture.smell_filter.places import files_of
from graveyard_architecture.smell_filter.work import Work

# These cost only whoever edits the file.
_UPKEEP = (
    "architecture/giant-function",
    "architecture/god-",
    "health/copied-block",
    "health/defined-twice",
)
# These do harm when the file is loaded. Weaknesses are not here: frameworks serve unimported files.
_FAULTS = (
    "ai-smells/",
    "architecture/import-cycle",
    "architecture/missing-export",
    "architecture/missing-import",
    "architecture/missing-method",
    "architecture/missing-package",
    "architecture/syntax-error",
    "architecture/unbound-name",
    "architecture/undeclared-import",
    "hygiene/home-path",
    "hygiene/retired-model",
)
# A web framework serves these by their place.
_SERVED = re.compile(r"(?:^|/)(?:(?:api|pages|routes)/.+|app/(?:.+/)?(?:layout|page|route)\.\w+)$")


class Standing:
    """Libraries, templates, snapshots and strays have one thing in common: nobody edits them."""

    def __init__(self, project: Project, work: Work) -> None:
        self._project = project
        self._work = work
        self._copied_in = CopiedIn(project, work)

    def reason(self, smell: Smell) -> str | None:
        paths = [each.path for each in smell.citations if each.path]
        if smell.rule == "health/copied-block":
            paths += files_of(smell)
        if not paths:
            return None
        if not self._untouched.issuperset(paths):
            is_copied = smell.rule.startswith(_UPKEEP) and all(map(self._copied_in.holds, paths))
            return "in copied code" if is_copied else None
        if smell.rule.startswith(_UPKEEP):
            return "in code that was never edited"
        is_idle = smell.rule.startswith(_FAULTS) and self._live.isdisjoint(paths)
        return "in code that was never edited and seems unused" if is_idle else None

    @cached_property
    def _untouched(self) -> set[str]:
        return {f.path for f in self._project.own_files if self._work.is_untouched(f.path)}

    @cached_property
    def _live(self) -> set[str]:
        """What is loaded by a file that the owner works on, or by the product's entry points."""
        graph, untouched = self._project.graph, self._untouched
        own = [file.path for file in self._project.own_files]
        in_hand = {path for path in own if path not in untouched}
        starts = (self._project.facts.architecture or ArchitectureFacts()).entry_points
        mains = {each.citation.path or "" for each in starts if each.kind == "main"}
        roots = {each.citation.path or "" for each in starts if each.kind not in ("main", "script")}
        # Any stray can be run. The product is what uses the owner's work, or the only program.
        roots.update(
            path
            for path in mains
            if len(mains) == 1 or not in_hand.isdisjoint(graph.imports.get(path, ()))
        )
        return reached_from(graph, {*in_hand, *roots, *filter(_SERVED.search, own)})
