"""What all the things that a plugin provides have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, ClassVar, TypeAlias

import pluggy

from graveyard.model.base import Settings

hookimpl = pluggy.HookimplMarker("graveyard")
"""Decorates a plugin's hook, such as `graveyard_agents`, so that the host calls it."""

Ref: TypeAlias = Callable[..., Any] | str
"""A callable, or `"module:attr"` to import it when it is first used."""


def load(ref: Ref) -> Any:
    """Import what `"module:attr"` names. A callable is returned as it is."""
    return resolve_name(ref) if isinstance(ref, str) else ref


@dataclass(frozen=True, kw_only=True)
class Component:
    """What every spec has. A spec is what a hook yields: a name, and how to run the thing.

    Its `run` is a callable, or `"module:attr"` to import it on first use. If it has `settings`,
    `run` gets the user's values as one more argument, the last.
    """

    kind: ClassVar[str]

    name: str
    """Unique among the specs of its kind."""
    summary: str = ""
    """One line, for lists and help."""
    settings: type[Settings] | str | None = None
    """A `Settings` subclass, or `"module:attr"` for one."""
    table: str | None = None
    """The configuration table of its settings, if not `[<kind>s.<name>]`."""
    needs: tuple[str, ...] = ()
    """The extractors whose facts it reads. Missing facts are None, and the user is told of it."""
