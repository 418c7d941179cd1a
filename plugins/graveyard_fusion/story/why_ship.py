"""Why SHIP: what is built, and what shows that it is done."""

from graveyard_fusion.story.known_facts import FIRM, Known, Said
from graveyard_fusion.story.shared_clauses import series
from graveyard_fusion.story.signs_of_done import direct_signs, lesser_signs
from graveyard_fusion.story.what_is_built import from_its_start, what_is_built

# Each of these is a whole answer.
_DONE = (
    "git-forensics/released",
    "github/released",
    "git-forensics/mature",
    "intent-drift/declared-finished",
    "intent-drift/plan-done",
)
_ENOUGH_SIGNS = 2


def why_done(known: Known) -> Said | None:
    """With few signs, the code has to show it, from where it starts to what it does."""
    answer = known.finding(*_DONE, least=FIRM)
    # A version in a commit's subject is a sign among others.
    if answer and (answer.id != "git-forensics/released" or known.release_tag):
        return Said.of(answer)
    if not known.sources:
        return None
    direct = direct_signs(known)
    built = what_is_built(known) if direct[_ENOUGH_SIGNS - 1 :] else from_its_start(known)
    signs = [*direct, *lesser_signs(known)][:_ENOUGH_SIGNS]
    if signs:
        state = f"Signs that it is done: {series([each.clause for each in signs])}"
    else:
        state = "The verdict goes by that code alone"
    return Said.joined(f"Built: {built.text}. {state}.", (built, *signs))


def is_unsure(known: Known) -> bool:
    """Whether it should be tried before anyone calls it finished."""
    return known.outcome.confidence == "low" or len(direct_signs(known)) < _ENOUGH_SIGNS
