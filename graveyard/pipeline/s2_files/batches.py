"""Having a repository's files parsed in batches, by its own worker and by any that are spare."""

import hashlib
from collections import deque
from functools import partial

from graveyard.code.cache import digest
from graveyard.model.language import Language
from graveyard.model.project import TreeFile
from graveyard.pipeline.s2_files.parsing import FileAnalysis, OwnText, analyse_batch
from graveyard.pipeline.shared.guard import Guard, Outcome
from graveyard.pipeline.shared.toolkit import Toolkit
from graveyard.pipeline.shared.workers import offer

# About a tenth of a second's work, which is the most that one worker waits for another.
_BATCH_FILES = 40
_BATCH_CHARACTERS = 100_000
# Less than this is done before another worker would have started.
_FEWEST_BATCHES_TO_SHARE = 4
# For each spare worker. More would only hold more text in memory.
_OFFERS_AHEAD = 4


class Batches:
    """Add each file, then call `finish`. A file that the cache has goes into no batch."""

    def __init__(self, toolkit: Toolkit, guard: Guard) -> None:
        self._toolkit = toolkit
        self._guard = guard
        self._done: dict[str, Outcome[FileAnalysis]] = {}
        self._batch: list[OwnText] = []
        self._characters = 0
        self._full: deque[list[OwnText]] = deque()
        self._offered: dict[int, list[OwnText]] = {}

    def add(self, file: TreeFile, text: str, language: Language) -> None:
        """Its parsing may start at once, while the next files are still being sorted."""
        toolkit, key = self._toolkit, ""
        if toolkit.setup.cache_folder:
            content = hashlib.sha256(text.encode()).digest()
            key = digest(toolkit.digests.cache_key, file.path, file.role, language.name, content)
            if stored := toolkit.cache.get(key, FileAnalysis):
                self._done[file.path] = Outcome(stored, [], 0)
                return
        self._batch.append(OwnText(file, text, language.name, key))
        self._characters += len(text)
        if len(self._batch) >= _BATCH_FILES or self._characters >= _BATCH_CHARACTERS:
            self._full.append(self._batch)
            self._batch, self._characters = [], 0
            if self._offered or len(self._full) >= _FEWEST_BATCHES_TO_SHARE:
                self._hand_out()

    def finish(self) -> dict[str, Outcome[FileAnalysis]]:
        """By path, in no particular order."""
        for batch in (*self._full, self._batch):
            self._analyse(batch)
        self._take_back(0)
        self._receive(list(self._offered))
        return self._done

    def _hand_out(self) -> None:
        spare = self._guard.helpers.spare()
        while self._full:
            batch = self._full.popleft()
            if spare:
                self._offered[offer(self._guard, partial(analyse_batch, batch))] = batch
            else:
                self._analyse(batch)
        self._take_back(spare * _OFFERS_AHEAD)

    def _take_back(self, leave: int) -> None:
        helpers = self._guard.helpers
        while self._offered:
            # At once, so that their texts are let go and a lost worker is heard of early.
            self._receive(helpers.finished(self._offered))
            if (number := helpers.take_back(self._offered, leave)) is None:
                return
            self._analyse(self._offered.pop(number))

    def _receive(self, numbers: list[int]) -> None:
        for number in numbers:
            self._done |= self._guard.helpers.result(number)
            del self._offered[number]

    def _analyse(self, batch: list[OwnText]) -> None:
        self._done |= analyse_batch(batch, self._toolkit, self._guard)
