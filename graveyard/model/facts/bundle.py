"""The facts of all extractors, by name."""

from typing import TypeVar

from pydantic import BaseModel, ConfigDict

from graveyard.model.base import Model
from graveyard.model.facts.architecture import ArchitectureFacts
from graveyard.model.facts.git import GitFacts
from graveyard.model.facts.health import HealthFacts
from graveyard.model.facts.intent import IntentFacts

FactsT = TypeVar("FactsT", bound=BaseModel)


class Facts(Model):
    """What the extractors recorded. Read a plugin's facts with `get(name, Model)`.

    A kind of facts is None if its extractor failed or is disabled.
    """

    model_config = ConfigDict(extra="allow")

    git: GitFacts | None = None
    health: HealthFacts | None = None
    intent: IntentFacts | None = None
    architecture: ArchitectureFacts | None = None

    @property
    def are_all_there(self) -> bool:
        """Whether none of the built-in kinds is missing."""
        return all((self.git, self.health, self.intent, self.architecture))

    def get(self, extractor: str, model: type[FactsT]) -> FactsT | None:
        """The facts of a third party's extractor, as its own model."""
        stored = (self.model_extra or {}).get(extractor)
        return None if stored is None else model.model_validate(stored)
