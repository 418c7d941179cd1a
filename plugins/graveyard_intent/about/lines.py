"""How well a line says what a project is, and the part of it that does."""

import re
from collections.abc import Collection
from functools import cache

from graveyard_intent.data_files import load
from graveyard_intent.sentences import squash

FAIR = 0.5
"""The least merit of a line that is worth showing."""
_LONGEST = 500
_WORD = re.compile(r"[^\W\d_](?:[\w.+#'-]*\w)?")
_UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_PICTURES = re.compile(
    r"[\u2139\u2190-\u2bff\ufe0f\u200d\U0001f000-\U0001faff]|(?<!\S):[a-z_]+:(?!\S)|^[#>\s]+"
)
# What is left of escaped markup.
_ESCAPE = re.compile(r"(?<![\w:])\\|\\(?!\w)")
_ADDRESS = re.compile(r"\s*[(<]https?://[^\s)>]*[)>]|https?://(?:www\.)?")
_COPULA = re.compile(r"(.{1,50}?) (?:- )?(?:is|are) (?=(?:an?|the|my|your)\b)|(.{1,50}?) - is ")
_NAME_IS = re.compile(r"(?!(?:This|That|It|There|Here)\b)\S+ is an? ")
_DEFINITION = re.compile(r"\S+(?: \S+){,2} is ")


@cache
def _phrase(name: str) -> re.Pattern[str]:
    phrases = load("about")["phrases"]
    source = phrases[name].replace("{itself}", phrases["itself"])
    return re.compile(source.replace("\n", ""), re.IGNORECASE)


@cache
def _vocabulary(name: str) -> frozenset[str]:
    return frozenset(load("about")[name].split())


def is_among(word: str, name: str) -> bool:
    """Whether a word in lower case, or its singular, is in one of the lists."""
    words = _vocabulary(name)
    return not words.isdisjoint((word, word.removesuffix("s"), re.sub("ies$", "y", word)))


def clean(text: str) -> str:
    """Without emoji, an aside on its state or licence, or a lead into a list."""
    text = text.replace(" → ", " -> ") if text.count(" → ") > 1 else text
    text = " ".join(_PICTURES.sub(" ", _ESCAPE.sub("", text[:_LONGEST])).split())
    text = _phrase("aside").sub("", text)
    return re.sub(r",? (?:including|with|featuring|that|which|such as)?:$|:$", "", text).strip(" -")


def subject_words(text: str) -> set[str]:
    """Those that could tell it from another project."""
    words = {word for word in _WORD.findall(text.lower()) if not is_among(word, "empty")}
    return words | set(_UNSPACED.findall(text)[::2])


def is_unfit(text: str) -> bool:
    """An instruction, an advertisement, a notice, or what a generator wrote."""
    lowered = text.lower()
    is_stock = any(
        phrase in lowered and len(lowered) < len(phrase) + (40 if " " in phrase else 3)
        for phrase in load("about")["stock"]
    )
    return is_stock or bool(_phrase("unfit").search(text))


def merit(
    text: str, names: Collection[str], *, is_label: bool = False, is_opening: bool = False
) -> float:
    """From 0 to 1. A label stands where only a description would, so it need not read like one."""
    # A title counts as a name, though a long one may be the description.
    if is_unfit(text) or (squash(text) in names and not (text.count(" ") > 3 and has_a_kind(text))):
        return 0
    rest = _predicate(text, names)
    said = subject_words(_ADDRESS.sub(" ", rest or text))
    if not said or (" " not in text and len(said) < 3):
        return 0
    form = 1 if rest and _names_a_kind(rest) else 0.85 if rest else _form(text, names, is_opening)
    form = max(form, 0.85) if is_label else form
    return (
        form
        * min(1, 0.55 + 0.15 * len(said))
        * (0.7 if _phrase("left_hanging").search(text) else 1)
        * (0.7 if _phrase("second_hand").search(text) else 1)
    )


def has_a_kind(text: str) -> bool:
    """Whether any of its words is a noun for a kind of software. `Project` fits every kind."""
    words = set(re.findall(r"\w+", text.lower())) - {"project", "repo", "repository"}
    return any(is_among(word, "kinds") for word in words)


def is_definition(text: str, names: Collection[str]) -> bool:
    """Whether it would be about the whole project wherever it stood."""
    rest = _predicate(text, names) if not re.match(r"(?i)(?:this is|these|here|it)\b", text) else ""
    return bool((rest and _names_a_kind(rest)) or _phrase("aim").match(text))


def reads_on(text: str) -> bool:
    """Whether it could follow another line on the whole project."""
    fits = _names_a_kind(text) or _phrase("this").match(text) or text.startswith(("A ", "An "))
    return bool(fits) and not _phrase("second_hand").search(text)


def started_thing(subject: str) -> str | None:
    """`tea planner`, of the commit `First version: tea planner`."""
    found = _phrase("started").match(subject)
    return found[1] if found and _names_a_kind(found[1]) and has_a_kind(found[1]) else None


def _names_a_kind(text: str) -> bool:
    """Whether its first noun phrase is a piece of software."""
    head = _phrase("phrase_end").split(text.lower(), 1)[0]
    return any(is_among(word, "kinds") for word in _phrase("last_noun").findall(head))


def _form(text: str, names: Collection[str], is_opening: bool) -> float:
    """How like a description it reads: `A shop for tea`, `Sells tea`, `Depot sells tea`."""
    if _phrase("aim").match(text):
        return 0.75
    words = text.removeprefix("The ").split()
    named = (" ".join(words[n:]) for n in (3, 2, 1) if squash("".join(words[:n])) in names)
    this = _phrase("this").match(text)
    if deed := (text[this.end() :] if this else next(named, "")):
        if _phrase("deed").match(deed) or _phrase("purpose").match(deed):
            return 0.85 if not text.startswith("It ") else 0.65
        if this or _phrase("auxiliary").match(deed):
            return 0.55 if _phrase("beside_the_point").match(deed) is None else 0
    main_clause = _phrase("clause_end").split(text, 1)[0]
    if _phrase("auxiliary").search(main_clause) or re.match(r"(?i)(?:i|we|there)\b", text):
        is_defined = _DEFINITION.match(main_clause) and _names_a_kind(text.partition(" is ")[2])
        if is_defined:
            return 0.9 if is_opening else 0.75
        is_told = _phrase("making").match(text) or _NAME_IS.match(text)
        return 0.7 if is_opening and is_told else 0.3
    if re.match(r"(?i)(?:an?|my|yet another) ", text):
        return 1 if _names_a_kind(text) else 0.8
    if _names_a_kind(text) or _phrase("verb").match(text):
        return 0.9 if _names_a_kind(text) else 0.8
    if is_opening:
        return 0.8
    if len(_phrase("other_tongue").findall(text)) > len(_phrase("english").findall(text)):
        return 0.75
    echoes_name = any(word in name for word in subject_words(text) if word[3:] for name in names)
    return 0.62 if echoes_name else 0.3


def _predicate(text: str, names: Collection[str]) -> str | None:
    """`a shop`, of `This project is a shop` or `Depot is a shop`."""
    if lead_in := _phrase("lead_in").match(text):
        return text[lead_in.end() :]
    if said := _COPULA.match(text):
        subject = squash(re.sub(r"(?i)^the |\(.*\)", "", said[1] or said[2]))
        if subject and any(subject in name or name in subject for name in names):
            return text[said.end() :]
    return None


def trim(text: str, names: Collection[str]) -> str:
    """From the first word that says something."""
    if rest := _predicate(text, names):
        text = rest
    if text.partition(" ")[0].isalpha() and text.partition(" ")[0].islower():
        text = text[0].upper() + text[1:]
    return _ADDRESS.sub("", text)
