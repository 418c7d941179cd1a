"""Lua."""

from graveyard.api import Import, Resolution
from graveyard_languages.resolvers.common import STANDARD, UNKNOWN, FileResolver, join, local

_STANDARD = (
    "bit",
    "coroutine",
    "debug",
    "ffi",
    "io",
    "jit",
    "math",
    "os",
    "string",
    "table",
    "utf8",
)


class LuaResolver(FileResolver):
    """The host program sets the search path, so only history can show a module missing."""

    mains = (r"\nfunction love\.load\(",)

    def resolve(self, path: str, imported: Import) -> Resolution:
        if imported.names == ("<path>",):
            found = self.find_file(path, imported.module)
            return local(found) if found else UNKNOWN
        if imported.module in _STANDARD:
            return STANDARD
        stem = imported.module.replace(".", "/").lstrip("/")
        tails = (f"{stem}.lua", f"{stem}/init.lua")
        for tail in tails:
            if (found := self.find_file(path, tail)) and found != path:
                return local(found)
        expected = tuple(join(root, tail) for root in ("", "lua") for tail in tails)
        return Resolution("external", (), stem.partition("/")[0], expected)


resolver = LuaResolver
