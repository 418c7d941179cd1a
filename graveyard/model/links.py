"""What an import stands for."""

from typing import Literal, NamedTuple

LinkStatus = Literal["local", "missing", "external", "standard", "unknown"]
"""What an import names: a project's file, one that is absent, a package, the standard library,
or nothing known."""


class Resolution(NamedTuple):
    """What an import stands for. `unknown` means that it could not be told with confidence."""

    status: LinkStatus
    targets: tuple[str, ...] = ()
    """The tracked files that a `local` import loads."""
    package: str | None = None
    """What supplies an `external` import."""
    expected: tuple[str, ...] = ()
    """Where the file would be if it were the project's, likeliest first."""


class Link(NamedTuple):
    """One import of the file at `path`: the fields of its `Import`, then of its `Resolution`."""

    path: str
    line: int
    module: str
    names: tuple[str, ...]
    kind: str
    status: LinkStatus
    targets: tuple[str, ...]
    package: str | None
    expected: tuple[str, ...]
