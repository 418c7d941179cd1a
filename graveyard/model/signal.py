"""One thing that an agent looks for, declared together with the code that measures it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any, NamedTuple

from graveyard.model.base import Category, Citation, VerdictName
from graveyard.model.verdict import Finding


class Observation(NamedTuple):
    """What a signal's function returns when the signal is present.

    `text` is one sentence, `strength` runs from 0 to 1, and `action` is as in `Finding`.
    """

    text: str
    citations: Sequence[Citation]
    strength: float = 1
    action: str | None = None


Measure = Callable[[Any], Observation | None]
"""A signal's function. It is given whatever its agent passes to `Signal.findings`."""


@dataclass(frozen=True)
class Signal:
    """One thing that an agent looks for, with the function that measures it.

    Make one with `@Signal.define`. Each finding that it gives has its `id`, `supports`, `opposes`
    and `category`.
    """

    id: str
    measures: str
    """What it looks for, in a sentence."""
    measure: Measure
    """Returns an `Observation` if the signal is present, and else None."""
    supports: tuple[VerdictName, ...] = ()
    opposes: tuple[VerdictName, ...] = ()
    category: Category | None = None
    is_decisive: bool = False
    """Its weight is to be so high that at full strength it settles the verdict."""

    @classmethod
    def define(
        cls,
        id: str,
        *,
        supports: tuple[VerdictName, ...] = (),
        opposes: tuple[VerdictName, ...] = (),
        category: Category | None = None,
        is_decisive: bool = False,
    ) -> Callable[[Measure], "Signal"]:
        """Makes a signal of the function that it decorates, whose docstring becomes `measures`."""

        def wrap(measure: Measure) -> Signal:
            measures = " ".join((measure.__doc__ or "").split())
            return cls(id, measures, measure, supports, opposes, category, is_decisive)

        return wrap

    @classmethod
    def defined_in(cls, *modules: ModuleType) -> tuple["Signal", ...]:
        """The signals in these modules, in the order in which they are written."""
        every = (each for module in modules for each in vars(module).values())
        return tuple(dict.fromkeys(each for each in every if isinstance(each, cls)))

    @staticmethod
    def findings(signals: Iterable["Signal"], subject: object) -> Iterator[Finding]:
        """A finding for each signal that is present. Every function is given `subject`."""
        for signal in signals:
            seen = signal.measure(subject)
            if seen and (strength := round(seen.strength, 3)):
                yield Finding(
                    id=signal.id,
                    text=seen.text,
                    citations=tuple(seen.citations),
                    strength=strength,
                    supports=signal.supports,
                    opposes=signal.opposes,
                    category=signal.category,
                    action=seen.action,
                )
