"""Why a repository is what it is, and what to do with one that is not a product."""

from graveyard_fusion.story.known_facts import Known, Said
from graveyard_fusion.story.next_steps import archive, look_and_decide

_KINDS = {"library": "a library", "app": "an application", "personal-tool": "a tool"}
_DATES = ("git-forensics/active", "git-forensics/dormant")
# A stray word or a name may mislead, so what can be seen in the files is said first.
_HINTS = ("course-words", "practice-name", "exercise-name", "personal-name")
_EFFORT = "category/dashed-off"
# These are as true of many products, and only back up another sign.
_BACKING = (_EFFORT, "category/typed-input", "category/among-practice")
_GLOSSES = {"category/exercise-name": ", as exercises and try-outs often are"}


def why_this_category(known: Known) -> Said:
    """Its two best signs in one sentence, if they are worded alike."""
    evidence, category = known.evidence, known.outcome.category
    if evidence.category:
        return Said(f"You have set its category to {evidence.category}.", (evidence.cite(),))
    signs = [each for each in known.findings if each.category == category]
    if not signs:
        return _why_a_product(known)
    signs.sort(key=lambda f: (f.id in _BACKING, f.id.endswith(_HINTS) or f.strength < 0.3))
    # Two counts of the lessons would seem to disagree.
    counts = [each for each in signs if " numbered " in each.text]
    counts.sort(key=lambda each: each.id != "category/exercises")
    signs = [each for each in signs if each not in counts[1:]]
    if known.finding("git-forensics/active"):
        # Few commits say nothing of what is still going on.
        signs = [each for each in signs if each.id != _EFFORT] or signs
    opening, _, first = signs[0].text.partition(": ")
    alike = [Said.of(each) for each in signs if first and each.text.startswith(f"{opening}: ")][:2]
    if category in ("product", "fork") or not alike:
        return Said.of(signs[0])
    clauses = ", and ".join(
        each.text.partition(": ")[2].removesuffix(".") + _GLOSSES.get(each.covers[0], "")
        for each in alike
    )
    if category == "personal":
        opening += ", to be kept rather than released"
    elif known.finding("git-forensics/dormant") and known.days:
        opening += f", left since {known.last_month}"
    elif known.finding("git-forensics/active") and known.days:
        # A recent commit may well have been the last, so only the date is told.
        opening += f", with commits as late as {known.last_month}"
    return Said.joined(f"{opening}: {clauses}.", (*alike, Said("", (), _DATES[1:])))


def _why_a_product(known: Known) -> Said:
    kind = known.intent.kind
    if kind and kind.name in _KINDS and kind.citation.path:
        return Said(f"It is {_KINDS[kind.name]}: {kind.reason}.", (kind.citation,))
    text = "Too little marks it as practice, personal or a fork, so it is taken for a product."
    return Said(text, (known.evidence.cite(),))


def reasons_by_category(known: Known) -> list[Said]:
    """What decided it comes first, unless that was only the date."""
    outcome, why = known.outcome, why_this_category(known)
    signs = [Said.of(each) for each in known.findings if each.category == outcome.category]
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
    # It cites the commit that began the project, and then the owner's last.
    if inherited and (own := inherited.citations[1:2]):
        look = f"`git show {own[0].commit[:7]}`"
        return Said(f"Unless you still use your changes ({look}), archive it with {away}.", own)
    return Said(f"Unless you still use it, archive it with {away}. It can be cloned again.")
