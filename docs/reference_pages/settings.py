"""Every setting, from the models that check the configuration."""

import json
from collections.abc import Iterator
from typing import Any, TypeGuard, get_args, get_origin

from pydantic.fields import FieldInfo

from graveyard.api import Component, FromEnv, Settings
from graveyard.pipeline.host import Graveyard
from graveyard.registry.config import settings_model, table_of
from graveyard.registry.schema import HostSettings, RepoSettings
from reference_pages.markdown import code, link, paragraphs, prose, table

Schema = dict[str, Any]

_OPENING = """\
The configuration is `config.toml` in `GRAVEYARD_HOME` (`~/.graveyard`), or the file that `--config`
or `GRAVEYARD_CONFIG` names. Every setting is optional. A flag wins over an environment variable,
which wins over the file. `graveyard config init` writes a file to start from, and
`graveyard config show` prints the values in force."""
_REPO_FILE = "`.graveyard.toml`"
_TYPES = {"boolean": "true or false", "integer": "integer", "number": "number", "string": "string"}
_BOUNDS = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤"}
_STEPS: dict[object, str] = {dict: '."NAME".', tuple: "[]."}
_LONGEST_DEFAULT = 12  # Entries of a table.


def page(host: Graveyard) -> Iterator[str]:
    models = {
        ".".join(table_of(c)): settings_model(c) for c in host.components(Component) if c.settings
    }
    sections = [
        *_sections("The top of the file", "", HostSettings),
        *(s for name in sorted(models) for s in _sections(f"`[{name}]`", name, models[name])),
        *_sections(_REPO_FILE, "", RepoSettings),
    ]
    yield from ("# Settings", _OPENING, "\n".join(f"- {link(title)}" for title, _ in sections))
    for title, model in sections:
        yield from (f"## {title}", paragraphs(model.__doc__))
        yield table(("Setting", "Type", "Default", "Meaning"), _rows(model))


def _sections(title: str, path: str, model: type[Settings]) -> Iterator[tuple[str, type[Settings]]]:
    """A table, and then those inside it that have a heading of their own."""
    yield title, model
    for name, field in model.model_fields.items():
        if _is_settings(inner := field.annotation):
            inner_path = f"{path}.{name}".lstrip(".")
            yield from _sections(f"`[{inner_path}]`", inner_path, inner)


def _rows(model: type[Settings], prefix: str = "") -> Iterator[tuple[str, str, str, str]]:
    properties = model.model_json_schema()["properties"]
    for name, field in model.model_fields.items():
        inner = next((each for each in get_args(field.annotation) if _is_settings(each)), None)
        if _is_settings(field.annotation):
            continue
        if not field.description:
            raise SystemExit(f"Give {model.__name__}.{name} a description: it is a setting.")
        variables = [f"`{m.name}` overrides it." for m in field.metadata if isinstance(m, FromEnv)]
        meaning = " ".join([prose(field.description), *variables])
        yield code(prefix + name), _type(properties[name]), _default(field), meaning
        if inner and inner is not RepoSettings:  # That one has a section of its own.
            step = _STEPS.get(get_origin(field.annotation), ".")
            yield from _rows(inner, f"{prefix}{name}{step}")


def _is_settings(annotation: object) -> TypeGuard[type[Settings]]:
    return isinstance(annotation, type) and issubclass(annotation, Settings)


def _type(schema: Schema) -> str:
    """A JSON Schema, in TOML's words."""
    if "anyOf" in schema:
        return " or ".join(_type(each) for each in schema["anyOf"] if each.get("type") != "null")
    if values := schema.get("enum") or ("const" in schema and [schema["const"]]):
        return ", ".join(code(_toml(value)) for value in values)
    if "$ref" in schema:
        return "table"
    if schema["type"] == "array":
        return f"list of {_many(schema['items'])}"
    if schema["type"] == "object":
        return f"table of {_many(schema['additionalProperties'])}"
    bounds = [f"{sign} {schema[key]:g}" for key, sign in _BOUNDS.items() if key in schema]
    return " ".join([_TYPES[schema["type"]], ", ".join(bounds)]).strip()


def _many(schema: Schema) -> str:
    first, space, rest = _type(schema).partition(" ")
    return f"{first}{'s' if first.isalpha() else ''}{space}{rest}"


def _default(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    value = field.get_default(call_default_factory=True)
    if isinstance(value, dict) and len(value) > _LONGEST_DEFAULT:
        return "see `graveyard config show`"
    return "not set" if value is None else code(_toml(value))


def _toml(value: object) -> str:
    if isinstance(value, dict) and value:
        return "{ " + ", ".join(f"{_toml(k)} = {_toml(v)}" for k, v in value.items()) + " }"
    return json.dumps(value)
