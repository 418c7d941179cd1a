"""All the patterns of a language as one tree-sitter query, run within a time limit."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, count

import tree_sitter
from tree_sitter import Node, Query, QueryCursor, QueryError

from graveyard.model.language import Language
from graveyard.repo.safe_regex import compiled
from graveyard.rules.clock import Clock
from graveyard.rules.schema import Pattern

Captures = dict[str, list[Node]]

# Tree-sitter drops matches without a word once it tracks more than this many at a time.
_MATCH_LIMIT = 2000
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|;[^\n]*|[#.][\w-]+[?!]|#[\w-]*|@?[\w.-]+|\S', re.DOTALL)
# The binding would run these two with `re`, which can hang. Under other names they come to us.
_LINEAR = {"#match?": "#re2in?", "#not-match?": "#not-re2in?"}
PREDICATES = (*_LINEAR, "#eq?", "#not-eq?", "#any-of?", "#not-any-of?")


def tokens(query: str) -> Iterator[re.Match[str]]:
    """The words, strings and punctuation of a query, less its comments."""
    return (token for token in _TOKEN.finditer(query) if not token[0].startswith(";"))


def source_of(pattern: Pattern, language: Language) -> str:
    """A pattern as a query of one language. Empty if the language has no such node."""
    if pattern.query:
        return _TOKEN.sub(lambda token: _LINEAR.get(token[0], token[0]), pattern.query)
    types = [kind for name in pattern.node for kind in language.nodes.get(name, ())]
    return " ".join(f"({kind}) @match" for kind in dict.fromkeys(types))


class JoinedQuery:
    """Queries compiled as one, less those that the grammar refuses, as a dialect's may."""

    def __init__(self, grammar: tree_sitter.Language, sources: Sequence[str]) -> None:
        try:
            self._query = Query(grammar, "\n".join(sources))
        except QueryError:
            sources = [source for source in sources if _compiles(grammar, source)]
            self._query = Query(grammar, "\n".join(sources))
        ends = list(accumulate(len(source.encode()) + 1 for source in sources))
        self._owners = [
            sources[bisect_right(ends, self._query.start_byte_for_pattern(index))]
            for index in range(self._query.pattern_count)
        ]

    def run(self, root: Node, wanted: Collection[str]) -> dict[str, list[Captures]]:
        """The matches of some of the queries. One that had to be stopped is left out."""
        try:
            return self._walk(root, wanted)
        except TimeoutError:
            if len(wanted) == 1:
                return {}
        # Only running them apart tells the slow one from the rest.
        return {one: found for source in wanted for one, found in self.run(root, [source]).items()}

    def _walk(self, root: Node, wanted: Collection[str]) -> dict[str, list[Captures]]:
        query = self._query.copy()
        for index, source in enumerate(self._owners):
            if source not in wanted:
                query.disable_pattern(index)
        clock, calls = Clock(), count()
        cursor = QueryCursor(query, match_limit=_MATCH_LIMIT)
        matches = cursor.matches(
            root,
            predicate=_holds,
            progress_callback=lambda _: next(calls) % 8 == 0 and clock.has_run_out,
        )
        if clock.has_run_out or cursor.did_exceed_match_limit:
            raise TimeoutError
        found: dict[str, list[Captures]] = {source: [] for source in wanted}
        for index, captures in matches:
            if "match" in captures:
                found[self._owners[index]].append(captures)
        return found


@lru_cache(maxsize=64)
def joined_query(grammar: tree_sitter.Language, sources: tuple[str, ...]) -> JoinedQuery:
    """Compiled once in a process, however many hosts it makes."""
    return JoinedQuery(grammar, sources)


def _compiles(grammar: tree_sitter.Language, source: str) -> bool:
    try:
        Query(grammar, source)
    except QueryError:
        return False
    return True


def _holds(
    predicate: str, args: Sequence[tuple[str, str]], pattern_index: int, captures: Captures
) -> bool:
    (capture, _), (expression, _) = args
    is_wanted = not predicate.startswith("not-")
    return all(
        (compiled(expression).search(node.text or b"") is not None) == is_wanted
        for node in captures.get(capture, ())
    )
