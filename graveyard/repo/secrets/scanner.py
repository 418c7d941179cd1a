"""Running every pattern over a text, and over what the text encodes."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from graveyard.model.errors import GraveyardError
from graveyard.repo.safe_regex import from_bytes, to_bytes
from graveyard.repo.secrets import mask_only
from graveyard.repo.secrets.credential import Credential, Value, value_of
from graveyard.repo.secrets.encoded import BASE64, ESCAPED, HEX, Unescaped, encoded_texts
from graveyard.repo.secrets.masking import masked, merged
from graveyard.repo.secrets.patterns import Finding, Search, SecretPattern
from graveyard.repo.secrets.screening import Screen
from graveyard.repo.secrets.variables import less_variables

_MOST_LAYERS = 2


class SecretScanner:
    """Masks what its patterns match, and what may be a credential whatever the patterns are."""

    def __init__(self, patterns: Sequence[SecretPattern]) -> None:
        self._patterns = patterns

    @cached_property
    def _screen(self) -> Screen:
        return Screen(self._patterns)

    def mask(self, text: str) -> tuple[str, list[tuple[int, str]]]:
        """The masked text with its lines kept, and the line and rule of each secret."""
        hidden, found = self.search(text)
        return hidden, list(dict.fromkeys((each.line, each.rule) for each in found))

    def search(self, text: str) -> tuple[str, list[Credential]]:
        """As `mask`, with the values."""
        data = to_bytes(text)
        try:
            findings = less_variables(data, list(self._find(data, _MOST_LAYERS)))
        except TimeoutError:
            raise _too_slow("masking") from None
        if not findings:
            return text, []
        hidden = masked(data, (each.span for each in findings))
        return from_bytes(hidden), list(_credentials(data, findings))

    def _find(self, data: bytes, layers: int) -> Iterator[Finding]:
        if not (possible := self._screen(data)):
            return
        if layers < _MOST_LAYERS:  # What a file encodes is not all that it holds.
            possible = {each for each in possible if (each[:2], each[-2:]) != (r"\A", r"\z")}
        search = Search(data)
        for pattern in self._patterns:
            try:
                yield from search.find(pattern) if pattern.regex in possible else ()
            except TimeoutError:
                raise _too_slow(f"rule {pattern.rule}" if pattern.rule else "masking") from None
        yield from mask_only.find_loosely(data, possible)
        if not layers:
            return
        if ESCAPED in possible:
            plain = Unescaped(data)
            for finding in self._find(plain.data, layers - 1):
                yield finding._replace(span=plain.original(finding.span))
        for regex in (BASE64, HEX):
            for span, text in encoded_texts(regex, data) if regex in possible else ():
                inner = less_variables(text, list(self._find(text, layers - 1)))
                yield from (each._replace(span=span) for each in inner)


def _too_slow(name: str) -> GraveyardError:
    # Text that may still hold a secret must not be handed on.
    return GraveyardError(f"The search of {name} was too slow, and was stopped.")


def _credentials(data: bytes, findings: Sequence[Finding]) -> Iterator[Credential]:
    """A value has one rule, and one that knows its format goes before one that knows its place."""
    known = merged(each.span for each in findings if each.rule and not each.is_guess)
    seen: defaultdict[tuple[int, str], set[Value]] = defaultdict(set)
    line, position, covered = 1, 0, 0
    for (start, end), rule, is_guess in sorted(findings, key=lambda each: each.span[0]):
        nearest = bisect_left(known, (end, 0))
        is_known = nearest and known[nearest - 1][1] > start
        if rule and start >= covered and not (is_guess and is_known):
            line += data.count(b"\n", position, start)
            position, covered = start, end
            value, others = value_of(data[start:end].decode(errors="replace")), seen[line, rule]
            if value not in others:
                yield Credential(line, rule, value, len(others))
                others.add(value)
