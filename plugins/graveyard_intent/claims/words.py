"""Reduces prose and identifiers to stems that can be compared."""

from functools import cache

from graveyard.api import split_words, word_stem
from graveyard_intent.data_files import load

_TELLING_LETTERS = 7


def _words(text: str) -> list[str]:
    return [
        word for word in split_words(text) if len(word) > 2 and word.isascii() and word.isalpha()
    ]


def _stem(word: str) -> str:
    return word_stem(word)[:_TELLING_LETTERS]


@cache
def _filler() -> frozenset[str]:
    return frozenset(map(_stem, load("technologies")["filler"].split()))


def stems(name: str) -> list[str]:
    """`exportInvoices` and `invoice_exporter` give the same two."""
    return [_stem(word) for word in _words(name)]


def key_words(text: str) -> dict[str, str]:
    """The first words of a text that say what it is about, by stem."""
    words = {_stem(word): word.lower() for word in _words(text)}
    return dict([(stem, word) for stem, word in words.items() if stem not in _filler()][:6])
