"""Java, Kotlin and Scala."""

import re
from collections.abc import Iterable
from functools import cached_property

from graveyard.api import Import, Resolution
from graveyard_languages.resolvers.by_name import NameResolver
from graveyard_languages.resolvers.common import STANDARD, UNKNOWN, folder_of, join, local

_STANDARD = ("java.", "javax.", "jdk.", "kotlin.", "scala.", "android.")
_VALUE = re.compile(r"^(?:\w+ )*?(?:val|var|typealias|type) (?:[\w<>]+\.)?(\w+)", re.MULTILINE)


class JvmResolver(NameResolver):
    """Builds generate classes into the project's own packages, so none is missing for certain."""

    suffixes = (".java", ".kt", ".kts", ".scala")
    mains = (r"static void main ?\(", r"fun main ?\(", r"class MainActivity\b", r"@main def ")

    def resolve(self, path: str, imported: Import) -> Resolution:
        if imported.module.startswith(_STANDARD):
            return STANDARD
        parts = imported.module.split(".")
        if imported.module in self.scopes:
            return local()
        for cut in range(len(parts) - 1, 0, -1):
            package, name = ".".join(parts[:cut]), parts[cut]
            if name in self.scopes.get(package, ()):
                return local(*self.scopes[package][name])
        if ".".join(parts[:-1]) in self.scopes and not path.endswith(".java"):
            return self._value(".".join(parts[:-1]), parts[-1])
        own = next(iter(self.scopes_of(path))).split(".")
        if own[:2] != parts[:2]:
            return Resolution("external", package=".".join(parts[:-1][:3]) or parts[0])
        if not path.endswith(".java"):
            return UNKNOWN
        expected = join(folder_of(path), *[".."] * len(own), *parts) + ".java"
        return Resolution("unknown", expected=(expected,))

    def scopes_seen(self, path: str) -> Iterable[str]:
        imports = self.project.outlines[path].imports
        return (*self.scopes_of(path), *(item.module for item in imports if "*" in item.names))

    def _value(self, package: str, name: str) -> Resolution:
        """Outlines leave out the top-level values and aliases that Kotlin and Scala can import."""
        files = self._values.get((package, name))
        return local(*files) if files else UNKNOWN

    @cached_property
    def _values(self) -> dict[tuple[str, str], list[str]]:
        values: dict[tuple[str, str], list[str]] = {}
        for path in filter(self.project.outlines.__contains__, self.sources):
            for name in _VALUE.findall(self.text(path)):
                for package in self.scopes_of(path):
                    values.setdefault((package, name), []).append(path)
        return values


resolver = JvmResolver
