"""Limits on the size of a reply, for a model that cannot end a list by itself.

They are in the schemas alone: a server that does not enforce them may say more, and that is no
reason to lose its answer.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import BaseModel, GetCoreSchemaHandler, GetJsonSchemaHandler, ValidationInfo
from pydantic_core import CoreSchema, core_schema

ShapeT = TypeVar("ShapeT", bound=BaseModel)


@dataclass(frozen=True)
class UpTo:
    """The most characters in a text, or items in a list."""

    most: int
    may_be_empty: bool = True
    may_be_blank: bool = False
    """Otherwise the schema asks for some text."""

    def __get_pydantic_json_schema__(self, schema: CoreSchema, inner: GetJsonSchemaHandler) -> Any:
        found = inner(schema)
        if found["type"] == "array":
            return found | {"minItems": int(not self.may_be_empty), "maxItems": self.most}
        return found | {"minLength": int(not self.may_be_blank), "maxLength": self.most}

    def __get_pydantic_core_schema__(self, kind: Any, inner: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.with_info_after_validator_function(self._tidy, inner(kind))

    def _tidy(self, value: str | list[Any], info: ValidationInfo) -> str | list[Any]:
        if not value and not self.may_be_empty:
            raise ValueError("it is empty")
        is_full = isinstance(info.context, list) and len(value) == self.most
        if is_full:
            cast(list[UpTo], info.context).append(self)
        if isinstance(value, list):  # Small models repeat themselves.
            return [item for i, item in enumerate(value) if item != "" and item not in value[:i]]
        if is_full and " " in value and value[-1] not in ".)`":
            # The server stopped the model in mid-word, and half a name would look invented.
            return value.rpartition(" ")[0] + " …"
        return value.strip()


def read_bounded(shape: type[ShapeT], text: str) -> tuple[ShapeT, bool]:
    """A reply that was held to its bounds, and whether it reached any of them."""
    reached: list[UpTo] = []
    return shape.model_validate_json(text, context=reached), bool(reached)


@cache
def unbounded(shape: type[BaseModel]) -> type[BaseModel]:
    """What to ask for in place of a shape, to get all of the answer."""
    schema = _without_bounds(shape.model_json_schema())

    class Unbounded(BaseModel):
        @classmethod
        def model_json_schema(cls, *arguments: Any, **options: Any) -> dict[str, Any]:
            return schema

    return Unbounded


def _without_bounds(schema: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _without_bounds(value) if isinstance(value, dict) else value
        for key, value in schema.items()
        if key not in ("maxItems", "maxLength")
    }
