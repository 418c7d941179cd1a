"""The six roles, and the question that one of them is asked about one repository."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

from graveyard.api import (
    Case,
    Completion,
    ModelError,
    ModelInfo,
    ModelRequest,
    ModelTier,
    Price,
    UsageError,
)
from graveyard_llm.privacy import Scrubber
from graveyard_llm.shapes import Shape, ShapeT, citing
from graveyard_llm.sheet import Section, Sheet, write_sheet
from graveyard_llm.slices import architecture, git, health, intent

AnswerT = TypeVar("AnswerT")

_LEAST_EVIDENCE = 600


class Role(NamedTuple):
    """`name` is also that of its prompt, and `letter` begins the ids on its sheet."""

    name: str
    tier: ModelTier
    letter: str
    input_tokens: int
    """Its share of a repository's 20,000, prompt and schema included."""
    expected_output: int
    """A guess that allows for some thinking. It only feeds the estimate."""


AGENTS: dict[Role, Callable[[Case], list[Section]]] = {
    Role("git-forensics", "fast", "G", 2600, 1200): git.sections,
    Role("code-health", "fast", "H", 2800, 1200): health.sections,
    Role("intent-drift", "deep", "I", 3600, 1400): intent.sections,
    Role("architecture", "deep", "A", 2700, 1200): architecture.sections,
}
FUSION = Role("fusion", "deep", "F", 4900, 2000)
VERIFY = Role("verify", "deep", "V", 3300, 1200)
ROLES = (*AGENTS, FUSION, VERIFY)


@dataclass(frozen=True)
class Question(Generic[AnswerT]):
    """`read` makes an answer of a reply, or raises a `bad-reply`."""

    role: Role
    request: ModelRequest
    price: Price
    most_output_tokens: int
    """How far the output cap may be raised for a reply that was cut off."""
    read: Callable[[Completion], AnswerT]

    def recall(self, stored: Completion | None) -> AnswerT | None:
        """The answer in a stored reply, if there is one and it still reads."""
        try:
            return self.read(stored) if stored else None
        except ModelError:
            return None


@dataclass(frozen=True)
class Panel:
    """The models and prompts of a run."""

    models: Mapping[ModelTier, ModelInfo]
    prompts: Mapping[Role, str]
    max_output_tokens: int

    def question(
        self,
        role: Role,
        sections: Sequence[Section],
        scrubber: Scrubber,
        shape: type[ShapeT],
        read: Callable[[ShapeT, Sheet], AnswerT],
    ) -> Question[AnswerT]:
        """A request that fits both the role's share and the model's window."""
        model = self.models[role.tier]
        bare = self._bare_request(role, shape)
        sheet = write_sheet(role.letter, sections, scrubber, self._room(role, bare))
        request = replace(bare, prompt=sheet.text, schema=citing(shape, tuple(sheet.entries)))
        most = min(2 * request.max_output_tokens, model.context_window - request.input_tokens())
        return Question(
            role, request, self._price(role), most, lambda reply: read(reply.parse(shape), sheet)
        )

    def _bare_request(self, role: Role, shape: type[Shape]) -> ModelRequest:
        model = self.models[role.tier]
        return ModelRequest(
            model=model.id,
            system=self.prompts[role],
            prompt="",
            max_output_tokens=min(self.max_output_tokens, model.context_window // 4),
            schema=citing(shape, ()),
        )

    def _room(self, role: Role, bare: ModelRequest) -> int:
        window, used = self.models[role.tier].context_window, bare.input_tokens()
        if role.input_tokens - used < _LEAST_EVIDENCE:
            raise UsageError(
                f"prompts/{role.name}.md leaves no room for evidence. Shorten it by about "
                f"{used + _LEAST_EVIDENCE - role.input_tokens:,} tokens."
            )
        if window - bare.max_output_tokens - used < _LEAST_EVIDENCE:
            raise UsageError(
                f"A context window of {window:,} tokens is too small for the {role.name} role. "
                "Raise the provider's `context_size`, or load the model with a larger one."
            )
        return min(role.input_tokens, window - bare.max_output_tokens) - used

    def _price(self, role: Role) -> Price:
        price = self.models[role.tier].price
        assert price is not None, "The preflight refuses a model with no price."
        return price
