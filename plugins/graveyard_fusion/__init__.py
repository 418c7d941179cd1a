"""The weighted fusion, and the verifier that argues against it."""

from collections.abc import Iterator

from graveyard.api import Fusion, Verifier, hookimpl


@hookimpl
def graveyard_fusions() -> Iterator[Fusion]:
    yield Fusion(
        name="weighted",
        summary="Adds up what the findings argue for and against.",
        run="graveyard_fusion.decision:decide",
        needs=("architecture", "git", "health", "intent"),
        review="graveyard_fusion.unknown_ids:review",
        settings="graveyard_fusion.settings:WeightedSettings",
    )


@hookimpl
def graveyard_verifiers() -> Iterator[Verifier]:
    yield Verifier(
        name="runner-up",
        summary="Makes the best case for the second verdict, and overrides a thin one.",
        run="graveyard_fusion.verifier:verify",
        needs=("architecture", "git", "health", "intent"),
        settings="graveyard_fusion.settings:VerifierSettings",
    )
