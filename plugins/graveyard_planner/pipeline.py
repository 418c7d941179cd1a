"""From a task to a scored plan. A resumed job runs all of this again, on its saved answers."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import TypeVar, get_args

from pydantic import BaseModel

from graveyard.api import GraveyardError, Host, ModelError, Project, listing, plural
from graveyard_planner import parts
from graveyard_planner.calls import Journal, LocalModel, Question
from graveyard_planner.coherence import Conflict, find_conflicts
from graveyard_planner.context.briefing import Briefing, brief
from graveyard_planner.context.reading import open_code
from graveyard_planner.draft import Draft
from graveyard_planner.fitting import Block
from graveyard_planner.grounding.checker import Checker
from graveyard_planner.grounding.ground import doubted_names, ground, proven
from graveyard_planner.grounding.index import Index
from graveyard_planner.jobs import Check, Plan, Section, SectionName, Task
from graveyard_planner.review import offer_review
from graveyard_planner.scoring import CRITERIA, score_section
from graveyard_planner.settings import PlannerSettings
from graveyard_planner.stages import STAGES, Drafter
from graveyard_planner.writing.markup import code, text
from graveyard_planner.writing.sections import write_overview, write_section

ShapeT = TypeVar("ShapeT", bound=BaseModel)

SUMMARY_TOKENS = 150
SECTIONS: tuple[SectionName, ...] = get_args(SectionName)


def make_plan(host: Host, settings: PlannerSettings, task: Task, journal: Journal) -> Plan:
    overrides = settings.provider_overrides()
    try:
        with closing(host.provider(settings.provider, **overrides)) as client:
            model = LocalModel(host, settings, client, journal)
            with open_code(host, settings, task) as project:
                plan = _Pipeline(host, settings, task, journal, model, Draft()).run(project)
    except ModelError as error:
        if overrides and "provider" in str(error):
            keys = listing([f"`{key}`" for key in overrides], 5)
            raise GraveyardError(f"{error} [planner] overrides that table's {keys}.") from error
        raise
    if task.api_review:
        plan.review = offer_review(host, settings, task, plan)
        if plan.review is None:
            plan.diagnostics.append("No section is weak, so no review was offered.")
    return plan


@dataclass(frozen=True)
class _Pipeline:
    host: Host
    settings: PlannerSettings
    task: Task
    journal: Journal
    model: LocalModel
    draft: Draft

    def run(self, project: Project | None) -> Plan:
        index = Index(project) if project else None
        briefing = self._gather(project) if project else Briefing()
        already_built = self._already_built(index, briefing) if index and briefing.files else ""
        asked = [*self._asked(), Block("An earlier check found", already_built, 3)]
        drafter = Drafter(self.host, self.model, index, self.draft, asked, briefing.blocks())
        for stage in STAGES:
            drafter.run(stage)
        if not any(self.draft.parts.values()):
            self.journal.forget(list(self.model.answers))
            raise GraveyardError(
                f"{self.model.info.id} gave no usable answer to any question. "
                "Set another `model` under [planner]."
            )
        conflicts = self._conflicts()
        checks, grounded = self._ground(index)
        sections = [
            Section(
                name=name,
                markdown=write_section(self.draft, name),
                missing=self.draft.missing(name),
                checks=checks.get(name, []),
            )
            for name in SECTIONS
        ]
        for done, section in enumerate(sections):
            self.model.progress = 0.92 + done / 100
            its_conflicts = sum(name == section.name for name, _ in conflicts)
            if mark := self._mark(section):
                mark.weakness = grounded(mark.weakness)
            score_section(section, self.draft, mark, its_conflicts, self.settings)
        return Plan(
            overview=write_overview(self.draft),
            already_built=already_built,
            sections=sections,
            conflicts=[f"**{n.capitalize()}:** {text(grounded(what))}" for n, what in conflicts],
            is_grounded=index is not None,
            skipped=self.draft.skipped,
            diagnostics=self._diagnostics(project, briefing),
        )

    def _asked(self) -> list[Block]:
        return [
            Block("The task", self.task.description, 12),
            Block("The time available", self.task.timeline, 2),
            Block("More from the owner", self.task.context, 5),
            Block("It must integrate with", "\n".join(self.task.integration_points), 3),
            Block("Evidence from an audit of the project", "\n".join(self.task.evidence), 6),
        ]

    def _gather(self, project: Project) -> Briefing:
        def choose() -> Briefing:
            self.journal.announce("choosing files", 0)
            return brief(project, self.task, self.settings.max_summary_files)

        briefing = self.journal.once("choosing files", Briefing, choose)
        for done, file in enumerate(briefing.files):
            self.model.progress = 0.22 * done / len(briefing.files)
            material = [self._asked()[0], Block(f"File {file.path}", file.excerpt, 30)]
            step = f"summary of {file.path}"
            question = Question(step, self.host.prompt("plan-summary"), material)
            file.summary = self.model.write(question, SUMMARY_TOKENS) or ""
            if not file.summary:
                self.draft.skipped.append(step)
        return briefing

    def _already_built(self, index: Index, briefing: Briefing) -> str:
        self.model.progress = 0.22
        found = self._extract("already built?", "plan-built", parts.AlreadyBuilt, briefing.blocks())
        # Without a place that exists, the model's word is not worth an alarm.
        if found is None or found.status == "not built" or not (places := proven(found, index)):
            return ""
        share = "already be built" if found.status == "built" else "be partly built already"
        explanation = text(Checker(index).prose(found.explanation, []))
        return f"**This may {share}.** {explanation} See {listing(list(map(code, places)), 4)}."

    def _conflicts(self) -> list[Conflict]:
        self.model.progress = 0.9
        plan = [Block(f"Section {name}", write_section(self.draft, name), 5) for name in SECTIONS]
        found = self._extract("coherence check", "plan-coherence", parts.Coherence, plan)
        seen = [(each.section, each.conflict) for each in (found.conflicts if found else ())]
        return find_conflicts(self.draft) + [conflict for conflict in seen if conflict[1]]

    def _ground(
        self, index: Index | None
    ) -> tuple[dict[SectionName, list[Check]], Callable[[str], str]]:
        """Each section's checks, and how to ground what the model says of the plan afterwards."""
        if index is None:
            return {}, lambda remark: remark
        words = [block.text for block in self._asked()]
        invented, unknown = doubted_names(self.draft, index, words)
        checker = Checker(index, [*invented, *self._suspects(unknown)])
        return ground(self.draft, checker, words), lambda remark: checker.prose(remark, [])

    def _suspects(self, unknown: list[str]) -> list[str]:
        """The index knows the project, and the model knows the libraries. It can only accuse."""
        if not unknown:
            return []
        names = [Block("Names that the project's code lacks", "\n".join(unknown), 10)]
        found = self._extract("grounding", "plan-names", parts.Invented, names)
        return [name.strip("`()") for name in found.names] if found else []

    def _mark(self, section: Section) -> parts.Mark | None:
        if not section.markdown:
            return None
        material = [
            Block(f"Section {section.name}", section.markdown, 30),
            Block("Its criteria", CRITERIA[section.name], 5),
        ]
        return self._extract(f"score of {section.name}", "plan-score", parts.Mark, material)

    def _extract(
        self, step: str, prompt: str, shape: type[ShapeT], material: list[Block]
    ) -> ShapeT | None:
        question = Question(step, self.host.prompt(prompt), [*self._asked(), *material])
        found = self.model.extract(question, shape)
        if found is None:
            self.draft.skipped.append(step)
        return found

    def _diagnostics(self, project: Project | None, briefing: Briefing) -> list[str]:
        answers = self.model.answers.values()
        models = dict.fromkeys(code(answer.model) for answer in answers if answer.model)
        lines = [
            f"Written by {listing(list(models))} on {self.settings.provider}, with a window of "
            f"{self.model.info.context_window:,} tokens, for Graveyard {self.host.version}.",
            f"{plural(len(answers), 'call')}: {sum(each.tokens.input for each in answers):,} "
            f"tokens in, {sum(each.tokens.output for each in answers):,} out. "
            f"{sum(each.is_cut_off for each in answers)} reached the cap on output.",
        ]
        failures = Counter(answer.error for answer in answers if answer.error)
        lines += [f"{plural(n, 'call')} failed. {text(error)}" for error, n in failures.items()]
        if project:
            read = ", ".join(code(file.path) for file in briefing.files) or "none"
            own = plural(len(project.own_files), "file")
            lines.append(f"Of {own} in {code(self.task.source)}, the model read: {read}.")
            if unparsed := len(project.own_files) - len(project.outlines):
                lines.append(
                    f"{plural(unparsed, 'file')} had no outline, and counted as words only."
                )
        return lines
