"""Why a repository is what it is, and what to do with one that is not a product."""

import re

from graveyard.api import Finding, plural, quote
from graveyard_fusion.story.known_facts import Known, Said
from graveyard_fusion.story.next_steps import archive, look_and_decide, nothing_to_do
from graveyard_fusion.story.what_is_built import SLIGHT, round_size

_KINDS = {"library": "a library", "app": "an application", "personal-tool": "a tool"}
_DATES = ("git-forensics/active", "git-forensics/dormant")
# A stray word or a name may mislead, so what can be seen in the files is said first.
_HINTS = ("course-words", "practice-name", "personal-name", "to-learn")
# These are as true of many products, so they are said only for want of another sign.
_BACKING = ("among-practice", "exercise-name", "starter-app", "group-work")
_LEAST_TELLING = ("dashed-off", "sample-data", "typed-input")
_OPENING = 600
_TRYING_OUT = re.compile(
    r"(?i)(?:\b[\w',]+ ){,6}\b(?:(?:play|mess|muck|toy|tinker)\w* (?:around|about|with)"
    r"|(?:to|I|have|while|for) (?:learn|practi[cs])\w*|(?:try|test)(?:ing)? out|my first"
    r"|(?:sample|example|demo|practice) (?:program|project|app)\w*|an exercise in)\b"
    r"(?: [\w',]+){,10}"
)


def why_this_category(known: Known) -> Said:
    """Its best sign alone, since a weak one beside it may make the sentence untrue."""
    evidence, category = known.evidence, known.outcome.category
    if evidence.category:
        return Said(f"You have set its category to {evidence.category}.", (evidence.cite(),))
    signs = [each for each in known.findings if each.category == category]
    if not signs:
        return _why_a_product(known)
    best = Said.of(min(signs, key=_weakness))
    if category in ("product", "fork"):
        return best
    if category == "personal":
        return best._replace(text=f"{best.text} That is to be kept rather than released.")
    is_weak = best.covers[0].endswith(_BACKING + _LEAST_TELLING)
    if is_weak:
        best = _its_own_word(known) or _with_its_extent(known, best)
    return Said.joined(f"{best.text}{_when(known)}", (best, Said("", (), _DATES[1:])))


def _with_its_extent(known: Known, sign: Said) -> Said:
    """What is true of many products shows practice only beside how slight it is."""
    gloss = " Exercises often have such names." * ("category/exercise-name" in sign.covers)
    if not known.sources or known.evidence.code_lines >= SLIGHT:
        return sign._replace(text=sign.text + gloss)
    size, days = round_size(known), len(known.git.activity_until(known.as_of))
    is_brief = known.finding("git-forensics/brief-work")
    effort = f", from commits on only {plural(days, 'day')}" if is_brief else ""
    opening, _, rest = sign.text.partition(": ")
    text = f"{opening}: it is the size of an exercise ({size.text}{effort}), and {rest}{gloss}"
    return Said.joined(text, (sign, size))


def _its_own_word(known: Known) -> Said | None:
    """Too loose to decide the category by, but a better reason than what is true of products."""
    found = known.readme and _TRYING_OUT.search(known.readme.excerpt[:_OPENING])
    if not (known.readme and found):
        return None
    line = known.evidence.cite(known.readme.path)
    return Said(f"It looks like practice: its README says {quote(found[0].strip(), 120)}.", (line,))


def _when(known: Known) -> str:
    if known.finding("git-forensics/dormant") and known.days:
        return f" It was left in {known.last_month}."
    # A recent commit may well have been the last, so only the date is told.
    is_active = known.finding("git-forensics/active") and known.days
    return f" It has commits as late as {known.last_month}." if is_active else ""


def _weakness(sign: Finding) -> tuple[bool, ...]:
    is_hint = sign.id.endswith(_HINTS) or sign.strength < 0.3
    is_of_others = sign.id.endswith("among-practice")
    return sign.id.endswith(_LEAST_TELLING), is_of_others, sign.id.endswith(_BACKING), is_hint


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
            return Said(nothing_to_do(known, "Carry on with it, or keep it as a record."))
        case "personal", "SHIP" | "INSUFFICIENT_DATA":
            return Said(nothing_to_do(known, "Keep it."))
        case "practice", "KILL" if decider and decider.id in _DATES:
            return Said(nothing_to_do(known, f"Keep it as a record, here or with {away}."))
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
