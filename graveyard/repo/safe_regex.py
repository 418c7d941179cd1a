"""Regular expressions that cannot hang, over UTF-8 bytes. `^` and `$` match at every line.

RE2 runs them in linear time. Where it is not installed, `regex` runs them against a clock.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from importlib import import_module
from typing import Any, NamedTuple, Protocol

from pydantic_core import SchemaError, SchemaValidator, core_schema

from graveyard.repo.regex_syntax import check_syntax, for_backtracking, for_rust, without_anchors

FALLBACK_SECONDS = 2.0


class Found(NamedTuple):
    """A match, and those of its named groups that took part, as byte offsets."""

    start: int
    end: int
    groups: Mapping[str, tuple[int, int]]


class Regex(Protocol):
    """A compiled expression."""

    names: Sequence[str]

    def search(self, data: bytes, start: int = 0, end: int | None = None) -> Found | None:
        """The first match in a range. Raises TimeoutError if the search was given up."""


@cache
def _re2() -> Any:
    try:
        return import_module("re2")
    except ImportError:
        return None


def _re2_options() -> Any:
    options = _re2().Options()
    options.log_errors = False
    options.max_mem = 32 << 20
    return options


class _ByRe2:
    def __init__(self, source: str) -> None:
        try:
            self._pattern = _re2().compile(f"(?m){source}".encode(), _re2_options())
        except _re2().error as error:
            cause = error.args[0].decode(errors="replace")
            raise ValueError(cause.partition(": (?m)")[0]) from None
        self._groups = {name.decode(): index for name, index in self._pattern.groupindex.items()}
        self.names: Sequence[str] = list(self._groups)

    def search(self, data: bytes, start: int = 0, end: int | None = None) -> Found | None:
        if (match := self._pattern.search(data, start, end)) is None:
            return None
        spans = {name: match.span(index) for name, index in self._groups.items()}
        return Found(
            match.start(), match.end(), {name: span for name, span in spans.items() if span[0] >= 0}
        )


class _Timed:
    def __init__(self, source: str) -> None:
        import regex

        try:
            self._pattern = regex.compile(for_backtracking(source), regex.MULTILINE)
        except regex.error as error:
            raise ValueError(str(error).partition(" at position")[0]) from None
        self.names: Sequence[str] = list(self._pattern.groupindex)

    def search(self, data: bytes, start: int = 0, end: int | None = None) -> Found | None:
        text = _decoded(data)
        is_ascii = len(text) == len(data)

        def index(offset: int) -> int:
            return offset if is_ascii else len(from_bytes(data[: next_boundary(data, offset)]))

        def offsets(group: int | str) -> tuple[int, int]:
            assert match
            first, last = (n if is_ascii else len(to_bytes(text[:n])) for n in match.span(group))
            return first, last

        stop = len(text) if end is None else index(end)
        match = self._pattern.search(text, index(start), stop, timeout=FALLBACK_SECONDS)
        if match is None:
            return None
        return Found(*offsets(0), {n: offsets(n) for n in self.names if match[n] is not None})


@cache
def compiled(source: str) -> Regex:
    """Raises ValueError, with the cause, if the expression is not valid."""
    check_syntax(source)
    return _ByRe2(source) if _re2() else _Timed(source)


def find_all(source: str, data: bytes) -> Iterator[Found]:
    """The matches of an expression, less empty ones, that do not overlap."""
    regex, position = compiled(source), 0
    while position < len(data) and (found := regex.search(data, position)):
        if found.end > found.start:
            yield found
        position = next_boundary(data, max(found.end, found.start + 1))


@lru_cache(maxsize=8)
def screen(sources: tuple[str, ...], *, by_keywords: bool) -> Callable[[bytes], frozenset[str]]:
    """One pass that gives every expression found in a text or a piece of it, and perhaps others.

    One automaton for them all is fastest for tokens, but expressions with gaps multiply its
    states. Those are better screened by the keywords that they cannot match without.
    """
    unique = list(dict.fromkeys(sources))
    everything = frozenset(unique)
    if not (re2 := _re2()):
        return _screen_without_re2(unique)
    combined = re2.Filter() if by_keywords else re2.Set.SearchSet(_re2_options())
    add = partial(combined.Add, options=_re2_options()) if by_keywords else combined.Add
    try:
        # The empty expression always matches, so no answer at all means a failed pass.
        for source in (*unique, ""):
            add(without_anchors(source))
        combined.Compile()
    except re2.error:
        return lambda data: everything  # Too large to combine.
    match = partial(combined.Match, potential=True) if by_keywords else combined.Match

    def possible(data: bytes) -> frozenset[str]:
        indexes = match(data)
        if not indexes:
            return everything
        return frozenset(unique[index] for index in indexes if index < len(unique))

    return possible


def _screen_without_re2(sources: Sequence[str]) -> Callable[[bytes], frozenset[str]]:
    """pydantic's engine is linear and is everywhere. It cannot say where, but can say whether."""
    tests: dict[str, Callable[[str], bool]] = dict.fromkeys(sources, lambda text: True)
    for source in sources:
        with suppress(SchemaError, ValueError):
            schema = core_schema.str_schema(pattern=for_rust(source), regex_engine="rust-regex")
            tests[source] = SchemaValidator(schema).isinstance_python

    def possible(data: bytes) -> frozenset[str]:
        text = data.decode(errors="replace")
        return frozenset(source for source, test in tests.items() if test(text))

    return possible


def to_bytes(text: str) -> bytes:
    """UTF-8 that keeps lone surrogates, which names and commit subjects can hold."""
    return text.encode("utf-8", "surrogatepass")


def from_bytes(data: bytes) -> str:
    """The inverse of `to_bytes`."""
    return data.decode("utf-8", "surrogatepass")


def next_boundary(data: bytes, offset: int) -> int:
    """The first offset from this one on that is not in the middle of a character."""
    while offset < len(data) and data[offset] & 0xC0 == 0x80:
        offset += 1
    return offset


def line_at(data: bytes, offset: int) -> bytes:
    """The line that holds an offset, without its end."""
    end = data.find(b"\n", offset)
    return data[data.rfind(b"\n", 0, offset) + 1 : end if end >= 0 else None]


_decoded = lru_cache(maxsize=4)(from_bytes)
