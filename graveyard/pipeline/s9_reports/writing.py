"""Calling the reporters, and saving what they write."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from graveyard.model.component import Ref
from graveyard.model.run import Run
from graveyard.model.specs import Reporter
from graveyard.pipeline.shared.guard import Guard, Step, within
from graveyard.pipeline.shared.toolkit import Toolkit
from graveyard.store.runs import RunStore


def write_report(toolkit: Toolkit, spec: Reporter, writer: Ref, subject: object) -> str:
    """What one of a reporter's functions makes of a run or a check."""
    text = within(toolkit.limits.plugin_seconds, lambda: toolkit.call(spec, writer, subject))
    if not isinstance(text, str):
        raise TypeError(f"a reporter must return text, not {type(text).__name__}")
    return text


def save_run(toolkit: Toolkit, store: RunStore, run: Run) -> Run:
    """A reporter that fails costs only its own file."""
    run, guard = store.with_changes(run), Guard(toolkit)
    reports: dict[str, str] = {}
    for spec in toolkit.registry.components(Reporter):
        if spec.in_every_run:
            write = partial(write_report, toolkit, spec, spec.run, run)
            text = guard.attempt(Step("report", spec.name), write, spec)
            reports |= {} if text is None else {Path(spec.filename).name: text}
    problems = (*run.report.problems, *guard.problems)
    run = replace(run, report=run.report.model_copy(update={"problems": problems}))
    return store.save(run, reports)
