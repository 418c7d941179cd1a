"""Dart."""

import re
from collections.abc import Collection
from functools import cached_property

from graveyard.api import Import, Link, Resolution
from graveyard_languages.resolvers.common import (
    STANDARD,
    UNKNOWN,
    FileResolver,
    folder_of,
    join,
    local,
    read_table,
)

# build_runner writes `x.g.dart` and the like; Flutter's tools write the rest.
_GENERATED = re.compile(r"\.\w+\.dart$|(?:^|/)(?:gen|generated|l10n)/|firebase_options|flutter_gen")
_CONDITIONAL = re.compile(r"""if \(dart\.library[\w.]+\)\s*["']([^"']+)""")


class DartResolver(FileResolver):
    """Every use of a file needs an import, and `package:` names a `lib` folder."""

    ecosystem = "pub"
    suffixes = (".dart",)
    mains = (r"\n(?:(?:void|Future<void>|Future) )?main\(",)

    def resolve(self, path: str, imported: Import) -> Resolution:
        scheme, _, name = imported.module.rpartition(":")
        package, _, inner = name.partition("/")
        if scheme == "dart":
            return STANDARD
        if scheme and package not in self._packages:
            return UNKNOWN if _GENERATED.search(name) else Resolution("external", package=package)
        place = (
            join(self._packages[package], "lib", inner) if scheme else join(folder_of(path), name)
        )
        if place in self.project.files:
            return local(place)
        # Dart lets a relative path start at `lib`, or climb past it.
        if not scheme and (found := self.find_file(path, name.lstrip("/"))):
            return local(found)
        return UNKNOWN if _GENERATED.search(place) else Resolution("missing", expected=(place,))

    def neighbours(self, path: str) -> list[str]:
        """The alternatives of conditional imports."""
        names = _CONDITIONAL.findall(self.text(path))
        return [found for name in names if (found := self.find_file(path, name.split("/")[-1]))]

    def needs_importer(self, path: str) -> bool:
        root, lib, _ = f"/{path}".rpartition("/lib/")
        is_app = join(root.lstrip("/"), "lib/main.dart") in self.project.files
        return bool(lib) and is_app and not self.is_in_library(path)

    def undeclared(self, link: Link, declared: Collection[str]) -> bool:
        """A package in the lock file comes with another."""
        locks = "".join(map(self.text, self.named("pubspec.lock")))
        return bool(locks) and link.package not in declared and f"  {link.package}:" not in locks

    @cached_property
    def _packages(self) -> dict[str | None, str]:
        paths = self.named("pubspec.yaml")
        return {read_table(self.project, p, "yaml")["name"].text: folder_of(p) for p in paths}


resolver = DartResolver
