"""Citing the further places of a smell."""

from collections.abc import Iterable
from itertools import islice

from graveyard.api import Citation, Project

MOST_CITED = 8


def cite_files(project: Project, paths: Iterable[str]) -> tuple[Citation, ...]:
    """The first few. A smell's details hold them all."""
    return tuple(project.cite(path) for path in islice(paths, MOST_CITED))
