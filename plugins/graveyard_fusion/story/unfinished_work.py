"""What is unfinished. A gap has its own step, so the reason and the next action always agree."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from graveyard.api import Citation, Finding, IntentFacts, plural, quote, split_words
from graveyard_fusion.story.known_facts import Known, Said
from graveyard_fusion.story.last_commits import falling_short, is_overtaken
from graveyard_fusion.story.next_steps import finish, log_of, pick_up, step_of

_GRAVE, _SOME = 0.4, 0.3
_SHORT_LIST = 8
_LONGEST_TASK = 100
_LATELY_DAYS = 30
_FOR_FINISHED_WORK = re.compile(r"(?:^|/)(?:prod(?:uction)?|release|deploy|live|staging)$")
_TODOS, _STAND_INS = "code-health/open-todos", "code-health/stand-ins"
_BLANK = "code-health/blank-parts"
_ROADMAP, _STUB = "intent-drift/open-roadmap", "ai-smells/stub"
_MID_FEATURE, _UNMERGED = "git-forensics/mid-feature", "git-forensics/unmerged-work"
_TASK = re.compile(
    r"(?i)^(?:\S+ ){,2}?(?:implement|add|support|handle|finish|write|create|load|save|send|show"
    r"|fix|parse|allow|display|validate|missing|unfinished|not implemented)\b"
)
# A musing, or a wish for documents or tidiness.
_NO_GAP = re.compile(
    r"(?i)\?|\b(?:eventually|maybe|probably|perhaps|someday|consider|might|could|should this)\b"
    r"|\b(?:doc(?:s|ument|string)|comment|readme|tests?\b|logging|refactor|clean|tidy|rename)"
)
_NOT_THE_OWNERS = re.compile(r"(?i)\byour\b|logic here|placeholder$")
# What is not there. "For now" may well work, and "not implemented" is said by abstract methods.
_MISSING = re.compile(
    r"yet implemented|unimplemented|todo!|coming soon|would go here|placeholder impl"
)
_MARK = re.compile(r"(?i)^\W*(?:todo|fixme|xxx|hack)\b(?:\([^)]*\))?\W*")


class Gap(NamedTuple):
    """`what` is None when all that is known is where work stopped."""

    what: Said | None
    step: Said


def find_gap(known: Known) -> Gap | None:
    """The most telling one. None if there is no source and no finding to go by."""
    gaps = (_gap(known, each) for each in _telling(known))
    if gap := next(filter(None, gaps), None):
        return gap
    for lesser in (_task, _stand_in, _admission, _listed_item, _side_branch):
        if gap := lesser(known):
            return gap
    return Gap(None, pick_up(known)) if known.sources else None


def _telling(known: Known) -> Iterator[Finding]:
    """The owner's own plan and unwritten code say most. A loose end in the set-up says least."""
    plan, stub = known.intent.roadmap, known.finding(_STUB)
    # A stub far from the last work is as often filler for an interface.
    is_fresh = stub and stub.citations[0].path in known.fresh_paths
    firsts = (
        known.finding(_ROADMAP) if plan and plan.unit == "phase" else None,
        known.finding(_UNMERGED, least=0.6),
        stub if is_fresh else None,
        known.finding(_MID_FEATURE),
        known.finding("ai-smells/placeholder-comment"),
        known.finding(_ROADMAP),
        known.finding(_BLANK, least=_SOME),
        stub and known.finding(_TODOS),
        stub,
    )
    yield from filter(None, firsts)
    faults = [each for each in known.findings if "SHIP" in each.opposes]
    faults = [each for each in faults if "REVIVE" in each.supports]
    yield from (each for each in faults if each.strength >= _GRAVE and each.action)
    yield from sorted(faults, key=lambda each: not each.action)
    yield from known.putting_forward("REVIVE")


def _gap(known: Known, finding: Finding) -> Gap | None:
    if finding.id == _TODOS:
        return _task(known)
    if finding.id == _STAND_INS:
        return _stand_in(known)
    # One blank file among many is a stray.
    is_stray = finding.id == _BLANK and finding.strength < _SOME
    if "SHIP" not in finding.opposes or finding.id == "health/empty-module" or is_stray:
        return None
    place, said = finding.citations[0], Said.of(finding)
    if known.is_unused(place.path):
        return None
    if finding.id == _ROADMAP:
        return _listed_item(known)
    if finding.id == _UNMERGED and _is_a_mirror(known, place.commit):
        return None
    if finding.id == _MID_FEATURE:
        return None if is_overtaken(known, place.commit) else Gap(said, finish(known, place.commit))
    if finding.id == _STUB:
        step = f"Open {place.label}. Write what is missing, or take out the stub and its uses."
        return Gap(said, Said(step, (place,)))
    # The owner's word names no place, so the code is asked for one.
    if finding.id == "intent-drift/declared-unfinished":
        gap = _task(known) or _stand_in(known) or _listed_item(known)
        if gap and gap.what:
            text = f"{said.clause}, and {gap.what.clause}."
            return gap._replace(what=Said.joined(text, (gap.what, said)))
    return Gap(said, step_of(finding) if finding.action else pick_up(known))


def _is_kept_up(known: Known, item: IntentFacts.Item) -> bool:
    """Boxes that were hardly ever ticked say nothing of what is built. A plain list has none."""
    listed = (each for each in known.intent.items if each.citation.path == item.citation.path)
    ticks = [bool(each.is_done) for each in listed if each.kind == item.kind]
    return item.kind == "bullet" or len(ticks) <= _SHORT_LIST or sum(ticks) >= len(ticks) / 5


def _is_a_mirror(known: Known, commit: str) -> bool:
    """Whether the branch is one that finished work is merged into."""
    branches = (each for each in known.git.unmerged_branches if each.commit == commit)
    return any(_FOR_FINISHED_WORK.search(each.name) for each in branches)


def _todos(known: Known) -> list[tuple[str, Citation]]:
    """The owner's own, with words to them. First are those in the code that was changed last."""
    if _TODOS in known.weightless:
        return []
    own = {file.path for file in known.worked_on}
    worded = ((_MARK.sub("", todo.text), todo.citation) for todo in known.health.todos)
    found = [
        (text, place)
        for text, place in worded
        if place.path in own and text.count(" ") > 1 and not _NOT_THE_OWNERS.search(text)
    ]
    return sorted(found, key=lambda each: each[1].path not in known.fresh_paths)


def _task(known: Known) -> Gap | None:
    tasks = (
        each for each in _todos(known) if _TASK.search(each[0]) and not _NO_GAP.search(each[0])
    )
    return next((_at_todo(*each) for each in tasks), None)


def _at_todo(text: str, place: Citation) -> Gap:
    what = f"A TODO in {place.label} says {quote(text, 60)}."
    step = f"Pick it up at the TODO in {place.label}: {quote(text)}."
    return Gap(Said(what, (place,), (_TODOS,)), Said(step, (place,)))


def _stand_in(known: Known) -> Gap | None:
    own = {file.path for file in known.worked_on}
    found = [
        e for e in known.health.stand_ins if _MISSING.search(e.text) and e.citation.path in own
    ]
    if not found or _STAND_INS in known.weightless:
        return None
    first = max(found, key=lambda each: each.citation.path in known.fresh_paths)
    place, words = first.citation, quote(first.text)
    step = (
        f"Open {place.label}, which says {words}, and write what is missing if you still want it."
    )
    return Gap(Said(f"{place.label} says {words}.", (place,), (_STAND_INS,)), Said(step, (place,)))


def _admission(known: Known) -> Gap | None:
    if not (entry := falling_short(known)) or _MID_FEATURE in known.weightless:
        return None
    places = (Citation(commit=entry.commit),)
    what = f"One of its last commits says {quote(entry.subject, 60)}."
    return Gap(Said(what, places, (_MID_FEATURE,)), finish(known, entry.commit))


def _listed_item(known: Known) -> Gap | None:
    """One open item, and no count, since a plan may mark what is done in a way of its own."""
    built = {c.citation for c in known.intent.claims if c.status == "contradicted"}
    files = [_words(file.path.rpartition("/")[2]) for file in known.sources]
    plan = known.intent.roadmap
    items = [
        each
        for each in known.intent.items
        if each.kind != "status" and not each.is_done and each.citation not in built
        # A long bullet under a plan's heading is as often a remark on what was done.
        if "?" not in each.text and (each.kind != "bullet" or len(each.text) < _LONGEST_TASK)
        # A file that is named for it suggests that only the tick is missing.
        if _is_kept_up(known, each) and not any(map(_words(each.text).issubset, files))
    ]
    item = min(items, key=lambda e: (not plan or e != plan.next, e.is_idea), default=None)
    if item is None or _ROADMAP in known.weightless:
        return None
    item = _first_open_step(known, item) or item
    place = item.citation
    state = " to do" if item.kind == "bullet" else ", which is not marked done"
    what = f"{place.path} lists {quote(item.text, 60)}{state}."
    step = f"Open the plan at {place.label}, tick off what is built already, and start on the rest."
    return Gap(Said(what, (place,), (_ROADMAP,)), Said(step, (place,)))


def _first_open_step(known: Known, phase: IntentFacts.Item) -> IntentFacts.Item | None:
    """Most of a phase that is not marked done may be ticked."""
    items = known.intent.items
    after = items[items.index(phase) + 1 :] if phase.kind == "phase" else ()
    steps = takewhile(lambda e: e.kind != "phase" and e.citation.path == phase.citation.path, after)
    return next((each for each in steps if each.kind == "checkbox" and not each.is_done), None)


def _side_branch(known: Known) -> Gap | None:
    """One that was left long before the end was more likely given up, or squashed."""
    branch = known.side_branch
    if not (branch and known.days) or _is_a_mirror(known, branch.commit):
        return None
    if (known.days[-1].date - branch.date).days > _LATELY_DAYS or _UNMERGED in known.weightless:
        return None
    places = (Citation(commit=branch.commit),)
    what = f"The branch {branch.name} has {plural(branch.ahead, 'unmerged commit')}."
    step = f"Read {log_of(branch)}, then finish that branch and merge it, or drop it."
    return Gap(Said(what, places, (_UNMERGED,)), Said(step, places))


def _words(text: str) -> set[str]:
    return {word.lower() for word in split_words(text)}
