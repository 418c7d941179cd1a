"""The three stages. Each reasons, criticises itself, and then has its parts extracted."""

import inspect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from graveyard.api import Host
from graveyard_planner import parts
from graveyard_planner.calls import LocalModel, Question
from graveyard_planner.draft import Draft, Key, label_of
from graveyard_planner.fitting import Block
from graveyard_planner.grounding.index import Index
from graveyard_planner.grounding.lookup import look_up_file, look_up_names
from graveyard_planner.jobs import SectionName
from graveyard_planner.writing.sections import write_section

CRITIQUE_TOKENS = 500


@dataclass(frozen=True)
class Stage:
    name: str
    prompt: str
    parts: tuple[type[parts.Part], ...]
    builds_on: tuple[SectionName, ...]
    progress: tuple[float, float]


STAGES = (
    Stage(
        "context",
        "plan-context",
        (parts.Goal, parts.Needs, parts.Assumptions, parts.ExistingFiles),
        (),
        (0.25, 0.4),
    ),
    Stage(
        "architecture and design",
        "plan-design",
        (
            parts.Approaches,
            parts.Recommendation,
            parts.Decisions,
            parts.Components,
            parts.Data,
            parts.Artifacts,
        ),
        ("context",),
        (0.4, 0.7),
    ),
    Stage(
        "roadmap and risk",
        "plan-roadmap",
        (parts.Phases, parts.Risks, parts.Security),
        ("context", "architecture", "design"),
        (0.7, 0.9),
    ),
)


@dataclass(frozen=True)
class Drafter:
    host: Host
    model: LocalModel
    index: Index | None
    draft: Draft
    task: Sequence[Block]
    code: Sequence[Block]

    def run(self, stage: Stage) -> None:
        start, end = stage.progress
        self.model.progress = start
        material = [*self.task, *self._think(stage)]
        for done, kind in enumerate(stage.parts, 1):
            self.model.progress = start + (end - start) * done / (len(stage.parts) + 1)
            self._extract((kind, 0), [*material, *self._leading_to(kind)])
            for key, subject in self._details(kind):
                self._extract(key, [*material, *subject])

    def _think(self, stage: Stage) -> list[Block]:
        """What the extractions draw on: the notes, their critique, and the real signatures."""
        earlier = [self._section(name) for name in stage.builds_on]
        background = [*self.code, *earlier]
        notes = self._write(f"{stage.name}: reasoning", stage.prompt, background)
        if notes is None:
            return background
        looked_up = look_up_names(self.index, notes) if self.index else ""
        found = [Block("Notes", notes, 25), Block("Looked up in the code", looked_up, 6)]
        critique = self._write(
            f"{stage.name}: self-critique", "plan-critique", found, CRITIQUE_TOKENS
        )
        return [*found, Block("Corrections to the notes", critique or "", 8)]

    def _write(
        self, step: str, prompt: str, material: list[Block], cap: int | None = None
    ) -> str | None:
        question = Question(step, self.host.prompt(prompt), [*self.task, *material])
        written = self.model.write(question, cap)
        if written is None:
            self.draft.skipped.append(step)
        return written

    def _extract(self, key: Key, material: list[Block]) -> None:
        kind = key[0]
        instructions = f"{self.host.prompt('plan-extract')}\n{inspect.getdoc(kind)}"
        question = Question(f"{kind.section}: {label_of(key)}", instructions, material)
        self.draft.parts[key] = self.model.extract(question, kind)

    def _leading_to(self, kind: type[parts.Part]) -> list[Block]:
        """Parts that refer to others by name or number must see them."""
        if kind is parts.Recommendation:
            return [self._section("architecture")]
        return [self._section("roadmap")] if kind is parts.Risks else []

    def _details(self, kind: type[parts.Part]) -> Iterator[tuple[Key, list[Block]]]:
        """Each file, phase and risk gets a question of its own, which keeps every reply small."""
        match self.draft.get(kind):
            case parts.Artifacts(artifacts=files):
                for number, file in enumerate(files, 1):
                    if file.action != "delete":
                        yield (parts.Sketch, number), self._about_file(file)
            case parts.Phases(phases=phases):
                for number, phase in enumerate(phases, 1):
                    about = Block(f"The phase, number {number}", phase.model_dump_json(), 5)
                    yield (parts.Delivery, number), [about]
            case parts.Risks(risks=risks):
                for number, risk in enumerate(risks, 1):
                    yield (parts.Response, number), [Block("The risk", risk.model_dump_json(), 5)]

    def _about_file(self, file: parts.Artifacts.Artifact) -> list[Block]:
        today = look_up_file(self.index, file.path, file.purpose) if self.index else ""
        return [
            self._section("design"),
            Block("The file to sketch", file.model_dump_json(), 5),
            Block("That file today", today, 10),
        ]

    def _section(self, name: SectionName) -> Block:
        return Block(f"The plan's {name} so far", write_section(self.draft, name), 8)
