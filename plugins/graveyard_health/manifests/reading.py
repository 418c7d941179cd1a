"""What every manifest reader returns."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from graveyard.api import Table


@dataclass
class Reading:
    """One manifest's contents. The fields are those of `HealthFacts.Manifest`."""

    name: str | None = None
    version: str | None = None
    description: str | None = None
    is_publishable: bool = False
    is_library: bool = False
    is_whole: bool = True
    scripts: dict[str, str] = field(default_factory=dict)
    entries: dict[str, str] = field(default_factory=dict)
    dependencies: dict[str, bool] = field(default_factory=dict)
    """Each name, and whether only development needs it."""
    manager: str | None = None
    """Set when the manifest itself names its package manager."""

    @classmethod
    def described_by(cls, table: Table) -> Self:
        """Start from the three keys that most formats share."""
        return cls(table["name"].text, table["version"].text, table["description"].text or None)

    def require(self, names: Iterable[str | None], *, is_dev: bool = False) -> None:
        """Record dependencies. One that is listed both ways is needed in production."""
        for name in filter(None, names):
            self.dependencies[name] = is_dev and self.dependencies.get(name, True)

    def start(self, key: str, targets: Iterable[str]) -> None:
        """Record the files or functions that the manifest's `key` starts."""
        for target in filter(None, targets):
            self.entries.setdefault(target, key)
