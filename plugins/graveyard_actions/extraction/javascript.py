"""What JavaScript and TypeScript need around them: a `package.json`, and their tools' settings."""

import json
import posixpath
import re
from collections.abc import Iterator
from typing import Any

from graveyard.api import Table
from graveyard_actions.extraction.bundle import Bundle, folders_above, joined
from graveyard_actions.page import literal

_LISTS = ("optionalDependencies", "peerDependencies", "devDependencies", "dependencies")
_KEPT = ("version", "license", "type", "imports", "engines")
_KEPT_FOR_TESTS = ("jest", "mocha", "ava", "babel")
_COMPILER_SETTINGS = re.compile(r"[tj]sconfig(?:\.[\w-]+)*\.json|deno\.jsonc?")
_TEST_SETTINGS = re.compile(r"(?:jest|vitest|babel)\.config\.\w+|\.(?:babelrc|mocharc|swcrc)[.\w]*")
_WORD = re.compile(r"[@\w][\w@./-]*")
_LOCAL_VERSION = re.compile(r"(?:workspace|file|link|catalog|portal):")
_OTHER_SCRIPT = re.compile(r"\b(?:npm|pnpm|yarn|bun) (?:run )?([\w:-]+)")
_NAMED_FILE = re.compile(r"""["'\s](?:<rootDir>/)?([\w./-]+\.[cm]?[jt]sx?)\b""")
_PROGRAMS = {"tsc": "typescript", "jsdom": "jest-environment-jsdom", "babel": "@babel/core"}


def package(bundle: Bundle) -> None:
    """Add the files, and record the packages."""
    for home in bundle.by_manifest(bundle.code("npm"), "package.json"):
        _package(bundle, home)


def _package(bundle: Bundle, home: str) -> None:
    def members() -> list[str]:
        return bundle.by_manifest(bundle.code("npm"), "package.json").get(home, [])

    path = joined(home, "package.json")
    old = bundle.table(path, "json")
    tests = [test for test in bundle.paths("test") if test in members()]
    is_typed = any(member.endswith((".ts", ".tsx", ".mts", ".cts")) for member in members())
    new: dict[str, Any] = {"name": old["name"].text or "extracted", "private": True}
    keys = (*_KEPT, *(_KEPT_FOR_TESTS if tests else ()))
    new |= {key: old[key].value for key in keys if old[key]}
    if tests and (scripts := _test_scripts(old, tests, bundle)):
        new["scripts"] = scripts
        bundle.test_commands.append(f"npm test{f' (in {home})' if home else ''}")
    tools = json.dumps({key: new.get(key) for key in ("scripts", *_KEPT_FOR_TESTS)})
    tools += " ".join(_add_settings(bundle, home, members(), tools if tests else ""))
    words = {*_WORD.findall(tools), *(("typescript", "@types/node") if is_typed else ())}
    words |= {_PROGRAMS[word] for word in words & _PROGRAMS.keys()}
    users: dict[str, list[str]] = {}
    for link in bundle.links(members()):
        if link.status == "external" and link.package:
            users.setdefault(link.package, []).append(link.path)
    new |= _dependencies(bundle, path, users, words)
    if path not in bundle.files:
        bundle.write(path, json.dumps(new, indent=2) + "\n")


def _test_scripts(old: Table, tests: list[str], bundle: Bundle) -> dict[str, str]:
    """The test script, and those that it calls."""
    scripts = {name: each.text for name, each in old["scripts"].fields.items() if each.text}
    if "no test specified" in scripts.get("test", "no test specified"):
        uses_node = any(link.module == "node:test" for link in bundle.links(tests))
        return {"test": "node --test"} if uses_node else {}
    names = ["test"]
    for name in names:
        names += [n for n in _OTHER_SCRIPT.findall(scripts[name]) if n in scripts.keys() - names]
    return {name: scripts[name] for name in names}


def _add_settings(bundle: Bundle, home: str, members: list[str], test_tools: str) -> Iterator[str]:
    """Copy the tools' settings, with the set-up files that they name, and yield their text."""
    project = bundle.project
    folders = {folder for member in members for folder in folders_above(member)}
    texts = [test_tools]
    for path in project.files:
        folder, name = posixpath.split(path)
        is_for_tests = _TEST_SETTINGS.fullmatch(name) or (
            name.startswith("vite.config.") and "vitest" in test_tools
        )
        if folder in folders and _COMPILER_SETTINGS.fullmatch(name):
            bundle.copy([path], "settings")
            yield project.read(path) or ""
        elif folder == home and test_tools and is_for_tests:
            bundle.copy(sorted(bundle.closure.reach([path])), "settings")
            texts.append(project.read(path) or "")
            yield texts[-1]
    for name in _NAMED_FILE.findall(" ".join(texts)):
        path = joined(home, name)
        if path in bundle.files or path not in project.files:
            continue
        if bundle.closure.fits(path, bundle.files):
            bundle.copy(sorted(bundle.closure.reach([path])), "helper")
        else:
            bundle.ties.append(f"The tests' settings name {literal(path)}, which was left out.")


def _dependencies(
    bundle: Bundle, manifest: str, users: dict[str, list[str]], words: set[str]
) -> dict[str, dict[str, str]]:
    """The declared packages that the code imports or the tools name, with their types."""
    versions: dict[str, str] = {}
    for folder in reversed(list(folders_above(manifest))):
        table = bundle.table(joined(folder, "package.json"), "json")
        versions |= {n: v.text or "*" for key in _LISTS for n, v in table[key].fields.items()}
    # `ts-node/register` and `@vue/tsconfig/tsconfig.json` name their packages.
    named = {"/".join(word.split("/")[: 2 if word[0] == "@" else 1]) for word in words}
    wanted = {*users, *named}
    wanted |= {f"@types/{name.removeprefix('@').replace('/', '__')}" for name in wanted}
    for name in sorted(users.keys() - versions.keys()):
        if f"@types/{name}" not in versions:
            bundle.ties.append(f"{literal(name)} is imported, and the source does not declare it.")
    lists: dict[str, dict[str, str]] = {}
    for name in sorted(wanted & versions.keys()):
        is_dev = bundle.needs_package("npm", name, users.get(name, ()))
        lists.setdefault("devDependencies" if is_dev else "dependencies", {})[name] = versions[name]
        if _LOCAL_VERSION.match(versions[name]):
            bundle.ties.append(f"The version of {literal(name)} points into the old workspace.")
    return lists
