"""The [planner] table."""

from typing import Literal

from pydantic import Field

from graveyard.api import Settings

_PROVIDER_KEYS = {"address", "model", "fallback_model", "timeout", "context_size"}


class PlannerSettings(Settings):
    """The model that `graveyard plan` uses, and how much it reads and writes."""

    provider: Literal["ollama", "lm-studio", "openai-compatible"] = Field(
        default="ollama",
        description="The kind of server that runs the model. Your code is sent to its address.",
    )
    address: str = Field(
        default="", description="The server's address. Blank means the one under `[providers]`."
    )
    model: str = Field(
        default="",
        description="The model that writes the plan. Blank means the one under `[providers]`.",
    )
    fallback_model: str = Field(
        default="",
        description="A smaller model that takes over if the first does not fit in memory. Blank "
        "means the one under `[providers]`.",
    )
    timeout: float = Field(
        default=300,
        gt=0,
        le=86_400,
        description="Seconds allowed for one reply. If you leave it out, the one under "
        "`[providers]` applies.",
    )
    context_size: int | None = Field(
        default=None,
        ge=4096,
        description="The model's context window, in tokens. If you leave it out, the provider's "
        "applies.",
    )
    max_output_tokens: int = Field(
        default=3000,
        ge=32,
        description="The most tokens that the model may write in one reasoning pass.",
    )
    memory_threshold: float = Field(
        default=80,
        ge=0,
        le=100,
        description="A job stops when more than this percentage of the machine's memory is in "
        "use. `graveyard plan retry` resumes it.",
    )
    read_code: bool = Field(
        default=True, description="False makes the plan from the task's description alone."
    )
    source_dir: str = Field(
        default="", description="The folder of code to read when a task names none."
    )
    max_summary_files: int = Field(
        default=15,
        ge=1,
        le=100,
        description="How many files are read whole, unless the task names more.",
    )
    max_read_parts: int = Field(
        default=4,
        ge=0,
        le=100,
        description="The most extra calls spent on reading code that does not fit in the context "
        "window.",
    )
    weak_below: float = Field(
        default=0.7,
        ge=0,
        le=1,
        description="A section of the plan that scores under this share of full marks is weak. "
        "`--api-review` offers weak sections to Claude.",
    )
    security_weak_below: float = Field(
        default=0.9, ge=0, le=1, description="Replaces `weak_below` for the section on security."
    )
    review_model: str = Field(
        default="",
        description="The Claude model for `--api-review`. Blank means the default fast model.",
    )
    plans_dir: str = Field(
        default="", description="Where plans are saved. Blank means `plans` in GRAVEYARD_HOME."
    )

    def provider_overrides(self) -> dict[str, object]:
        """What this table says in place of the provider's own."""
        given = self.model_dump(include=_PROVIDER_KEYS, exclude_unset=True)
        return {key: value for key, value in given.items() if value}
