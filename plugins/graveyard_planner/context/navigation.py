"""Ranking a project's files for a task. No model is involved."""

import math
import posixpath
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from graveyard.api import History, Project
from graveyard_planner.context import past
from graveyard_planner.context.keywords import bm25

Scores = Mapping[str, float]
Signal = tuple[float, Scores]
"""A weight, and a score from 0 to 1 for each file. See benchmarks/plan_context.py for the tasks
that the weights were fitted to."""

_SEEDS = 8


def navigate(
    project: Project, history: History, task: str, most: int, cited: Sequence[str] = ()
) -> list[str]:
    """The files to read, best first. Those that the task names or cites come before all others."""
    paths = [file.path for file in project.own_files]
    work = past.past_work(history, set(paths))
    signals = [*_from_words(project, task), *_from_kind(project), *_from_history(work, task)]
    first = _ranked(paths, signals)
    top = max(first.values(), default=0)
    seeds = {path: math.exp(first[path] - top) for path in list(first)[:_SEEDS]}
    signals += [
        (0.5, _softened(_along(project.graph.imports, seeds))),
        (0.2, _softened(_along(project.graph.importers, seeds))),
        (0.3, _softened(past.changed_with(work, seeds))),
    ]
    ranked = list(_ranked(paths, signals))
    folders = tuple(path.rstrip("/") + "/" for path in cited)
    pinned = _named_in(task, ranked, project)
    pinned += [path for path in ranked if path in cited or path.startswith(folders)]
    # A cited folder, or a long list of citations, must leave room for the search.
    pinned = list(dict.fromkeys(pinned))[: math.ceil(most * 2 / 3)]
    return list(dict.fromkeys(pinned + ranked))[:most]


def _from_words(project: Project, task: str) -> list[Signal]:
    paths = [file.path for file in project.own_files]
    symbols = {
        path: " ".join(definition.name for definition in outline.definitions)
        for path, outline in project.outlines.items()
    }
    # The slack keeps the best of some poor matches from counting as a good one.
    return [
        (2.7, _scaled(bm25(task, {p: f"{p} {project.read(p) or ''}" for p in paths}), slack=4)),
        (0.8, _scaled(bm25(task, {path: path for path in paths}), slack=6)),
        (0.8, _scaled(bm25(task, {path: _name(path) for path in paths}))),
        (0.3, _scaled(bm25(task, symbols))),
    ]


def _from_kind(project: Project) -> list[Signal]:
    return [
        (1.2, _scaled({file.path: math.log1p(file.lines) for file in project.own_files})),
        (-2.2, {file.path: 1 for file in project.own_files if file.role == "test"}),
    ]


def _from_history(work: list[past.Work], task: str) -> list[Signal]:
    return [
        (1.5, past.freshness(work)),
        (1.1, _softened(past.activity(work, half_life=3))),
        (0.5, _softened(past.activity(work, half_life=40))),
        (1.2, _softened(past.similar_work(work, task))),
    ]


def _ranked(paths: Sequence[str], signals: Sequence[Signal]) -> dict[str, float]:
    totals = {p: sum(weight * scores.get(p, 0) for weight, scores in signals) for p in paths}
    return dict(sorted(totals.items(), key=lambda item: -item[1]))


def _named_in(task: str, paths: Sequence[str], project: Project) -> list[str]:
    """The files that a task names, and those that define an identifier in it."""
    named = []
    for word in dict.fromkeys(re.findall(r"[\w/.@+\[\]-]+\.\w+", task.replace("\\", "/"))):
        named += [path for path in paths if f"/{path}".endswith("/" + word.removeprefix("./"))][:2]
    identifiers = {word for word in re.findall(r"\w+", task) if re.search(r"[a-z][A-Z_]", word)}
    for path in paths:
        outline = project.outlines.get(path)
        if defined := identifiers & {
            each.name for each in (outline.definitions if outline else ())
        }:
            identifiers -= defined
            named.append(path)
    return named


def _name(path: str) -> str:
    """A file such as `index.ts` goes by its folder's name."""
    folder, name = posixpath.split(posixpath.splitext(path)[0])
    is_anonymous = name.strip("+_") in ("index", "init", "mod", "main", "page", "route")
    return f"{posixpath.basename(folder)} {name}" if is_anonymous else name


def _along(edges: Mapping[str, frozenset[str]], seeds: Scores) -> Scores:
    scores: dict[str, float] = defaultdict(float)
    for seed, weight in seeds.items():
        for path in edges.get(seed, ()):
            scores[path] += weight / math.sqrt(len(edges[seed]))
    return scores


def _scaled(scores: Scores, slack: float = 0) -> Scores:
    top = max(scores.values(), default=0) + slack or 1
    return {path: score / top for path, score in scores.items()}


def _softened(scores: Scores) -> Scores:
    return {path: math.sqrt(score) for path, score in _scaled(scores).items()}
