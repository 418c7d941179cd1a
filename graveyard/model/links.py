"""What an import stands for."""

from typing import Literal, NamedTuple

LinkStatus = Literal["local", "missing", "external", "standard", "unknown"]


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
    """One import of one file, with its resolution."""

    path: str
    line: int
    module: str
    names: tuple[str, ...]
    kind: str
    status: LinkStatus
    targets: tuple[str, ...]
    package: str | None
    expected: tuple[str, ...]
