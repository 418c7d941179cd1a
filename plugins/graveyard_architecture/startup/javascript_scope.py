"""The globals that the rest of a project may give to a JavaScript file."""

import re
from difflib import get_close_matches
from functools import cached_property

from graveyard.api import FastPattern, HealthFacts, Project
from graveyard_architecture.startup.javascript_hosts import host_globals
from graveyard_architecture.startup.readings import once_per_file

_MODULE = FastPattern(r"""(?m)^[ \t]*(?:import\s*[\w{*"']|export\s)|\brequire\(["']""")
_CODE = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts")
_PAGES = (".html", ".htm", ".ejs", ".hbs", ".pug", ".php", ".erb", ".njk", ".astro", ".cshtml")
_SETTINGS = re.compile(r"config|eslint|jshint|webpack|rollup|build|gulpfile|\.d\.ts$")
_PLANTS = FastPattern(
    r"\b(?:window|globalThis|global|self)\b(?: as \w+\))?[.\[\"',]+ ?[\"']?([\w$]+)"
    r"|(?:exposeInMainWorld|stubGlobal)\(\s*[\"']([\w$]+)"
    r"|\bdeclare (?:var|let|const|function|class) ([\w$]+)"
)
_PLANTS_ANY = FastPattern(
    r"\b(?:window|globalThis|global)\[\w+\] *=[^=]|Object\.assign\((?:window|global)|declare global"
)
_LOADS_SCRIPTS = re.compile(
    r"""(?i)<script[^>]*\ssrc=|createElement\(["']script|importScripts\(|// @require"""
)
_COMMENT_LINE = re.compile(r"(?m)^[ \t]*//.*")
_BARE_IMPORT = re.compile(r"""(?m)^(?:import |require\()["']([^"']+)(?<!css)["']""")
_SCRIPT_SOURCE = re.compile(r"""(?i)<script[^>]*\ssrc=["']?([^\s"'>]*)""")
# With one of these, any name may be given by the framework.
_AUTO_IMPORTERS = re.compile(
    r"nuxt3?|nitro(?:pack)?|wxt|unplugin-auto-import|unimport|meteor-node-stubs|sails|zx|p5"
    r"|@types/(?:p5|google-apps-script)|@google/clasp|hardhat|truffle|detox|@wdio/cli|codeceptjs"
)
_ES_MODULE = re.compile(r"""(?m)^[ \t]*(?:import\s*[\w{*"']|export\s)""")
_NODE_MODULES = "fs|path|os|http|https|net|url|util|stream|zlib|assert|readline|child_process"
_ONLY_IN_NODE = f"{_NODE_MODULES}|express|mongoose"
_NODE_IMPORT = re.compile(rf"node:|(?:{_ONLY_IN_NODE})(?:/|\Z)")
_RUNS_IN_NODE = FastPattern(
    r"\A#!|\bprocess\.(?:argv|exit)|__dirname"
    rf"""|\brequire\(["'](?:node:|(?:{_ONLY_IN_NODE})["'])"""
)
_PROSE = re.compile(r"""//.*|/\*[\s\S]*?\*/|"[^"\n]*"|'[^'\n]*'""")
_WORD = re.compile(r"[\w$]+")
_FREE_WORD = re.compile(r"(?<![\w$.])[\w$]+")
_WHOLE_NAME = re.compile(r"(?<![\w$.])[\w$]++(?!\s*\??[.\[])")
_CONSTANT = re.compile(r"[A-Z][A-Z\d]*(?:_[A-Z\d]+)+")
_DECLARED = re.compile(r"\b(?:const|let|var|function|class|enum) ([\w$]+)")
_TYPES_ONLY = re.compile(r"@types/(.+)|(?!prop-|mime-).+[-/]typ(?:es|ings)|typed-.+")
_USUAL_TYPES = re.compile(
    r"node|bun|jest|mocha|jasmine|(?:chai|sinon|supertest|react|express).*|.+__.+"
)
_ALIKE = 0.85


class SharedScope:
    """Errs towards "it may be given"."""

    def __init__(self, project: Project) -> None:
        self._project = project

    def may_give(self, name: str, path: str) -> bool:
        """Whether a page, a setting, another script or a library may make the name a global."""
        if not self._is_known(path):
            return True
        # Any name could be a library's, but for one that the project's modules import.
        if name not in self._imported and (
            self._has_foreign_scripts or self._is_runtimes(name, path)
        ):
            return True
        givers = (self._givers.get(word, ()) for word in _WORD.findall(name))
        if all(any(other != path for other in paths) for paths in givers):
            return True
        is_given = name in self._planted or name.lower() in self._library_words
        return is_given or name in self._host_globals or self._is_hosts(name, path)

    def _is_runtimes(self, name: str, path: str) -> bool:
        """A class or constant of a runtime that is typed, or a constant of an unknown one."""
        if name in self._declared or path.endswith("sx") or path in self._in_node:
            return False
        if _CONSTANT.fullmatch(name):
            return bool(self._typed_runtimes) or not self._is_for_node_or_a_page
        # If its package is installed, it is more likely a library that fell out of use.
        runtimes = self._typed_runtimes - self._packages
        return any(name[0].isupper() or name in _WORD.findall(each) for each in runtimes)

    def _is_hosts(self, name: str, path: str) -> bool:
        """An object that a runtime or a server hands to a script: code only reads its members."""
        if _has_imports(self._project, path) or name.lower() in self._required_names:
            return False  # A `require` was forgotten.
        if name in self._used_whole:
            return False
        words = set(_FREE_WORD.findall(_PROSE.sub("", self._text(path)))) - {name}
        return not get_close_matches(name.lower(), [word.lower() for word in words], 1, _ALIKE)

    def _is_known(self, path: str) -> bool:
        """Whether it can be told what runs before a file: it is a module, or a page loads it."""
        if self._has_auto_imports:
            return False
        importers = self._project.graph.importers[path]
        is_in_page = any(other.endswith(".html") for other in importers)
        return is_in_page or _is_module(self._project, path)

    def _text(self, path: str) -> str:
        return self._project.read(path) or ""

    @cached_property
    def _has_auto_imports(self) -> bool:
        health = self._project.facts.health or HealthFacts()
        return any(_AUTO_IMPORTERS.fullmatch(item.name) for item in health.dependencies)

    @cached_property
    def _packages(self) -> set[str]:
        health = self._project.facts.health or HealthFacts()
        return {item.name.lower() for item in health.dependencies if item.ecosystem == "npm"}

    @cached_property
    def _typed_runtimes(self) -> set[str]:
        """What the project has types for and never imports, so that they may describe globals."""
        links, files = self._project.graph.links, self._project.files
        # Tests may import a runtime, to simulate it.
        imported = {link.package for link in links if files[link.path].role != "test"}
        found = filter(None, map(_TYPES_ONLY.fullmatch, self._packages - imported))
        typed = {types[1] or types[0] for types in found} - imported
        return {each for each in typed if not _USUAL_TYPES.fullmatch(each)}

    @cached_property
    def _is_for_node_or_a_page(self) -> bool:
        return any(path.endswith(("package.json", *_PAGES)) for path in self._project.files)

    @cached_property
    def _in_node(self) -> set[str]:
        links = self._project.graph.links
        return {link.path for link in links if _NODE_IMPORT.match(link.module)}

    @cached_property
    def _declared(self) -> set[str]:
        return {name for text in self._texts.values() for name in _DECLARED.findall(text)}

    @cached_property
    def _texts(self) -> dict[str, str]:
        return {
            path: self._text(path)
            for path, file in self._project.files.items()
            if file.role not in ("vendored", "binary")
            and (path.endswith((*_CODE, *_PAGES, ".vue", ".svelte")) or "eslint" in path)
        }

    @cached_property
    def _givers(self) -> dict[str, list[str]]:
        """For each word, the files in which any mention of it may be its definition."""
        givers: dict[str, list[str]] = {}
        for path, text in self._texts.items():
            if (
                path.endswith(_PAGES)
                or _SETTINGS.search(path.rpartition("/")[2])
                or not _MODULE.search(text)
                or _PLANTS_ANY.search(text)
            ):
                for word in set(_WORD.findall(_COMMENT_LINE.sub("", text))):
                    givers.setdefault(word, []).append(path)
        return givers

    @cached_property
    def _planted(self) -> set[str]:
        found = (each for text in self._texts.values() for each in _PLANTS.finditer(text))
        return {"".join(each.groups("")) for each in found}

    @cached_property
    def _host_globals(self) -> set[str]:
        return host_globals(self._texts.values())

    @cached_property
    def _required_names(self) -> set[str]:
        """What a `require` could give: packages, own files and Node's modules."""
        stems = {each.rpartition("/")[2].partition(".")[0].lower() for each in self._texts}
        return {*self._packages, *stems, *_NODE_MODULES.split("|")}

    @cached_property
    def _used_whole(self) -> set[str]:
        """The names that some code uses other than to read a member."""
        codes = (_PROSE.sub("", text) for text in self._texts.values())
        return {name for code in codes for name in _WHOLE_NAME.findall(code)}

    @cached_property
    def _imported(self) -> set[str]:
        return {name for link in self._project.graph.links for name in link.names}

    @cached_property
    def _library_words(self) -> set[str]:
        """The words in the addresses of what is loaded for its effects, such as `phaser`."""
        texts, loads = self._texts.values(), (_SCRIPT_SOURCE, _BARE_IMPORT)
        sources = (each for text in texts for load in loads for each in load.findall(text))
        return {word for source in sources for word in re.findall(r"[a-z]+", source.lower())}

    @cached_property
    def _has_foreign_scripts(self) -> bool:
        """Whether a page loads a script that is not the project's own, or was not read."""
        own = {path.rpartition("/")[2] for path in self._texts}
        for text in self._texts.values():
            if loads := len(_LOADS_SCRIPTS.findall(text)):
                local = [each for each in _SCRIPT_SOURCE.findall(text) if "//" not in each]
                names = (each.partition("?")[0].rpartition("/")[2] for each in local)
                if sum(name in own for name in names) < loads:
                    return True
        return False


@once_per_file
def _is_module(project: Project, path: str) -> bool:
    return bool(_MODULE.search(project.read(path) or ""))


@once_per_file
def _has_imports(project: Project, path: str) -> bool:
    """Whether it is an ES module, or runs in Node."""
    text = project.read(path) or ""
    return bool(_ES_MODULE.search(text) or _RUNS_IN_NODE.search(text))
