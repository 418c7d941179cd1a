"""Which PyPI packages supply which modules."""

import re
from functools import cache, lru_cache

from graveyard_languages.resolvers.common import word_lists


def package_of(module: str) -> str | None:
    """The usual package of a well-known module."""
    suppliers = _suppliers(module)
    return suppliers[0] if suppliers else None


@lru_cache(maxsize=1024)
def is_supplied(module: str, declared: frozenset[str]) -> bool:
    """Whether a declared package may supply the module. Any might, if it is not well known."""
    suppliers = _suppliers(module)
    names = {_normalise(name) for name in declared}
    modules = word_lists("python", "modules")
    if not suppliers or suppliers[0] in modules["carried"]:
        return True
    if suppliers[0] in modules["often_carried"] and not names <= _known_packages():
        return True
    brought = word_lists("python", "brings")
    names |= {extra for name in names for extra in brought.get(name, ())}
    # Builds and plugins carry the name: `psycopg2-binary`, `pytest-cov`, `langchain-openai`.
    return any(f"-{supplier}-" in f"-{name}-" for supplier in suppliers for name in names)


@cache
def _suppliers(module: str) -> tuple[str, ...]:
    renamed = word_lists("python", "renamed")
    parts = module.split(".")
    for name in (".".join(parts[:2]), parts[0]):
        if name in renamed:
            return tuple(_normalise(item) for item in renamed[name])
    is_known = parts[0] in word_lists("python", "modules")["same_name"]
    return (_normalise(parts[0]),) if is_known else ()


@cache
def _known_packages() -> set[str]:
    modules = (*word_lists("python", "modules")["same_name"], *word_lists("python", "renamed"))
    return {name for module in modules for name in _suppliers(module)}


def _normalise(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()
