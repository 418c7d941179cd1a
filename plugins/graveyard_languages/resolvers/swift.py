"""Swift."""

import re
from collections.abc import Iterable
from functools import cached_property

from graveyard.api import Import, Resolution
from graveyard_languages.resolvers.by_name import NameResolver
from graveyard_languages.resolvers.common import STANDARD, local

_PLATFORM = re.compile(
    r"Foundation|Swift(?:UI|Data)?|Combine|Cocoa|Darwin|Glibc|Dispatch|Observation|Security"
    r"|XCTest|Testing|os|OSLog|PackageDescription|AVFoundation|Core[A-Z]\w+"
    r"|(?:UI|App|Web|Map|Store|Widget|Sprite|Scene|Health|Cloud)Kit"
)
_TARGET = re.compile(r"(?:^|/)(?:Sources|Tests)/([^/]+)/")


class SwiftResolver(NameResolver):
    """The files of a target see each other. Outside a package's layout, all are one target."""

    suffixes = (".swift",)
    mains = (r"\n@(?:main|UIApplicationMain|NSApplicationMain)\b",)

    def resolve(self, path: str, imported: Import) -> Resolution:
        name = imported.module.partition(".")[0]
        if name in self.scopes or name in self._top_folders:
            return local()
        return STANDARD if _PLATFORM.fullmatch(name) else Resolution("external", package=name)

    def main_line(self, path: str) -> int | None:
        return 1 if f"/{path}".endswith("/main.swift") else super().main_line(path)

    def scopes_of(self, path: str) -> Iterable[str]:
        target = _TARGET.search(path)
        return (target[1] if target else "",)

    def scopes_seen(self, path: str) -> Iterable[str]:
        imports = self.project.outlines[path].imports
        return ("", *self.scopes_of(path), *(item.module for item in imports))

    @cached_property
    def _top_folders(self) -> set[str]:
        """Xcode names a target's folder after it."""
        return {path.partition("/")[0] for path in self.sources}


resolver = SwiftResolver
