"""A YAML file that remembers its lines, so that every complaint can point at one."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from graveyard.model.errors import UsageError, did_you_mean
from graveyard.model.text import decode_text, printable
from graveyard.rules.schema import FORMAT

ModelT = TypeVar("ModelT", bound=BaseModel)
Place = Sequence[str | int]
"""The keys and indexes that lead to a value."""

_EXPECTED = {
    "string_type": "should be text. Put it in quotes",
    "string_too_short": "is empty",
    "too_short": "is empty",
    "tuple_type": "should be a list, with a dash before each item",
    "dict_type": "should be a mapping of `key: value` lines",
    "model_type": "should be a mapping of `key: value` lines",
    "int_parsing": "should be a whole number",
    "recursion_loop": "contains itself",
    "string_pattern_mismatch": "should be lower-case words joined by dashes, such as `no-sleep`",
}


class Document:
    """One file of a pack."""

    def __init__(self, path: Path, data: bytes, is_shipped: bool = False) -> None:
        self.path = path
        # The C loader is ten times as fast, but a file that nests deeply enough crashes it.
        make = getattr(yaml, "CSafeLoader", yaml.SafeLoader) if is_shipped else yaml.SafeLoader
        if (text := decode_text(data)) is None:
            raise self._error(1, "This is not a text file.")
        try:
            loader = make(text)
            self._root = loader.get_single_node()
            self._refuse_repeated_keys(self._root, set())
            self._value = loader.construct_document(self._root) if self._root else {}
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            hint = "Text with a colon, a brace or a backslash is safest in 'single quotes'."
            raise self._error(line, f"This is not valid YAML: {error.problem}. {hint}") from None
        except (yaml.YAMLError, ValueError, RecursionError) as error:
            cause = str(error).partition("\n")[0]
            raise self._error(1, f"This is not valid YAML: {cause}.") from None

    @classmethod
    def open(cls, path: Path) -> "Document":
        """The document in a file."""
        return cls(path, path.read_bytes())

    def read(self, model: type[ModelT]) -> ModelT:
        """The document as a model. Raises UsageError at the first thing that is wrong."""
        version = self._value.get("format") if isinstance(self._value, dict) else None
        if isinstance(version, int) and version > FORMAT:
            raise self.error(
                ["format"],
                f"This pack is in format {version}, and this Graveyard reads format {FORMAT}. "
                "Upgrade Graveyard to use it.",
            )
        try:
            return model.model_validate(self._value)
        except ValidationError as error:
            # A misspelled key also leaves a required one missing, and explains more.
            first = min(error.errors(), key=lambda one: one["type"] != "extra_forbidden")
            raise self.error(first["loc"], _explain(first, model)) from None

    def error(self, place: Place, message: str, lines_down: int = 0) -> UsageError:
        """A complaint about the value at a place."""
        return self._error(self.line(place, lines_down), message)

    def line(self, place: Place, lines_down: int = 0) -> int:
        """The line of the value at a place, or a line further down if it is a block of text."""
        node, line = self._root, 0
        for step in place:
            if isinstance(node, yaml.SequenceNode) and isinstance(step, int):
                node = node.value[step]
                line = node.start_mark.line
            elif isinstance(node, yaml.MappingNode):
                pairs = [pair for pair in node.value if pair[0].value == str(step)]
                if pairs:
                    line, node = pairs[-1][0].start_mark.line, pairs[-1][1]
        if isinstance(node, yaml.ScalarNode) and node.style == "|":
            line += 1 + lines_down
        return line + 1

    def _error(self, line: int, message: str) -> UsageError:
        return UsageError(printable(f"{self.path}:{line}: {message}"))

    def _refuse_repeated_keys(self, node: yaml.Node | None, visited: set[int]) -> None:
        if not isinstance(node, yaml.CollectionNode) or id(node) in visited:
            return
        visited.add(id(node))
        keys: list[Any] = []
        for child in node.value:
            if isinstance(node, yaml.MappingNode):
                key, child = child
                if key.value in keys:
                    raise self._error(key.start_mark.line + 1, f"'{key.value}' is given twice.")
                keys.append(key.value)
            self._refuse_repeated_keys(child, visited)


def _explain(error: ErrorDetails, model: type[BaseModel]) -> str:
    keys = [step for step in error["loc"] if isinstance(step, str)]
    subject = f"'{keys[-1]}'" if keys else "The file"
    match error["type"]:
        case "extra_forbidden":
            return f"Unknown key {subject}. {did_you_mean(keys[-1], _keys_at(model, keys[:-1]))}"
        case "missing":
            return f"The key {subject} is missing."
        case "literal_error":
            choices = error["ctx"]["expected"].replace(" or ", ", ").replace("'", "").split(", ")
            wrong = str(error["input"])[:40]
            return f"{subject} cannot be '{wrong}'. {did_you_mean(wrong, choices)}"
        case "value_error":
            return str(error["ctx"]["error"])
        case kind:
            return f"{subject} {_EXPECTED.get(kind, 'is not valid: ' + error['msg'].lower())}."


def _keys_at(model: type[BaseModel], keys: Sequence[str]) -> list[str]:
    fields: dict[str, Any] = {str(f.alias): f.annotation for f in model.model_fields.values()}
    if not keys:
        return list(fields)
    inner = fields[keys[0]]
    return _keys_at((get_args(inner) or (inner,))[0], keys[1:])
