"""Shapes of code that are long and varied, and still one job."""

import re
from collections import Counter
from collections.abc import Sequence

from graveyard.api import Definition, FastPattern
from graveyard_architecture.size.units import body, span

_CASE = re.compile(r"(?m)^[ \t]*+(?:case |when |(?:\} ?)?el(?:se )?if .*==|[\w:| ]++=> )")
_CODE = FastPattern(r"\b0x[0-9A-Fa-f]++")
_STATE = FastPattern(r"[sS]tate\b|\bSTATE_")
_CALL = re.compile(r"\b(\w++)\(")
_FEWEST_STEPS = 4


def is_table(pieces: Sequence[Definition], text: Sequence[str], complexity: int) -> bool:
    """Many definitions that hardly branch, or a list of cases, as with opcodes or queries."""
    cases = len(_CASE.findall("\n".join(text)))
    return complexity < 1.5 * len(pieces) or cases >= complexity / 2


def is_catalogue(pieces: Sequence[Definition]) -> bool:
    """Dozens of small classes and little else, as with a game's items."""
    small = sum(each.kind == "class" and each.complexity < 10 for each in pieces)
    return small >= max(20, 0.8 * len(pieces))


def is_machine(pieces: Sequence[Definition], text: Sequence[str]) -> bool:
    """Most of it moves one state along, or works on the numeric codes of one chip or protocol."""
    bodies = [body(piece, text) for piece in pieces]
    return any(
        sum(bool(mark.search(each)) for each in bodies) > len(bodies) / 2
        for mark in (_STATE, _CODE)
    )


def is_pipeline(pieces: Sequence[Definition], text: Sequence[str]) -> bool:
    """One plain function calls the steps in turn, and nearly all the rest serves those steps."""
    names = {piece.name for piece in pieces}
    calls = {
        piece.name: names.intersection(_CALL.findall(body(piece, text))) - {piece.name}
        for piece in pieces
    }
    callers = Counter(name for called in calls.values() for name in called)
    for driver in (piece for piece in pieces if not callers[piece.name]):
        steps = calls[driver.name]
        own_steps = sum(callers[step] == 1 for step in steps)
        # One that branches for each call is choosing between commands.
        if own_steps < _FEWEST_STEPS or driver.complexity > 1.5 * len(steps):
            continue
        if len(_CASE.findall(body(driver, text))) >= _FEWEST_STEPS - 1:
            continue
        reached, pending = {driver.name}, [driver.name]
        while pending:
            pending += (found := calls[pending.pop()] - reached)
            reached |= found
        served = sum(span(piece) for piece in pieces if piece.name in reached)
        if served >= 0.85 * sum(map(span, pieces)):
            return True
    return False
