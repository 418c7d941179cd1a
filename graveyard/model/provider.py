"""What a model back end offers, whoever makes it."""

import json
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple, Protocol, TypeVar

from pydantic import BaseModel, Field, ValidationError

from graveyard.model.base import Settings
from graveyard.model.errors import GraveyardError

ReplyT = TypeVar("ReplyT", bound=BaseModel)

ModelTier = Literal["fast", "deep"]
"""Which of a provider's two models is meant: the quick and cheap one, or the more able."""
ModelFailure = Literal[
    "transient", "refusal", "bad-reply", "too-long", "out-of-memory", "unreachable", "fatal"
]
"""Why a call to a model failed. `ModelError` says what follows from each."""

# Roughly what a tokenizer never splits further: a short syllable, a digit, a sign.
_TOKEN = re.compile(r"[A-Z]?[a-z]{1,5}|[A-Z]{1,2}|\s{2,8}|[^ ]")
_FRAMING_TOKENS = 50
# What a provider may add to a request, such as its instructions for structured output.
_HIDDEN_TOKENS = 1000


def estimate_tokens(text: str) -> int:
    """A count that errs on the high side, made without a tokenizer."""
    beyond_ascii = len(text.encode(errors="replace")) - len(text)
    return len(_TOKEN.findall(text)) + beyond_ascii


class Tokens(NamedTuple):
    """What one call used. A model's thinking counts as output."""

    input: int = 0
    output: int = 0


class Price(Settings):
    """What a model costs. `Price(input=0, output=0)` is free."""

    input: float = Field(
        ge=0, allow_inf_nan=False, description="US dollars for a million tokens sent."
    )
    output: float = Field(
        ge=0, allow_inf_nan=False, description="US dollars for a million tokens received."
    )

    def of(self, tokens: Tokens) -> float:
        """What those tokens cost."""
        return (tokens.input * self.input + tokens.output * self.output) / 1_000_000


class ModelError(GraveyardError):
    """A failed check or call. The message says what to do, and never holds a key.

    `transient` and `bad-reply` are worth a retry; `refusal` and `too-long` concern this request
    alone; after `out-of-memory`, `unreachable` or `fatal`, other requests will fail too.
    """

    def __init__(
        self,
        kind: ModelFailure,
        message: str,
        tokens: Tokens | None = Tokens(),  # noqa: B008
        retry_after: float | None = None,
    ) -> None:
        super().__init__(message)
        self.kind = kind
        self.tokens = tokens
        """What the call used all the same. None if nobody can tell, as after a timeout."""
        self.retry_after = retry_after
        """The seconds that the server asked to be left alone."""


@dataclass(frozen=True)
class ModelInfo:
    """One model. Input and output share its context window. `price` is None if unknown."""

    id: str
    context_window: int
    price: Price | None


@dataclass(frozen=True, kw_only=True)
class ModelRequest:
    """One question. With a `schema`, the server is asked to hold its reply to that shape."""

    model: str
    system: str
    prompt: str
    max_output_tokens: int
    schema: type[BaseModel] | None = None

    @cached_property
    def schema_text(self) -> str:
        """The JSON Schema of the reply, or nothing."""
        return _schema_text(self.schema) if self.schema else ""

    def input_tokens(self) -> int:
        """An estimate on the high side, the schema included."""
        return estimate_tokens(self.system + self.prompt + self.schema_text) + _FRAMING_TOKENS

    def most_tokens(self) -> Tokens:
        """The most that it can be billed for. No tokenizer makes more than one token of a byte."""
        size = len((self.system + self.prompt + self.schema_text).encode())
        return Tokens(size + _HIDDEN_TOKENS, self.max_output_tokens)


@lru_cache(maxsize=64)
def _schema_text(schema: type[BaseModel]) -> str:
    """Many requests share a schema, and pydantic works it out anew each time."""
    return json.dumps(schema.model_json_schema(), separators=(",", ":"))


@dataclass(frozen=True)
class Completion:
    """One reply. `model` differs from the one asked for when a fallback answered."""

    text: str
    tokens: Tokens
    model: str
    is_cut_off: bool = False

    def parse(self, schema: type[ReplyT]) -> ReplyT:
        """The reply as a pydantic model. Raises a `bad-reply` if it is not one."""
        try:
            return schema.model_validate_json(self.text)
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"])) or "reply"
            message = (
                f"The reply was cut off after {self.tokens.output:,} tokens."
                if self.is_cut_off
                else f"The reply has the wrong shape ({place}: {first['msg']})."
            )
            raise ModelError("bad-reply", message, self.tokens) from None


class ModelClient(Protocol):
    """A connection to one provider. Safe to use from several threads. It never retries."""

    def default_model(self, tier: ModelTier) -> str:
        """The model that the settings name for a tier. Blank leaves the choice to `check`."""

    def describe(self, model: str) -> ModelInfo:
        """What is known of a model with no key and no call."""

    def check(self, model: str) -> ModelInfo:
        """Ask the server, free of charge, whether a model can be used. Raises `ModelError`."""

    def complete(self, request: ModelRequest) -> Completion:
        """Send one request, whole or not at all. Raises `ModelError`."""

    def close(self) -> None:
        """Let go of the connections."""
