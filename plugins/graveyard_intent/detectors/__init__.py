"""Detectors of setup instructions that mislead. They have no bearing: the signals weigh claims."""

from graveyard.api import Detector

DETECTORS = (
    Detector(
        name="intent/failing-step",
        summary="The README says to run or copy something that is not there.",
        why="Whoever follows it is stuck at that step, and so are you after a year away.",
        fix="Add what the step needs, or correct the README.",
        run=f"{__name__}.failing_steps:detect",
        needs=("intent",),
        confidence="high",
    ),
    Detector(
        name="intent/unread-settings",
        summary="A sample environment file, of which a third or more is never read.",
        why="People fill them in, and believe that a limit or a service is in force.",
        fix="Make the code read them, or take them out of the sample.",
        run=f"{__name__}.unread_settings:detect",
        severity="low",
    ),
)
