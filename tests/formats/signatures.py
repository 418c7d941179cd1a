"""Describes `graveyard.api` and `graveyard.testing` by how they can be called.

At a release, keep the description: python tests/formats/signatures.py > tests/formats/api-N/api.txt
"""

import dataclasses
import inspect
from collections.abc import Iterator
from typing import Literal, get_args, get_origin

from pydantic import BaseModel

from graveyard import api, testing

Signatures = dict[str, list[str]]


def describe() -> Signatures:
    """Each public name and member, with its parameters or its allowed values.

    A parameter ends in `=` if it is optional, and begins with `:` if it is given only by name.
    """
    return {
        name: parameters
        for module in (api, testing)
        for each in module.__all__
        for name, parameters in _described(f"{module.__name__}.{each}", getattr(module, each))
    }


def _described(name: str, value: object) -> Iterator[tuple[str, list[str]]]:
    yield name, _parameters(value)
    if inspect.isclass(value):
        for member in _members(value):
            yield from _described(f"{name}.{member}", getattr(value, member, None))


def _members(kind: type) -> list[str]:
    ours = [base for base in kind.__mro__ if base.__module__.startswith("graveyard")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names if not name.startswith(("_", "model_config")))


def _parameters(value: object) -> list[str]:
    if get_origin(value) is Literal:
        return [f":{each}=" for each in get_args(value)]
    if not inspect.isclass(value):
        return (
            _of_callable(value)
            if callable(value) and inspect.isroutine(inspect.unwrap(value))
            else []
        )
    if issubclass(value, BaseModel):
        fields = value.model_fields.items()
        return [f":{name}{'' if field.is_required() else '='}" for name, field in fields]
    is_ours = value.__init__.__qualname__.startswith(value.__qualname__)
    is_record = dataclasses.is_dataclass(value) or issubclass(value, tuple)
    return _of_callable(value) if is_ours or is_record else []


def _of_callable(value) -> list[str]:
    marks = {"KEYWORD_ONLY": ":", "VAR_POSITIONAL": "*", "VAR_KEYWORD": ":**"}
    return [
        marks.get(each.kind.name, "")
        + each.name
        + ("=" if each.default is not each.empty or each.kind.name.startswith("VAR") else "")
        for each in inspect.signature(value).parameters.values()
    ]


def is_compatible(old: list[str], new: list[str]) -> bool:
    """Whether every call that fitted the old parameters fits the new."""

    def positional(parameters: list[str]) -> list[str]:
        return [each.rstrip("=") for each in parameters if not each.startswith(":")]

    def names(parameters: list[str]) -> set[str]:
        return {each.strip(":=") for each in parameters}

    def required(parameters: list[str]) -> set[str]:
        return names([each for each in parameters if not each.endswith("=")])

    is_in_order = positional(new)[: len(positional(old))] == positional(old)
    return is_in_order and names(old) <= names(new) and required(new) <= required(old)


if __name__ == "__main__":
    for name, parameters in describe().items():
        print(name, *parameters)
