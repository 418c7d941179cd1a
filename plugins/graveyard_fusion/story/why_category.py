"""Why a repository is what it is, and what to do with one that is not a product."""

from graveyard.api import Finding
from graveyard_fusion.story.known_facts import Known, Said
from graveyard_fusion.story.next_steps import archive, look_and_decide

_KINDS = {"library": "a library", "app": "an application", "personal-tool": "a tool"}
_DATES = ("git-forensics/active", "git-forensics/dormant")
# A stray word or a name may mislead, so what can be seen in the files is said first.
_HINTS = ("course-words", "practice-name", "personal-name", "to-learn")
# These are as true of many products, so they are said only for want of another sign.
_BACKING = ("among-practice", "exercise-name", "starter-app", "group-work")
_LEAST_TELLING = ("dashed-off", "sample-data", "typed-input")
_GLOSSES = {"category/exercise-name": ", as exercises and try-outs often are"}


def why_this_category(known: Known) -> Said:
    """Its best sign alone, since a weak one beside it may make the sentence untrue."""
    evidence, category = known.evidence, known.outcome.category
    if evidence.category:
        return Said(f"You have set its category to {evidence.category}.", (evidence.cite(),))
    signs = [each for each in known.findings if each.category == category]
    if not signs:
        return _why_a_product(known)
    best = Said.of(min(signs, key=_weakness))
    opening, _, cue = best.text.removesuffix(".").partition(": ")
    if category in ("product", "fork") or not cue:
        return best
    if category == "personal":
        opening += ", to be kept rather than released"
    elif known.finding("git-forensics/dormant") and known.days:
        opening += f", left since {known.last_month}"
    elif known.finding("git-forensics/active") and known.days:
        # A recent commit may well have been the last, so only the date is told.
        opening += f", with commits as late as {known.last_month}"
    cue += _GLOSSES.get(best.covers[0], "")
    parts = [best, Said("", (), _DATES[1:])]
    # A count of days cannot be untrue, and a weak sign needs it. It says nothing of live work.
    effort = known.finding("git-forensics/dormant") and known.finding("category/dashed-off")
    if effort and category == "practice" and best.covers[0].endswith(_BACKING):
        cue += f", and {Said.of(effort).clause.partition(': ')[2]}"
        parts.append(Said.of(effort))
    return Said.joined(f"{opening}: {cue}.", parts)


def _weakness(sign: Finding) -> tuple[bool, ...]:
    is_hint = sign.id.endswith(_HINTS) or sign.strength < 0.3
    return sign.id.endswith(_LEAST_TELLING), sign.id.endswith(_BACKING), is_hint


def _why_a_product(known: Known) -> Said:
    kind = known.intent.kind
    if kind and kind.name in _KINDS and kind.citation.path:
        return Said(f"It is {_KINDS[kind.name]}: {kind.reason}.", (kind.citation,))
    text = "Too little marks it as practice, personal or a fork, so it is taken for a product."
    return Said(text, (known.evidence.cite(),))


def reasons_by_category(known: Known) -> list[Said]:
    """What decided it comes first, unless that was only the date."""
    outcome, why = known.outcome, why_this_category(known)
    found = (each for each in known.findings if each.category == outcome.category)
    # Two signs may have seen the same thing, such as its name.
    told = {each.text: each for each in sorted(found, key=_weakness)}
    signs = [
        Said.of(each)
        for text, each in told.items()
        if text.removesuffix(".").rpartition(": ")[2] not in why.text
    ]
    if outcome.decider is None:
        return [why, *signs]
    decider = Said.of(outcome.decider.finding)
    return [why, decider, *signs] if decider.covers[0] in _DATES else [decider, why, *signs]


def step_by_category(known: Known) -> Said:
    outcome, away = known.outcome, known.command("archive add")
    decider = outcome.decider.finding if outcome.decider else None
    match outcome.category, outcome.verdict:
        case "practice", "SHIP":
            return Said("There is nothing to do. Carry on with it, or keep it as a record.")
        case "personal", "SHIP" | "INSUFFICIENT_DATA":
            return Said("There is nothing to do. Keep it.")
        case "practice", "KILL" if decider and decider.id in _DATES:
            return Said(f"There is nothing to do. Keep it as a record, here or with {away}.")
        case "fork", "KILL":
            return _step_for_a_fork(known)
        case _, "KILL":
            return archive(known, decider)
    return look_and_decide(known)


def _step_for_a_fork(known: Known) -> Said:
    away, inherited = known.command("archive add"), known.finding("category/inherited")
    # Apart from the forge's page, it cites the commit that began the project, then the owner's.
    if inherited and (own := [each for each in inherited.citations if not each.url][1:2]):
        look = f"`git show {own[0].commit[:7]}`"
        return Said(f"Unless you still use your changes ({look}), archive it with {away}.", own)
    return Said(f"Unless you still use it, archive it with {away}. It can be cloned again.")
