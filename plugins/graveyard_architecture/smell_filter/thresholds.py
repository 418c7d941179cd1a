"""For each rule that is often right and trivial, what more it takes to be worth acting on."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from graveyard.api import HealthFacts, Project, Smell
from graveyard_architecture.entry_points import start_paths
from graveyard_architecture.size.god_files import MOST
from graveyard_architecture.smell_filter.places import SLIGHT, files_of
from graveyard_architecture.smell_filter.reach import Reach
from graveyard_architecture.smell_filter.unfinished import Unfinished
from graveyard_architecture.smell_filter.work import Work

Threshold = Callable[[Smell, str], str | None]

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
# People commit these on purpose, to be served or installed, or they never change again.
_HARMLESS_OUTPUT = re.compile(r"(?:^|/)dist/|\.egg-info/|\.(?:class|o)$")
_RUNS_TESTS = re.compile(r"\b(?:npm|pnpm|yarn|bun|ng|flutter) (?:run )?test\b")
# A newcomer gets the project running without these.
_OPTIONAL_STEP = re.compile(
    r" run (?!(?:start|dev|build|serve|setup|migrate)\b)[\w:-]+`|requirements[-_](?:dev|test)"
)
_USES_A_PATH = re.compile(r"""(?:[=:(]|\|\||\?\?|\bor|["'],)\s*[@rf]?["'`](?:/|[A-Za-z]:)""")
_ONLY_CONSTRUCTORS = re.compile(r"\S+\.__init__ is defined [^;]*")
_DEVELOPMENT_DATABASE = re.compile(r"(?:^|/)dev(?:elopment)?\.[^/]+$")
_PARKED = re.compile(r"(?i)(?:^|/)_*(?:disabled|unused|wip)/|(?<!components)(?<!features)/todo/")
_INSTALLS_IT = re.compile(
    r"\b(?:pip[3x]?|poetry|uv tool|setup\.py) install\b(?! -r)|\buv(?:x| sync| run)\b"
)
_SIGNS = re.compile(
    r"(?i)from flask import (?:\([^)]*|.*)\bsession\b|flask\.session|jwt|itsdangerous|csrf|oauth"
    r"|flask_(?:login|security|session|user|wtf)"
)
_ACCOUNTS = re.compile(r"(?i)log_?(?:ged_?)?in|sign_?in|passw|admin|auth(?!or\b)|jwt|user_?id")
_BUILT = ("build output", "cache")
_STAND_INS = ("ai-smells/mock-data", "ai-smells/placeholder-comment", "ai-smells/simulated-work")
_SCREEN = re.compile(
    r"(?i)\.(?:[jt]sx|vue|svelte|html)$|(?:^|/)(?:app/.*page\.|(?:pages|screens)/)"
)
_MANY_STAND_INS = 3
_BUSY_COMMITS = 8
_FEWEST_CLASS_LINES = 1_400
_FEWEST_FUNCTION_LINES = 600
_FEWEST_BACKUP_LINES = 2_000
_FEWEST_COPIED_LINES = 100
_FEWEST_DEAD_LINES = 500
_FLAT_LINES_PER_DECISION = 12
_MOST_GOD_FILES = 5


class Thresholds:
    """Each method gives the reason why a smell of its rule falls short, if it does."""

    def __init__(self, project: Project, work: Work, smells: Sequence[Smell]) -> None:
        self._project = project
        self._work = work
        self._giants = {
            each.citations[0].path: each.number("lines")
            for each in smells
            if each.rule == "architecture/giant-function"
        }
        self._stand_ins = sum(each.rule in _STAND_INS for each in smells)
        reach, unfinished = Reach(project), Unfinished(project)
        self._by_rule: dict[str, Threshold] = {
            "ai-smells/elided-code": _unless_alone,
            "ai-smells/empty-test": _seldom_acted_on,
            "ai-smells/mock-data": _either(unfinished.mock_data, reach.stand_in),
            "ai-smells/placeholder-comment": _either(
                unfinished.stand_in, reach.stand_in, self._lone_stand_in
            ),
            "ai-smells/stub": _seldom_acted_on,
            "ai-smells/swallowed-error": _seldom_acted_on,
            "architecture/giant-function": self._giant_function,
            "architecture/god-class": _god_class,
            "architecture/god-file": self._god_file,
            "architecture/missing-entry-point": self._missing_entry_point,
            "architecture/missing-export": reach.broken_code,
            "architecture/missing-import": reach.missing_import,
            "architecture/missing-licence": _seldom_acted_on,
            "architecture/missing-method": reach.missing_method,
            "architecture/missing-package": reach.broken_code,
            "architecture/syntax-error": reach.broken_code,
            "architecture/unbound-name": _either(reach.unbound_name, unfinished.unbound_name),
            "architecture/undeclared-import": reach.undeclared_import,
            "architecture/unreached-module": _either(
                reach.unreached_module, self._unreached_module
            ),
            "health/copied-block": self._copied_block,
            "health/defined-twice": _either(self._defined_twice, reach.unless_unloaded),
            "health/empty-module": self._empty_module,
            "health/failing-tests": self._failing_tests,
            "health/summary-pile": self._summary_pile,
            "health/versioned-copy": self._versioned_copy,
            "hygiene/committed-build-output": self._build_output,
            "hygiene/committed-database": self._development_database,
            "hygiene/committed-dependencies": _committed_packages,
            "hygiene/home-path": self._home_path,
            "intent/failing-step": self._failing_step,
            "intent/unread-settings": self._unread_settings,
            "security/eval-of-input": _unless_a_chore,
            "security/guessable-signing-key": self._signing_key,
            "security/shell-injection": reach.shell_injection,
            "security/sql-injection": reach.injection,
            "security/tls-checks-off": _seldom_acted_on,
        }

    def reason(self, smell: Smell) -> str | None:
        threshold = self._by_rule.get(smell.rule)
        return threshold(smell, smell.citations[0].path or "") if threshold else None

    def _god_file(self, smell: Smell, path: str) -> str | None:
        if _CHORE.search(path) and len(self._work.on(path)) < _BUSY_COMMITS:
            return "in a side script"
        lines, jobs = smell.number("lines"), smell.details.get("clusters")
        giant = self._giants.get(path, 0)
        if giant >= max(MOST * lines, _FEWEST_FUNCTION_LINES) and not _CHORE.search(path):
            return SLIGHT  # Its weight is one function, which is listed.
        is_flat = lines > _FLAT_LINES_PER_DECISION * smell.number("complexity")
        has_few_jobs = isinstance(jobs, list) and len(jobs) <= 3
        if is_flat and has_few_jobs and smell.details.get("sign") == "scattered":
            return SLIGHT
        is_minor = smell.number("rank") > _MOST_GOD_FILES
        return "more of a listed kind" if is_minor else None

    def _giant_function(self, smell: Smell, path: str) -> str | None:
        if _CHORE.search(path):
            return "in a side script"
        is_busy = len(self._work.on(path)) >= _BUSY_COMMITS
        return None if is_busy or smell.number("lines") >= _FEWEST_FUNCTION_LINES else SLIGHT

    def _lone_stand_in(self, smell: Smell, path: str) -> str | None:
        """One remark deep in the code is seldom a feature that its users believe in."""
        if self._stand_ins >= _MANY_STAND_INS or _SCREEN.search(path):
            return None
        starts = start_paths(self._project)
        near = {path, *self._project.graph.importers.get(path, ())}
        return SLIGHT if starts and starts.isdisjoint(near) else None

    def _unreached_module(self, smell: Smell, path: str) -> str | None:
        """What was set aside, or was being written when the work stopped, is not forgotten."""
        if smell.number("lines") < _FEWEST_DEAD_LINES:
            return SLIGHT
        commits = self._work.on(path)
        is_in_hand = len(commits) > 1 and commits[0] == self._work.commits[0]
        return "may be meant" if is_in_hand or _PARKED.search(path) else None

    def _copied_block(self, smell: Smell, path: str) -> str | None:
        """A copy costs something when it could be shared."""
        copy = files_of(smell)[0]
        if smell.number("lines") < _FEWEST_COPIED_LINES:
            return SLIGHT
        if _CHORE.search(path) or _CHORE.search(copy):
            return "in a side script"
        if self._program(path) != self._program(copy):
            return "in separate programs"
        # A static page stands alone.
        return "may be meant" if path.endswith(".html") and path != copy else None

    def _defined_twice(self, smell: Smell, path: str) -> str | None:
        """A second constructor is an attempt at overloading, and callers have settled on it."""
        if smell.message.startswith("Solution "):
            return "in exercises"  # Attempts at one puzzle.
        return SLIGHT if _ONLY_CONSTRUCTORS.fullmatch(smell.message) else None

    def _empty_module(self, smell: Smell, path: str) -> str | None:
        files = self._project.files
        sources = [each for each in files_of(smell) if files[each].role == "source"]
        total = sum(file.role == "source" for file in self._project.own_files)
        return None if len(sources) >= total / 3 else SLIGHT

    def _failing_tests(self, smell: Smell, path: str) -> str | None:
        """They fail only if they are run. A template's README always says how to run its sample."""
        if not path.endswith("package.json"):
            workflows = (
                each for each in self._project.files if each.startswith(".github/workflows/")
            )
            is_run = any(_RUNS_TESTS.search(self._project.read(each) or "") for each in workflows)
            return None if is_run else "never called"
        callers = (each for each in self._project.files if each.endswith((".md", ".yml", ".yaml")))
        is_run = any(_RUNS_TESTS.search(self._project.read(each) or "") for each in callers)
        return None if is_run else "never called"

    def _failing_step(self, smell: Smell, path: str) -> str | None:
        return (
            SLIGHT if len(smell.citations) == 1 and _OPTIONAL_STEP.search(smell.message) else None
        )

    def _unread_settings(self, smell: Smell, path: str) -> str | None:
        """A sample misleads those who are sent to it."""
        folder, slash, name = path.rpartition("/")
        readmes = (self._project.read(f"{each}README.md") or "" for each in ("", folder + slash))
        return None if any(name in each for each in readmes) else SLIGHT

    def _summary_pile(self, smell: Smell, path: str) -> str | None:
        """In a folder of documents they are filed. At the top they are in the way."""
        return None if sum("/" not in each for each in files_of(smell)) >= 8 else SLIGHT

    def _versioned_copy(self, smell: Smell, path: str) -> str | None:
        """Only a name tells a leftover from one of a series, or from a second service."""
        files = files_of(smell)
        if smell.severity == "low":
            return None if smell.number("lines") >= _FEWEST_BACKUP_LINES else SLIGHT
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
        in_editor = sum(".vs/" in each for each in self._project.files)
        if in_editor < 10 and all(".vs/" in (each.path or "") for each in smell.citations):
            return SLIGHT
        # The harm is the noise that it makes in later commits.
        built = (each for each, file in self._project.files.items() if file.reason in _BUILT)
        return None if any(len(self._work.on(each)) >= 3 for each in built) else SLIGHT

    def _development_database(self, smell: Smell, path: str) -> str | None:
        """A framework gives this name to the one that holds what the owner typed to try things."""
        places = (each.path or "" for each in smell.citations)
        # Django keeps its name in production, where the rows change from commit to commit.
        is_for_trying = all(
            _DEVELOPMENT_DATABASE.search(each)
            or (each.endswith("db.sqlite3") and len(self._work.on(each)) < _BUSY_COMMITS)
            for each in places
        )
        return SLIGHT if is_for_trying else None

    def _missing_entry_point(self, smell: Smell, path: str) -> str | None:
        """A Python package's commands are missed only by those who are told to install it."""
        if smell.severity == "low":
            return SLIGHT
        is_package = path.endswith(("setup.py", "setup.cfg", "pyproject.toml"))
        is_installed = _INSTALLS_IT.search(self._project.read("README.md") or "")
        return "never called" if is_package and not is_installed else None

    def _signing_key(self, smell: Smell, path: str) -> str | None:
        """Flask asks for a key even where it signs nothing worth forging."""
        if "Flask(" not in (self._project.read(path) or ""):
            return None
        sources = (file.path for file in self._project.own_files if file.role == "source")
        texts = [self._project.read(each) or "" for each in sources]
        is_used = any(map(_SIGNS.search, texts)) and any(map(_ACCOUNTS.search, texts))
        return None if is_used else "never called"

    def _home_path(self, smell: Smell, path: str) -> str | None:
        in_chores = sum(bool(_CHORE.search(each.path or "")) for each in smell.citations)
        if 2 * in_chores > len(smell.citations):
            return "in a side script"
        lines = (self._project.read(path) or "").split("\n")
        is_relied_on = _USES_A_PATH.search(lines[(smell.citations[0].line or 1) - 1])
        return None if is_relied_on or smell.number("count") > 1 else SLIGHT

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


def _seldom_acted_on(smell: Smell, path: str) -> str | None:
    """Most of those that were model-labelled were true, and not worth the owner's minute."""
    return SLIGHT


def _god_class(smell: Smell, path: str) -> str | None:
    """A class is about one thing until it is very large."""
    return None if smell.number("lines") >= _FEWEST_CLASS_LINES else SLIGHT


def _committed_packages(smell: Smell, path: str) -> str | None:
    """A few files are a stray, or the owner's own modules."""
    return SLIGHT if smell.number("value") < 5 else None


def _unless_a_chore(smell: Smell, path: str) -> str | None:
    return "in a side script" if _CHORE.search(path) else None


def _either(*thresholds: Threshold) -> Threshold:
    return lambda smell, path: next(filter(None, (each(smell, path) for each in thresholds)), None)


def _unless_alone(smell: Smell, path: str) -> str | None:
    return None if smell.number("count") > 1 else SLIGHT
