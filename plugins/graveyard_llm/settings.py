"""The `[models]` table, which all the model engines share."""

from typing import Annotated

from pydantic import Field

from graveyard.api import FromEnv, ModelTier, Settings

MODEL_VARIABLES: dict[ModelTier, str] = {
    "fast": "GRAVEYARD_MODEL_SONNET",
    "deep": "GRAVEYARD_MODEL_OPUS",
}


class ModelSettings(Settings):
    """How a scan uses a language model, whichever provider serves it."""

    fast_model: Annotated[str, FromEnv(MODEL_VARIABLES["fast"])] = Field(
        default="",
        description="The model that reads the history and the code's health. Blank leaves the "
        "choice to the provider.",
    )
    deep_model: Annotated[str, FromEnv(MODEL_VARIABLES["deep"])] = Field(
        default="",
        description="The model that reads the intent and the architecture, and gives and checks "
        "the verdict. Blank leaves the choice to the provider.",
    )
    max_cost: float = Field(
        default=10,
        ge=0,
        allow_inf_nan=False,
        description="The most that one scan may spend, in US dollars.",
    )
    only_unsure: bool = Field(
        default=False,
        description="Ask the model only where the offline verdict's confidence is not high.",
    )
    read_code: bool = Field(
        default=False, description="Also send the model excerpts of your source code."
    )
    concurrency: int = Field(
        default=0,
        ge=0,
        le=64,
        description="How many calls to make at once. 0 means 4, or 1 if the model is free.",
    )
    max_output_tokens: int = Field(
        default=4096, ge=256, description="The most tokens in one reply, thinking included."
    )
    max_retry_wait: float = Field(
        default=60,
        ge=0,
        le=3600,
        description="The most seconds to wait before a retry, even if the server asks for more.",
    )

    def model(self, tier: ModelTier) -> str:
        """The model that the user chose for a tier, or nothing."""
        return (self.fast_model if tier == "fast" else self.deep_model).strip()
