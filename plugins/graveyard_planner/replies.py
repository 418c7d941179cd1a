"""What the service answers, to `--json` and to MCP clients alike."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from graveyard_planner.jobs import SectionName, State

Format = Literal["full", "summary", "roadmap_only"]


class Created(BaseModel):
    job_id: int
    status: State
    eta: str | None = Field(description="When it will start. Null if no worker is running.")
    model: str
    api_review: bool
    next_steps: str


class CostEstimate(BaseModel):
    model: str
    sections: list[SectionName]
    input_tokens: int
    max_output_tokens: int
    max_cost_usd: float | None = Field(description="Null if the model's price is unknown.")
    request_path: str = Field(description="A file that holds exactly what would be sent.")


class Status(BaseModel):
    job_id: int
    state: State
    progress: float = Field(description="From 0 to 1.")
    current_phase: str | None
    eta: str | None = Field(description="For a queued job, when it will start.")
    message: str
    error: str | None
    cost_estimate: CostEstimate | None
    worker_running: bool


class PlanText(BaseModel):
    job_id: int
    format: Format
    content: str
    file_path: str | None
    quality_score: float = Field(description="The mean of the sections' scores, from 0 to 1.")


class Listing(BaseModel):
    class Entry(BaseModel):
        job_id: int
        description: str
        state: State
        quality_score: float | None
        created_at: datetime
        file_path: str | None

    plans: list[Entry]
    total: int
    message: str | None = Field(description="Set when jobs are queued and no worker is running.")


class Changed(BaseModel):
    job_id: int
    status: State
    message: str
