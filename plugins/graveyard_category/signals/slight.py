"""Signs, in any category, that there is little to it."""

from graveyard.api import Observation, Signal, plural
from graveyard_category.signals.repository import Repository

_FEW_DOZEN = 50


@Signal.define("category/trial-name", supports=("KILL",))
def trial_name(repository: Repository) -> Observation | None:
    """It is named as a test, a demo or an experiment."""
    return repository.named("trial", "It looks like a trial")


@Signal.define("category/next-to-nothing", supports=("INSUFFICIENT_DATA",))
def next_to_nothing(repository: Repository) -> Observation | None:
    """It holds at most a few dozen lines of any kind, which is too little to judge."""
    lines = repository.facts.written_lines
    if lines >= _FEW_DOZEN:
        return None
    held = f"only {plural(lines, 'line')}" if lines else "no text"
    return Observation(f"It holds {held} of its own.", (repository.evidence.cite(),))
