"""The optional review by Claude: the only text of a job that ever leaves the machine."""

import math
from contextlib import closing

from pydantic import BaseModel

from graveyard.api import Completion, Host, ModelError, ModelRequest, Tokens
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
    most = info.price.of(request.most_tokens()) if info.price else None
    return Review(
        model=request.model,
        sections=[section.name for section in weak],
        system=request.system,
        prompt=request.prompt,
        input_tokens=request.input_tokens(),
        max_output_tokens=request.max_output_tokens,
        max_cost_usd=None if most is None else math.ceil(most * 100) / 100,
    )


def carry_out_review(
    host: Host, settings: PlannerSettings, task: Task, plan: Plan, journal: Journal
) -> None:
    """Send what was confirmed, once. Only the user's `retry` pays for a second attempt."""
    review = plan.review
    if review is None or review.state != "confirmed":
        return  # It arrived, and only saving the plan failed.
    with open_code(host, settings, task) as project, closing(host.provider("anthropic")) as client:
        price = client.describe(review.model).price

        def charge(tokens: Tokens | None) -> None:
            if price and tokens and any(tokens):
                review.cost_usd = (review.cost_usd or 0) + price.of(tokens)

        def send() -> Answer:
            journal.announce("review by Claude", 0.95)
            client.check(review.model)
            request = _request(review.model, review.system, review.prompt)
            return Answer.of(client.complete(request))

        try:
            answer = journal.once("review", Answer, send)
            reply = Completion(answer.text, answer.tokens, answer.model, answer.is_cut_off)
            advice = reply.parse(Advice)
        except ModelError as error:
            journal.forget(["review"])
            charge(error.tokens)
            raise
        review.markdown = _write(advice, plan, Checker(Index(project)) if project else None)
        charge(answer.tokens)
    review.state = "done"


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
