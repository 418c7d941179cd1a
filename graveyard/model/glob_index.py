"""Finding the few of many .gitignore patterns that are worth trying on a path."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

_LENGTH = 4
# From a class or an escape on, nothing is taken as literal.
_NOT_LITERAL = re.compile(r"[\[\\].*|[*?/!\s]", re.DOTALL)


class GlobIndex:
    """Files each pattern under the rarest few characters that it cannot match without."""

    def __init__(self, patterns: Sequence[str]) -> None:
        needs = [
            [piece for run in _NOT_LITERAL.split(pattern) for piece in _pieces(run)]
            for pattern in patterns
        ]
        uses = Counter(piece for pieces in needs for piece in pieces)
        self._by_piece: dict[str, list[int]] = {}
        for number, pieces in enumerate(needs):
            rarest = min(pieces, key=uses.__getitem__, default="")
            self._by_piece.setdefault(rarest, []).append(number)

    def candidates(self, path: str) -> list[int]:
        """The numbers of the patterns that may match, in order."""
        if not self._by_piece:
            return []
        pieces = self._by_piece.keys() & {"", *_pieces(path)}
        return sorted(number for piece in pieces for number in self._by_piece[piece])


def _pieces(text: str) -> Iterator[str]:
    for length in range(1, _LENGTH + 1):
        yield from (text[start : start + length] for start in range(len(text) - length + 1))
