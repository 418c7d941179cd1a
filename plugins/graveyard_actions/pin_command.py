"""`graveyard pin`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from graveyard.api import (
    VERDICTS,
    GraveyardError,
    Host,
    Model,
    Pin,
    PinnedRepo,
    UsageError,
    VerdictName,
    real_path,
)
from graveyard_actions.locate import locate
from graveyard_actions.terminal import json_option, show


class Pins(Model):
    """The output of `pin --json`: all pins, or the one that now holds for REPO."""

    schema_version: int = 1
    pins: tuple[PinnedRepo, ...]


@click.command("pin")
@click.argument("repo", required=False)
@click.argument(
    "verdict",
    required=False,
    metavar="[VERDICT]",
    type=click.Choice(VERDICTS, case_sensitive=False),
)
@click.option("--note", metavar="TEXT", help="Why, for when you have forgotten.")
@click.option("--clear", is_flag=True, help="Remove the pin of REPO.")
@json_option
@click.pass_obj
def command(
    host: Host,
    repo: str | None,
    verdict: VerdictName | None,
    note: str | None,
    clear: bool,
    as_json: bool,
) -> None:
    """Record your own verdict on REPO, a name or a path. It then leads in every report.

    VERDICT is SHIP, REVIVE, REFACTOR, EXTRACT, KILL or INSUFFICIENT_DATA. Without one, the pins are
    listed. Nothing is written in the repository.
    """
    if clear and (repo is None or verdict):
        raise UsageError("--clear takes a repository and no verdict: `graveyard pin REPO --clear`.")
    if note is not None and verdict is None:
        raise UsageError("--note goes with a verdict: `graveyard pin REPO VERDICT --note TEXT`.")
    if repo is None:
        pins = list(host.pins())
        lines = list(_table(pins)) or ["Nothing is pinned. Use `graveyard pin REPO VERDICT`."]
    elif verdict:
        pins, lines = _set(host, repo, Pin(verdict=verdict, note=note or ""))
    elif clear:
        pins, lines = _clear(host, _folder(host, repo))
    else:
        path = _folder(host, repo)
        pins = [each for each in host.pins() if Path(each.path) == path]
        lines = list(_table(pins)) or [f"{path} is not pinned."]
    show(as_json, Pins(pins=tuple(pins)), lines)


def _set(host: Host, repo: str, pin: Pin) -> tuple[list[PinnedRepo], list[str]]:
    found = locate(host, repo)
    # A note reaches the dashboard and MCP clients. Bytes that are not text could not be stored.
    note = host.mask(pin.note.encode(errors="replace").decode().strip())
    pinned = host.pin(found.path, pin.model_copy(update={"note": note}))
    ours = f" Ours is {found.verdict.verdict}." if found.verdict else ""
    return [pinned] if pinned else [], [f"Pinned {found.path} to {pin.verdict}.{ours}"]


def _clear(host: Host, path: Path) -> tuple[list[PinnedRepo], list[str]]:
    before = [each for each in host.pins() if each.pin.date]
    left = host.pin(path, None)
    is_cleared = len([each for each in host.pins() if each.pin.date]) < len(before)
    lines = [f"Cleared the pin of {path}." if is_cleared else f"{path} had no pin to clear."]
    if left:
        lines.append(
            f"It is still pinned to {left.pin.verdict} in its .graveyard.toml or under [repos] in "
            "your configuration. Remove that by hand."
        )
    return [left] if left else [], lines


def _folder(host: Host, repo: str) -> Path:
    """A pin can outlast its folder, so its own name and path will do too."""
    try:
        return locate(host, repo).path
    except GraveyardError:
        here = str(real_path(repo))
        paths = {each.path for each in host.pins() if repo == each.repo or here == each.path}
        if len(paths) != 1:
            raise
        return Path(paths.pop())


def _table(pins: Sequence[PinnedRepo]) -> Iterator[str]:
    width = max((len(each.pin.verdict) for each in pins), default=0)
    for each in pins:
        pin = each.pin
        yield f"{pin.verdict:{width}}  {each.path}  ({pin.date or 'from a configuration'})"
        lost = "" if each.is_found else "It is no longer there. If it moved, scan its new place."
        yield from (f"{'':{width}}  {line}" for line in (pin.remark, lost) if line)
