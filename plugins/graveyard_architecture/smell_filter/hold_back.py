"""The order in which a smell is asked for its worth: whose code, which place, how much."""

from collections import Counter
from collections.abc import Iterator, Sequence

from graveyard.api import Project, Smell
from graveyard_architecture.smell_filter.origins import Origins
from graveyard_architecture.smell_filter.places import PARKED, Places
from graveyard_architecture.smell_filter.settings import LesserSettings
from graveyard_architecture.smell_filter.standing import Standing
from graveyard_architecture.smell_filter.thresholds import Thresholds
from graveyard_architecture.smell_filter.work import Work

# Credentials and committed `.env` files do harm wherever they lie. Others' rules are their own.
_ABOUT_CODE = (
    "ai-smells/",
    "architecture/",
    "health/",
    "intent/",
    "security/",
    "hygiene/database-dropped-at-start",
    "hygiene/home-path",
    "hygiene/retired-model",
    "hygiene/committed-build-output",
    "hygiene/committed-database",
    "hygiene/committed-dependencies",
)
# These come by the dozen, and whoever mends the worst will see the next.
_PLENTIFUL = (
    "ai-smells/mock-data",
    "ai-smells/placeholder-comment",
    "ai-smells/simulated-work",
    "architecture/giant-function",
    "architecture/missing-export",
    "architecture/missing-import",
    "architecture/missing-method",
    "architecture/missing-package",
    "architecture/unbound-name",
    "health/copied-block",
    "health/defined-twice",
    "health/versioned-copy",
)
# These matter no more for being in a small project.
_HOUSEKEEPING = (
    "health/empty-module",
    "health/failing-tests",
    "hygiene/committed-database",
    "security/guessable-signing-key",
)
# In a project of a few files, however long, these say what shape it is in and what it lacks.
_TELLING = (
    "ai-smells/stub",
    "architecture/giant-",
    "architecture/god-",
    "health/copied-",
    "health/versioned-",
)
_REAL_FILE_LINES = 30
_SMALL_PROJECT_LINES = 400


def hold_back(
    project: Project, smells: Sequence[Smell], settings: LesserSettings
) -> Iterator[tuple[Smell, str]]:
    """Each lesser smell, with the first reason that applies."""
    ours = [smell for smell in smells if smell.rule.startswith(_ABOUT_CODE)]
    conflicts = [smell for smell in smells if smell.rule == "hygiene/conflict-markers"]
    if not settings.hold_back or not (ours or conflicts):
        return
    work = Work(project)
    origins, standing = Origins(project, work), Standing(project, work)
    places, thresholds = Places(project, ours), Thresholds(project, work, ours)
    yield from ((smell, PARKED) for smell in conflicts if places.is_parked(smell))
    lengths = [file.lines for file in project.own_files if file.role == "source"]
    has_few_files = (
        sum(each >= _REAL_FILE_LINES for each in lengths) <= settings.small_project_files
    )
    is_short = sum(lengths) <= _SMALL_PROJECT_LINES
    listed: Counter[str] = Counter()
    for smell in sorted(ours, key=_worst_first):
        is_small = has_few_files and (is_short or smell.rule.startswith(_TELLING))
        reason = origins.reason(smell) or standing.reason(smell)
        if not reason and places.is_parked(smell):
            reason = PARKED
        if not reason and (not is_small or smell.rule in _HOUSEKEEPING):
            reason = places.reason(smell) or thresholds.reason(smell)
        if not reason and not is_small and smell.rule in _PLENTIFUL:
            listed[smell.rule] += 1
            if listed[smell.rule] > settings.most_of_a_kind and not _is_always_listed(smell):
                reason = "more of a listed kind"
        if reason:
            yield smell, reason


def _is_always_listed(smell: Smell) -> bool:
    """It stops the product, and is not one of the many imports that one move of a folder breaks."""
    is_urgent = bool(smell.details.get("reachedFromEntryPoint")) and smell.severity == "high"
    return is_urgent and smell.rule != "architecture/missing-import"


def _worst_first(smell: Smell) -> tuple[float, float, int]:
    gravity = {"high": 0, "medium": 1}.get(smell.severity, 2)
    return -smell.number("lines"), -smell.number("count"), gravity
