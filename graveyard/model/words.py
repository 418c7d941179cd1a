"""The words in identifiers and prose, and the stems by which they are compared."""

import re
from functools import lru_cache

_UPPER, _LOWER = "A-ZÀ-ÖØ-Þ", "a-zß-öø-ɏ"
# Other scripts come in whole runs: most have no capitals to split at.
_WORD = re.compile(
    rf"[{_UPPER}]?[{_LOWER}]+|[{_UPPER}]+(?![{_LOWER}])|\d+|[^\W\d_{_UPPER}{_LOWER}]+"
)
# "Settings" is no form of "set", which begins half of all names.
_ENDING = re.compile(
    r"(?<=...)(?:ations?|at(?:e[ds]?|ing|ors?)|ions?|ments?|(?<!sett)ings?|[eo]rs?|ie[ds]|e[ds]?"
    r"|(?<![aeiou])y|(?<!s)s)$"
)
_DOUBLED = re.compile(r"(?<=..)(.)\1$")


def split_words(text: str) -> list[str]:
    """The words and numbers of an identifier, a path or prose, each as it is written.

    `parseHTTPReply_v2` is `parse`, `HTTP`, `Reply`, `v` and `2`.
    """
    return _WORD.findall(text)


@lru_cache(maxsize=100_000)
def word_stem(word: str) -> str:
    """What the forms of an English word share, in lower case. It is for comparing, not showing.

    `Scanner`, `scanning` and `scans` have one stem, since code names a thing after what it does.
    """
    return _DOUBLED.sub(r"\1", _ENDING.sub("", word.lower()))
