"""C, C++ and Objective-C."""

from collections.abc import Iterator

from graveyard.api import Import, Resolution
from graveyard_languages.resolvers.common import (
    STANDARD,
    FileResolver,
    folder_of,
    join,
    local,
    nearest,
    word_lists,
)

_BODIES = (".c", ".cc", ".cpp", ".cxx", ".m", ".mm")


class CResolver(FileResolver):
    """The compiler's search path is unknown, so only history can show a header missing."""

    mains = (r"\n(?:\w+[ \t]+)?(?:WINAPI )?(?:w?main|w?WinMain|app_main) ?\(",)

    def resolve(self, path: str, imported: Import) -> Resolution:
        name = imported.module.strip("<>").replace("\\", "/")
        is_system = imported.module.startswith("<")
        top = name.partition("/")[0]
        is_standard = top.removesuffix(".h") in word_lists("c", "headers")["standard"]
        if is_system and (is_standard or name.isidentifier()):
            return STANDARD
        if found := self.find_file(path, name):
            return local(found)
        if is_system or is_standard:
            return (
                STANDARD if is_standard else Resolution("external", package=top.removesuffix(".h"))
            )
        is_built = self.ending_in(f"{name}.in") or self.ending_in(f"{name}.cmake")
        return Resolution("unknown", expected=() if is_built else (join(folder_of(path), name),))

    def neighbours(self, path: str) -> Iterator[str]:
        """Whoever uses a header needs the file that implements it."""
        stem, _, suffix = path.rpartition("/")[2].rpartition(".")
        bodies = (other for ending in _BODIES for other in self.ending_in(stem + ending))
        if suffix.startswith("h") and (body := nearest(path, bodies)):
            yield body


resolver = CResolver
