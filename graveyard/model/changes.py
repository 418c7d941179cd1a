"""What changed between two runs."""

from graveyard.model.base import Model


class RunChanges(Model):
    """The output of `diff --json`."""

    old_run: str
