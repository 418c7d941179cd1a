"""Code that is kept, but is not installed or run with the project."""

import re
from functools import lru_cache

from graveyard.api import is_archive_or_exercise

_DOCS_OR_EXAMPLES = re.compile(r"(?:^|/)_?(?:docs|examples?)[/.]")
_FIXTURES = re.compile(
    r"(?i)(?:^|/)[_.]*(?:(?:\w+[-_])?(?:fixtures?|boilerplates?|skeletons?|snippets|snapshots)"
    r"|test[-_]?(?:data|cases|files)|scaffolds?|blueprints/[^/]+/files|template-[\w.-]+)_*/"
    r"|\{\{|[._-](?:template|tmpl|tpl)\.\w+$"
)
_TEMPLATES = re.compile(r"(?i)(?:^|/)[_.]*(?:\w+[-_])?(?:templates?|stubs|starters?)/")
# What a test reads or transforms goes by one of these names, in a folder for each case.
_CASE = re.compile(
    r"(?:^|/)(?:tests?|__tests__|specs?)/(?:.+/)?"
    r"(?:(?:cases|samples|inputs?|expected|golden)/|(?:code|input|output|actual|expected)\.\w+$)"
)


def is_reference_only(path: str) -> bool:
    """Whether a file is archived, or is there only to be read."""
    return is_archive_or_exercise(path) or bool(_DOCS_OR_EXAMPLES.search(path))


@lru_cache(maxsize=20_000)  # Most detectors ask about each file.
def is_fixture_or_template(path: str) -> bool:
    """Whether a file is material for tests or for a generator, and is never run where it lies."""
    is_page = path.endswith((".html", ".htm"))  # A server's templates are its product.
    is_template = not is_page and _TEMPLATES.search(path)
    return bool(is_template or _FIXTURES.search(path) or _CASE.search(path))
