"""`graveyard config`."""

from collections.abc import Iterator
from typing import Any

import click
import tomli_w

from graveyard.cli.main import config_option, disable_plugin_option, with_flags
from graveyard.model.base import FromEnv, Settings
from graveyard.model.component import Component
from graveyard.model.disk import write_atomically
from graveyard.model.errors import GraveyardError
from graveyard.model.text import printable
from graveyard.registry.config import BrokenSettings, Table, settings_model, table_of
from graveyard.registry.plugins import Registry
from graveyard.registry.schema import HostSettings
from graveyard.registry.toml import FORMAT_VERSION, dotted


@click.group("config")
def command() -> None:
    """Show or create the configuration."""


@command.command()
@config_option
@disable_plugin_option
def show(**flags: object) -> None:
    """Print every setting in force, as TOML."""
    host = with_flags(**flags)
    document = _values(host.config.host)
    for table, component in _tables(host.registry).items():
        inner = document
        for key in table:
            inner = inner.setdefault(key, {})
        inner.update(_values(host.config.settings(component)))
    state = "" if host.config_path.exists() else " (which does not exist)"
    click.echo(printable(f"# Defaults, then {host.config_path}{state}, then the environment."))
    click.echo(tomli_w.dumps(document), nl=False)


@command.command()
@config_option
def init(**flags: object) -> None:
    """Write a configuration file with every default commented out."""
    host = with_flags(**flags)
    if host.config_path.exists():
        raise GraveyardError(f"{host.config_path} already exists. Edit it, or delete it first.")
    lines = ["# Graveyard's configuration. Uncomment a line to change it.", ""]
    lines += [f"version = {FORMAT_VERSION}", *_template(HostSettings(), ())]
    for table, component in _tables(Registry(host.options.disabled_plugins)).items():
        lines += _template(settings_model(component).model_construct(), table)
    write_atomically(host.config_path, "\n".join(lines) + "\n")
    click.echo(printable(f"Wrote {host.config_path}."))


def _tables(registry: Registry) -> dict[Table, Component]:
    tables = {}
    for component in (each for each in registry.components(Component) if each.settings):
        try:
            settings_model(component)
            tables[table_of(component)] = component
        except BrokenSettings as error:
            click.echo(printable(f"Note: {error}"), err=True)
    return tables


def _values(settings: Settings | None) -> dict[str, Any]:
    return settings.model_dump(mode="json", exclude_none=True) if settings else {}


def _template(settings: Settings, table: Table) -> Iterator[str]:
    """Headings are live, so that an uncommented key lands in its own table."""
    values, fields = _values(settings), type(settings).model_fields
    inner = {name: value for name, value in settings if isinstance(value, Settings)}
    if table:
        yield from ("", f"[{dotted(table)}]")
    for name, field in fields.items():
        if name in inner or name == "version":
            continue
        variables = [f"Or set {each.name}." for each in field.metadata if isinstance(each, FromEnv)]
        if about := " ".join(filter(None, [field.description, *variables])):
            yield f"## {about}"
        yield from (f"# {line}" for line in _assignments((name,), values.get(name)))
    for name, value in inner.items():
        yield from _template(value, (*table, name))


def _assignments(key: Table, value: object) -> Iterator[str]:
    if isinstance(value, dict) and value:
        for name, each in value.items():
            yield from _assignments((*key, name), each)
    elif value is None or value == {}:
        yield f"{dotted(key)} = {'{}' if value == {} else '...'}"
    else:
        spelled = " ".join(tomli_w.dumps({"_": value}, indent=0).removeprefix("_ = ").split("\n"))
        yield f"{dotted(key)} = {spelled.strip().replace('[ ', '[').replace(', ]', ']')}"
