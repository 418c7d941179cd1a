"""`graveyard clean`."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence

import click

from graveyard.api import GraveyardError, Host, Model, plural, real_path
from graveyard_actions.cleaning import Cleanable, Cleaner, Folder
from graveyard_actions.locate import locate
from graveyard_actions.removal import is_home_or_above
from graveyard_actions.terminal import Progress, confirm, json_option, note, show, size, yes_option
from graveyard_actions.tree import require_descriptors

_SMALL = 1_000_000


class Cleaned(Model):
    schema_version: int = 1
    applied: bool
    projects: tuple[Cleanable, ...]


@click.command("clean")
@click.argument("path", default=".")
@click.option(
    "--dormant",
    type=click.IntRange(0, 36500),
    metavar="DAYS",
    help="Only projects that were not worked on for this long.",
)
@click.option("--apply", is_flag=True, help="Delete what is listed.")
@yes_option
@json_option
@click.pass_obj
def command(
    host: Host, path: str, dormant: int | None, apply: bool, yes: bool, as_json: bool
) -> None:
    """List the folders that tools can rebuild, in the repositories in or under PATH.

    PATH may also be a repository's name in the last run.
    """
    require_descriptors()
    root = real_path(path) if path and os.path.isdir(real_path(path)) else locate(host, path).path
    if apply and is_home_or_above(root):
        raise GraveyardError(
            f"{root} is your home folder or holds it, and installed programs live there too. "
            "Name the folder of your projects."
        )
    cleaner = Cleaner(host, root, Progress())
    plan = cleaner.plan(dormant)
    if not plan:
        raise GraveyardError(f"There is no git repository in or under {root}.")
    projects = list(plan.values())
    count = sum(len(project.folders) for project in projects)
    total = f"{size(sum(project.bytes for project in projects))} in {plural(count, 'folder')}"
    lines = [*_listing(projects)]
    if apply and count:
        note(*lines)
        confirm(f"Delete {total}?", yes)
        projects = [cleaner.apply(repo, project) for repo, project in plan.items()]
        lines = [*_outcome(projects)]
    elif count:
        lines.append(f"{total} can be rebuilt. Nothing was deleted: add --apply for that.")
    else:
        lines.append(f"Nothing to clean in {plural(len(plan), 'repository', 'repositories')}.")
    show(as_json, Cleaned(applied=apply, projects=tuple(projects)), lines)
    has_failed = any(folder.error for project in projects for folder in project.folders)
    click.get_current_context().exit(1 if has_failed else 0)


def _listing(projects: Sequence[Cleanable]) -> Iterator[str]:
    for project in projects:
        if project.folders or project.kept:
            yield f"{project.path}  {size(project.bytes) if project.folders else ''}".rstrip()
            yield from _rows(project.folders)
            yield from (f"  {'stays':>9}  {each.path}  {each.reason}" for each in project.kept)
    yield from (f"Skipped {each.path}. {each.skipped}" for each in projects if each.skipped)


def _rows(folders: Sequence[Folder]) -> Iterator[str]:
    """Many small folders of one name, such as `__pycache__`, share a row."""
    alike = defaultdict(list)
    for folder in folders:
        name = folder.path.rpartition("/")[2]
        alike[name if folder.bytes < _SMALL else f"/{folder.path}", folder.what].append(folder)
    totals = {key: sum(each.bytes for each in group) for key, group in alike.items()}
    for name, what in sorted(alike, key=lambda key: -totals[key]):
        first, *others = alike[name, what]
        place = f"{name} in {len(others) + 1} places" if others else first.path
        yield f"  {size(totals[name, what]):>9}  {place}  ({what}: {first.proof})"


def _outcome(projects: Sequence[Cleanable]) -> Iterator[str]:
    for project in projects:
        for folder in project.folders:
            if folder.error:
                yield f"Not deleted: {project.path}/{folder.path}. {folder.error}"
    sizes = [folder.bytes for project in projects for folder in project.folders if folder.deleted]
    yield f"Deleted {size(sum(sizes))} in {plural(len(sizes), 'folder')}."
