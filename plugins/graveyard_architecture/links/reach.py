"""How much a fault in a file matters to the running of the project."""

from collections.abc import Iterator
from functools import cached_property

from graveyard.api import Project, Severity, TreeFile
from graveyard_architecture.entry_points import reached_from, start_paths
from graveyard_architecture.links.not_run import is_fixture_or_template, is_reference_only


class Reach:
    """What the entry points load."""

    def __init__(self, project: Project) -> None:
        self._project = project

    def __contains__(self, path: str) -> bool:
        return path in self._reached

    def is_fixture_or_template(self, path: str) -> bool:
        """Whether it is a fixture or a template, which no code outside of those loads."""
        return is_fixture_or_template(path) and path not in self._reached

    def is_live(self, path: str) -> bool:
        """Whether it is neither a fixture, an example nor an archive, or is loaded even so."""
        return (
            not (is_reference_only(path) or is_fixture_or_template(path)) or path in self._reached
        )

    def live_files(self, *languages: str) -> Iterator[TreeFile]:
        """The source files that are meant to run as they stand, of these languages or of any."""
        for file in self._project.own_files:
            outline = self._project.outlines.get(file.path)
            is_wanted = outline and (not languages or outline.language in languages)
            if file.role == "source" and is_wanted and self.is_live(file.path):
                yield file

    def severity(self, path: str, *, at_load: bool = True) -> Severity:
        """High if the product stops as it starts, and low if nothing uses the file."""
        if path in self._reached:
            return "high" if at_load else "medium"
        graph = self._project.graph
        is_unused = not graph.importers[path] and graph.resolvers[path].needs_importer(path)
        return "low" if is_unused or path in self._side_scripts else "medium"

    @cached_property
    def _reached(self) -> set[str]:
        starts = start_paths(self._project, with_scripts=False)
        roots = (
            path
            for path in starts
            if not is_fixture_or_template(path) and not is_reference_only(path)
        )
        return reached_from(self._project.graph, roots)

    @cached_property
    def _side_scripts(self) -> set[str]:
        return start_paths(self._project) - self._reached
