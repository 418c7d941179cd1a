"""Finding out cheaply which expressions are worth running over a text.

One automaton for them all has more states than fit in its memory, and is several times slower.
"""

import string
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from graveyard.repo.regex_syntax import without_long_counts
from graveyard.repo.safe_regex import compiled, screen
from graveyard.repo.secrets import mask_only
from graveyard.repo.secrets.encoded import BASE64, ESCAPED, HEX
from graveyard.repo.secrets.patterns import SecretPattern

_IN_LONG_WORDS = (mask_only.STRAY, BASE64, HEX)
_LONG_WORD = b"a" * 24
_AS_LETTERS = bytes.maketrans((string.ascii_letters + string.digits).encode(), b"a" * 62)


class Screen:
    """Gives every expression that is found in a text, and perhaps others."""

    def __init__(self, patterns: Sequence[SecretPattern]) -> None:
        places = {*(each.regex for each in patterns if each.looks), *mask_only.PATTERNS}
        formats = {each.regex for each in patterns if not each.looks}
        # Screening drops anchors. With its anchor, such an expression fails at once.
        self._at_start = {regex for regex in places | formats if regex.startswith(r"\A")}
        self._by_format = _roughly(formats - self._at_start, exactly=[ESCAPED])
        self._by_place = _roughly(places.difference(_IN_LONG_WORDS, self._at_start))
        self._by_long_word = screen(_IN_LONG_WORDS, by_keywords=False)

    def __call__(self, data: bytes) -> set[str]:
        possible = self._by_format(data) | self._by_place(data)
        possible.update(regex for regex in self._at_start if compiled(regex).search(data))
        if _LONG_WORD in data.translate(_AS_LETTERS):
            possible |= self._by_long_word(data)
        return possible


def _roughly(regexes: Iterable[str], exactly: Sequence[str] = ()) -> Callable[[bytes], set[str]]:
    by_stand_in = defaultdict(list, {regex: [regex] for regex in exactly})
    for regex in sorted(regexes):
        by_stand_in[without_long_counts(regex)].append(regex)
    possible = screen(tuple(by_stand_in), by_keywords=False)
    return lambda data: {regex for found in possible(data) for regex in by_stand_in[found]}
