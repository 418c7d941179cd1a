"""How much went into something that resembles practice, which says whether it was more."""

from graveyard.api import Citation, Observation, Signal, ramp
from graveyard_category.signals.repository import Repository


@Signal.define("category/dashed-off", category="practice")
def dashed_off(repository: Repository) -> Observation | None:
    """It was done in a few sittings, with no licence and nothing on how to use it."""
    days, facts = repository.days, repository.evidence.facts
    if not (days and facts.health and facts.intent) or facts.health.license_file:
        return None
    if facts.intent.declared("usage") or facts.intent.declared("demo"):
        return None
    # Days are counted in UTC, so the owner's log may show one more or less.
    few = "a day or two" if len(days) < 3 else f"about {len(days)} days"
    return Observation(
        f"It looks like practice: it has commits on only {few}.",
        (Citation(commit=days[-1].last_commit),),
        ramp(len(days), 10, 3),
    )


@Signal.define("category/kept-at-it", category="product")
def kept_at_it(repository: Repository) -> Observation | None:
    """The owner came back to it month after month."""
    if not (days := repository.days):
        return None
    months = len({(day.date.year, day.date.month) for day in days})
    return Observation(
        f"It is more than an exercise: it was worked on in {months} different months.",
        (Citation(commit=days[-1].last_commit), Citation(commit=days[0].last_commit)),
        ramp(months, 2, 7),
    )
