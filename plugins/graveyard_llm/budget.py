"""The spending cap. A call's worst case is set aside before it is sent, so the cap holds."""

import threading
from collections.abc import Callable

from graveyard.api import Price, Tokens, Usage


class OverBudget(Exception):
    """The cap has no room for this, even once everything under way has finished."""


class Budget:
    """Counts what is spent, and makes threads wait while the room that they need is held."""

    def __init__(self, cap: float) -> None:
        self.cap = cap
        self.usage = Usage()
        self.unaccounted = 0.0
        """The worst case of the calls that never reported their usage."""
        self._calls: list[float] = []
        self._repositories: list[float] = []
        self._changed = threading.Condition()

    def admit(self, expected: float) -> Callable[[], None]:
        """Start a repository only if it is likely to finish. Returns how to say that it has."""
        self._hold(self._repositories, expected)
        return lambda: self._release(self._repositories, expected)

    def reserve(self, worst: float) -> None:
        """Set money aside for one call, until `settle`."""
        self._hold(self._calls, worst)

    def settle(self, worst: float, tokens: Tokens | None, price: Price) -> None:
        """Replace a reservation with what was used. If nobody knows, it stays spent."""
        with self._changed:
            if tokens is None:
                self.unaccounted += worst
            else:
                self.usage = Usage(
                    input_tokens=self.usage.input_tokens + tokens.input,
                    output_tokens=self.usage.output_tokens + tokens.output,
                    cost_usd=round(self.usage.cost_usd + price.of(tokens), 9),
                )
            self._release(self._calls, worst)

    def _hold(self, held: list[float], amount: float) -> None:
        with self._changed:
            while amount and sum(held) + amount > self._room():
                if amount > self._room():
                    raise OverBudget
                self._changed.wait(0.2)  # On Windows, Ctrl-C cannot end a wait without a limit.
            held.append(amount)

    def _release(self, held: list[float], amount: float) -> None:
        with self._changed:
            held.remove(amount)
            self._changed.notify_all()

    def _room(self) -> float:
        return self.cap - self.usage.cost_usd - self.unaccounted
