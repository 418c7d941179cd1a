"""The formats that a run is written in."""

from collections.abc import Iterator

from graveyard.api import Reporter, hookimpl


@hookimpl
def graveyard_reporters() -> Iterator[Reporter]:
    yield Reporter(
        name="markdown",
        summary="The morning brief: what to do first, and a card for each repository.",
        run="graveyard_reports.brief:render",
        needs=("git",),
        filename="morning-brief.md",
        in_every_run=True,
    )
    yield Reporter(
        name="html",
        summary="The dashboard: one self-contained page.",
        run="graveyard_reports.dashboard.page:render",
        needs=("git", "intent"),
        filename="dashboard.html",
        in_every_run=True,
    )
    yield Reporter(
        name="json",
        summary="What `scan --json` prints.",
        run="graveyard_reports.json_report:render",
        filename="report.json",
    )
    yield Reporter(
        name="sarif",
        summary="The smells as SARIF 2.1.0, for editors and code scanning.",
        run="graveyard_reports.sarif:render",
        needs=("git",),
        filename="report.sarif",
        run_on_check="graveyard_reports.sarif:render_check",
    )
