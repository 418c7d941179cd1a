"""The formats that a run is written in."""

from collections.abc import Iterator

from graveyard.api import Reporter, hookimpl


@hookimpl
def graveyard_reporters() -> Iterator[Reporter]:
    yield Reporter(
        name="markdown",
        summary="The morning brief: what to do first, and a card for each repository.",
        run="graveyard_reports.brief:render",
        filename="morning-brief.md",
        in_every_run=True,
    )
