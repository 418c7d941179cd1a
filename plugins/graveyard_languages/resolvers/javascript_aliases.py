"""The path aliases of TypeScript, bundlers and package.json."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graveyard.api import Project, Table
from graveyard_languages.resolvers.common import ancestors, folder_of, join, read_table

_TS_CONFIG = re.compile(r"[tj]sconfig[\w.-]*\.json")
_BUNDLER_CONFIG = re.compile(r"[\w.-]*(?:\.config|webpack[\w.-]*)\.[cm]?[jt]s|\.babelrc")
# `"@": path.resolve(__dirname, "./src")`, and `{ find: "@", replacement: "/src" }`.
_BUNDLER_ALIAS = re.compile(
    r"""(?:find:\s*)?["']?(?<![\w@~$/.-])([\w@~$#][\w@/.-]*)["']?\s*(?::|,\s*replacement:)"""
    r"""\s*(?:[\w. ]+\(|__dirname,\s*)*["'`](?:\$\{\w+\})?([\w./-]+)["'`]"""
)


class Alias(NamedTuple):
    """`pattern` and `targets` may each hold one `*`."""

    pattern: str
    targets: tuple[str, ...]
    is_certain: bool
    """False for a guess, or for a pattern that packages match too."""

    def expand(self, specifier: str) -> list[str]:
        """The paths that the specifier stands for, if it matches."""
        head, star, tail = self.pattern.partition("*")
        if not star:
            return list(self.targets) if specifier == head else []
        if not (specifier.startswith(head) and specifier.endswith(tail)):
            return []
        middle = specifier[len(head) : len(specifier) - len(tail)]
        return [join(target.replace("*", middle)) for target in self.targets]


class Aliases:
    """The aliases in force in each folder."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._declared: dict[str, list[Alias]] = {}
        self.bundler_configs: list[str] = []
        for path, file in project.files.items():
            if file.role != "vendored":
                self._declared.setdefault(folder_of(path), []).extend(self._read(path))

    def of(self, path: str) -> Iterator[Alias]:
        """Those that a file may use, nearest first."""
        for folder in ancestors(path):
            yield from self._declared.get(folder, ())

    def _read(self, path: str) -> Iterator[Alias]:
        folder, _, name = path.rpartition("/")
        if _TS_CONFIG.fullmatch(name):
            yield from self._from_typescript(path)
        elif name in ("package.json", "deno.json", "deno.jsonc", "import_map.json"):
            table = read_table(self._project, path, "jsonc")
            for key, value in (table["imports"].fields | table["_moduleAliases"].fields).items():
                yield from _prefix(key, [join(folder, item) for item in value.strings])
        elif _BUNDLER_CONFIG.fullmatch(name):
            self.bundler_configs.append(path)
            text = (self._project.read(path) or "").partition("alias")[2][:3000]
            for key, target in _BUNDLER_ALIAS.findall(text):
                yield from _prefix(key, [join(folder, target.lstrip("/"))])

    def _from_typescript(self, path: str) -> Iterator[Alias]:
        base, paths, paths_folder = None, Table(), ""
        for config, options in self._inherited(path):
            if base is None and options["baseUrl"].text is not None:
                base = join(folder_of(config), options["baseUrl"].text)
            if not paths and options["paths"]:
                paths, paths_folder = options["paths"], folder_of(config)
        root = paths_folder if base is None else base
        for key, value in sorted(paths.fields.items(), key=lambda item: -len(item[0])):
            targets = tuple(join(root, target) for target in value.strings)
            yield Alias(key, targets, is_certain=key.endswith("/*"))
        if base is not None:
            yield Alias("*", (join(base, "*"),), is_certain=False)

    def _inherited(self, path: str) -> Iterator[tuple[str, Table]]:
        """The compiler options of a configuration, and then of those that it extends."""
        chain = [path]
        for config in chain:
            table = read_table(self._project, config, "jsonc")
            yield config, table["compilerOptions"]
            for name in table["extends"].strings:
                parent = join(folder_of(config), name.removesuffix(".json") + ".json")
                if parent not in chain:
                    chain.append(parent)


def _prefix(key: str, targets: list[str]) -> Iterator[Alias]:
    yield Alias(key, tuple(targets), is_certain=False)
    if "*" not in key:
        below = tuple(join(target, "*") for target in targets)
        yield Alias(f"{key.rstrip('/')}/*", below, is_certain=False)
