"""Ranking a project's files for a task. No model is involved."""

import math
import posixpath
from collections import defaultdict
from collections.abc import Mapping, Sequence

from graveyard.api import History, Project
from graveyard_planner.context import work_history
from graveyard_planner.context.keywords import bm25, phrases, scaled, terms

Scores = Mapping[str, float]
Signal = tuple[float, Scores]
"""A weight, and a score from 0 to 1 for each file. See benchmarks/plan_context.py for the tasks
that the weights were fitted to."""

_SEEDS = 8
_SCRIPTS, _MOST_SCRIPTS, _SCRIPT_COST = ("Shell", "PowerShell", "Batch"), 2, 3


def file_scores(project: Project, history: History, task: str) -> dict[str, float]:
    """Every own file that is not empty, the best first."""
    paths = [file.path for file in project.own_files if (project.read(file.path) or "").strip()]
    work = work_history.past_work(history, set(paths))
    signals = [*_from_words(project, task), *_from_kind(project), *_from_history(work, task)]
    first = _ranked(paths, signals)
    top = max(first.values(), default=0)
    seeds = {path: math.exp(first[path] - top) for path in list(first)[:_SEEDS]}
    signals += [
        (0.7, _softened(_along(project.graph.imports, seeds))),
        (0.4, _softened(_along(project.graph.importers, seeds))),
        (0.5, _softened(work_history.changed_with(work, seeds))),
    ]
    return _ranked(paths, [*signals, _against_scripts(project, list(_ranked(paths, signals)))])


def _from_words(project: Project, task: str) -> list[Signal]:
    texts = {file.path: project.read(file.path) or "" for file in project.own_files}
    asked, names = terms(task).keys(), {path: terms(_name(path)).keys() for path in texts}
    return [
        (
            3.1,
            scaled(bm25(task, {path: f"{path} {text}" for path, text in texts.items()}), slack=4),
        ),
        (2.5, scaled(bm25(task, {path: path for path in texts}), slack=6)),
        (2.1, scaled(phrases(task, texts), slack=4)),
        (1.0, {path: len(name & asked) / len(name) for path, name in names.items() if name}),
    ]


def _from_kind(project: Project) -> list[Signal]:
    own, importers = project.own_files, project.graph.importers
    return [
        (2.0, scaled({file.path: math.log1p(file.lines) for file in own})),
        (-3.6, {file.path: 1 for file in own if file.role == "test"}),
        (-1.0, scaled({file.path: file.path.count("/") for file in own})),
        # A change nearly always calls the hubs, and seldom touches them.
        (-1.1, scaled({path: math.log1p(len(users)) for path, users in importers.items()})),
    ]


def _from_history(work: list[work_history.Work], task: str) -> list[Signal]:
    return [
        (0.7, work_history.freshness(work)),
        (1.5, _softened(work_history.activity(work, half_life=3))),
        (0.6, _softened(work_history.similar_work(work, task))),
    ]


def _against_scripts(project: Project, ranked: Sequence[str]) -> Signal:
    """The scripts around a program repeat its words, and would crowd it out."""
    files = [project.files[path] for path in ranked]
    scripts = [file for file in files if file.language in _SCRIPTS]
    is_the_program = 2 * sum(file.lines for file in scripts) > sum(file.lines for file in files)
    return -_SCRIPT_COST, {} if is_the_program else {f.path: 1 for f in scripts[_MOST_SCRIPTS:]}


def _ranked(paths: Sequence[str], signals: Sequence[Signal]) -> dict[str, float]:
    totals = {p: sum(weight * scores.get(p, 0) for weight, scores in signals) for p in paths}
    return dict(sorted(totals.items(), key=lambda item: -item[1]))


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


def _softened(scores: Scores) -> Scores:
    return {path: math.sqrt(score) for path, score in scaled(scores).items()}
