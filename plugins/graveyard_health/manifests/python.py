"""Python's manifests."""

import ast
import configparser
import re
import warnings
from collections.abc import Iterable

from graveyard.api import Table, parse_table
from graveyard_health.manifests.reading import Reading

_REQUIREMENT = re.compile(r"\s*([A-Za-z0-9][\w.-]*+)\s*(?:$|[\[<>=!~;@#(,\\]|--)")
_FROM_ADDRESS = re.compile(r"[#&]egg=([\w.-]+)")
_UNNAMED = re.compile(r"\s*(?:-e\s+)?(?:git\+|https?:)")
_DEV_GROUP = re.compile(r"dev|test|lint|doc|typ|check")
_TEMPLATE_DESCRIPTION = "Add your description here"


def requirements(text: str) -> Reading:
    """A pip requirements file."""
    reading = Reading()
    _require(reading, text.splitlines())
    return reading


def dev_requirements(text: str) -> Reading:
    """A requirements file whose name says that only development needs it."""
    reading = Reading()
    _require(reading, text.splitlines(), is_dev=True)
    return reading


def pyproject(text: str) -> Reading | None:
    """The standard tables, and Poetry's. None when the file only configures tools."""
    table = parse_table(text, "toml")
    project, tool = table["project"], table["tool"]
    poetry = tool["poetry"]
    if not (project.fields or poetry.fields or table["dependency-groups"]):
        return None
    reading = _described(project if project["name"] else poetry)
    reading.manager = next((name for name in ("poetry", "uv", "pdm") if tool[name]), None)
    _require(reading, project["dependencies"].strings)
    _require_extras(reading, project["optional-dependencies"])
    for groups in (
        table["dependency-groups"],
        tool["uv"]["dev-dependencies"],
        tool["pdm"]["dev-dependencies"],
    ):
        _require(reading, groups.strings, is_dev=True)
    reading.require(name for name in poetry["dependencies"].fields if name != "python")
    reading.require(poetry["dev-dependencies"].fields, is_dev=True)
    for group in poetry["group"].fields.values():
        reading.require(group["dependencies"].fields, is_dev=True)
    for scripts in (project["scripts"], project["gui-scripts"], poetry["scripts"]):
        _add_scripts(reading, (f"{name}={item.text}" for name, item in scripts.fields.items()))
    # A plugin may be a whole module, and the colon tells that from a file's name.
    plugins = project["entry-points"].strings
    reading.start("entry-points", [name if ":" in name else f"{name}:" for name in plugins])
    reading.is_library = bool(table["build-system"]) and poetry["package-mode"].value is not False
    reading.is_publishable &= reading.is_library
    return reading


def setup_py(text: str) -> Reading | None:
    """The literal arguments of the `setup()` call. The file is never run."""
    if "setuptools" not in text and "distutils" not in text:
        return None
    arguments = _setup_arguments(text)
    reading = _setuptools(Table(arguments))
    reading.is_whole &= arguments.get("install_requires", ()) is not None
    return reading


def setup_cfg(text: str) -> Reading | None:
    """setuptools' declarative form. None when the file only configures tools."""
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        parser.read_string(text)
    except configparser.Error:
        raise ValueError("it is not valid INI") from None
    sections = {name: dict(section) for name, section in parser.items()}
    if "name" not in sections.get("metadata", {}):
        return None
    nested = {key: sections.get(f"options.{key}") for key in ("extras_require", "entry_points")}
    return _setuptools(Table({**sections["metadata"], **sections.get("options", {}), **nested}))


def pipfile(text: str) -> Reading:
    """Pipenv."""
    table, reading = parse_table(text, "toml"), Reading()
    reading.require(table["packages"].fields)
    reading.require(table["dev-packages"].fields, is_dev=True)
    reading.scripts = {name: item.text or "" for name, item in table["scripts"].fields.items()}
    return reading


def conda_environment(text: str) -> Reading | None:
    """conda, whose packages bring others and go by names of their own."""
    listed = parse_table(text, "yaml")["dependencies"].strings
    reading = Reading(is_whole=False)
    _require(reading, (item.rpartition("::")[2] for item in listed))
    return reading if listed else None


def _described(table: Table) -> Reading:
    reading = Reading.described_by(table)
    if reading.description == _TEMPLATE_DESCRIPTION:
        reading.description = None
    keys = ("license", "classifiers", "urls", "url", "repository", "homepage")
    has_metadata = any(key in table.fields for key in keys)
    reading.is_publishable = bool(reading.name and reading.description) and has_metadata
    return reading


def _setuptools(options: Table) -> Reading:
    reading = _described(options)
    reading.is_library = True
    _require(reading, _lines(options["install_requires"]))
    _require(reading, _lines(options["tests_require"]), is_dev=True)
    _require_extras(reading, options["extras_require"])
    for group in ("console_scripts", "gui_scripts"):
        _add_scripts(reading, _lines(options["entry_points"][group]))
    reading.start("scripts", _lines(options["scripts"]))
    return reading


def _setup_arguments(text: str) -> dict[str, object]:
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(text)
    except (SyntaxError, RecursionError, MemoryError):
        raise ValueError("it is not valid Python 3") from None
    constants = {
        target.id: statement.value
        for statement in module.body
        if isinstance(statement, ast.Assign)
        for target in statement.targets
        if isinstance(target, ast.Name)
    }
    return {
        keyword.arg: _literal(constants.get(getattr(keyword.value, "id", ""), keyword.value))
        for call in ast.walk(module)
        if isinstance(call, ast.Call)
        and "setup" in (getattr(call.func, "id", None), getattr(call.func, "attr", None))
        for keyword in call.keywords
        if keyword.arg
    }


def _literal(node: ast.expr) -> object:
    try:
        value = ast.literal_eval(node)
    except (ValueError, TypeError, RecursionError):
        return None
    return list(value) if isinstance(value, tuple) else value


def _lines(table: Table) -> list[str]:
    return [line.strip() for text in table.strings for line in text.splitlines() if line.strip()]


def _require(reading: Reading, lines: Iterable[str], *, is_dev: bool = False) -> None:
    for line in lines:
        if found := _REQUIREMENT.match(line) or _FROM_ADDRESS.search(line):
            reading.require([found[1]], is_dev=is_dev)
        elif _UNNAMED.match(line):
            reading.is_whole = False


def _require_extras(reading: Reading, extras: Table) -> None:
    for name, group in extras.fields.items():
        _require(reading, _lines(group), is_dev=bool(_DEV_GROUP.search(name)))


def _add_scripts(reading: Reading, assignments: Iterable[str]) -> None:
    for assignment in assignments:
        name, _, target = (part.strip() for part in assignment.partition("="))
        if ":" in target:
            reading.scripts[name] = target
            reading.start("scripts", [target])
