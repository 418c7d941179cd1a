"""Rust: crates are trees of modules, which `mod` builds and `use` walks."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from graveyard.api import FastPattern, Import, Link, Resolution
from graveyard_languages.resolvers.common import (
    STANDARD,
    UNKNOWN,
    FileResolver,
    ancestors,
    folder_of,
    join,
    local,
    read_table,
)

_STANDARD = ("std", "core", "alloc", "proc_macro", "test")
_TARGET = re.compile(
    r"(?:^|/)(?:(?:main|lib|build)\.rs|(?:bin|examples|tests|benches)/[^/]+\.rs)$",
)
_INLINE_PATH = FastPattern(r"\bcrate(?:::\w+)+")
_MODULES_BY_MACRO = re.compile(r"\bmod \$|automod|cfg_if!|\bcfg_\w+! ?\{")
_MACRO_MODULE = re.compile(r"#\[macro_use\]\s*(?:pub(?:\([^)]*\))? )?mod (\w+);")


class RustResolver(FileResolver):
    """A file that no `mod` names is not compiled at all."""

    ecosystem = "cargo"
    suffixes = (".rs",)
    mains = (r"\n(?:pub )?(?:async )?fn main\(",)

    def resolve(self, path: str, imported: Import) -> Resolution:
        if imported.names == ("<path>",):
            found = self.first_file([join(folder_of(path), imported.module)])
            return local(found) if found else UNKNOWN
        parts = imported.module.replace("r#", "").lstrip(":").split("::")
        if imported.names == ("<mod>",):
            place = join(self._children(path), *parts)
            found = self._module_file(place) or self._module_file(join(folder_of(path), *parts))
            expected = (f"{place}.rs", f"{place}/mod.rs")
            return local(found) if found else Resolution("missing", expected=expected)
        return self._use(path, parts)

    def neighbours(self, path: str) -> Iterator[str]:
        """Paths that are written out in the code need no `use`."""
        return self._written_paths(path, self.text(path))

    def _written_paths(self, path: str, text: str) -> Iterator[str]:
        for found in _INLINE_PATH.finditer(text):
            if not text.startswith("::{", found.end()):
                yield from self._use(path, found[0].split("::")).targets

    def needs(self, path: str) -> Iterator[str]:
        """Its written paths, but none from a comment, and the macros that its parents supply."""
        code = re.sub(r"(?m)^[ \t]*//.*", "", self.text(path))
        yield from self._written_paths(path, code)
        called = set(re.findall(r"\b(\w++)!", code))
        for parent in dict.fromkeys(self._parents(path)):
            names = _MACRO_MODULE.findall(self.text(parent))
            modules = (self._module_file(join(self._children(parent), name)) for name in names)
            for module in (parent, *filter(None, modules)):
                if called.intersection(re.findall(r"macro_rules! *(\w+)", self.text(module))):
                    yield module

    def needs_importer(self, path: str) -> bool:
        return (
            self._crate(path) is not None
            and "/src/" in f"/{path}"
            and not self._is_target(path)
            and not any(_MODULES_BY_MACRO.search(self.text(other)) for other in self._parents(path))
        )

    def undeclared(self, link: Link, declared: Collection[str]) -> bool:
        """A name that is no crate may be a module that another `use` or a macro brought in."""
        name, crate = link.package or "", self._crate(link.path)
        manifest = self.text(join(crate or "", "Cargo.toml")).replace("-", "").replace("_", "")
        if crate is None or name.replace("_", "") in manifest.lower():
            return False
        return not re.search(rf"::\*|(?:mod |as |::|[{{,]\s*){name}\b", self.text(link.path))

    def _use(self, path: str, parts: Sequence[str]) -> Resolution:
        head, *rest = parts
        if head in _STANDARD:
            return STANDARD
        if head == "crate":
            return self._walk(self._root(path), rest)
        if head in ("self", "super"):
            ups = parts.count("super")
            below = [part for part in parts if part not in ("self", "super")]
            return self._walk(join(self._children(path), *[".."] * ups), below)
        for folder in (self._children(path), self._root(path)):
            if self._module_file(join(folder, head)) not in (None, path):
                return self._walk(folder, parts)
        if head in self._crates:
            return self._walk(join(self._crates[head], "src"), rest)
        # A lone name, as in `pub(crate) use retry;`, is most often a macro of this file.
        return Resolution("external", package=head) if rest and head.islower() else UNKNOWN

    def _walk(self, folder: str, parts: Sequence[str]) -> Resolution:
        """The deepest module on a path that has a file of its own."""
        for depth in range(len(parts), -1, -1):
            if found := self._module_file(join(folder, *parts[:depth])):
                return local(found)
        found = self.first_file(join(folder, name) for name in ("lib.rs", "main.rs"))
        return local(found) if found else UNKNOWN

    def _module_file(self, place: str) -> str | None:
        return self.first_file((f"{place}.rs", f"{place}/mod.rs"))

    def _parents(self, path: str) -> Iterator[str]:
        for folder in ancestors(path):
            yield from self._walk(folder, ()).targets

    def _children(self, path: str) -> str:
        """The folder that holds a file's submodules."""
        is_head = path.endswith("/mod.rs") or self._is_target(path)
        return folder_of(path) if is_head else path.removesuffix(".rs")

    def _root(self, path: str) -> str:
        return next((each for each in ancestors(path) if each in self._roots), folder_of(path))

    @cached_property
    def _roots(self) -> set[str]:
        places = (path.rpartition("/") for path in self.project.files)
        return {folder for folder, _, name in places if name in ("lib.rs", "main.rs")}

    def _is_target(self, path: str) -> bool:
        return bool(_TARGET.search(path)) or path in self._declared_targets

    def _crate(self, path: str) -> str | None:
        files = self.project.files
        return next((item for item in ancestors(path) if join(item, "Cargo.toml") in files), None)

    @cached_property
    def _declared_targets(self) -> set[str]:
        return {
            join(folder_of(path), target)
            for path in self.named("Cargo.toml")
            for target in re.findall(r'"([^"\n]+\.rs)"', self.text(path))
        }

    @cached_property
    def _crates(self) -> dict[str, str]:
        """The folder of each of the project's crates, by the name that code uses."""
        crates = {}
        for path in self.named("Cargo.toml"):
            table = read_table(self.project, path, "toml")
            if name := table["lib"]["name"].text or table["package"]["name"].text:
                crates[name.replace("-", "_")] = folder_of(path)
        return crates


resolver = RustResolver
