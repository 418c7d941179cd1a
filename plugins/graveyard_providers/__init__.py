"""Model back ends: Anthropic, Ollama, LM Studio and any OpenAI-compatible server."""

from collections.abc import Iterator

from graveyard.api import Provider, hookimpl


@hookimpl
def graveyard_providers() -> Iterator[Provider]:
    yield Provider(
        name="anthropic",
        summary="Claude, through the Anthropic API.",
        run="graveyard_providers.claude:Claude",
        settings="graveyard_providers.settings:AnthropicSettings",
    )
    yield Provider(
        name="ollama",
        summary="A model served by Ollama.",
        run="graveyard_providers.ollama:Ollama",
        settings="graveyard_providers.settings:OllamaSettings",
    )
    yield Provider(
        name="lm-studio",
        summary="A model served by LM Studio.",
        run="graveyard_providers.lm_studio:LmStudio",
        settings="graveyard_providers.settings:LmStudioSettings",
    )
    yield Provider(
        name="openai-compatible",
        summary="Any server that offers OpenAI's chat completions.",
        run="graveyard_providers.openai_compatible:OpenAiCompatible",
        settings="graveyard_providers.settings:OpenAiCompatibleSettings",
    )
