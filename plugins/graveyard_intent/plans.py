"""Phases, checkboxes and status lines, and the roadmap that they add up to."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from typing import Literal

from graveyard.api import Citation, IntentFacts
from graveyard_intent.documents import Document, is_todo_list
from graveyard_intent.markdown import Block, plain, shorten

Item = IntentFacts.Item

_PHASE = re.compile(
    r"(?i)\W*(phase|milestone|sprint|stage|fase)\s+(\d+(?:\.\d+)?[a-z]?)\b(?![-\u2013]\d)"
)
_PHASE_TABLE = re.compile(r"(?i)\|\W*phase\W*\|")
_CURRENT_PHASE = re.compile(r"(?i)\W*current phase\W+(phase (\d+)\b(?!\.\d).*)")
_PLAN_SECTION = re.compile(
    r"\b(?:to[ -]?dos?|road ?map|planned|next steps|what'?s (?:next|left)|upcoming|remaining"
    r"|backlog|wish ?list|future|ideas|coming soon|not (?:yet )?implemented|milestones|missing"
    r"|lacking|to be (?:done|added|implemented)|(?:possible|potential) \w+|pendientes?"
    r"|próximos pas+os)\b|待办|计划"
    r"|^\W*(?:(?:(?:my|our|current|further) )?plans|in progress)\W*$"
)
_MOST_PARTS = 200
_TO_DO = re.compile(r"\bto[ -]?dos?\b")
_IDEA = re.compile(
    r"\b(?:future|ideas?|wish ?list|nice.to.haves?|maybe|someday|stretch|optional|long.term|later"
    r"|backlog|enhancements|improvements|possibl[ey]|potential|low priority|post.mvp|out of scope"
    r"|deferred|bonus|v[2-9]|futur[ao]s?)\b"
)
_DONE_SECTION = re.compile(
    r"^\W*(?:done|complet\w+|finished|implemented|shipped)\b|what'?s done|✅|\bcompleted?\W*$"
    r"|^(?!.*\b(?:no|non|não|pas|nicht|sin|не)\b).{,40}\b(?:terminée?s?|conclu[ií]d[ao]s?|hecho|feito"
    r"|(?:termin|complet|implement)ad[ao]s?|erledigt|готово|сделано)\W*$|已完成"
)
# A list to tick off each time something is done, which is never finished.
_PROCEDURE = re.compile(r"check ?list|contribut|pull request|before |troubleshoot|prerequisite")
# A file of things to do also holds date stamps, reports of progress and lists of files.
_NOTE = re.compile(
    r"(?i)\W*+(?:(?:last )?(?:updated?|modified|reviewed|edited)(?: on| at)?|created|date|version"
    r"|author|status|note|goal)\**:|\W*+(?:last updated\b|\d[\d./-]*+\W*$|$)|`[^`]*`\W*$"
    r"|\W*+to[ -]?dos?(?: list)?\W*$"
    r"|(?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)[a-z]* \d[\d\W]*$"
)
_NOTES_SECTION = re.compile(
    r"\W*(?:(?:current|project) )?(?:status|state|notes|references|links|resources|legend)\W*"
)
_NOT_DONE = re.compile(
    r"(?i)\b(?:in.progress|not (?:yet|started|done|complete)|planned|planning|pending|partial"
    r"|to.?do|wip|next|upcoming)\b|[🚧⏳🔄🔜❌⬜☐🔲]"
)
_DONE = re.compile(
    r"[✅✔✓☑]|:\w*check(?:_mark)?:|\b(?:DONE|COMPLETED?)\b|(?i:[(|:\u2013\u2014-]\s*(?:done|shipped"
    r"|completed?|hecho|feito|fait|fatto|erledigt|готово|完成|完了)\s*(?:[)|!\d]|$))"
)
_STATUS = re.compile(
    r"(?im)^[^\w\n]{,8}(?:(?:current |project |overall )?(?:status|progress|phase|focus)|percent"
    r"|stopped.at|next(?: step| up)?)\**:\**[ \t]*\S.*|^.{,80}\b\d{1,3} ?% (?:complete|done"
    r"|implement).*"
)


def read_items(document: Document) -> list[Item]:
    """What a document lists as done, as open, or as its status."""
    phases: dict[str, int] = {}
    items: list[Item] = []
    # A file of things to do that has a section for them holds other things in the rest.
    has_section = any(_TO_DO.search(block.section) for block in document.blocks)
    is_list = is_todo_list(document.path)
    for at, block in enumerate(document.blocks):
        if block.kind == "code":
            continue
        if name := _phase_name(block, document):
            phase = _item("phase", block, document, _state(block))
            _merge(items, phases.setdefault(name, len(items)), phase)
            if block.kind == "heading" and _is_ticked_off(block, _after(document, at)):
                items[phases[name]] = items[phases[name]].model_copy(update={"is_done": True})
        elif block.checked is not None:
            if _is_work(block, document):
                items.append(_item("checkbox", block, document, block.checked))
        elif _is_planned(
            block, is_list and (not has_section or bool(_TO_DO.search(block.section)))
        ):
            is_done = _state(block) or _has_all_parts_done(block, _after(document, at))
            items.append(_item("bullet", block, document, is_done))
        elif ":" in block.raw or "%" in block.raw:
            items += _statuses(block, document)
    return items + _phase_in_hand(items, phases)


def _after(document: Document, at: int) -> Sequence[Block]:
    return document.blocks[at + 1 : at + _MOST_PARTS]


def _phase_in_hand(items: Sequence[Item], listed: Collection[str]) -> list[Item]:
    """A list of finished phases may leave out the one that the status calls current."""
    for status in (item for item in items if listed and item.kind == "status"):
        found = _CURRENT_PHASE.match(status.text)
        if found and f"phase {found[2]}" not in listed and not _DONE.search(status.text):
            update = {"kind": "phase", "text": found[1], "is_done": False}
            return [status.model_copy(update=update)]
    return []


def _is_ticked_off(phase: Block, following: Sequence[Block]) -> bool:
    """Whether all its items are done. Plans also put a tick mark before a goal, as an ornament."""
    depth = len(phase.headings)
    if not depth:
        return False
    under = takewhile(lambda each: each.headings[:depth] == phase.headings, following)
    steps = [each for each in under if each.kind == "bullet" and each.indent < 2]
    if boxes := [each.checked for each in steps if each.checked is not None]:
        return all(boxes)
    return len(steps) > 1 and all(_DONE.search(each.raw[2:]) for each in steps)


def _has_all_parts_done(item: Block, following: Sequence[Block]) -> bool:
    parts = list(takewhile(lambda e: e.kind == "bullet" and e.indent > item.indent, following))
    return bool(parts) and all(map(_state, parts))


def _is_work(checkbox: Block, document: Document) -> bool:
    """Notes for an assistant mostly use boxes for rules to keep."""
    if document.kind == "agent-notes":
        return bool(re.search(r"to.?do|roadmap|status|progress|phase|task", checkbox.section))
    return not _PROCEDURE.search(checkbox.section)


def _phase_name(block: Block, document: Document) -> str | None:
    # In a README, "Stage 1" more often describes how the program works than how it is built.
    is_plan = document.kind == "plan" or block.checked is not None or "roadmap" in block.section
    found = _PHASE.match(block.raw)
    # A long unticked bullet that opens with a phase is a remark about it.
    is_remark = block.kind == "bullet" and block.checked is None and len(block.raw) > 120
    if found and block.kind != "prose" and not is_remark:
        has_state = _state(block) is not None
        if has_state or (is_plan and block.kind == "heading"):
            return f"{found[1]} {found[2]}".lower()
    is_numbered_row = block.kind == "row" and re.match(r"\|\W*(\d+(?:\.\d+)?)\b", block.raw)
    if is_plan and is_numbered_row and _state(block) is not None:
        is_of_phases = re.search("progress|phase", block.section) or (
            "status" in block.section and any(_PHASE_TABLE.match(e.raw) for e in document.blocks)
        )
        return f"phase {is_numbered_row[1]}" if is_of_phases else None
    return None


def _merge(items: list[Item], first: int, item: Item) -> None:
    """A phase is often listed, detailed and tabulated. Its first stated state counts."""
    if first == len(items):
        items.append(item)
    elif items[first].is_done is None:
        items[first] = items[first].model_copy(update={"is_done": item.is_done})


def _state(block: Block) -> bool | None:
    if block.checked is not None:
        return block.checked
    if block.raw.startswith("~~") or any(map(_DONE_SECTION.search, block.headings[-2:])):
        return True
    return True if _DONE.search(block.raw) else False if _NOT_DONE.search(block.raw) else None


def _is_planned(block: Block, is_list: bool) -> bool:
    if _NOTE.match(block.raw) or any(map(_NOTES_SECTION.fullmatch, block.headings[-1:])):
        return False
    if block.kind == "prose":
        return is_list and not block.lead and len(block.raw) < 100 and not block.raw.endswith(":")
    if block.kind != "bullet" or block.indent > 1 or not block.raw or block.raw.startswith("["):
        return False
    return is_list or any(len(h) < 45 and _PLAN_SECTION.search(h) for h in block.headings[-2:])


def _item(
    kind: Literal["phase", "checkbox", "bullet"],
    block: Block,
    document: Document,
    is_done: bool | None,
) -> Item:
    text = block.text or block.raw.strip("~")
    if block.kind == "row":
        text = re.sub(r"^(?=\d)", "Phase ", text.strip("| "))
        text = ": ".join(text.split(" | ")[: 2 if re.match(r"\w+ [\d.]+ \|", text) else 1])
    is_hypothetical = re.search(r"(?i)^maybe\b|\((?:optional|maybe|stretch|future)|\?$", text)
    return Item(
        kind=kind,
        text=shorten(text),
        citation=document.cite(block.line),
        is_done=is_done,
        is_idea=bool(is_hypothetical or _IDEA.search(block.section)),
    )


def _statuses(block: Block, document: Document) -> Iterator[Item]:
    for found in _STATUS.finditer(block.raw):
        line = block.line_at(found.start())
        yield Item(kind="status", text=shorten(plain(found[0])), citation=document.cite(line))


def summarise(
    plans: Sequence[Sequence[Item]], done_after_all: Collection[tuple[Citation, str]]
) -> IntentFacts.Roadmap | None:
    """Count the document that is most plainly the roadmap. Others tend to repeat it."""
    roadmaps = filter(None, (_count(items, done_after_all) for items in plans))
    return max(roadmaps, key=_rank, default=None)


def _rank(roadmap: IntentFacts.Roadmap) -> tuple[int, ...]:
    is_named = "roadmap" in (roadmap.citation.path or "").lower()
    return is_named, roadmap.unit == "phase", roadmap.open > 0, roadmap.done + roadmap.open


def _count(
    items: Sequence[Item], done_after_all: Collection[tuple[Citation, str]]
) -> IntentFacts.Roadmap | None:
    phases = [item for item in items if item.kind == "phase"]
    # Phases with no stated state say nothing of progress; the boxes under them may.
    by_phase = len(phases) > 1 and any(phase.is_done is not None for phase in phases)
    counted = phases if by_phase else [i for i in items if i.kind in ("checkbox", "bullet")]
    if not counted:
        return None
    left = [i for i in counted if not i.is_done and (i.citation, i.text) not in done_after_all]
    core = [item for item in left if not item.is_idea]
    return IntentFacts.Roadmap(
        unit="phase" if by_phase else "item",
        done=len(counted) - len(left),
        open=len(core),
        ideas=len(left) - len(core),
        citation=counted[0].citation,
        next=core[0] if core else None,
    )
