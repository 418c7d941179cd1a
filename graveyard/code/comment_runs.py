"""Sparing a grammar the inside of a very long run of comment lines.

At each comment, Python's grammar looks past all that follow for the next line's indentation.
"""

import re
from collections.abc import Iterator

from tree_sitter import Range

_LONGEST_RUN = 500
_STRING = b"|".join(
    rb"Q{3}(?:[^Q\\]|\\.|Q(?!QQ))*(?:Q{3})?|Q(?:[^Q\\\n]|\\\r?.)*Q?".replace(b"Q", quote)
    for quote in (b'"', b"'")
)


def ranges_to_parse(source: bytes, line_comment: str | None) -> list[Range]:
    """Those in which each long run is one comment, with its rows kept. No range means all."""
    gaps = list(_gaps(source, line_comment.encode())) if line_comment else []
    if not gaps:
        return []
    edges = [0, *(edge for gap in gaps for edge in gap), len(source)]
    points, row = [], 0
    for before, edge in zip([0, *edges], edges, strict=False):
        row += source.count(b"\n", before, edge)
        points.append((row, edge - source.rfind(b"\n", 0, edge) - 1))
    starts = range(0, len(edges), 2)
    return [Range(points[n], points[n + 1], edges[n], edges[n + 1]) for n in starts]


def _gaps(source: bytes, mark: bytes) -> Iterator[tuple[int, int]]:
    """From the end of a run's first line to the start of its last."""
    if source.count(mark) <= _LONGEST_RUN:
        return
    comment = rb"%b[^\n]*" % re.escape(mark)
    # Strings and other comments are matched only to be passed over.
    pattern = rb"(?ms)^[ \t]*%b((?:\n\s*+%b)*)|%b|%b" % (comment, comment, comment, _STRING)
    for run in re.finditer(pattern, source):
        if run[1] and run[1].count(b"\n") > _LONGEST_RUN:
            yield run.start(1), source.rfind(b"\n", 0, run.end()) + 1
