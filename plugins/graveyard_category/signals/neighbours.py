"""What else the owner was making at the time. Most coursework says nothing of itself."""

from graveyard.api import Case, Citation, Evidence, Observation, Signal, listing, ramp
from graveyard_category.facts import CategoryFacts
from graveyard_category.signals import practice, product
from graveyard_category.signals.repository import Repository

_FIRM = 0.5
_SIGNS = (
    practice.practice_name,
    practice.practice_said,
    practice.to_learn,
    practice.exercise_name,
    practice.sample_data,
    practice.exercises,
    practice.course_papers,
    practice.course_commits,
    practice.course_words,
)
_ANSWERS = (product.offered, product.made_for_others)


@Signal.define("category/among-practice", category="practice")
def among_practice(repository: Repository) -> Observation | None:
    """Two or more others in the folder, made in the same months, look like practice."""
    case, days = repository.case, repository.days
    copies = {each.id for each in case.relatives}
    others = (each for each in case.contemporaries if each.profile.id not in copies)
    names = [each.profile.name for each in others if _is_practice(each, case)]
    if not (names[1:] and days):
        return None
    return Observation(
        f"It looks like practice: it was made in the same months as {listing(names, 2)}, "
        "which look like practice too.",
        (Citation(commit=days[len(days) // 2].last_commit),),
        ramp(len(names), 1, 3),
    )


def _is_practice(other: Evidence, case: Case) -> bool:
    """By the owner's word or by its own signs, so that no guess is built on another."""
    facts = other.facts.get("category", CategoryFacts)
    if other.category or facts is None:
        return other.category == "practice"
    repository = Repository(Case(other, case.as_of), facts)
    is_alike = any(each.strength >= _FIRM for each in Signal.findings(_SIGNS, repository))
    return is_alike and not any(Signal.findings(_ANSWERS, repository))
