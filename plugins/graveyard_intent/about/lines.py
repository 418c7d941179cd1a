"""How well a line says what a project is, and the part of it that does."""

import re
from collections.abc import Collection
from functools import cache

from graveyard_intent.data_files import load
from graveyard_intent.sentences import squash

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
_NOT_A_WORD = re.compile(r"[_=\\<>{}@]|/.*/|\.\.\.|\d{4}\d|\w\.(?!js|io|com|net)[a-z]{1,4}\b")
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
    return re.sub(
        r",? (?:including|(?:built |made )?with|featuring|that|which|such as|consisting of)?:$|:$",
        "",
        text,
    ).strip(" -")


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


def signs_of(text: str, names: Collection[str], *, is_opening: bool) -> set[str]:
    """What its wording shows of whether it is a description. Each sign has a weight."""
    rest = _predicate(text, names)
    said = subject_words(_ADDRESS.sub(" ", rest or text))
    words = text.split()
    main_clause = _phrase("clause_end").split(text, 1)[0]
    is_defined = _DEFINITION.match(main_clause) and _names_a_kind(text.partition(" is ")[2])
    # Further down, what gets defined is as often something that the project uses.
    any_name = is_opening and (is_defined or _NAME_IS.match(text))
    has_verb = _phrase("auxiliary").search(main_clause) or text.startswith(("This ", "It "))
    is_statement = has_verb and not (rest or any_name)
    does = _tells_a_deed(text, names)
    signs = {
        "defines": rest,
        "noun_phrase": re.match(r"(?i)(?:an?|my|yet another) (?!few|while|lot)", rest or text)
        and not is_statement,
        "is_a_kind": any_name or (_names_a_kind(rest or text) and not is_statement),
        "has_a_kind": has_a_kind(text),
        "does": does,
        "goes_on": does and text.startswith(("This ", "It ")) and not (rest or is_opening),
        "has_purpose": _phrase("phrase_end").search(rest or text),
        "statement": is_statement and not does,
        "personal": not {"I", "We", "we"}.isdisjoint(words[:6]),
        "points_away": _phrase("left_hanging").search(text),
        "second_hand": _phrase("second_hand").search(text),
        "not_prose": sum(bool(_NOT_A_WORD.search(word)) for word in words) > len(words) / 5,
        "few_words": len(said) < 2,
        "many_words": len(said) > 3,
        "other_tongue": len(_phrase("other_tongue").findall(text))
        > len(_phrase("english").findall(text)),
        "echoes_name": any(word in name for word in said if word[3:] for name in names),
    }
    return {sign for sign, holds in signs.items() if holds}


def could_describe(text: str, names: Collection[str]) -> bool:
    """Whether it has words of its own, and is no notice or instruction."""
    # A title counts as a name, though a long one may be the description.
    if is_unfit(text) or (squash(text) in names and not (text.count(" ") > 2 and has_a_kind(text))):
        return False
    said = subject_words(_ADDRESS.sub(" ", _predicate(text, names) or text))
    return bool(said) and (" " in text or bool(_UNSPACED.search(text)))


def has_a_kind(text: str) -> bool:
    """Whether any of its words is a noun for a kind of software. `Project` fits every kind."""
    words = set(re.findall(r"\w+", text.lower())) - {"project", "repo", "repository"}
    return any(is_among(word, "kinds") for word in words)


def is_definition(text: str, names: Collection[str]) -> bool:
    """Whether it would be about the whole project wherever it stood."""
    rest = _predicate(text, names) if not re.match(r"(?i)(?:this is|these|here|it)\b", text) else ""
    return bool((rest and _names_a_kind(rest)) or _phrase("aim").match(text))


def started_thing(subject: str) -> str | None:
    """`tea planner`, of the commit `First version: tea planner`."""
    found = _phrase("started").match(subject)
    return found[1] if found and _names_a_kind(found[1]) and has_a_kind(found[1]) else None


def _names_a_kind(text: str) -> bool:
    """Whether its first noun phrase is a piece of software."""
    head = _phrase("phrase_end").split(text.lower(), 1)[0]
    return any(is_among(word, "kinds") for word in _phrase("last_noun").findall(head))


def _tells_a_deed(text: str, names: Collection[str]) -> bool:
    """`Sells tea`, `Depot sells tea`, `This tool is for selling tea` or `I am making a shop`."""
    if any(_phrase(each).match(text) for each in ("aim", "making", "verb")):
        return True
    words = text.removeprefix("The ").split()
    named = (" ".join(words[n:]) for n in (3, 2, 1) if squash("".join(words[:n])) in names)
    this = _phrase("this").match(text)
    deed = text[this.end() :] if this else next(named, "")
    return bool(_phrase("deed").match(deed) or _phrase("purpose").match(deed))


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
