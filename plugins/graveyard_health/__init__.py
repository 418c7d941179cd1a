"""The state of the code: its tooling, its tests, and the clutter that has built up in it."""

from collections.abc import Iterator

from graveyard.api import Agent, Detector, Extractor, hookimpl
from graveyard_health.detectors import DETECTORS
from graveyard_health.publishing import BEFORE_PUBLISHING


@hookimpl
def graveyard_extractors() -> Iterator[Extractor]:
    yield Extractor(
        name="manifests",
        summary="Manifests, dependencies, lock files and package managers.",
        run="graveyard_health.manifests:extract",
        stored_in="health",
    )
    yield Extractor(
        name="health",
        summary="Tests, CI, deployment, licence, TODOs and secrets.",
        run="graveyard_health.extractor:extract",
        needs=("manifests",),
    )


@hookimpl
def graveyard_detectors() -> Iterator[Detector]:
    yield from DETECTORS
    yield from BEFORE_PUBLISHING


@hookimpl
def graveyard_agents() -> Iterator[Agent]:
    yield Agent(
        name="code-health",
        summary="Judges the soundness of the code.",
        run="graveyard_health.agent:assess",
        needs=("architecture", "health"),
        signals="graveyard_health.agent:SIGNALS",
    )
