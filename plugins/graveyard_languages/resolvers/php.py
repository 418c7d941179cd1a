"""PHP: classes come through an autoloader, and other files through `require`."""

import re
from collections.abc import Iterator
from functools import cached_property

from graveyard.api import Import, Resolution
from graveyard_languages.resolvers.by_name import NameResolver
from graveyard_languages.resolvers.common import (
    STANDARD,
    UNKNOWN,
    folder_of,
    join,
    local,
    read_table,
)


class PhpResolver(NameResolver):
    """An unused `use` of an absent class is harmless, so only history can show one missing."""

    suffixes = (".php",)

    def resolve(self, path: str, imported: Import) -> Resolution:
        if imported.names == ("<use>",):
            return self._class(path, imported.module)
        if found := self.find_file(path, imported.module.lstrip("/")):
            return local(found)
        place = join(folder_of(path), imported.module)
        is_installed = re.search(r"(?:^|/)(?:vendor|wp-[\w-]+)\b", place)
        if is_installed or imported.module.startswith("/"):
            return UNKNOWN
        # Only a path from `__DIR__` is free of the include path.
        is_certain = imported.module.startswith("./")
        return Resolution("missing" if is_certain else "unknown", expected=(place,))

    def main_line(self, path: str) -> int | None:
        is_front_page = re.fullmatch(r"(?:[^/]+/)?index\.php", path)
        return 1 if is_front_page else super().main_line(path)

    def _class(self, path: str, name: str) -> Resolution:
        namespace, _, last = name.rpartition("\\")
        if last in self.scopes.get(namespace, ()):
            return local(*self.scopes[namespace][last])
        if not namespace:
            return STANDARD
        expected = tuple(self._autoloaded(name))
        if found := self.first_file(expected):
            return local(found)
        if expected or name in self.scopes:
            is_used = len(re.findall(rf"\b{re.escape(last)}\b", self.text(path))) > 1
            return Resolution("unknown", expected=expected if is_used else ())
        return Resolution("external", package=name.partition("\\")[0])

    def _autoloaded(self, name: str) -> Iterator[str]:
        for prefix, folder in self._psr4:
            if prefix and name.startswith(prefix):
                yield join(folder, name.removeprefix(prefix).replace("\\", "/")) + ".php"

    @cached_property
    def _psr4(self) -> list[tuple[str, str]]:
        return [
            (prefix, join(folder_of(path), folder))
            for path in self.named("composer.json")
            for table in [read_table(self.project, path, "json")]
            for key in ("autoload", "autoload-dev")
            for prefix, folders in table[key]["psr-4"].fields.items()
            for folder in folders.strings
        ]


resolver = PhpResolver
