"""What a model back end offers."""

from typing import Protocol


class ModelClient(Protocol):
    """A connection to one provider."""
