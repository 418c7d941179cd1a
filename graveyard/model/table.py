"""Reading a project's JSON, TOML and YAML files, in which any value may have the wrong type."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Iterator

_JSON_EXTRAS = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|//[^\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)
_TRAILING_COMMA = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|,(?=\s*[]}])')


class Table:
    """A parsed value. What is absent or of another type reads as empty, and never raises."""

    def __init__(self, value: object = None) -> None:
        self.value = value

    def __getitem__(self, key: str) -> Table:
        """The value under a key."""
        return Table(self.value.get(key) if isinstance(self.value, dict) else None)

    def __iter__(self) -> Iterator[Table]:
        """The members of a list."""
        return map(Table, self.value if isinstance(self.value, list) else ())

    def __bool__(self) -> bool:
        return bool(self.value)

    @property
    def text(self) -> str | None:
        """The value, if it is a string."""
        return self.value if isinstance(self.value, str) else None

    @property
    def fields(self) -> dict[str, Table]:
        """The members of a mapping."""
        found = self.value if isinstance(self.value, dict) else {}
        return {str(key): Table(value) for key, value in found.items()}

    @property
    def strings(self) -> list[str]:
        """Every string value at any depth, in order."""
        found, pending, seen = [], [self.value], set()
        while pending:
            value = pending.pop()
            if isinstance(value, str):
                found.append(value)
            elif isinstance(value, dict | list) and id(value) not in seen:
                seen.add(id(value))  # YAML aliases can repeat a value without limit.
                pending.extend(reversed(value.values() if isinstance(value, dict) else value))
        return found


def parse_table(text: str, syntax: str) -> Table:
    """Parse `json`, `jsonc` (with comments), `toml` or `yaml`. Raises ValueError with the cause."""
    try:
        if syntax == "toml":
            return Table(tomllib.loads(text))
        if syntax == "yaml":
            return Table(_parse_yaml(text))
        if syntax == "jsonc":
            text = _TRAILING_COMMA.sub(r"\1", _JSON_EXTRAS.sub(r"\1", text))
        return Table(json.loads(text))
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def _parse_yaml(text: str) -> object:
    import yaml

    class Loader(yaml.BaseLoader):
        """It makes only strings. The C loader overflows the stack on deep nesting."""

    # Compose takes away a setting that has this tag, whatever value follows it.
    Loader.add_constructor("!reset", lambda _loader, _node: None)
    try:
        return yaml.load(text, Loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise ValueError("invalid YAML" + (f" at line {mark.line + 1}" if mark else "")) from None
