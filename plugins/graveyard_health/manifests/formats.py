"""Which files are manifests and lock files, and whose."""

import re
from collections.abc import Callable
from typing import NamedTuple

from graveyard_health.manifests import managed, native, python, web
from graveyard_health.manifests.reading import Reading


class Format(NamedTuple):
    """`read` raises ValueError for a damaged file, and returns None for one that is no manifest."""

    pattern: str
    """Matches the end of the path, from the start of a name."""
    ecosystem: str
    manager: str | None
    read: Callable[[str], Reading | None]


_DEV = r"(?:dev|test|lint|doc)[\w.-]*"
_FORMATS = (
    Format(r"package\.json", "npm", "npm", web.package_json),
    Format(r"deno\.jsonc?", "deno", "deno", web.deno_json),
    Format(r"manifest[\w.-]*\.json", "browser-extension", None, web.extension_manifest),
    Format(r"composer\.json", "composer", "composer", web.composer_json),
    Format(r"pyproject\.toml", "pypi", "pip", python.pyproject),
    Format(r"setup\.py", "pypi", "pip", python.setup_py),
    Format(r"setup\.cfg", "pypi", "pip", python.setup_cfg),
    Format(r"Pipfile", "pypi", "pipenv", python.pipfile),
    Format(
        rf"(?:requirements[-_./]{_DEV}|{_DEV}requirements)\.(?:txt|in)",
        "pypi",
        "pip",
        python.dev_requirements,
    ),
    Format(
        r"(?:[\w.-]*[Rr]equirements?[\w.-]*|requirements/[\w.-]+)\.(?:txt|in)",
        "pypi",
        "pip",
        python.requirements,
    ),
    Format(r"environment[\w.-]*\.ya?ml", "pypi", "conda", python.conda_environment),
    Format(r"Cargo\.toml", "cargo", "cargo", native.cargo_toml),
    Format(r"go\.mod", "go", "go", native.go_mod),
    Format(r"Package\.swift", "swift", "swiftpm", native.package_swift),
    Format(r"pubspec\.yaml", "pub", "pub", native.pubspec),
    Format(r"CMakeLists\.txt", "cmake", "cmake", native.cmake_lists),
    Format(r"(?:GNUm|M|m)akefile", "make", None, native.makefile),
    Format(r"pom\.xml", "maven", "maven", managed.pom),
    Format(r"build\.gradle(?:\.kts)?", "maven", "gradle", managed.gradle_build),
    Format(r"libs\.versions\.toml", "maven", "gradle", managed.gradle_catalog),
    Format(r"[^/]+\.(?:cs|fs|vb)proj|packages\.config", "nuget", "nuget", managed.dotnet_project),
    Format(r"Gemfile", "rubygems", "bundler", managed.gemfile),
    Format(r"[^/]+\.gemspec", "rubygems", "bundler", managed.gemspec),
    Format(r"Podfile", "cocoapods", "cocoapods", managed.gemfile),
)
_ANY_FORMAT = re.compile(rf"(?:^|/)(?:{'|'.join(f'({item.pattern})' for item in _FORMATS)})\Z")

# By file name: the ecosystem, and the package manager that writes it.
LOCK_FILES = {
    "package-lock.json": ("npm", "npm"),
    "npm-shrinkwrap.json": ("npm", "npm"),
    "yarn.lock": ("npm", "yarn"),
    "pnpm-lock.yaml": ("npm", "pnpm"),
    "bun.lock": ("npm", "bun"),
    "bun.lockb": ("npm", "bun"),
    "deno.lock": ("deno", "deno"),
    "composer.lock": ("composer", "composer"),
    "poetry.lock": ("pypi", "poetry"),
    "uv.lock": ("pypi", "uv"),
    "pdm.lock": ("pypi", "pdm"),
    "Pipfile.lock": ("pypi", "pipenv"),
    "pylock.toml": ("pypi", "pip"),
    "Cargo.lock": ("cargo", "cargo"),
    "go.sum": ("go", "go"),
    "Package.resolved": ("swift", "swiftpm"),
    "pubspec.lock": ("pub", "pub"),
    "gradle.lockfile": ("maven", "gradle"),
    "packages.lock.json": ("nuget", "nuget"),
    "Gemfile.lock": ("rubygems", "bundler"),
    "Podfile.lock": ("cocoapods", "cocoapods"),
}


def format_of(path: str) -> Format | None:
    """The kind of manifest that a path names, if any."""
    found = _ANY_FORMAT.search(path)
    return _FORMATS[found.lastindex - 1] if found and found.lastindex else None
