"""What people see of the queue. Results go to stdout, and the worker's progress to stderr."""

from typing import Self

import click
from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from graveyard.api import printable
from graveyard_planner.jobs import Job
from graveyard_planner.replies import Listing, Status


def show_jobs(listing: Listing) -> None:
    if not listing.plans:
        click.echo('There are no jobs. Queue one with `graveyard plan add "description"`.')
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for title in ("ID", "State", "Score", "Queued"):
        table.add_column(title, no_wrap=True)
    table.add_column("Task", overflow="fold")
    for entry in listing.plans:
        score = "" if entry.quality_score is None else f"{entry.quality_score * 10:.1f}"
        queued = f"{entry.created_at.astimezone():%Y-%m-%d %H:%M}"
        task = Text(printable(entry.description.partition("\n")[0]))
        task.truncate(100, overflow="ellipsis")
        table.add_row(str(entry.job_id), entry.state, score, queued, task)
    Console().print(table)
    if listing.message:
        click.echo(listing.message, err=True)


def show_status(status: Status) -> None:
    click.echo("\n".join(map(printable, _describe(status))))


def _describe(status: Status) -> list[str]:
    heading = f"Job {status.job_id}: {status.state}"
    if status.current_phase:
        heading += f", {status.progress:.0%} ({status.current_phase})"
    if status.eta:
        heading += f", starts {status.eta}"
    return [line for line in (heading, status.error, status.message) if line]


class WorkerDisplay:
    """A progress bar on a terminal, and one line for each step anywhere else."""

    def __init__(self, *, is_live: bool) -> None:
        self._console = Console(stderr=True, soft_wrap=True)
        self._bar = Progress(
            BarColumn(),
            TaskProgressColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.description}", markup=False),
            console=self._console,
            transient=True,
        )
        self._is_live = is_live and self._console.is_terminal

    def __enter__(self) -> Self:
        if self._is_live:
            self._bar.start()
        return self

    def __exit__(self, *error: object) -> None:
        if self._is_live:
            self._bar.stop()

    def say(self, line: str) -> None:
        self._console.print(Text(printable(line)))

    def greet(self, listing: Listing, *, waits: bool) -> None:
        for entry in reversed(listing.plans):
            if entry.state in ("failed", "interrupted"):
                retry = f"`graveyard plan retry {entry.job_id}`"
                self.say(f"Job {entry.job_id} ({entry.state}) waits for {retry}.")
        if not any(entry.state == "queued" for entry in listing.plans):
            self.say("No job is queued." + (" Waiting for one; Ctrl-C stops." if waits else ""))

    def advanced(self, job: Job) -> None:
        step = printable(f"Job {job.id}: {job.phase}")
        if self._is_live:
            bar = next(iter(self._bar.task_ids), None)
            bar = self._bar.add_task(step, total=1) if bar is None else bar
            self._bar.update(bar, description=step, completed=job.progress)
        else:
            self.say(f"{job.progress:4.0%} {step}")

    def ended(self, status: Status) -> None:
        for bar in self._bar.task_ids:
            self._bar.remove_task(bar)
            self._bar.refresh()
        for line in _describe(status):
            self.say(line)
