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

# Each signal runs from 0 to 1. The weights were fitted to the tasks of benchmarks/plan_context.py.
WEIGHTS = {"text": 3.0, "name": 1.5, "folder": 0.5, "symbols": 0.5, "size": 2.0, "test": -2.0}
_SEEDS = 5


def navigate(
    project: Project, history: History, task: str, most: int, cited: Sequence[str] = ()
) -> list[str]:
    """The files to read, best first. Those that the task names or cites come before all others."""
    found = signals(project, history, task)
    totals = {
        file.path: sum(weight * found[name].get(file.path, 0) for name, weight in WEIGHTS.items())
        for file in project.own_files
    }
    ranked = sorted(totals, key=lambda path: (-totals[path], path))
    # A cited folder, or a long list of citations, must leave room for the search.
    pinned = [path for path in ranked if path in cited or path.startswith(_folders(cited))]
    pinned = _named_in(task, ranked) + pinned[: math.ceil(most * 2 / 3)]
    return list(dict.fromkeys(pinned + ranked))[:most]


def signals(project: Project, history: History, task: str) -> dict[str, Scores]:
    paths = [file.path for file in project.own_files]
    texts = {path: project.read(path) or "" for path in paths}
    symbols = {
        path: " ".join(definition.name for definition in outline.definitions)
        for path, outline in project.outlines.items()
    }
    found: dict[str, Scores] = {
        "text": _scaled(bm25(task, texts)),
        "name": _scaled(bm25(task, {path: _name(path) for path in paths})),
        "folder": _scaled(bm25(task, {path: posixpath.dirname(path) for path in paths})),
        "symbols": _scaled(bm25(task, symbols)),
        "identifiers": _scaled(_identifiers(task, texts)),
    }
    matches = {path: sum(scores.get(path, 0) for scores in found.values()) for path in paths}
    best = sorted(paths, key=lambda path: -matches[path])[:_SEEDS]
    seeds = {path: matches[path] ** 2 for path in best if matches[path]}
    work, graph = past.past_work(history, set(paths)), project.graph
    recent = past.activity(work, half_life=3)
    return found | {
        "imported": _scaled(_along(graph.imports, seeds)),
        "importing": _scaled(_along(graph.importers, seeds)),
        "hub": _scaled({path: math.log1p(len(graph.importers.get(path, ()))) for path in paths}),
        "wiring": _scaled({path: math.log1p(len(graph.imports.get(path, ()))) for path in paths}),
        "size": _scaled({file.path: math.log1p(file.lines) for file in project.own_files}),
        "test": {file.path: 1 for file in project.own_files if file.role == "test"},
        "recent": _softened(recent),
        "busy": _softened(past.activity(work, half_life=40)),
        "similar": _softened(past.similar_work(work, task)),
        "together": _softened(past.changed_with(work, seeds)),
        "nearby": _softened(_by_folder(recent, paths)),
    }


def _folders(cited: Sequence[str]) -> tuple[str, ...]:
    return tuple(path.rstrip("/") + "/" for path in cited)


def _named_in(task: str, paths: Sequence[str]) -> list[str]:
    named = []
    for word in re.findall(r"[\w/.@+\[\]-]+\.\w+", task.replace("\\", "/")):
        matching = [path for path in paths if f"/{path}".endswith("/" + word.removeprefix("./"))]
        named += matching[:2]
    return named


def _name(path: str) -> str:
    """A file such as `index.ts` goes by its folder's name."""
    folder, name = posixpath.split(posixpath.splitext(path)[0])
    is_anonymous = name.strip("+_") in ("index", "init", "mod", "main", "page", "route")
    return f"{posixpath.basename(folder)} {name}" if is_anonymous else name


def _identifiers(task: str, texts: Mapping[str, str]) -> Scores:
    """Files that hold an identifier of the task, spelled exactly so."""
    scores: dict[str, float] = defaultdict(float)
    for word in dict.fromkeys(re.findall(r"\w+", task)):
        if re.search(r"[a-z][A-Z]|\w_\w", word):
            holders = [path for path, text in texts.items() if word in text]
            for path in holders:
                scores[path] += 1 / math.sqrt(len(holders))
    return scores


def _along(edges: Mapping[str, frozenset[str]], seeds: Scores) -> Scores:
    scores: dict[str, float] = defaultdict(float)
    for seed, weight in seeds.items():
        for path in edges.get(seed, ()):
            scores[path] += weight / math.sqrt(len(edges[seed]))
    return scores


def _by_folder(scores: Scores, paths: Sequence[str]) -> Scores:
    folders: dict[str, list[float]] = defaultdict(list)
    for path in paths:
        folders[posixpath.dirname(path)].append(scores.get(path, 0))
    means = {folder: sum(values) / len(values) for folder, values in folders.items()}
    return {path: means[posixpath.dirname(path)] for path in paths}


def _scaled(scores: Scores) -> Scores:
    top = max(scores.values(), default=0) or 1
    return {path: score / top for path, score in scores.items()}


def _softened(scores: Scores) -> Scores:
    return {path: math.sqrt(score) for path, score in _scaled(scores).items()}
