"""What the history says: who worked on a project, when, and why it stopped."""

from collections.abc import Iterator

from graveyard.api import Agent, Extractor, hookimpl


@hookimpl
def graveyard_extractors() -> Iterator[Extractor]:
    yield Extractor(
        name="git",
        summary="Cadence, authors, recent commits, tags, unmerged branches and churn.",
        run="graveyard_git.extractor:extract",
    )


@hookimpl
def graveyard_agents() -> Iterator[Agent]:
    yield Agent(
        name="git-forensics",
        summary="Why the work stopped, and whether it was released or lives on elsewhere.",
        run="graveyard_git.agent:assess",
        needs=("architecture", "git", "intent"),
        signals="graveyard_git.agent:SIGNALS",
        settings="graveyard_git.settings:GitSettings",
    )
