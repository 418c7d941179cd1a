"""Finding the file behind a JavaScript import."""

import re
from collections.abc import Iterator
from functools import cached_property

from graveyard.api import Import, Resolution, Table
from graveyard_languages.resolvers.common import (
    STANDARD,
    UNKNOWN,
    FileResolver,
    ancestors,
    folder_of,
    join,
    local,
    read_table,
    word_lists,
)
from graveyard_languages.resolvers.javascript_aliases import Aliases

_ENDINGS = (".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".vue", ".svelte")
_RARE_ENDINGS = (".json", ".d.ts", ".coffee", ".node", ".mdx", ".astro", ".css", ".scss")
_PLATFORM_ENDINGS = tuple(
    f".{platform}{ending}" for platform in ("native", "ios", "web") for ending in _ENDINGS[:4]
)
_PACKAGE = re.compile(r"(?:@[a-z0-9][\w.-]*/)?[a-z0-9][\w.-]*(?=/|$)")
_BUILT = re.compile(
    r"(?:^|/)(?:dist|build|out|pkg|target|node_modules|bower_components|wailsjs|\.\w[^/]*|[$+]types)"
    r"(?:/|$)|generated|\.gen\b|[._](?:pb|bundle|min)\b|\.wasm$"
)
_USUAL_ALIAS = re.compile(r"[@~]{1,2}/|\$lib\b/?|~(?=\w)")


class JavaScriptFiles(FileResolver):
    """Node's rules, and what TypeScript and bundlers add to them."""

    suffixes = (*_ENDINGS, ".astro")

    def resolve(self, path: str, imported: Import) -> Resolution:
        specifier = re.sub(r"(?<=.)[?#].*", "", imported.module)
        if specifier.startswith(("node:", "bun:")):
            return STANDARD
        if re.search(r"[:!{<*]|^//", specifier):
            return UNKNOWN
        if imported.names == ("<script>",) or specifier.startswith("/"):
            return self._served(path, specifier.lstrip("/"))
        if specifier.startswith("."):
            return self._at(path, [join(folder_of(path), specifier)])
        return self._bare(path, specifier)

    def package_folder(self, path: str) -> str:
        """The folder of the nearest package.json."""
        return next((folder for folder in ancestors(path) if folder in self.packages), "")

    def dependencies(self, path: str) -> set[str]:
        """The packages that any package.json above a file lists."""
        return set().union(*(self._listed.get(folder, ()) for folder in ancestors(path)))

    @cached_property
    def packages(self) -> dict[str, Table]:
        """Each package.json, by its folder."""
        paths = self.named("package.json")
        return {folder_of(path): read_table(self.project, path, "json") for path in paths}

    @cached_property
    def aliases(self) -> Aliases:
        """The project's path aliases."""
        return Aliases(self.project)

    def _served(self, path: str, address: str) -> Resolution:
        """A page does not say how it is served, so only history can show its script missing."""
        if found := self.find_file(path, address):
            return local(found)
        place = join(folder_of(path), address)
        # Vite serves `main.tsx` to a page that asks for `main.jsx`.
        if "vite" in self.dependencies(path) and (found := self._file([place])):
            return local(found)
        return UNKNOWN if _BUILT.search(place) else Resolution("unknown", expected=(place,))

    def _bare(self, path: str, specifier: str) -> Resolution:
        standard = word_lists("javascript", "modules")["standard"]
        matches = [(a, places) for a in self.aliases.of(path) if (places := a.expand(specifier))]
        for alias, places in matches:
            # A base folder alone does not put `util.ts` in the place of Node's `util`.
            is_built_in = alias.pattern == "*" and specifier in standard
            if not is_built_in and (found := self._file(places)):
                return local(found)
        if specifier.partition("/")[0] in standard:
            is_inner = specifier not in standard
            found = self._file(self._usual_places(path, specifier)) if is_inner else None
            return local(found) if found else STANDARD
        package = _PACKAGE.match(specifier)
        if package and package[0] in self._workspaces:
            return self._in_workspace(package[0], specifier[package.end() :])
        is_listed = package and package[0] in self.dependencies(path)
        if not is_listed:
            if found := self._file(self._usual_places(path, specifier)):
                return local(found)
            if certain := [places for alias, places in matches if alias.is_certain]:
                return self._at(path, certain[0])
        if package and (is_listed or all(alias.pattern == "*" for alias, _ in matches)):
            return Resolution("external", package=package[0])
        return UNKNOWN

    def _usual_places(self, path: str, specifier: str) -> list[str]:
        """Where frameworks point their aliases, in configuration that is not committed."""
        root = self.package_folder(path)
        if specifier.startswith("$lib"):
            return [join(root, "src", specifier[1:])]
        if alias := _USUAL_ALIAS.match(specifier):
            return [join(folder, specifier[alias.end() :]) for folder in self._homes(root, path)]
        return [join(root, src, specifier) for src in ("src", "")] if "/" in specifier else []

    def _homes(self, root: str, path: str) -> list[str]:
        return [join(root, "src"), *ancestors(path), join(root, "app"), join(root, "resources/js")]

    def _in_workspace(self, name: str, inner: str) -> Resolution:
        folder = self._workspaces[name]
        table = self.packages[folder]
        exported = table["exports"][f".{inner}"].strings or ([] if inner else table["main"].strings)
        places = [*exported, f"src{inner}", f".{inner}"]
        found = self._file([join(folder, place) for place in places])
        return local(found) if found else UNKNOWN

    def _at(self, path: str, places: list[str]) -> Resolution:
        if found := self._file(places):
            return local(found)
        place = places[0]
        if _BUILT.search(place) or place in self.packages or path.endswith(".html"):
            return UNKNOWN
        if re.search(r"\.(?:[cm]?[jt]sx?|vue|svelte|json|s?css|svg|png|jpe?g)$", place):
            is_typescript = path.endswith((".ts", ".tsx"))
            source = re.sub(r"\.js$", ".ts", place) if is_typescript else place
            return Resolution("missing", expected=(source,))
        endings = (".ts", ".tsx") if ".ts" in path[-4:] else (".js", ".jsx")
        expected = [f"{place}{index}{ending}" for index in ("", "/index") for ending in endings]
        return Resolution("missing", expected=tuple(expected))

    def _file(self, places: list[str]) -> str | None:
        """Letter case is let pass, as it is on the disks of macOS and Windows."""
        for place in (place for place in places if _family(place) in self._families):
            for attempt in _spellings(place):
                if found := self._folded.get(attempt.lower()):
                    return attempt if attempt in self.project.files else found
        return None

    @cached_property
    def _listed(self) -> dict[str, set[str]]:
        keys = ("dependencies", "devDependencies", "peerDependencies")
        return {
            folder: {name for key in keys for name in table[key].fields}
            for folder, table in self.packages.items()
        }

    @cached_property
    def _families(self) -> set[str]:
        """Rules out most places at once, before each of their spellings is tried."""
        return {_family(item) for path in self.project.files for item in (path, folder_of(path))}

    @cached_property
    def _folded(self) -> dict[str, str]:
        return {path.lower(): path for path in self.project.files}

    @cached_property
    def _workspaces(self) -> dict[str, str]:
        names = ((table["name"].text, folder) for folder, table in self.packages.items())
        return {name: folder for name, folder in names if name}


def _family(path: str) -> str:
    return path.rpartition("/")[2].partition(".")[0].lower()


def _spellings(place: str) -> Iterator[str]:
    """The files that an import may mean. TypeScript's imports name the `.js` that it will write."""
    yield place
    stem = re.sub(r"\.[cm]?jsx?$", "", place)
    for start in (stem, f"{place}/index".lstrip("/")):
        yield from (start + ending for ending in (*_ENDINGS, *_RARE_ENDINGS, *_PLATFORM_ENDINGS))
