"""C#."""

import re
from collections.abc import Iterator
from functools import cached_property

from graveyard.api import Import, Resolution
from graveyard_languages.resolvers.by_name import NameResolver
from graveyard_languages.resolvers.common import STANDARD, local


class CSharpResolver(NameResolver):
    """`using` opens a namespace and names no file, so the links come from the names used."""

    suffixes = (".cs",)
    mains = (r"static (?:async )?[\w<>]+ Main ?\(", r"\.CreateBuilder\(args")

    def resolve(self, path: str, imported: Import) -> Resolution:
        namespace, _, name = imported.module.rpartition(".")
        if imported.module in self.scopes:
            return local()
        if name in self.scopes.get(namespace, ()):
            return local(*self.scopes[namespace][name])
        if imported.module.partition(".")[0] == "System":
            return STANDARD
        return Resolution("external", package=imported.module)

    def scopes_seen(self, path: str) -> Iterator[str]:
        yield ""
        for namespace in self.scopes_of(path):
            parts = namespace.split(".")
            yield from (".".join(parts[: depth + 1]) for depth in range(len(parts)))
        yield from (item.module for item in self.project.outlines[path].imports)
        yield from self._global_usings

    @cached_property
    def _global_usings(self) -> set[str]:
        texts = map(self.text, self.sources)
        return {name for text in texts for name in re.findall(r"global using ([\w.]+);", text)}


resolver = CSharpResolver
