"""Reduces prose and identifiers to stems that can be compared."""

import re
from functools import cache, lru_cache

from graveyard_intent.data_files import load

_WORD = re.compile(r"[A-Z]{3,}(?![a-z])|[A-Za-z][a-z]{2,}")
_ENDING = re.compile(r"(?<=.{4})(?:ations?|ions?|ing|ers?|ors?|ies|ed|es|e|y)$|(?<=.{2}[^s])s$")


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    return _ENDING.sub("", word.lower())[:7]


@cache
def _filler() -> frozenset[str]:
    return frozenset(map(_stem, load("technologies")["filler"].split()))


def stems(name: str) -> list[str]:
    """`exportInvoices` and `invoice_exporter` give the same two."""
    return [_stem(word) for word in _WORD.findall(name)]


def key_words(text: str) -> dict[str, str]:
    """The first words of a text that say what it is about, by stem."""
    words = {_stem(word): word.lower() for word in _WORD.findall(text)}
    return dict([(stem, word) for stem, word in words.items() if stem not in _filler()][:6])
