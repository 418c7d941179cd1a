"""The providers' tables. Keys come from the environment alone, so none is ever shown."""

from typing import Annotated, Literal

from pydantic import Field

from graveyard.api import FromEnv, Price, Settings


class ProviderSettings(Settings):
    timeout: float = Field(
        default=300, gt=0, le=86_400, description="Seconds allowed for one reply."
    )
    prices: dict[str, Price] = Field(
        default_factory=dict, description="Prices by model id, to add a model or correct its price."
    )


class AnthropicSettings(ProviderSettings):
    """Claude, through the Anthropic API. Its key is GRAVEYARD_API_KEY, else ANTHROPIC_API_KEY."""

    address: Annotated[str, FromEnv("ANTHROPIC_BASE_URL")] = Field(
        default="https://api.anthropic.com", description="The address of the API."
    )
    workspace_id: Annotated[str, FromEnv("ANTHROPIC_WORKSPACE_ID")] = Field(
        default="",
        pattern=r"^\s*[!-~]*\s*$",
        description="The workspace to use, if your key belongs to several.",
    )
    effort: Literal["low", "medium", "high"] = Field(
        default="medium", description="How long Claude thinks. Thinking is billed as output."
    )


class ServerSettings(ProviderSettings):
    """What all the servers that a user runs have in common."""

    address: str = Field(default="http://127.0.0.1:8080/v1", description="The server's address.")
    model: str = Field(
        default="", description="The model to use. Leave it blank if the server has only one."
    )
    fallback_model: str = Field(
        default="", description="A smaller model that takes over if the first runs out of memory."
    )
    context_size: int = Field(
        default=8192,
        ge=1024,
        description="The context window to assume, in tokens, if the server does not report one.",
    )


class OllamaSettings(ServerSettings):
    """A model that Ollama serves."""

    address: Annotated[str, FromEnv("OLLAMA_HOST")] = Field(
        default="http://127.0.0.1:11434", description="The server's address."
    )
    context_size: int = Field(
        default=16_384, ge=1024, description="The context window to load the model with, in tokens."
    )


class LmStudioSettings(ServerSettings):
    """A model that LM Studio serves."""

    address: str = Field(default="http://127.0.0.1:1234/v1", description="The server's address.")


class OpenAiCompatibleSettings(ServerSettings):
    """Any server that offers OpenAI's chat completions."""
