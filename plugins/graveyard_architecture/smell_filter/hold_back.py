"""The order in which a smell is asked for its worth: whose code, which place, how much."""

from collections import Counter
from collections.abc import Iterator, Sequence

from graveyard.api import Project, Smell
from graveyard_architecture.smell_filter.origins import Origins
from graveyard_architecture.smell_filter.places import Places
from graveyard_architecture.smell_filter.settings import LesserSettings
from graveyard_architecture.smell_filter.thresholds import Thresholds
from graveyard_architecture.smell_filter.work import Work

# Credentials and committed private files do harm wherever they lie. Others' rules are their own.
_ABOUT_CODE = (
    "ai-smells/",
    "architecture/",
    "health/",
    "intent/",
    "security/",
    "hygiene/home-path",
    "hygiene/retired-model",
    "hygiene/committed-build-output",
)
# These come by the dozen, and whoever mends the worst will see the next.
_PLENTIFUL = (
    "ai-smells/empty-test",
    "ai-smells/mock-data",
    "ai-smells/placeholder-comment",
    "ai-smells/simulated-work",
    "ai-smells/stub",
    "architecture/giant-function",
    "health/copied-block",
    "health/versioned-copy",
)
_REAL_FILE_LINES = 30


def hold_back(
    project: Project, smells: Sequence[Smell], settings: LesserSettings
) -> Iterator[tuple[Smell, str]]:
    """Each lesser smell, with the first reason that applies."""
    ours = [smell for smell in smells if smell.rule.startswith(_ABOUT_CODE)]
    if not settings.hold_back or not ours:
        return
    work = Work(project)
    origins, places, thresholds = (
        Origins(project, work),
        Places(project, ours),
        Thresholds(project, work),
    )
    files = sum(f.role == "source" and f.lines >= _REAL_FILE_LINES for f in project.own_files)
    is_small = files <= settings.small_project_files
    listed: Counter[str] = Counter()
    for smell in sorted(ours, key=lambda each: (-each.number("lines"), -each.number("count"))):
        reason = origins.reason(smell)
        if not reason and not is_small:
            reason = places.reason(smell) or thresholds.reason(smell)
            listed[smell.rule] += not reason and smell.rule in _PLENTIFUL
            if not reason and listed[smell.rule] > settings.most_of_a_kind:
                reason = "more of a listed kind"
        if reason:
            yield smell, reason
