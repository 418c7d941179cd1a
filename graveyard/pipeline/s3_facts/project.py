"""The `Project` that plugins are handed."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from graveyard.code.graph import build_graph
from graveyard.model.base import Citation
from graveyard.model.code import Outline
from graveyard.model.errors import GraveyardError
from graveyard.model.facts.bundle import Facts
from graveyard.model.history import History
from graveyard.model.project import ImportGraph, Secret, TreeFile
from graveyard.model.smell import Hit
from graveyard.pipeline.s2_files.reader import OWN_ROLES, FileSet
from graveyard.pipeline.s2_files.silencer import Silencer
from graveyard.pipeline.s2_files.texts import Texts
from graveyard.pipeline.shared.citations import citable
from graveyard.pipeline.shared.guard import Guard, Step
from graveyard.pipeline.shared.toolkit import Toolkit


class LoadedProject:
    """A snapshot that has been read. `step` is whoever is looking at it now."""

    def __init__(
        self,
        toolkit: Toolkit,
        guard: Guard,
        texts: Texts,
        file_set: FileSet,
        history: Callable[[], History],
    ) -> None:
        self.commit = texts.snapshot.commit
        self.files: Mapping[str, TreeFile] = file_set.files
        self.own_files: Sequence[TreeFile] = [f for f in self.files.values() if f.role in OWN_ROLES]
        self.outlines: Mapping[str, Outline] = file_set.outlines
        self.silencer = Silencer(toolkit, file_set.owner, texts.get)
        self.secrets: Sequence[Secret] = [
            each for each in file_set.secrets if not self.silencer.is_silenced(each.rule, *each[:2])
        ]
        self.hits: Sequence[tuple[str, Hit]] = file_set.hits
        self.facts = Facts()
        self.step = Step("read", "host")
        self.guard = guard
        self.values_at = texts.values_at
        self._toolkit = toolkit
        self._texts = texts
        self._prepared = file_set.prepared
        self._history = history

    @cached_property
    def history(self) -> History:
        return self._history()

    @cached_property
    def resolved_graph(self) -> ImportGraph | None:
        """None if a resolver failed."""
        return self.guard.attempt(
            Step("imports", "import graph"), lambda: build_graph(self, self._toolkit.languages)
        )

    @property
    def graph(self) -> ImportGraph:
        # An empty graph would read as "nothing imports anything".
        if self.resolved_graph is None:
            raise GraveyardError("the import graph could not be built")
        return self.resolved_graph

    def read(self, path: str) -> str | None:
        return self._texts.get(path)

    def prepared(self, detector: str, path: str) -> Any:
        return self._prepared.get(path, {}).get(detector)

    def cite(self, path: str | None = None, line: int | None = None) -> Citation:
        place = Citation(commit=self.commit or "", path=path, line=line if path else None)
        return citable(place) if self.commit else place

    def note(self, path: str | None, message: str) -> None:
        self.guard.note(self.step._replace(path=path), message)
