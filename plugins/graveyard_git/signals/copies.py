"""Whether the project lives on in another repository of the same folder."""

from graveyard.api import Observation, Relative, Signal
from graveyard_git.signals.timeline import Timeline


def _ahead(past: Timeline) -> tuple[Relative, str] | None:
    """The relative that went further, and what to call it."""
    ahead = [other for other in past.case.relatives if other.standing == "ahead"]
    if not (other := min(ahead, key=lambda each: each.shares != "history", default=None)):
        return None
    return other, other.path if other.repo == past.case.evidence.profile.name else other.repo


@Signal.define(
    "git-forensics/superseded",
    supports=("KILL",),
    opposes=("SHIP", "REVIVE", "REFACTOR", "EXTRACT"),
    is_decisive=True,
)
def superseded(past: Timeline) -> Observation | None:
    """Another repository in the folder has all of its commits, and more."""
    if not (found := _ahead(past)) or found[0].shares != "history":
        return None
    other, name = found
    return Observation(
        f"It is an older copy: {name} has all of its commits, and more.",
        (past.case.evidence.cite(), other.citation),
        action=f"Carry on in {name}, and archive this copy.",
    )


@Signal.define("git-forensics/succeeded", supports=("KILL",), opposes=("REVIVE",))
def succeeded(past: Timeline) -> Observation | None:
    """Half of its code is in another repository, which was begun after this one stopped."""
    if not (found := _ahead(past)) or found[0].shares != "content":
        return None
    other, name = found
    return Observation(
        f"Much of its code lives on in {name}, begun after this one stopped.",
        (other.citation,),
        action=f"Check that {name} has all that you need, and archive this one.",
    )
