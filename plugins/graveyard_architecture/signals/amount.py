"""How much of the owner's own there is. Code that was not parsed counts by its lines."""

from math import log

from graveyard.api import Citation, Observation, Signal, listing, plural, ramp
from graveyard_architecture.signals.code import Code

_PAPERWORK = (".", "README", "LICENSE")
_NOT_OWN = ("vendored", "generated", "scaffold")


def _borrowed(code: Code) -> str:
    count = sum(each.files for each in code.evidence.coverage.left_out if each.role in _NOT_OWN)
    return f", beside {plural(count, 'file')} that the owner did not write" if count > 9 else ""


def _amount(code: Code) -> str:
    sources = code.sources
    where = sources[0].path if len(sources) == 1 else plural(len(sources), "file")
    unparsed = [each.language for each in code.evidence.coverage.languages if each.unread_lines]
    is_mostly_unparsed = unparsed and code.evidence.coverage.read_share < 0.5
    caveat = f" (the {listing(unparsed, 2)} was counted, not parsed)" if is_mostly_unparsed else ""
    return f"{plural(code.total, 'line')} in {where}{caveat}{_borrowed(code)}"


def _rest(code: Code) -> str:
    """What is there instead, and why any of it was not counted."""
    groups = code.evidence.coverage.left_out
    first = sorted(groups, key=lambda each: each.example.upper().startswith(_PAPERWORK))[:2]
    names = [e.example + (f" (taken for {e.role})" if e.role in _NOT_OWN else "") for e in first]
    return f", only files such as {listing(names)}" if names else ""


def _largest(code: Code) -> tuple[Citation]:
    return (code.evidence.cite(code.sources[0].path if code.sources else None),)


@Signal.define(
    "architecture/too-little", supports=("INSUFFICIENT_DATA",), opposes=("REVIVE", "REFACTOR")
)
def too_little(code: Code) -> Observation | None:
    """It has fewer lines of its own code than `too_little_lines`."""
    if not code.is_too_little:
        return None
    if not code.total:
        return Observation(f"No source of its own was recognised{_rest(code)}.", _largest(code))
    strength = 0.5 + ramp(code.lines / code.settings.too_little_lines, 0.8, 0.5) / 2
    return Observation(
        f"All the source that was found is {_amount(code)}.", _largest(code), strength
    )


@Signal.define("architecture/small", supports=("KILL",), opposes=("REVIVE", "REFACTOR", "EXTRACT"))
def small(code: Code) -> Observation | None:
    """It has fewer lines of code than `substantial_lines`, so it is quick to write again."""
    settings = code.settings
    if code.is_too_little or code.lines >= settings.substantial_lines:
        return None
    return Observation(
        f"It is small: its own code is {_amount(code)}.",
        _largest(code),
        ramp(code.lines, settings.substantial_lines, 2 * settings.too_little_lines),
    )


@Signal.define("architecture/skeleton", supports=("KILL", "REVIVE"))
def skeleton(code: Code) -> Observation | None:
    """It is small and spread thinly over many files, as when only the outline was written."""
    files = len(code.sources)
    if code.is_too_little or code.lines >= 2 * code.settings.substantial_lines or files < 4:
        return None
    return Observation(
        f"Its {files} source files average only {plural(code.total // files, 'line')}.",
        _largest(code),
        ramp(code.total / files, 70, 30),
    )


@Signal.define("architecture/substantial", supports=("REVIVE", "REFACTOR", "SHIP"))
def substantial(code: Code) -> Observation | None:
    """It has at least `substantial_lines` lines of code."""
    least = code.settings.substantial_lines
    if code.lines < least:
        return None
    strength = ramp(log(code.lines), log(least / 2), log(6 * least))
    return Observation(f"It holds real work: {_amount(code)}.", _largest(code), strength)


@Signal.define("architecture/mostly-scaffold", supports=("KILL",))
def mostly_scaffold(code: Code) -> Observation | None:
    """A project generator left nearly as many files as the owner wrote, or more."""
    stock = [each for each in code.evidence.coverage.left_out if each.role == "scaffold"]
    count, own = sum(each.files for each in stock), len(code.evidence.files)
    if code.is_too_little or count <= max(own / 2, 10):
        return None
    return Observation(
        f"Much of it came from a generator: {count} stock files ({stock[0].reason}) to {own} of "
        "its own.",
        (code.evidence.cite(stock[0].example),),
        ramp(count / own, 0.25, 1.5),
    )
