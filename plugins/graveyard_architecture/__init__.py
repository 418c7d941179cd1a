"""How the own code is laid out, and what is wrong with its structure."""

from collections.abc import Iterator

from graveyard.api import Agent, Detector, Extractor, SmellFilter, hookimpl
from graveyard_architecture import links, size, startup, web


@hookimpl
def graveyard_extractors() -> Iterator[Extractor]:
    yield Extractor(
        name="architecture",
        summary="Structure, totals, imports, entry points and the pieces worth extracting.",
        run="graveyard_architecture.extractor:extract",
        needs=("health",),
    )


@hookimpl
def graveyard_detectors() -> Iterator[Detector]:
    yield from links.DETECTORS
    yield from startup.DETECTORS
    yield from size.DETECTORS
    yield from web.DETECTORS


@hookimpl
def graveyard_smell_filters() -> Iterator[SmellFilter]:
    yield SmellFilter(
        name="lesser-smells",
        summary="Holds back smells in code that nobody will mend, and those too slight to act on.",
        run="graveyard_architecture.smell_filter.hold_back:hold_back",
        needs=("architecture", "category", "git", "health", "intent"),
        settings="graveyard_architecture.smell_filter.settings:LesserSettings",
        table="lesser_smells",
    )


@hookimpl
def graveyard_agents() -> Iterator[Agent]:
    yield Agent(
        name="architecture",
        summary="Judges the structure of the code.",
        run="graveyard_architecture.agent:assess",
        needs=("architecture", "git", "health", "intent"),
        signals="graveyard_architecture.agent:SIGNALS",
        settings="graveyard_architecture.settings:ArchitectureSettings",
    )
