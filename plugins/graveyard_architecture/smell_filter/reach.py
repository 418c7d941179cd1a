"""A fault matters as far as the product, or a stranger's input, reaches it."""

import re
from functools import cached_property
from posixpath import dirname

from graveyard.api import HealthFacts, Project, Smell
from graveyard_architecture.entry_points import reached_from, start_paths
from graveyard_architecture.smell_filter.leftovers import Leftovers
from graveyard_architecture.smell_filter.places import files_of

_STAND_IN = re.compile(r"([^/]+?)(?:\.\w+)?\.(?:example|sample|template|dist|flow)(?:\.\w+)?$")
_LOADED_BY_NAME = re.compile(r"(?:^|/)(?:commands|events|plugins)/")
_OTHER_INSTALLERS = re.compile(r"(?:^|/)(?:bower\.json$|node_modules/)")
# Requests, chat messages and fetched pages.
_OUTSIDE_INPUT = re.compile(
    r"\breq(?:uest)?\.(?:body|query|params|args|form|json|files|GET|POST)\b|\.FormValue\("
    r"|URL\.Query\(|getParameter\(|\bparams\[:|\$_(?:GET|POST|REQUEST|COOKIE)\b"
    r"|@(?:\w+\.(?:route|get|post|put|command|tool)|\w+Mapping|Get|Post)\b|\[Http(?:Get|Post)"
    r"|\b(?:message|msg)\.(?:content|text)\b|\bsocket\.on\(|PRIVMSG|\brequests\.get\(|BeautifulSoup"
)
_NPM_LOCK = re.compile(r"(?:^|/)(?:package-lock\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lockb?)$")
_IMPORTS_BY_EXEC = re.compile(r"""(?<![\w.])exec[ (]+f?["'](?:from|import) """)
_UNUSED, _OWN_VALUES = "in unused code", "on the program's own values"
_LINES_OF_A_HANDLER = 40


class Reach:
    """Each method gives the reason why a smell of its rule falls short, if it does."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._leftovers = Leftovers(project)

    def broken_code(self, smell: Smell, path: str) -> str | None:
        """The detectors rank a fault as low in a side script, or where nothing uses the file."""
        is_idle = smell.severity == "low" and path not in self._loaded
        return _UNUSED if is_idle or self._leftovers.holds(path) else None

    def stand_in(self, smell: Smell, path: str) -> str | None:
        is_idle = self._leftovers.holds(path) or self._leftovers.is_only_passed_on(path)
        return _UNUSED if is_idle else None

    def unbound_name(self, smell: Smell, path: str) -> str | None:
        """A file that could not even load, and that no entry point does, is idle or is compiled."""
        is_idle = smell.details.get("atLoad") and path not in self._loaded
        return _UNUSED if is_idle else self.broken_code(smell, path)

    def missing_import(self, smell: Smell, path: str) -> str | None:
        modules = smell.details.get("modules")
        if isinstance(modules, list) and all(self._has_stand_in(str(each)) for each in modules):
            return "may be meant"
        if path.endswith(".php") and "chdir(" in (self._project.read(path) or ""):
            return "may be meant"  # It includes from another folder.
        if self._leftovers.holds(path):
            return _UNUSED
        is_used = path in self._loaded or self._project.graph.importers.get(path)
        is_test = path in self._project.files and self._project.files[path].role == "test"
        if smell.details.get("reachedFromEntryPoint") or is_used or is_test:
            return None
        return _UNUSED if self._loaded or smell.severity == "low" else None

    def missing_method(self, smell: Smell, path: str) -> str | None:
        is_used = path in start_paths(self._project) or self._project.graph.importers.get(path)
        return None if is_used or not self._loaded else _UNUSED

    def unreached_module(self, smell: Smell, path: str) -> str | None:
        """Many frameworks load such a folder by its name, and no graph shows what `exec` loads."""
        files = files_of(smell)
        package = self._project.read(f"{dirname(path)}/__init__.py".lstrip("/")) or ""
        if _IMPORTS_BY_EXEC.search(package):
            return "may be meant"
        found = sum(bool(_LOADED_BY_NAME.search(each)) for each in files)
        return "may be meant" if found >= max(3, len(files) / 2) else None

    def undeclared_import(self, smell: Smell, path: str) -> str | None:
        if any(map(_OTHER_INSTALLERS.search, self._project.files)):
            return "may be meant"
        # Only a lock file shows that no declared package brings it along.
        is_npm = str(smell.details.get("manifest")).endswith("package.json")
        if is_npm and not any(map(_NPM_LOCK.search, self._project.files)):
            return "may be meant"
        if not is_npm and self._is_left_out_knowingly(smell):
            return "may be meant"
        is_needed = any(each.path in self._loaded for each in smell.citations)
        return None if is_needed or not self._loaded else "in a side script"

    def unless_unloaded(self, smell: Smell, path: str) -> str | None:
        is_test = self._project.files[path].role == "test"
        is_run = path in self._loaded or path in start_paths(self._project)
        return None if is_test or is_run or not self._loaded else _UNUSED

    def shell_injection(self, smell: Smell, path: str) -> str | None:
        """With `shell=True`, a space in one's own file name is enough to break the command."""
        text = self._project.read(path) or ""
        lines, ends = text.split("\n"), (each.line or 1 for each in smell.citations)
        leads = ("\n".join(lines[max(end - _LINES_OF_A_HANDLER, 0) : end]) for end in ends)
        is_fed = re.search(r"shell\s*=\s*True", text) or any(map(_OUTSIDE_INPUT.search, leads))
        return None if is_fed else _OWN_VALUES

    def injection(self, smell: Smell, path: str) -> str | None:
        is_exposed = any(each.path in self._exposed for each in smell.citations)
        return None if is_exposed else _OWN_VALUES

    def _is_left_out_knowingly(self, smell: Smell) -> bool:
        """The manifest lists no dependency, or names the package in a comment or another list."""
        manifest, packages = str(smell.details.get("manifest")), smell.details.get("packages")
        declared = (self._project.facts.health or HealthFacts()).dependencies
        if not any(each.manifest == manifest for each in declared):
            return True
        words = set(re.findall(r"[\w-]+", (self._project.read(manifest) or "").lower()))
        return isinstance(packages, list) and any(str(each).lower() in words for each in packages)

    def _has_stand_in(self, module: str) -> bool:
        """A sample to copy, types that a compiler strips, or what a build step writes."""
        name = module.rpartition("/")[2].removesuffix(".json")
        return name in self._stand_ins or "wasm" in module.lower()

    @cached_property
    def _stand_ins(self) -> set[str]:
        names = (_STAND_IN.match(path.rpartition("/")[2]) for path in self._project.files)
        return {found[1] for found in names if found}

    @cached_property
    def _exposed(self) -> set[str]:
        """The files that take input from outside, and all that they use."""
        sources = (file.path for file in self._project.own_files if file.role == "source")
        doors = (path for path in sources if _OUTSIDE_INPUT.search(self._project.read(path) or ""))
        return reached_from(self._project.graph, doors)

    @cached_property
    def _loaded(self) -> set[str]:
        return reached_from(self._project.graph, start_paths(self._project, with_scripts=False))
