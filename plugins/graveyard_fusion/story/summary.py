"""A verdict in a sentence."""

from graveyard.api import Category, VerdictName
from graveyard_fusion.story.known_facts import Known

_CONCLUSIONS: dict[VerdictName, str] = {
    "SHIP": "It is fit to show.",
    "REVIVE": "It is unfinished, and restarting beats rewriting.",
    "REFACTOR": "Its structure is what holds it back.",
    "EXTRACT": "One piece of it is worth more than the whole.",
    "KILL": "It is not worth carrying on with here.",
    "INSUFFICIENT_DATA": "There is too little to judge.",
}
_BY_CATEGORY: dict[tuple[Category, VerdictName], str] = {
    ("practice", "SHIP"): "It is recent practice.",
    ("practice", "KILL"): "It is practice that has served its purpose.",
    ("personal", "SHIP"): "It is yours to keep, and there is nothing to release.",
    ("personal", "KILL"): "It was personal, and you have retired it.",
    ("fork", "KILL"): "It is someone else's project, which can be had again from them.",
}


def summarise(known: Known, *, has_blockers: bool) -> str:
    outcome = known.outcome
    conclusion = _CONCLUSIONS[outcome.verdict]
    if outcome.is_kill_withheld:
        return "The signs point to KILL, but fall short of what the settings ask for one."
    if outcome.by_rubric:
        return _BY_CATEGORY.get((outcome.category, outcome.verdict), conclusion)
    if outcome.in_progress:
        return "It is in progress: active, and not there yet."
    if outcome.is_spared and not known.release:
        state = "done" if outcome.verdict == "SHIP" else "worth finishing"
        return f"It may be {state}, or not worth keeping: the signs are too weak for KILL."
    if outcome.verdict == "SHIP" and known.release:
        return "It is released, with something to mend." if has_blockers else "It is released."
    if outcome.verdict == "SHIP" and has_blockers:
        return "It is close to done, with something to settle first."
    return conclusion
