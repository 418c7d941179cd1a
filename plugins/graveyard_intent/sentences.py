"""Whom a phrase in a sentence is about, and whether the sentence asserts it.

All text here is in lower case. `before` and `after` are the sentence on each side of the phrase.
"""

import re
from collections.abc import Collection
from functools import cache
from typing import Literal

from graveyard_intent.data_files import load

Form = Literal["state", "noun", "mention"]
Subject = Literal["named", "this", "it", "implied"]

_TERM = re.compile(r"\{([a-z_]+)\}")


@cache
def expression(source: str) -> re.Pattern[str]:
    """Compiled, with each `{term}` of the data file filled in."""
    terms = load("grammar")
    while _TERM.search(source):
        source = _TERM.sub(lambda term: f"(?:{terms[term[1]]})", source)
    return re.compile(source.replace("\n", ""))


def squash(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def is_asserted(before: str, after: str) -> bool:
    """False for what is denied, supposed, asked, hoped for or outgrown."""
    clause = expression("{clause_break}").split(before)[-1]
    return not (
        expression("{denial}|{future}").search(clause)
        or expression("{condition}|{past}").search(before)
        or expression("{taken_back}").search(after)
    )


def find_subject(
    form: Form, before: str, phrase: str, after: str, names: Collection[str], is_banner: bool
) -> Subject | None:
    """How the sentence refers to the project. None if the phrase is about something else."""
    before = expression("^{lead_in}").sub("", before)
    if form == "mention":
        return _of_mention(before, phrase + after, names)
    if form == "state" and not expression("{state_end}").match(after):
        return None
    link = "{state_link}" if form == "state" else "{noun_link}"
    starts = [0, *(each.end() for each in expression("{clause_break}").finditer(before))]
    for start in starts:
        said = expression(rf"\W*(.+?){{copula}}{link}").fullmatch(before, start)
        if said and (subject := _as_subject(said[1], names)):
            return subject
    if form == "state" and not expression("{stands_alone}").match(after):
        return None
    # With no verb, it stands alone or is tacked on to a name or a description.
    rest = "{adverbs}" if form == "state" else "{modifiers}"
    bare = expression(rf"(?:(.*){{aside_break}})?\W*{rest}").fullmatch(before)
    if bare and (not bare[1] or is_banner or _describes(bare[1], names)):
        return "implied"
    return None


def _as_subject(words: str, names: Collection[str]) -> Subject | None:
    if expression("{project}").fullmatch(words) or squash(words) in names:
        return "named"
    if expression("it|the {thing}").fullmatch(words):
        return "it"
    return "this" if words == "this" else None


def _describes(words: str, names: Collection[str]) -> bool:
    return squash(words) in names or bool(expression(r"an? |{project} is|this is").match(words))


def _of_mention(before: str, rest: str, names: Collection[str]) -> Subject | None:
    if expression("{other_topic}").search(before):
        return None
    sentence = before + rest
    if expression(r"\W*{project}|.*\b{this_project}").match(sentence):
        return "named"
    if said := expression(r"\W*((?:\S+ ){,4}?\S+?){copula}").match(sentence):
        subject = _as_subject(said[1], names)
        if subject or not expression(r"an? |i\b|we\b|all\b|here\b|these\b").match(said[1]):
            return subject
    return "implied"
