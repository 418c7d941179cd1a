"""What is done once for each own file, and cached by its content: parse, outline, match."""

import hashlib
from functools import partial

from graveyard.code.cache import digest
from graveyard.model.base import Model
from graveyard.model.code import Outline, ParsedFile
from graveyard.model.language import Language
from graveyard.model.project import TreeFile
from graveyard.model.smell import Hit
from graveyard.model.specs import Detector
from graveyard.model.text import count_lines
from graveyard.pipeline.shared.guard import Guard, Step
from graveyard.pipeline.shared.toolkit import Toolkit

RULE_MATCHER = "rule matcher"
# Saved this often, so that a worker's crash costs its successor little.
_FILES_PER_SAVE = 200


class FileAnalysis(Model):
    """Each hit comes with the id of its rule."""

    outline: Outline | None
    hits: tuple[tuple[str, Hit], ...]
    inner_lines: int | None = None
    """The lines of its code, where those are not the file's own, as in a notebook."""


class Analyser:
    """Call `save` at the end."""

    def __init__(self, toolkit: Toolkit, guard: Guard) -> None:
        self._toolkit = toolkit
        self._guard = guard
        self._detectors = toolkit.detectors("file")
        self._unsaved: dict[str, bytes] = {}

    def analyse(self, file: TreeFile, text: str, language: Language) -> FileAnalysis:
        """From the cache, or afresh."""
        if self._toolkit.setup.cache_folder is None:
            return self._analyse(file, text, language)
        content = hashlib.sha256(text.encode()).digest()
        key = digest(self._toolkit.cache_key, file.path, file.role, language.name, content)
        if stored := self._toolkit.cache.get(key, FileAnalysis):
            return stored
        problems = len(self._guard.problems)
        analysis = self._analyse(file, text, language)
        if len(self._guard.problems) == problems:
            self._unsaved[key] = analysis.model_dump_json(exclude_defaults=True).encode()
        if len(self._unsaved) >= _FILES_PER_SAVE:
            self.save()
        return analysis

    def save(self) -> None:
        """Write new results to the cache."""
        self._toolkit.cache.put(self._unsaved)
        self._unsaved = {}

    def _analyse(self, file: TreeFile, text: str, language: Language) -> FileAnalysis:
        toolkit, guard, path = self._toolkit, self._guard, file.path
        parsed = guard.attempt(
            Step("parse", language.name, path),
            lambda: toolkit.parser.parse(path, text, language, file.role),
        )
        matching = Step("rules", RULE_MATCHER, path)
        stopped = partial(guard.note, matching, failure=True)
        found = guard.attempt(
            matching, lambda: toolkit.rules.match_file(file, text, parsed, stopped)
        )
        hits = list(found or ())
        for detector in self._detectors if parsed else ():
            hits += detect(toolkit, guard, detector, parsed)
        return FileAnalysis(
            outline=parsed.outline if parsed else None,
            inner_lines=count_lines(parsed.source.decode()) if parsed and parsed.line_map else None,
            hits=tuple(
                (rule, hit if hit.path else hit.model_copy(update={"path": path}))
                for rule, hit in hits
            ),
        )


def detect(
    toolkit: Toolkit, guard: Guard, detector: Detector, subject: object
) -> list[tuple[str, Hit]]:
    """A detector's hits in a parsed file or a project. None at all if it fails midway."""

    def run() -> list[tuple[str, Hit]]:
        hits = toolkit.call(detector, detector.run, subject) or ()
        return [(detector.name, Hit.model_validate(hit)) for hit in hits]

    path = subject.path if isinstance(subject, ParsedFile) else None
    return guard.attempt(Step("detect", detector.name, path), run, detector) or []
