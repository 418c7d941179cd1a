"""Signs that it was made to learn, or to be assessed."""

from graveyard.api import Observation, Signal
from graveyard_category.cues import SET_WORK
from graveyard_category.signals.repository import Repository

_OPENING = "It looks like practice"


@Signal.define("category/practice-name", category="practice")
def practice_name(repository: Repository) -> Observation | None:
    """Its name is that of homework, a course, a puzzle event or a take-home test."""
    return repository.named("practice", _OPENING)


@Signal.define("category/practice-said", category="practice")
def practice_said(repository: Repository) -> Observation | None:
    """Its README calls it course work, or it has the names and files of a well-known course."""
    said = repository.said("tutorial", _OPENING)
    return said if said and said.strength >= SET_WORK else None


@Signal.define("category/to-learn", category="practice")
def to_learn(repository: Repository) -> Observation | None:
    """It says that it was written to learn something."""
    found = [repository.traced("to-learn", _OPENING)]
    if (said := repository.said("tutorial", _OPENING)) and said.strength < SET_WORK:
        found.insert(0, said._replace(strength=SET_WORK))
    return max(filter(None, found), key=lambda each: each.strength, default=None)


@Signal.define("category/exercise-name", category="practice")
def exercise_name(repository: Repository) -> Observation | None:
    """Its name is that of a classic beginner's project or a trial, or only lists technologies."""
    return repository.named("exercise", _OPENING)


@Signal.define("category/sample-data", category="practice")
def sample_data(repository: Repository) -> Observation | None:
    """It gets its data from a service that exists for tutorials."""
    return repository.traced("sample-data", _OPENING)


@Signal.define("category/exercises", category="practice")
def exercises(repository: Repository) -> Observation | None:
    """Its files or folders are numbered days, problems or lessons, or well-known exercises."""
    return repository.traced("exercises", _OPENING, (0.1, 0.5))


@Signal.define("category/course-papers", category="practice")
def course_papers(repository: Repository) -> Observation | None:
    """It holds, or held, a task sheet or a course report."""
    return repository.traced("course-papers", _OPENING)


@Signal.define("category/course-commits", category="practice")
def course_commits(repository: Repository) -> Observation | None:
    """Its commits work through numbered tasks, or hand work in."""
    return repository.traced("course-commits", _OPENING, (0.03, 0.25))


@Signal.define("category/course-words", category="practice")
def course_words(repository: Repository) -> Observation | None:
    """Its documents, file headers or commits use the words of courses and assessments."""
    return repository.traced("course-words", _OPENING)
