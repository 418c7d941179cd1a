"""Languages in which files see each other's names, and imports only widen the view."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from graveyard_languages.resolvers.common import WORD, FileResolver


class NameResolver(FileResolver):
    """Links a file to those that define the top-level names that it uses."""

    def scopes_of(self, path: str) -> Iterable[str]:
        """The packages or namespaces that a file adds its names to."""
        return self.project.outlines[path].namespaces or ("",)

    def scopes_seen(self, path: str) -> Iterable[str]:
        """Those whose names it can use bare."""
        return self.scopes_of(path)

    def neighbours(self, path: str) -> Iterator[str]:
        own = {item.name for item in self.project.outlines[path].definitions if not item.parent}
        words = set(WORD.findall(self.text(path))) - own
        files = self.project.files
        for scope in self.scopes_seen(path):
            names = self.scopes.get(scope, {})
            for word in words & names.keys():
                yield from (
                    target
                    for target in names[word]
                    if files[target].role == "source" or files[path].role == "test"
                )

    @cached_property
    def scopes(self) -> dict[str, dict[str, list[str]]]:
        """For each scope, the files that define each name."""
        scopes: dict[str, dict[str, list[str]]] = {}
        for path in filter(self.project.outlines.__contains__, self.sources):
            definitions = self.project.outlines[path].definitions
            names = dict.fromkeys(item.name for item in definitions if not item.parent)
            for scope in self.scopes_of(path):
                defined = scopes.setdefault(scope, {})
                for name in names:
                    defined.setdefault(name, []).append(path)
        return scopes
