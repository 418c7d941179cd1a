"""Keyword search: terms from prose and identifiers alike, ranked by BM25."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import islice, pairwise
from typing import TypeVar

from graveyard.api import split_words, word_stem

KeyT = TypeVar("KeyT")

# Chinese and Japanese have no spaces, so they are read in overlapping pairs.
_PAIR = re.compile(r"(?=([\u3040-\u9fff]{2}))")
_STOP_WORD = re.compile(
    "an|and|are|as|at|be|by|can|do|does|for|from|has|have|if|in|into|is|it|its|no|not|now|of|on"
    "|or|so|that|the|their|then|this|to|was|we|when|which|will|with|without"
)
_NO_JOINS, _MOST_PHRASES = str.maketrans("", "", "_- "), 100
_SATURATION, _LENGTH_EFFECT = 1.2, 0.75


def terms(text: str) -> Counter[str]:
    """`loadUserProfiles` and "loading a user profile" have the same terms."""
    counts: Counter[str] = Counter()
    for word, count in Counter(split_words(text)).items():
        for term in _terms_of(word):
            counts[term] += count
    return counts


@lru_cache(maxsize=100_000)
def _terms_of(word: str) -> tuple[str, ...]:
    if len(word) < 2 or word.isdigit() or _STOP_WORD.fullmatch(word.lower()):
        return ()
    return tuple(_PAIR.findall(word)) or (word_stem(word),)


def bm25(query: str, texts: Mapping[KeyT, str]) -> dict[KeyT, float]:
    """The score of each text that shares a term with the query."""
    documents = {key: terms(text) for key, text in texts.items()}
    lengths = {key: counts.total() for key, counts in documents.items()}
    mean_length = sum(lengths.values()) / max(len(lengths), 1)
    scores: dict[KeyT, float] = {}
    for term in terms(query):
        holders = {key: counts[term] for key, counts in documents.items() if term in counts}
        rarity = math.log(1 + (len(documents) - len(holders) + 0.5) / (len(holders) + 0.5))
        for key, count in holders.items():
            damping = _SATURATION * (1 + _LENGTH_EFFECT * (lengths[key] / mean_length - 1))
            gain = rarity * count * (_SATURATION + 1) / (count + damping)
            scores[key] = scores.get(key, 0) + gain
    return scores


def phrases(query: str, texts: Mapping[str, str]) -> dict[str, float]:
    """Scores for having two words of the query side by side, as `darkMode` has "dark mode"."""
    words = [word.lower() for word in split_words(query) if len(word) > 2 and word.isalpha()]
    pairs = dict.fromkeys(first + second.rstrip("s") for first, second in pairwise(words))
    joined = {key: text.lower().translate(_NO_JOINS) for key, text in texts.items()}
    scores: dict[str, float] = {}
    for pair in islice(pairs, _MOST_PHRASES):
        holders = [key for key, text in joined.items() if pair in text]
        for key in holders:
            scores[key] = scores.get(key, 0) + math.log(len(texts) / len(holders))
    return scores


def scaled(scores: Mapping[KeyT, float], slack: float = 0) -> dict[KeyT, float]:
    """From 0 to 1. The slack keeps the best of some poor matches from counting as a good one."""
    top = max(scores.values(), default=0) + slack or 1
    return {key: score / top for key, score in scores.items()}
