"""What GitHub knows and a clone cannot: who uses a project, and who is waiting on it."""

from collections.abc import Iterator

from graveyard.api import Agent, Lookup, hookimpl


@hookimpl
def graveyard_lookups() -> Iterator[Lookup]:
    yield Lookup(
        name="github",
        summary="Asks GitHub about each repository whose remote is there, under `scan --github`.",
        run="graveyard_github.lookup:look_up",
        settings="graveyard_github.settings:GitHubSettings",
        table="github",
    )


@hookimpl
def graveyard_agents() -> Iterator[Agent]:
    yield Agent(
        name="github",
        summary="Who uses it or waits on it, and whether it is released, archived or a fork.",
        run="graveyard_github.agent:assess",
        needs=("git",),
        signals="graveyard_github.agent:SIGNALS",
        needs_github=True,
    )
