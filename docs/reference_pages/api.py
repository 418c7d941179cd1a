"""`graveyard.api` and `graveyard.testing`, read from their source so that every Python agrees."""

from collections.abc import Iterator
from pathlib import Path

import griffe

import graveyard
from graveyard import api, testing
from graveyard.pipeline.host import Graveyard
from graveyard.registry.hookspecs import SPEC_TYPES
from reference_pages.api_entries import entry, mentioned
from reference_pages.api_groups import GROUPS
from reference_pages.markdown import code, link, paragraphs, prose, table

_OPENING = """\
A plugin imports from `graveyard.api`, and its tests from `graveyard.testing`. Later releases keep
every name in both.

A field with no default is required. One marked *property* is only read, and is not in the JSON.
Fields are snake_case in Python and camelCase in JSON. *Own* code is what the repository's owner
wrote, as opposed to vendored, generated or scaffold files. The *audited* commit is the one that the
scan judges."""
_TESTING = "Test a plugin"
_UNNAMED = "Types that you need not import"


def page(host: Graveyard) -> Iterator[str]:
    grouped = [name for *_, names in GROUPS for name in names.split()]
    if odd := sorted(set(grouped) ^ set(api.__all__)):
        raise SystemExit(f"Add or remove {', '.join(odd)} in docs/reference_pages/api_groups.py.")
    source = griffe.load("graveyard", search_paths=[Path(graveyard.__file__).parent.parent])
    public = {name: source[f"api.{name}"].final_target for name in grouped}
    titles = [*(title for title, *_ in GROUPS), _TESTING, _UNNAMED]
    yield from ("# The plugin API", _OPENING, "\n".join(f"- {link(title)}" for title in titles))
    for title, purpose, names in GROUPS:
        yield from (f"## {title}", purpose, ", ".join(link(code(name)) for name in names.split()))
        if "hookimpl" in names.split():
            yield _hooks()
        for name in names.split():
            yield from entry(name, public[name])
    yield from (f"## {_TESTING}", paragraphs(testing.__doc__))
    for name in testing.__all__:
        yield from entry(f"testing.{name}", source[f"testing.{name}"])
    yield from (
        f"## {_UNNAMED}",
        "The signatures above name these. They are not in `graveyard.api`.",
    )
    for each in mentioned([*public.values(), *(source[f"testing.{n}"] for n in testing.__all__)]):
        yield from entry(each.name, each)


def _hooks() -> str:
    rows = (
        (code(hook), link(code(spec.__name__)), prose((spec.__doc__ or "").partition("\n\n")[0]))
        for hook, spec in SPEC_TYPES.items()
    )
    return table(("Hook", "Yields", "What it is"), rows)
