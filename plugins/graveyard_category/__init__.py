"""What a repository is for: a product, practice, something personal, or someone else's project."""

from collections.abc import Iterator

from graveyard.api import Agent, Extractor, hookimpl


@hookimpl
def graveyard_extractors() -> Iterator[Extractor]:
    yield Extractor(
        name="category",
        summary="Conventions of layout and history, and who wrote how much.",
        run="graveyard_category.extractor:extract",
        needs=("git", "intent"),
    )


@hookimpl
def graveyard_agents() -> Iterator[Agent]:
    yield Agent(
        name="category",
        summary="Tells products from practice, personal repositories and forks.",
        run="graveyard_category.agent:assess",
        needs=("architecture", "category", "git", "health", "intent"),
        signals="graveyard_category.agent:SIGNALS",
    )
