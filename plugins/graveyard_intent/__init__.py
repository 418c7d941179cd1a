"""What a project's documents say, checked against its code."""

from collections.abc import Iterator

from graveyard.api import Agent, Detector, Extractor, hookimpl
from graveyard_intent.detectors import DETECTORS


@hookimpl
def graveyard_extractors() -> Iterator[Extractor]:
    yield Extractor(
        name="intent", run="graveyard_intent.extractor:extract", needs=("health", "architecture")
    )


@hookimpl
def graveyard_detectors() -> Iterator[Detector]:
    yield from DETECTORS


@hookimpl
def graveyard_agents() -> Iterator[Agent]:
    yield Agent(
        name="intent-drift",
        summary="Compares what the README and the plans say with what the code does.",
        run="graveyard_intent.agent:assess",
        needs=("architecture", "git", "health", "intent"),
        signals="graveyard_intent.agent:SIGNALS",
    )
