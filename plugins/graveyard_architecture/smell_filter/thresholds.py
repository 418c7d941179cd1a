"""For each rule that is often right and trivial, what more it takes to be worth acting on."""

import re
from collections.abc import Callable
from functools import cached_property

from graveyard.api import HealthFacts, Project, Smell, is_archive_or_exercise
from graveyard_architecture.entry_points import reached_from, start_paths
from graveyard_architecture.smell_filter.places import files_of
from graveyard_architecture.smell_filter.work import Work

_LEFTOVER = re.compile(
    r"(?i)(?<![a-z])(?:backups?|bak|broken|copy|corrected|enhanced|final|fixed|improved|latest|new"
    r"|old|orig|original|refactored|rewrite|temp|tmp|updated|working)(?-i:(?![a-z]))"
    r"|(?-i:(?<=[a-z])(?:Backup|Copy|Enhanced|Final|Fixed|New|Old)(?![a-z]))"
)
_NUMBERED_VERSION = re.compile(r"(?i)[-_ ]v\d+/")
# A game engine's scripts are the game.
_CHORE = re.compile(
    r"(?i)(?:^|/)(?:scripts?/(?!.*\.(?:cs|gd|gml|lua)$)|tools?/|benchmarks?/)"
    r"|\.(?:sh|bash|zsh|bat|ps1)$"
)
_CALL = re.compile(r"\b(\w++) ?\(")
_INDEX = re.compile(r"(?:^|/)index\.[jt]s$")
# People commit these on purpose, to be served or installed, or they never change again.
_HARMLESS_OUTPUT = re.compile(r"(?:^|/)dist/|\.egg-info/|\.(?:class|o)$")
_RUNS_TESTS = re.compile(r"\b(?:npm|pnpm|yarn|bun) (?:run )?test\b")
_TIDYING = re.compile(r" run (?:lint|format|prettier|coverage|type-?check|clean)[\w:-]*`")
_ONLY_CONSTRUCTORS = re.compile(r"\S+\.__init__ is defined [^;]*")
_SLIGHT = "slight"
_UNCHANGED = "in code that is hardly changed"
_BUILT = ("build output", "cache")
_BUSY_COMMITS = 8
_LONGEST_STUB = 3
_FEWEST_COPIED_LINES = 100


class Thresholds:
    """Each method gives the reason why a smell of its rule falls short, if it does."""

    def __init__(self, project: Project, work: Work) -> None:
        self._project = project
        self._work = work
        self._by_rule: dict[str, Callable[[Smell, str], str | None]] = {
            "ai-smells/elided-code": _several(2),
            "ai-smells/empty-test": _several(3),
            "ai-smells/stub": self._stub,
            "ai-smells/swallowed-error": _several(2),
            "architecture/giant-function": self._giant_function,
            "architecture/god-class": self._size,
            "architecture/god-file": self._size,
            "architecture/missing-import": self._missing_import,
            "architecture/undeclared-import": self._undeclared_import,
            "health/copied-block": self._copied_block,
            "health/defined-twice": self._defined_twice,
            "health/empty-module": self._empty_module,
            "health/failing-tests": self._failing_tests,
            "health/summary-pile": self._summary_pile,
            "health/versioned-copy": self._versioned_copy,
            "hygiene/committed-build-output": self._build_output,
            "hygiene/home-path": self._home_path,
            "intent/failing-step": self._failing_step,
        }

    def reason(self, smell: Smell) -> str | None:
        threshold = self._by_rule.get(smell.rule)
        return threshold(smell, smell.citations[0].path or "") if threshold else None

    def _stub(self, smell: Smell, path: str) -> str | None:
        """One that nothing calls is the owner's own to-do. One that is called is broken."""
        outline = self._project.outlines.get(path)
        lines = {each.line for each in smell.citations}
        names = {d.name for d in (outline.definitions if outline else ()) if d.line in lines}
        if not (called := names & self._called):
            return "never called"
        text = self._project.read(path) or ""
        if all(re.search(rf"\b(?:class |{n}::){n}\b", text) for n in map(re.escape, called)):
            return "may be meant"  # A constructor may have nothing to do.
        # Where another class does the work, the calls may all go there.
        written = {
            each.name
            for other, theirs in self._project.outlines.items()
            if other != path and self._project.files[other].role == "source"
            if not is_archive_or_exercise(other)
            for each in theirs.definitions
            if each.kind == "method" and each.end_line - each.line > _LONGEST_STUB
        }
        return "may be meant" if called <= written else None

    def _size(self, smell: Smell, path: str) -> str | None:
        return _UNCHANGED if self._work.is_left_alone(path.partition("/")[0]) else None

    def _giant_function(self, smell: Smell, path: str) -> str | None:
        if _CHORE.search(path):
            return "in a side script"
        if self._work.is_untouched(path):
            return _UNCHANGED
        is_busy = len(self._work.on(path)) >= _BUSY_COMMITS
        return self._size(smell, path) if is_busy or smell.number("lines") >= 400 else _SLIGHT

    def _missing_import(self, smell: Smell, path: str) -> str | None:
        graph = self._project.graph
        if smell.details.get("reachedFromEntryPoint") or graph.importers.get(path):
            return None
        is_idle = smell.severity == "low" or path.endswith(".d.ts") or _INDEX.search(path)
        return "in unused code" if is_idle and path not in self._loaded else None

    def _undeclared_import(self, smell: Smell, path: str) -> str | None:
        graph = self._project.graph
        importers = [each.path or "" for each in smell.citations]
        is_needed = any(each in self._loaded or graph.importers.get(each) for each in importers)
        return None if is_needed or not self._loaded else "in a side script"

    def _copied_block(self, smell: Smell, path: str) -> str | None:
        """A copy costs something when it could be shared, and both sides are being worked on."""
        copy = files_of(smell)[0]
        if smell.number("lines") < _FEWEST_COPIED_LINES:
            return _SLIGHT
        if _CHORE.search(path) or _CHORE.search(copy):
            return "in a side script"
        if self._program(path) != self._program(copy):
            return "in separate programs"
        is_left = self._work.is_untouched(path) and self._work.is_untouched(copy)
        return _UNCHANGED if is_left else self._size(smell, path)

    def _defined_twice(self, smell: Smell, path: str) -> str | None:
        """A second constructor is an attempt at overloading, and callers have settled on it."""
        return _SLIGHT if _ONLY_CONSTRUCTORS.fullmatch(smell.message) else None

    def _empty_module(self, smell: Smell, path: str) -> str | None:
        files = self._project.files
        sources = [each for each in files_of(smell) if files[each].role == "source"]
        return None if len(sources) >= 5 else _SLIGHT

    def _failing_tests(self, smell: Smell, path: str) -> str | None:
        """A script with no tests to run fails only for someone who is told to run it."""
        if not path.endswith("package.json"):
            return None
        callers = (each for each in self._project.files if each.endswith((".md", ".yml", ".yaml")))
        is_run = any(_RUNS_TESTS.search(self._project.read(each) or "") for each in callers)
        return None if is_run else "never called"

    def _failing_step(self, smell: Smell, path: str) -> str | None:
        return _SLIGHT if len(smell.citations) == 1 and _TIDYING.search(smell.message) else None

    def _summary_pile(self, smell: Smell, path: str) -> str | None:
        return None if len(files_of(smell)) >= 8 else _SLIGHT

    def _versioned_copy(self, smell: Smell, path: str) -> str | None:
        """Only a name tells a leftover from one of a series, or from a second service."""
        files = files_of(smell)
        if smell.severity == "low":
            return None if len(files) >= 2 or smell.number("lines") >= 500 else _SLIGHT
        if _CHORE.search(path):
            return "in a side script"
        is_leftover = any(
            _LEFTOVER.search(each) or _NUMBERED_VERSION.search(each) for each in files
        )
        return None if is_leftover else "may be meant"

    def _build_output(self, smell: Smell, path: str) -> str | None:
        places = (each.path or "" for each in smell.citations)
        if all(map(_HARMLESS_OUTPUT.search, places)):
            return "may be meant"
        # The harm is the noise that it makes in later commits.
        built = (each for each, file in self._project.files.items() if file.reason in _BUILT)
        return None if any(len(self._work.on(each)) >= 3 for each in built) else _UNCHANGED

    def _home_path(self, smell: Smell, path: str) -> str | None:
        places = (each.path or "" for each in smell.citations)
        return "in a side script" if all(map(_CHORE.search, places)) else None

    def _program(self, path: str) -> str:
        """The folder of the nearest manifest, or of a sketch."""
        folder = path.rpartition("/")[0]
        while folder and folder not in self._homes:
            folder = folder.rpartition("/")[0]
        return folder

    @cached_property
    def _homes(self) -> set[str]:
        manifests = (self._project.facts.health or HealthFacts()).manifests
        sketches = [path for path in self._project.files if path.endswith((".ino", ".pde"))]
        return {path.rpartition("/")[0] for path in (*sketches, *(m.path for m in manifests))}

    @cached_property
    def _loaded(self) -> set[str]:
        return reached_from(self._project.graph, start_paths(self._project, with_scripts=False))

    @cached_property
    def _called(self) -> set[str]:
        """The names that source files call, other than on the lines that define them."""
        called: set[str] = set()
        for path, outline in self._project.outlines.items():
            if self._project.files[path].role == "source":
                defined = {(each.line, each.name) for each in outline.definitions}
                for number, line in enumerate((self._project.read(path) or "").split("\n"), 1):
                    called.update(n for n in _CALL.findall(line) if (number, n) not in defined)
        return called


def _several(fewest: int) -> Callable[[Smell, str], str | None]:
    return lambda smell, _: None if smell.number("count") >= fewest else _SLIGHT
