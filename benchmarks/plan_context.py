"""How many of the files that a change needs does the planner choose? No model is involved.

    python benchmarks/plan_context.py FOLDER

Past commits of the repositories in FOLDER are the tasks. The subject is the description, the
project is the commit's parent, and the answer is the source files that the commit changed and
that the parent already had. Tasks are spread evenly over each history, and no subject is left out
for being vague.
"""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from graveyard.api import Commit, History, Host, Project
from graveyard.pipeline.host import Graveyard, Options
from graveyard_planner.context.keywords import bm25
from graveyard_planner.context.navigation import navigate

FILES = 15
MORE_SOURCE_FILES_THAN = 50
TASKS_EACH = 20


@dataclass(frozen=True)
class Task:
    project: Project
    subject: str
    answer: set[str]


def source_files(project: Project) -> set[str]:
    return {file.path for file in project.own_files if file.role == "source"}


def changed(history: History, commit: Commit) -> set[str]:
    changes = history.changes.get(commit.id, ())
    return {change.old_path or change.path for change in changes if change.status != "added"}


def tasks(host: Host, repo: Path) -> Iterator[Task]:
    """Each task's project is open until the next is asked for."""
    with host.open(repo, commit="HEAD") as project:
        history, today = project.history, source_files(project)
    if len(today) <= MORE_SOURCE_FILES_THAN:
        return
    commits = [
        commit
        for commit in history.commits
        if commit.id in history.audited
        and len(commit.parents) == 1
        and changed(history, commit) & today
    ]
    count = min(TASKS_EACH, len(commits))
    for commit in (commits[i * len(commits) // count] for i in range(count)):
        with host.open(repo, commit=commit.parents[0]) as project:
            assert commit.id not in project.history.audited, "the search could see the answer"
            sources = source_files(project)
            answer = changed(history, commit) & sources
            # No choice of 15 files could answer a larger commit.
            if len(sources) > MORE_SOURCE_FILES_THAN and 0 < len(answer) <= FILES:
                yield Task(project, commit.subject, answer)


def keyword_search(task: Task) -> list[str]:
    """BM25 over the path and text of each source file."""
    paths = sorted(source_files(task.project))
    scores = bm25(task.subject, {path: f"{path} {task.project.read(path)}" for path in paths})
    return sorted(paths, key=lambda path: -scores.get(path, 0))[:FILES]


METHODS: dict[str, Callable[[Task], list[str]]] = {
    "planner": lambda task: navigate(task.project, task.project.history, task.subject, FILES),
    "planner, without history": lambda task: navigate(task.project, History(), task.subject, FILES),
    "keyword search": keyword_search,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    recalls: dict[str, dict[Path, list[float]]] = {name: defaultdict(list) for name in METHODS}
    with tempfile.TemporaryDirectory() as home:
        host = Graveyard(Options(home=Path(home), jobs=0))
        for repo in host.discover(parser.parse_args().folder):
            for task in tasks(host, repo):
                for name, method in METHODS.items():
                    found = task.answer.intersection(method(task))
                    recalls[name][repo].append(len(found) / len(task.answer))
    if not recalls["planner"]:
        parser.exit(1, "No repository there has enough source files and history.\n")
    print(f"{'Recall at ' + str(FILES):26} by task  by repository  tasks  repositories")
    for name, by_repo in recalls.items():
        every = [recall for values in by_repo.values() for recall in values]
        of_repos = mean(map(mean, by_repo.values()))
        print(f"{name:26} {mean(every):7.1%}  {of_repos:13.1%}  {len(every):5}  {len(by_repo):12}")


if __name__ == "__main__":
    main()
