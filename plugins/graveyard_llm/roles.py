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
from graveyard_llm.numbered_evidence import NumberedEvidence, Room, Section, number_evidence
from graveyard_llm.privacy import Scrubber
from graveyard_llm.reply_schemas import ReplySchema, SchemaT
from graveyard_llm.slices import architecture, git, health, intent

AnswerT = TypeVar("AnswerT")

_LEAST_EVIDENCE = 600


class Role(NamedTuple):
    """`name` is also that of its prompt, and `letter` begins the ids of its evidence."""

    name: str
    tier: ModelTier
    letter: str
    input_tokens: int
    """Its share of a repository's 20,000, prompt and schema included."""
    expected_output: int
    """A guess that allows for some thinking. It only feeds the estimate."""
    code_tokens: int = 0
    """What `--read-code` adds to its share."""


AGENTS: dict[Role, Callable[[Case], list[Section]]] = {
    Role("git-forensics", "fast", "G", 2600, 1200, 1500): git.sections,
    Role("code-health", "fast", "H", 2800, 1200, 3000): health.sections,
    Role("intent-drift", "deep", "I", 3600, 1400, 5000): intent.sections,
    Role("architecture", "deep", "A", 2700, 1200, 1400): architecture.sections,
}
FUSION = Role("fusion", "deep", "F", 4900, 2000)
VERIFY = Role("verify", "deep", "V", 3300, 1200, 1500)
ROLES = (*AGENTS, FUSION, VERIFY)


@dataclass(frozen=True)
class Question(Generic[AnswerT]):
    """`read` makes an answer of a reply, or raises a `bad-reply`."""

    role: Role
    request: ModelRequest
    price: Price
    share: int
    """The most input tokens that it may come to."""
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
class QuestionBuilder:
    """The models and prompts of a run."""

    models: Mapping[ModelTier, ModelInfo]
    prompts: Mapping[Role, str]
    max_output_tokens: int
    read_code: bool = False

    def question(
        self,
        role: Role,
        sections: Sequence[Section],
        scrubber: Scrubber,
        shape: type[SchemaT],
        read: Callable[[SchemaT, NumberedEvidence], AnswerT],
    ) -> Question[AnswerT]:
        """A request that fits both the role's share and the model's window."""
        model = self.models[role.tier]
        bare = self._bare_request(role, shape)
        room = self._room(role, bare)
        shown = number_evidence(role.letter, sections, scrubber, room)
        request, share = replace(bare, prompt=shown.text), bare.input_tokens() + sum(room)
        most = min(2 * request.max_output_tokens, model.context_window - request.input_tokens())
        return Question(
            role, request, self._price(role), share, most, lambda r: read(r.parse(shape), shown)
        )

    def _bare_request(self, role: Role, shape: type[ReplySchema]) -> ModelRequest:
        model = self.models[role.tier]
        return ModelRequest(
            model=model.id,
            system=self.prompts[role],
            prompt="",
            max_output_tokens=min(self.max_output_tokens, model.context_window // 4),
            schema=shape,
        )

    def _room(self, role: Role, bare: ModelRequest) -> Room:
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
        facts, code = role.input_tokens - used, role.code_tokens * self.read_code
        room = min(facts + code, window - bare.max_output_tokens - used)
        # In a small window, both shrink alike.
        facts = max(room * facts // (facts + code), _LEAST_EVIDENCE)
        return Room(facts, room - facts)

    def _price(self, role: Role) -> Price:
        price = self.models[role.tier].price
        assert price is not None, "The preflight refuses a model with no price."
        return price
