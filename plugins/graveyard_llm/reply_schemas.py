"""The shapes of the replies. They are constant, since a server compiles each new schema.

A server is asked for more than is enforced here: a list that is too long or a citation that does
not exist is trimmed, since a paid reply should not be thrown away for it. Each item ends in a
short field, because Claude may close a list after an item that ends in long text.
"""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from graveyard.api import Category, Confidence, VerdictName

SchemaT = TypeVar("SchemaT", bound="ReplySchema")

Strength = Literal["strong", "moderate", "weak"]
STRENGTHS: dict[Strength, float] = {"strong": 0.85, "moderate": 0.5, "weak": 0.2}

MOST_FINDINGS = 5
MOST_REASONS = 4


def _at_most(count: int, least: int = 0) -> Any:
    return Field(json_schema_extra={"maxItems": count, **({"minItems": least} if least else {})})


# Claude may change the case of an enum's value.
_Upper = BeforeValidator(lambda value: str(value).upper())
_Lower = BeforeValidator(lambda value: str(value).lower())
_Sentence = Annotated[str, Field(json_schema_extra={"maxLength": 320})]
_Verdict = Annotated[VerdictName, _Upper]
_Id = Annotated[str, Field(json_schema_extra={"pattern": "^[A-Z][0-9]{1,3}$"})]
_Ids = Annotated[list[_Id], _at_most(4, least=1)]


def _ask_plainly(schema: dict[str, Any]) -> None:
    schema["additionalProperties"] = False
    schema["required"] = list(schema["properties"])
    for part in (schema, *schema["properties"].values()):
        part.pop("title", None)
        part.pop("default", None)


class ReplySchema(BaseModel):
    model_config = ConfigDict(json_schema_extra=_ask_plainly, defer_build=True)


class AgentReply(ReplySchema):
    class Finding(ReplySchema):
        text: _Sentence
        cites: _Ids
        supports: Annotated[list[_Verdict], _at_most(2)]
        opposes: Annotated[list[_Verdict], _at_most(3)]
        # Words, because no server holds a number within bounds.
        strength: Annotated[Strength, _Lower]

    findings: Annotated[list[Finding], _at_most(MOST_FINDINGS)]


class FusionReply(ReplySchema):
    class Reason(ReplySchema):
        text: _Sentence
        cites: _Ids

    category_reason: Reason | SkipJsonSchema[None] = None
    category: Annotated[Category, _Lower] | SkipJsonSchema[None] = None
    reasons: Annotated[list[Reason], _at_most(MOST_REASONS, least=1)]
    verdict: _Verdict
    confidence: Annotated[Confidence, _Lower]
    summary: _Sentence
    blockers: Annotated[list[Reason], _at_most(MOST_REASONS)]
    next_action: _Sentence


class VerifyReply(ReplySchema):
    notes: _Sentence
    cites: _Ids
    state: Annotated[Literal["verified", "challenged"], _Lower]
    override: bool
