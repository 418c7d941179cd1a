"""What leads a next action, whoever made it: a likely credential, then what archiving loses."""

import re
from collections.abc import Sequence

from graveyard.model.evidence import Evidence
from graveyard.model.smell import Smell
from graveyard.model.text import plural
from graveyard.model.verdict import Reason, Verdict

_SAVE = "push or copy the work that is only on this disk. "
_CHECK = "check for work that is only on this disk. "
_THEN = "Then: "
_ADVISES_ARCHIVING = re.compile(r"(?i)\barchive (it|the|add)\b|\bit archived\b")
_CREDENTIAL_WORDS = re.compile(r"(?i)credential|secret|key|token|password|webhook")


def put_urgent_first(verdict: Verdict, evidence: Evidence) -> Verdict:
    """Doing it again changes nothing, so an engine may hand back what it was given."""
    return advise_on_pin(_urgent_first(verdict, evidence), evidence)


def advise_on_pin(verdict: Verdict, evidence: Evidence | None) -> Verdict:
    """Where the owner has overruled us, what is urgent leads the pin's own next action too."""
    if verdict.pinned is None:
        return verdict
    pin = verdict.pinned.model_copy(update={"next_action": ""})
    verdict = verdict.model_copy(update={"pinned": pin})
    if not verdict.is_overruled:
        return verdict
    theirs = {"verdict": pin.verdict, "next_action": verdict.advice, "blockers": ()}
    action = _urgent_first(verdict.model_copy(update=theirs), evidence).next_action
    return verdict.model_copy(update={"pinned": pin.model_copy(update={"next_action": action})})


def _urgent_first(verdict: Verdict, evidence: Evidence | None) -> Verdict:
    work, leaks = verdict.unsaved_work, evidence.credentials if evidence else []
    unsaved, save = Reason(text=work.summary), _SAVE if work.is_checked else _CHECK
    must_save = verdict.verdict == "KILL" and bool(unsaved.text)
    archives = verdict.verdict == "KILL" or _ADVISES_ARCHIVING.search(verdict.next_action)
    keep = ""
    if archives and work.ignored:
        keep = f"Keep what git ignores, which no remote has: {work.ignored_words}. "
    if not (leaks or must_save or keep):
        return verdict
    reasons, blockers = list(verdict.reasons), list(verdict.blockers)
    places = verdict.next_action_citations
    revoke = _revoke(leaks) if leaks else ""
    if leaks and verdict.category == "fork":
        revoke = f"The credential may be the original author's. If it is yours: {revoke}"
    action = verdict.next_action.removeprefix(revoke).lstrip()
    for opening in (f"First {save}", f"Then {save}", _THEN, keep):
        action = action.removeprefix(opening)
    action = action.replace("nothing to do", "nothing more to do")
    if must_save:
        reasons = [reason for reason in reasons if reason != unsaved]
    if leaks:
        found = _found(leaks)
        places = found.citations[:1]
        reasons = [each for each in reasons if each != found and not _is_on(each, leaks)]
        # It is no answer to the verdict's question, so it follows the reason that is.
        reasons.insert(1, found)
        repeats = [blocker for blocker in blockers if _is_on(blocker, leaks)]
        blockers = [blocker for blocker in blockers if blocker not in repeats]
        if action in (*(blocker.text for blocker in repeats), leaks[0].fix, leaks[0].first_step):
            action = blockers[0].text if blockers else ""
        if repeats:
            blockers.insert(0, Reason(text=revoke, citations=found.citations[:1]))
        then = f"Then {save}" if must_save else _THEN if keep or action else ""
        action = f"{revoke} {then}{keep}{action}".strip()
    else:
        action = (f"First {save}" if must_save else "") + keep + action
    reasons = [unsaved, *reasons] if must_save else reasons
    changes = {"reasons": tuple(reasons), "blockers": tuple(blockers), "next_action": action}
    return verdict.model_copy(update=changes | {"next_action_citations": places})


def _found(leaks: Sequence[Smell]) -> Reason:
    others = len(leaks) - 1
    more = f" {plural(others, 'more likely credential')} {'was' if others == 1 else 'were'} found."
    places = tuple(dict.fromkeys(leak.citations[0] for leak in leaks))
    return Reason(text=leaks[0].message + (more if others else ""), citations=places)


def _revoke(leaks: Sequence[Smell]) -> str:
    first, gone = leaks[0], [leak for leak in leaks if leak.details.get("isOnlyInHistory")]
    # Nobody can start at a line that the files no longer have.
    step = first.fix if first in gone else first.first_step
    step = step or f"Revoke the credential at {first.citations[0].label}."
    step += " Deal with the rest too." if leaks[1:] else ""
    if gone and "before you push" not in step:
        return f"{step} Do not push before that: a credential is in an unpushed commit."
    return step


def _is_on(said: Reason, leaks: Sequence[Smell]) -> bool:
    """Whether a reason or a step is about these credentials, and not just about their lines."""
    places = {place for leak in leaks for place in leak.citations}
    if not said.citations or not places.issuperset(said.citations):
        return False
    has_fix = any(leak.fix and leak.fix in said.text for leak in leaks)
    return has_fix or bool(_CREDENTIAL_WORDS.search(said.text))
