"""`graveyard diff`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import click
from rich.text import Text

from graveyard.cli.main import with_flags
from graveyard.cli.runs import output_dir_option
from graveyard.cli.terminal import coloured, console, named, plain, print_wrapped
from graveyard.model.changes import RunChanges, SmellChange
from graveyard.model.errors import GraveyardError
from graveyard.model.run import Run
from graveyard.model.text import one_line
from graveyard.store.archived import read_archived
from graveyard.store.changes import compare
from graveyard.store.pairing import is_same_folder
from graveyard.store.runs import LATEST, RunStore, to_json

_SMELLS_SHOWN = 5
Line = tuple[int, Text]
"""An indent, and what follows it."""


@click.command("diff")
@click.argument("old_id", metavar="[OLD]", required=False)
@click.argument("new_id", metavar="[NEW]", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with every smell.")
@output_dir_option
def command(old_id: str | None, new_id: str | None, as_json: bool, output_dir: Path | None) -> None:
    """Show what changed between two runs, and why.

    By default they are the latest run and the one before it of the same folder. Given only OLD,
    it is compared with the newest run of its folder.
    """
    store = with_flags(output_dir=output_dir).store
    old, new = _pair(store, old_id, new_id)
    if (was := old.report.scanned_path) != (now := new.report.scanned_path):
        moved = f"The folder has moved from {was} to {now}."
        other = f"These are runs of different folders, {was} and {now}."
        _note(moved if is_same_folder(old, new) else other)
    changes = compare(old, new, read_archived(store.home))
    if as_json:
        click.echo(to_json(changes))
        return
    out = console()
    for indent, text in _lines(changes):
        print_wrapped(out, text, indent)


def _pair(store: RunStore, old_id: str | None, new_id: str | None) -> tuple[Run, Run]:
    if old_id and new_id:
        return store.load(old_id), store.load(new_id)
    run, ids = store.load(old_id or LATEST), store.ids()
    place = ids.index(run.folder.name) if run.folder else 0
    if old_id:
        return run, _find(
            run, store, ids[:place], "later", lambda later: is_same_folder(run, later)
        )
    return _find(run, store, ids[place + 1 :], "earlier", lambda old: is_same_folder(old, run)), run


def _find(
    run: Run, store: RunStore, ids: Iterable[str], when: str, fits: Callable[[Run], bool]
) -> Run:
    folder = run.report.scanned_path
    for run_id in ids:
        try:
            if fits(other := store.load(run_id)):
                return other
        except GraveyardError as error:
            _note(f"A run was passed over. {error}")
    raise GraveyardError(
        f"There is no {when} run of {folder} to compare with. Scan it again, or name two runs "
        "from `graveyard runs`."
    )


def _note(message: str) -> None:
    console(stderr=True).print(plain(message, "yellow"), soft_wrap=True)


def _lines(changes: RunChanges) -> Iterator[Line]:
    yield 0, Text(f"From {changes.old_run} to {changes.new_run}", "dim")
    yield 0, Text(changes.summary)
    for each in changes.by_repo("->"):
        yield 0, Text()
        yield 0, named(each.repo, coloured(each.phrases[0]))
        yield from ((2, coloured(phrase)) for phrase in each.phrases[1:])
        for commit in each.commits:
            subject = plain(one_line(commit.subject, 200))
            yield 4, Text.assemble((f"commit {commit.commit[:7]} ", "dim"), subject)
        if each.smells:
            yield from _smells(Text("new", "red"), each.smells.new)
            yield from _smells(Text("fixed", "green"), each.smells.fixed)


def _smells(label: Text, smells: Sequence[SmellChange.Entry]) -> Iterator[Line]:
    for smell in smells[:_SMELLS_SHOWN]:
        place = f" at {smell.citation.label}" if smell.citation else ""
        yield 4, Text.assemble(label, plain(f" {smell.rule}{place}"))
        yield 6, plain(smell.message, "dim")
    if more := len(smells[_SMELLS_SHOWN:]):
        yield 4, Text.assemble(f"and {more:,} more ", label, "; --json lists them all")
