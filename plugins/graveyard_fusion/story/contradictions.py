"""Which findings cannot stand side by side. What is said first silences its opposites."""

from collections.abc import Iterable, Iterator, Sequence

from graveyard.api import Finding
from graveyard_fusion.story.known_facts import Said

# For each question, the last parts of the ids that say yes, and of those that say no.
_QUESTIONS: dict[str, tuple[set[str], set[str]]] = {
    "is it finished": (
        {"settled", "plan-done", "declared-finished"},
        {"no-wind-down", "mid-feature", "declared-unfinished", "open-roadmap", "open-todos"}
        | {"unmerged-work", "barely-begun", "stub", "stand-ins", "still-growing", "blank-parts"},
    ),
    "does its README hold": (
        {"presented", "written-up", "small-on-purpose"},
        {"undescribed", "stock-readme", "fiction"},
    ),
    "are its features real": (
        {"features-present", "plan-done"},
        {"fiction", "built-on-mocks", "mock-data", "random-result", "placeholder-comment", "stub"},
    ),
    "was it released": ({"released", "published", "mature"}, {"undertaking", "empty-boast"}),
    "is it well divided": ({"sound"}, {"god-file", "god-class", "heavy-files", "versioned-copy"}),
    "is there much of it": (
        {"substantial", "sustained-work"},
        {"small", "too-little", "next-to-nothing", "scaffold", "brief-work", "skeleton"},
    ),
}


def _answers(ids: Iterable[str]) -> set[tuple[str, bool]]:
    names = {name.rpartition("/")[2] for name in ids}
    return {
        (question, answer)
        for question, sides in _QUESTIONS.items()
        for answer, side in zip((True, False), sides, strict=True)
        if names & side
    }


def are_at_odds(ours: Iterable[str], theirs: Iterable[str]) -> bool:
    """Whether two sets of findings answer some question in opposite ways."""
    given = _answers(ours)
    return any((question, not answer) in given for question, answer in _answers(theirs))


def in_agreement(sentences: Iterable[Said]) -> Iterator[Said]:
    """Less each that repeats or contradicts one before it."""
    told: set[str] = set()
    for said in sentences:
        is_repeat = said.covers and told.issuperset(said.covers)
        if not is_repeat and not are_at_odds(told, said.covers):
            told.update(said.covers)
            yield said


def undisputed(findings: Sequence[Finding], faults: Iterable[Finding]) -> list[Finding]:
    """Less the good news that one of these faults gives the lie to."""
    ids = {each.id for each in faults}
    return [each for each in findings if each.id in ids or not are_at_odds(ids, [each.id])]
