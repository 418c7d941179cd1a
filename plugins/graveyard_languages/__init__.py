"""The built-in languages."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from graveyard.api import Language, hookimpl
from graveyard_languages import (
    bundled,
    compiled,
    counted,
    from_pygments,
    long_tail,
    scripting,
    wrappers,
)


@hookimpl
def graveyard_languages() -> Iterator[Language]:
    yield from _languages()


@cache
def _languages() -> tuple[Language, ...]:
    modules = (scripting, compiled, wrappers, long_tail, bundled, counted)
    known = [language for module in modules for language in module.LANGUAGES]
    # A resolver asks the manifests whether a file belongs to a library.
    needing = (replace(each, needs=("manifests",)) if each.resolver else each for each in known)
    return (*needing, *from_pygments.languages(known))
