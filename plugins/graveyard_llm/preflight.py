"""Which two models a run uses, and whether it can."""

import time
from functools import cache, partial

from graveyard.api import (
    AbortRun,
    ModelClient,
    ModelError,
    ModelInfo,
    ModelTier,
    UsageError,
    printable,
)
from graveyard_llm.caller import retry_once
from graveyard_llm.settings import MODEL_VARIABLES, ModelSettings

Models = dict[ModelTier, ModelInfo]


def describe_models(client: ModelClient, settings: ModelSettings) -> Models:
    """What is known with no key and no call."""
    return {
        tier: client.describe(settings.model(tier) or client.default_model(tier))
        for tier in MODEL_VARIABLES
    }


def check_models(client: ModelClient, models: Models, longest_wait: float) -> Models:
    """Ask the server about each, which costs nothing."""
    check, checked = cache(client.check), {}
    for tier, model in models.items():
        try:
            checked[tier] = retry_once(partial(check, model.id), longest_wait, time.sleep)
        except ModelError as error:
            raise AbortRun(f"Preflight failed for {_role(tier, model)}. {error}") from None
    return checked


def require_prices(provider: str, models: Models) -> None:
    for tier, model in models.items():
        if model.price is None:
            table = f'[providers.{provider}.prices."{printable(model.id) or "MODEL"}"]'
            raise UsageError(
                f"No price is known for {_role(tier, model)}, so the spending cap could not be "
                f"kept. Set `input` and `output`, in USD a million tokens, under {table}."
            )


def _role(tier: ModelTier, model: ModelInfo) -> str:
    named = f"the {tier} model {printable(model.id)}".rstrip()
    return f"{named} ({MODEL_VARIABLES[tier]})" if model.id else named
