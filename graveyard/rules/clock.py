"""The time that one rule may spend on one file."""

from time import thread_time

SECONDS = 2.0


class Clock:
    """Counts CPU time, so that a busy machine does not change what a scan finds."""

    def __init__(self) -> None:
        self._deadline = thread_time() + SECONDS

    @property
    def has_run_out(self) -> bool:
        """Whether the time is spent."""
        return thread_time() > self._deadline

    def check(self) -> None:
        """Raise TimeoutError if the time is spent."""
        if self.has_run_out:
            raise TimeoutError
