"""Reading TOML into settings, with errors that name the file, the key and the fix."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from graveyard.model.errors import UsageError, did_you_mean

ModelT = TypeVar("ModelT", bound=BaseModel)
FORMAT_VERSION = 1


def parse_toml(text: str, origin: str) -> dict[str, Any]:
    """The tables of a configuration file whose format this release knows."""
    try:
        data = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f"{origin} is not valid TOML: {error}. Correct that line.") from error
    version = data.get("version", FORMAT_VERSION)
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise UsageError(
            f"{origin} has format version {version}, and this release reads version "
            f"{FORMAT_VERSION}. Upgrade Graveyard."
        )
    return data


def validate(model: type[ModelT], data: object, origin: str, table: Sequence[str] = ()) -> ModelT:
    """Settings from the table of a file."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        # An unknown key explains a missing one better than the other way round.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise UsageError(f"{origin}: {_explain(model, first, table)}") from error


def dotted(keys: Sequence[str | int]) -> str:
    """A key as TOML would spell it."""
    names = [key for key in keys if isinstance(key, str) and key != "[key]"]
    return ".".join(n if n.replace("-", "_").isidentifier() else f'"{n}"' for n in names)


def _explain(model: type[BaseModel], error: ErrorDetails, table: Sequence[str]) -> str:
    where = error["loc"]
    key = dotted([*table, *where])
    if error["type"] == "extra_forbidden":
        return f"unknown key '{key}'. {did_you_mean(str(where[-1]), _keys_at(model, where[:-1]))}"
    if error["type"] == "missing":
        return f"the key '{key}' is missing."
    rule = error["msg"].removeprefix("Value error, ").replace("a valid tuple", "a list in [ ]")
    value = "" if isinstance(error["input"], Mapping) else f" ({error['input']!r})"
    return f"bad value for '{key}'{value}. {rule}."


def _keys_at(model: type[BaseModel], where: Sequence[str | int]) -> list[str]:
    for step in where:
        if field := model.model_fields.get(str(step)):
            model = next(_models_in(field.annotation), model)
    return list(model.model_fields)


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    if get_origin(annotation) is None and isinstance(annotation, type):
        if issubclass(annotation, BaseModel):
            yield annotation
        return
    for argument in get_args(annotation):
        yield from _models_in(argument)
