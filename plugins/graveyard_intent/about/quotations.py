"""Which of the phrases that a program shows tell most of what it is."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from math import log

from graveyard.api import Project, TreeFile, split_words
from graveyard_intent.about.lines import has_a_kind, is_among, is_beside_the_point
from graveyard_intent.about.names import definition_names, file_name, telling_stems
from graveyard_intent.about.speech import Phrase, find_phrases
from graveyard_intent.data_files import load

_MOST = 3
_SMALL, _LONG = 200, 70
_FRONT = re.compile(r"(?i)(?:^|/)(?:main|app|index|home|game|program|landing|strings|cli)\w*\.")


class Quotations:
    """`code` is the longest first. `names` are the project's own, squashed."""

    def __init__(self, project: Project, code: Sequence[TreeFile], names: Collection[str]) -> None:
        self._code, self._names = code, names
        found = find_phrases(project, code) if code else ()
        self._phrases = [each for each in found if not is_beside_the_point(each.text)]
        self._stems = {each.text: _stems(each.text) for each in self._phrases}
        self._uses = Counter(stem for stems in self._stems.values() for stem in stems)
        named = {*map(file_name, code), *definition_names(project, code)}
        self._in_code = Counter(stem for name in named for stem in telling_stems([name]))
        self._most = max((self._uses + self._in_code).values(), default=1)
        self._lines = sum(file.lines for file in code)

    def best(self, said: str, room: int, least: int) -> list[Phrase]:
        """As many as fit, of that merit. Each is mostly new, after those before and `said`."""
        found: list[Phrase] = []
        known = _stems(said)
        for merit, phrase in self._ranked:
            own = self._stems[phrase.text]
            if merit < least or len(found) == _MOST:
                break
            if len(own - known) >= len(own) / 2 and len(quote([*found, phrase])) <= room:
                found.append(phrase)
                known |= own
        return found

    @cached_property
    def _ranked(self) -> list[tuple[float, Phrase]]:
        telling = (each for each in self._phrases if self._stems[each.text])
        return sorted(((self._merit(x), x) for x in telling), key=lambda each: -each[0])

    def _merit(self, phrase: Phrase) -> float:
        text, kind, citation, is_first = phrase
        own, words = self._stems[text], len(split_words(text))
        is_front = citation.path == self._code[0].path or bool(_FRONT.search(citation.path or ""))
        recurrence = [log(self._uses[x] + self._in_code[x], 1 + self._most) for x in own]
        # Each counts from 0 to 1.
        signs = {
            kind: 1,
            "first": is_first,
            "front": is_front,
            "opens_front": is_front and is_first and kind == "heading",
            "small_program": min(1, _SMALL / (1 + self._lines)),
            "leading_word": max(recurrence),
            "in_code": min(sum(stem in self._in_code for stem in own), 2) / 2,
            "in_name": any(stem in name for stem in own if stem[3:] for name in self._names),
            "telling_words": log(min(len(own), 6), 6),
            "density": len(own) / words,
            "has_a_kind": has_a_kind(text),
            "capital": not text[0].islower(),
            "long": len(text) > _LONG,
        }
        return float(sum(load("about")["quotations"][sign] * n for sign, n in signs.items()))


def quote(phrases: Sequence[Phrase]) -> str:
    return "Shows: " + ", ".join(f'"{each.text}"' for each in phrases)


def _stems(text: str) -> set[str]:
    words = split_words(text)
    return telling_stems(word for word in words if not is_among(word.lower(), "chatter"))
