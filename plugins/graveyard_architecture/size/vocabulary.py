"""What definitions are about, judged by the words in their names and the names that they use."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from graveyard.api import Definition, split_words

Vector = dict[str, float]

_IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_]{2,}")
_COMMENT = re.compile(r"(?:\n *\*|//|# ).*")
# Words that say how a function acts, or join other words, and so name no subject.
_FILLER = frozenset(
    """add all and api apply build calculate can check clear constructor create default delete
    ensure fetch find for from generate get handle handler has init initialize load make new
    process remove render reset run save set setup should show start the toggle try update
    use with""".split()  # noqa: SIM905
)


def words(name: str) -> list[str]:
    """`getUserNames` is `get`, `user` and `names`."""
    return [word.lower() for word in split_words(name) if word.isalpha() and len(word) > 1]


@lru_cache(maxsize=4096)
def subjects(name: str) -> tuple[str, ...]:
    """The words of a name that could be what it is about, in the singular."""
    telling = (word for word in words(name) if len(word) > 2 and word not in _FILLER)
    return tuple(dict.fromkeys(_singular(word) for word in telling))


def vectors(definitions: Sequence[Definition], lines: Sequence[str]) -> list[Vector]:
    """One for each definition. The dot product of two is their likeness, from 0 to 1."""
    bodies = ("\n".join(lines[each.line - 1 : each.end_line]) for each in definitions)
    uses = [list(dict.fromkeys(_IDENTIFIER.findall(_COMMENT.sub("", body)))) for body in bodies]
    names = [[f" {word}" for word in subjects(each.name)] for each in definitions]
    return [use | name for use, name in zip(_weigh(uses, 0.7), _weigh(names, 0.3), strict=True)]


def _weigh(bags: list[list[str]], share: float) -> list[Vector]:
    """The rarer a shared term the more it counts, so keywords count for almost nothing."""
    holders = Counter(chain.from_iterable(bags))
    weights = {term: math.log(len(bags) / n) for term, n in holders.items() if 1 < n < len(bags)}
    weighed = []
    for bag in bags:
        vector = {term: weights[term] for term in bag if term in weights}
        scale = math.sqrt(share) / math.hypot(*vector.values()) if vector else 0
        weighed.append({term: weight * scale for term, weight in vector.items()})
    return weighed


def _singular(word: str) -> str:
    if word.endswith("ies") and word != "series":
        return f"{word[:-3]}y"
    return word if word.endswith(("ss", "us", "is", "ies")) else word.removesuffix("s")
