"""The model engine: four agents, a fusion and a verification, on any provider."""

from collections.abc import Iterator
from functools import partial

from graveyard.api import Engine, hookimpl

_engine = partial(
    Engine,
    run="graveyard_llm.engine:run",
    settings="graveyard_llm.settings:ModelSettings",
    table="models",
)


@hookimpl
def graveyard_engines() -> Iterator[Engine]:
    """Each engine uses the provider of its own name, and the last also serves a third party's."""
    yield _engine(
        name="anthropic",
        summary="Claude agents, under a hard spending cap.",
        default_when_set=("GRAVEYARD_API_KEY", "ANTHROPIC_API_KEY"),
    )
    yield _engine(name="ollama", summary="Agents on a model served by Ollama.")
    yield _engine(name="lm-studio", summary="Agents on a model served by LM Studio.")
    yield _engine(
        name="openai-compatible",
        summary="Agents on any OpenAI-compatible server.",
        serves_providers=True,
    )
