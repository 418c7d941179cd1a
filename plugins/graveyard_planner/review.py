"""The optional review by Claude: the only text of a job that ever leaves the machine."""

import math
from contextlib import closing

from pydantic import BaseModel, ValidationError

from graveyard.api import GraveyardError, Host, ModelRequest, Tokens
from graveyard_planner.calls import Answer, Journal
from graveyard_planner.context.reading import open_code
from graveyard_planner.fitting import Block, fit
from graveyard_planner.grounding.checker import Checker
from graveyard_planner.grounding.index import Index
from graveyard_planner.jobs import Check, Plan, Review, SectionName, Task
from graveyard_planner.settings import PlannerSettings
from graveyard_planner.writing.document import TITLES, doubtful_names, section_text
from graveyard_planner.writing.markup import listed, paragraphs

MAX_INPUT_TOKENS = 60_000
MAX_OUTPUT_TOKENS = 8000


class Advice(BaseModel):
    """What to change in each section that was sent."""

    class OnSection(BaseModel):
        changes: list[str]
        section: SectionName

    sections: list[OnSection]


def offer_review(host: Host, settings: PlannerSettings, task: Task, plan: Plan) -> Review | None:
    """Price a review of the weak sections. It needs no key, and sends nothing."""
    weak = [section for section in plan.sections if section.is_weak]
    if not weak:
        return None
    with closing(host.provider("anthropic")) as client:
        info = client.describe(settings.review_model or client.default_model("fast"))
    blocks = [Block("The task", task.description)]
    blocks += [Block(f"Section {section.name}", section_text(section)) for section in weak]
    request = _request(info.id, host.prompt("plan-review"), fit(blocks, MAX_INPUT_TOKENS))
    most = Tokens(request.input_tokens(), request.max_output_tokens)
    return Review(
        model=request.model,
        sections=[section.name for section in weak],
        system=request.system,
        prompt=request.prompt,
        input_tokens=most.input,
        max_output_tokens=most.output,
        max_cost_usd=math.ceil(info.price.of(most) * 100) / 100 if info.price else None,
    )


def carry_out_review(
    host: Host, settings: PlannerSettings, task: Task, plan: Plan, journal: Journal
) -> None:
    """Send what was confirmed, once. Only the user's `retry` pays for a second attempt."""
    review = plan.review
    assert review and review.state == "confirmed"
    with open_code(host, settings, task) as project, closing(host.provider("anthropic")) as client:

        def send() -> Answer:
            journal.announce("review by Claude", 0.95)
            client.check(review.model)
            request = _request(review.model, review.system, review.prompt)
            return Answer.of(client.complete(request))

        answer = journal.once("review", Answer, send)
        price = client.describe(review.model).price
        try:
            advice = Advice.model_validate_json(answer.text)
        except ValidationError:
            journal.forget(["review"])
            fault = "was cut off" if answer.is_cut_off else "could not be read"
            raise GraveyardError(f"The review {fault}. A retry will be charged again.") from None
        checker = Checker(Index(project)) if project else None
        review.markdown = _write(advice, plan, checker)
    review.state, review.cost_usd = "done", price.of(answer.tokens) if price else None


def _request(model: str, system: str, prompt: str) -> ModelRequest:
    return ModelRequest(
        model=model,
        system=system,
        prompt=prompt,
        max_output_tokens=MAX_OUTPUT_TOKENS,
        schema=Advice,
    )


def _write(advice: Advice, plan: Plan, checker: Checker | None) -> str:
    """Claude has not seen the code, so its names are checked like any others."""
    checks: list[Check] = []
    if checker:
        known = (check for section in plan.sections for check in section.checks)
        checker.proposals.update(check.name for check in known if check.outcome == "new")
        for each in advice.sections:
            checker.read_proposals("\n".join(each.changes))
        for each in advice.sections:
            each.changes = [checker.prose(change, checks) for change in each.changes]
    blocks = [listed(f"On {TITLES[each.section]}", each.changes) for each in advice.sections]
    return paragraphs(*blocks, doubtful_names(checks)) or "It advises no change."
