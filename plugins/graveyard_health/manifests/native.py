"""The manifests of Rust, Go, Swift, Dart, CMake and Make."""

import re

from graveyard.api import parse_table
from graveyard_health.manifests.reading import Reading

_GO_REQUIRE = re.compile(r"^[ \t]*(?:require[ \t]+)?([\w.-]+\.\w+/\S+)[ \t]+v\d\S*(.*)", re.M)
_SWIFT_PACKAGE = re.compile(r'\.package\([^()]{0,200}?url:\s*"[^"]*/([^"/]+?)(?:\.git)?/?"')
_CMAKE_PROJECT = re.compile(r"^[ \t]*project\s*\(\s*\"?([\w.+-]+)([^()]*)", re.M | re.I)
_CMAKE_PACKAGE = re.compile(r"^[ \t]*(?:find_package|FetchContent_Declare)\s*\(\s*(\w+)", re.M)
_MAKE_RULE = re.compile(r"^([A-Za-z][\w./-]*)[ \t]*:(?![:=]).*((?:\n\t.*)*)", re.M)


def cargo_toml(text: str) -> Reading:
    """Cargo. crates.io requires a description and a licence."""
    table = parse_table(text, "toml")
    package = table["package"]
    reading = Reading.described_by(package)
    for scope in (table, table["workspace"], *table["target"].fields.values()):
        reading.require(scope["dependencies"].fields)
        reading.require(scope["dev-dependencies"].fields, is_dev=True)
        reading.require(scope["build-dependencies"].fields, is_dev=True)
    reading.start("bin", (item["path"].text or "" for item in table["bin"]))
    has_licence = bool(package["license"] or package["license-file"])
    is_allowed = package["publish"].value is not False
    reading.is_publishable = bool(package["description"]) and has_licence and is_allowed
    return reading


def go_mod(text: str) -> Reading:
    """A Go module. Indirect requirements are not the owner's choices."""
    reading = Reading(name=_first(r"^module[ \t]+\"?([^\s\"]+)", text))
    required = _GO_REQUIRE.findall(text)
    reading.require(name for name, rest in required if "indirect" not in rest and "=>" not in rest)
    return reading


def package_swift(text: str) -> Reading:
    """Swift Package Manager."""
    reading = Reading(name=_first(r'Package\(\s*name:\s*"([^"]+)"', text))
    reading.require(_SWIFT_PACKAGE.findall(text))
    reading.is_library = ".library(" in text
    return reading


def pubspec(text: str) -> Reading:
    """Dart and Flutter."""
    table = parse_table(text, "yaml")
    reading = Reading.described_by(table)
    reading.require(table["dependencies"].fields)
    reading.require(table["dev_dependencies"].fields, is_dev=True)
    has_home = bool(table["repository"] or table["homepage"])
    reading.is_library = reading.is_publishable = has_home and table["publish_to"].text != "none"
    return reading


def cmake_lists(text: str) -> Reading | None:
    """A CMake project. None for the lists of its subfolders."""
    project = _CMAKE_PROJECT.search(text)
    if project is None:
        return None
    reading = Reading(name=project[1], version=_first(r"VERSION\s+([\d.]+)", project[2]))
    reading.require(_CMAKE_PACKAGE.findall(text))
    reading.is_library = "add_library" in text and "add_executable" not in text
    return reading


def makefile(text: str) -> Reading:
    """Make's targets, each with its recipe."""
    rules = _MAKE_RULE.findall(text)
    return Reading(scripts={name: recipe.strip().replace("\n\t", "\n") for name, recipe in rules})


def _first(pattern: str, text: str) -> str | None:
    found = re.search(pattern, text, re.M)
    return found[1] if found else None
