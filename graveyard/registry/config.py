"""The one configuration: flags over the environment over the file over defaults."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from graveyard.model.base import FromEnv, Problem, Settings
from graveyard.model.component import Component, load
from graveyard.model.disk import real_path
from graveyard.model.errors import GraveyardError, UsageError, did_you_mean
from graveyard.model.text import decode_text
from graveyard.registry.plugins import Registry, describe_error
from graveyard.registry.schema import HostSettings, RepoSettings
from graveyard.registry.toml import dotted, parse_toml, validate

SettingsT = TypeVar("SettingsT", bound=Settings)
Table = tuple[str, ...]


def environment(name: str) -> str | None:
    """A variable's value, with blank meaning unset."""
    return os.environ.get(name, "").strip() or None


def default_home() -> Path:
    """Where the configuration, the cache and, by default, the runs are."""
    return real_path(environment("GRAVEYARD_HOME") or "~/.graveyard")


def table_of(component: Component) -> Table:
    """The keys that lead to a component's settings."""
    if component.table:
        return tuple(component.table.split("."))
    return f"{component.kind}s", component.name


class BrokenSettings(GraveyardError):
    """A plugin's settings model cannot be imported. Calling the component reports it."""


def settings_model(component: Component) -> type[Settings]:
    """The model that a component declares."""
    try:
        model: type[Settings] = load(component.settings or "")
    except Exception as error:
        cause = describe_error(error)
        raise BrokenSettings(f"The settings of {component.name} failed to load: {cause}") from error
    return model


@dataclass(frozen=True)
class Config:
    """A configuration file's content. It is plain data, so workers can be handed it."""

    path: Path
    data: Mapping[str, Any]

    @classmethod
    def read(cls, path: Path, *, required: bool) -> "Config":
        """A missing file is an empty one, unless the user named it."""
        try:
            text = decode_text(path.read_bytes())
        except OSError as error:
            if isinstance(error, FileNotFoundError | NotADirectoryError) and not required:
                return cls(path, {})
            raise UsageError(
                f"Cannot read the configuration {path}: {error.strerror}. Check the path, or "
                "make one with `graveyard config init`."
            ) from error
        if text is None:
            raise UsageError(f"{path} is not a text file. Save it as UTF-8 TOML.")
        return cls(path, parse_toml(text, str(path)))

    @cached_property
    def host(self) -> HostSettings:
        """The host's own settings."""
        own = {key: value for key, value in self.data.items() if key in HostSettings.model_fields}
        return self._resolve(HostSettings, own, ())

    def settings(self, component: Component, **overrides: object) -> Settings | None:
        """A component's settings, if it has any."""
        if component.settings is None:
            return None
        model = settings_model(component)
        table, values = table_of(component), self.data
        for key in table:
            values = values.get(key, {})
        settings = self._resolve(model, dict(values), table)
        if overrides:
            return validate(model, {**dict(settings), **overrides}, str(self.path), table)
        return settings

    def _resolve(self, model: type[SettingsT], values: dict[str, Any], table: Table) -> SettingsT:
        settings = validate(model, values, str(self.path), table)
        for name, field in model.model_fields.items():
            for marker in field.metadata:
                if isinstance(marker, FromEnv) and (value := environment(marker.name)):
                    values = {**values, name: value}
                    settings = validate(model, values, f"The variable {marker.name}", table)
        return settings

    def locate(self, path: str) -> Path:
        """A path that the file gives, which may be relative to it."""
        return real_path(path if path.startswith("~") else self.path.parent / path)

    def for_repo(self, path: Path) -> RepoSettings:
        """What the user says of one repository, by its folder's name or its path."""
        settings = RepoSettings()
        for key, table in self.host.repos.items():
            if key == path.name or self.locate(key) == path:
                settings = settings.under(table)
        return settings

    def near_misses(self, names: Sequence[str]) -> list[Problem]:
        """Notes on `[repos]` tables that nearly name a repository. Others may be for elsewhere."""
        return [
            Problem(
                stage="settings",
                source="host",
                message=f"{self.path}: [repos] names '{key}'. Did you mean '{near[0]}'?",
                failure=False,
            )
            for key in self.host.repos
            if key not in names and (near := get_close_matches(key, names, n=1, cutoff=0.75))
        ]

    def check(self, registry: Registry) -> None:
        """Refuse any key that neither the host nor a component knows."""
        owners = {table_of(c): c for c in registry.components(Component) if c.settings}
        all_loaded = all(plugin.status == "ok" for plugin in registry.plugins)
        pending: list[tuple[Table, Any]] = [
            ((key,), value)
            for key, value in self.data.items()
            if key not in type(self.host).model_fields
        ]
        for table, value in pending:
            leads_on = any(known[: len(table)] == table for known in owners)
            if leads_on and not isinstance(value, dict):
                raise UsageError(f"{self.path}: write '{dotted(table)}' as a [table].")
            if table in owners:
                with suppress(BrokenSettings):
                    self.settings(owners[table])
            elif leads_on:
                pending += [((*table, key), inner) for key, inner in value.items()]
            elif all_loaded or not isinstance(value, dict):
                # Otherwise the table may belong to a plugin that is off.
                valid = {known[len(table) - 1] for known in owners if known[:-1] == table[:-1]}
                if len(table) == 1:
                    valid |= {*HostSettings.model_fields, *(known[0] for known in owners)}
                raise UsageError(
                    f"{self.path}: unknown key '{dotted(table)}'. {did_you_mean(table[-1], valid)}"
                )
