"""The built-in languages."""

from collections.abc import Iterator

from graveyard.api import Language, hookimpl
from graveyard_languages import compiled, counted, long_tail, scripting, wrappers


@hookimpl
def graveyard_languages() -> Iterator[Language]:
    for module in (scripting, compiled, wrappers, long_tail, counted):
        yield from module.LANGUAGES
