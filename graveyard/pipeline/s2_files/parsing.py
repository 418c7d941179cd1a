"""What is done once for each own file, and cached by its content: parse, outline, match."""

import json
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from pydantic import Field

from graveyard.model.base import Model
from graveyard.model.code import Outline
from graveyard.model.component import Ref
from graveyard.model.parsed_file import ParsedFile
from graveyard.model.project import TreeFile
from graveyard.model.smell import Hit
from graveyard.model.specs import Detector
from graveyard.model.text import count_lines
from graveyard.pipeline.shared.guard import Guard, Outcome, Step
from graveyard.pipeline.shared.toolkit import Toolkit

RULE_MATCHER = "rule matcher"


class FileAnalysis(Model):
    """Each hit comes with the id of its rule."""

    outline: Outline | None
    hits: tuple[tuple[str, Hit], ...]
    inner_lines: int | None = None
    """The lines of its code, where those are not the file's own, as in a notebook."""
    prepared: dict[str, Any] = Field(default_factory=dict)
    """By detector."""


class OwnText(NamedTuple):
    """A file that is ready to be parsed. `key` is where the cache keeps its analysis."""

    file: TreeFile
    text: str
    language: str
    key: str


def analyse_batch(
    batch: Sequence[OwnText], toolkit: Toolkit, guard: Guard
) -> dict[str, Outcome[FileAnalysis]]:
    """By path. What went well is cached at once, so a worker's crash costs its successor little."""
    done = {each.file.path: guard.apart(partial(_analyse, toolkit, guard, each)) for each in batch}
    toolkit.cache.put(
        {
            each.key: done[each.file.path].value.model_dump_json(exclude_defaults=True).encode()
            for each in batch
            if each.key and not done[each.file.path].problems
        }
    )
    return done


def _analyse(toolkit: Toolkit, guard: Guard, own: OwnText) -> FileAnalysis:
    file, text, path = own.file, own.text, own.file.path
    language = toolkit.languages.by_name[own.language]
    parsed = guard.attempt(
        Step("parse", language.name, path),
        lambda: toolkit.parser.parse(path, text, language, file.role),
    )
    matching = Step("rules", RULE_MATCHER, path)
    stopped = partial(guard.note, matching, failure=True)
    found = guard.attempt(matching, lambda: toolkit.rules.match_file(file, text, parsed, stopped))
    hits = list(found or ())
    for detector in toolkit.detectors("file") if parsed else ():
        hits += detect(toolkit, guard, detector, parsed)
    return FileAnalysis(
        outline=parsed.outline if parsed else None,
        inner_lines=count_lines(parsed.source.decode()) if parsed and parsed.line_map else None,
        prepared=_prepare(toolkit, guard, parsed) if parsed else {},
        hits=tuple(
            (rule, hit if hit.path else hit.model_copy(update={"path": path})) for rule, hit in hits
        ),
    )


def _prepare(toolkit: Toolkit, guard: Guard, parsed: ParsedFile) -> dict[str, Any]:
    def run(detector: Detector, prepare: Ref) -> Any:
        # Through JSON, so that a fresh value is the same as a cached one.
        value = toolkit.call(detector, prepare, parsed)
        return json.loads(json.dumps(value, ensure_ascii=False, allow_nan=False).encode())

    values = {
        each.name: guard.attempt(
            Step("detect", each.name, parsed.path), partial(run, each, each.prepare), each
        )
        for each in toolkit.detectors("repository")
        if each.prepare
    }
    return {name: value for name, value in values.items() if value is not None}


def detect(
    toolkit: Toolkit, guard: Guard, detector: Detector, subject: object
) -> list[tuple[str, Hit]]:
    """A detector's hits in a parsed file or a project. None at all if it fails midway."""

    def run() -> list[tuple[str, Hit]]:
        hits = toolkit.call(detector, detector.run, subject) or ()
        return [(detector.name, Hit.model_validate(hit)) for hit in hits]

    path = subject.path if isinstance(subject, ParsedFile) else None
    return guard.attempt(Step("detect", detector.name, path), run, detector) or []
