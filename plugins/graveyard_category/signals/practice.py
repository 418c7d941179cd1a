"""Signs that it was made to learn, or to be assessed."""

from graveyard.api import Citation, Observation, Signal, plural, ramp
from graveyard_category.cues import SET_WORK
from graveyard_category.signals.repository import Repository

_OPENING = "It looks like practice"
_TAUGHT_WITH = ("Android Studio", "Create React App", "React Native")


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
    return None if practice_name.measure(repository) else repository.named("exercise", _OPENING)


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
    """Its commits or branches work through numbered tasks, or hand work in."""
    return repository.traced("course-commits", _OPENING)


@Signal.define("category/course-words", category="practice")
def course_words(repository: Repository) -> Observation | None:
    """Its documents, file headers or commits use the words of courses and assessments."""
    return repository.traced("course-words", _OPENING)


@Signal.define("category/little-programs", category="practice")
def little_programs(repository: Repository) -> Observation | None:
    """Many of its files are separate programs, each with a `main`."""
    return repository.traced("little-programs", _OPENING, (0.1, 0.5))


@Signal.define("category/typed-input", category="practice")
def typed_input(repository: Repository) -> Observation | None:
    """It asks for its input at a console prompt."""
    return repository.traced("typed-input", _OPENING)


@Signal.define("category/group-work", category="practice")
def group_work(repository: Repository) -> Observation | None:
    """Three or more people began it together, and all stopped within a term."""
    days = repository.days
    team = [part for part in repository.facts.contributions if part.is_teammate]
    if len(team) < 3 or not days:
        return None
    span = (days[-1].date - days[0].date).days + 1
    return Observation(
        f"It looks like a group assignment: it was made in {plural(span, 'day')}, under "
        f"{len(team)} authors' names.",
        (Citation(commit=team[-1].first_commit), Citation(commit=team[0].last_commit)),
        ramp(span, 200, 120),
    )


@Signal.define("category/starter-app", category="practice")
def starter_app(repository: Repository) -> Observation | None:
    """It is a small app from one of the generators that courses in app-making begin with."""
    evidence = repository.evidence
    kind = evidence.facts.intent.kind if evidence.facts.intent else None
    if not kind or kind.generator not in _TAUGHT_WITH:
        return None
    return Observation(
        f"{_OPENING}: it is a small {kind.generator} project, as course apps often are.",
        (kind.citation,),
        ramp(evidence.code_lines, 3_000, 1_000),
    )


@Signal.define("category/plain-pages", category="practice")
def plain_pages(repository: Repository) -> Observation | None:
    """It is a site in plain HTML, CSS and JavaScript, with no tooling and no description."""
    return repository.traced("plain-pages", _OPENING)
