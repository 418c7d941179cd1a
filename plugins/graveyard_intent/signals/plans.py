"""How far the project got through its own plan."""

from graveyard.api import Observation, Signal, plural, quote, ramp
from graveyard_intent.signals.papers import Papers


@Signal.define("intent-drift/open-roadmap", supports=("REVIVE",), opposes=("SHIP",))
def open_roadmap(papers: Papers) -> Observation | None:
    """Its plan has phases or items that are not done. Phases count for more."""
    plan = papers.intent.roadmap
    if plan is None or not plan.open or not papers.lines:
        return None
    total, step = plan.done + plan.open, plan.next
    weight = 1 if plan.unit == "phase" else ramp(plan.open, 0, 16) * 0.8
    # Ideas, and items that the code shows to be done, are left out of the count.
    state = "not marked done" if plan.done else "listed to do"
    tally = f"{plan.citation.path} has at least {plural(plan.open, plan.unit)} {state}"
    title = quote(step.text.partition(" - ")[0]) if step else ""
    following = f", such as {title}" if step and step.text.strip(": ").upper() != "TODO" else ""
    action = None
    if step:
        # Plans are seldom kept up, so what is unticked may well be built.
        action = (
            f"Open the plan at {step.citation.label}, tick off what is built already, and start "
            f"on the first {plan.unit} that is not."
        )
    return Observation(
        f"{tally}{following}.",
        (step.citation if step else plan.citation,),
        ramp(plan.open / total, 0, 0.4) * weight,
        action,
    )


@Signal.define("intent-drift/barely-begun", supports=("KILL",), opposes=("REVIVE",))
def barely_begun(papers: Papers) -> Observation | None:
    """Under a third of the plan's phases are done, and the plans rival the code in length."""
    plan = papers.intent.roadmap
    if plan is None or plan.unit != "phase" or not 0 < papers.lines < 1_000:
        return None
    total = plan.done + plan.open
    planning = sum(each.lines for each in papers.intent.documents if each.kind != "readme")
    if plan.done >= total / 3 or planning <= papers.lines / 2:
        return None
    return Observation(
        f"It is mostly plan: {plan.done} of {total} phases are marked done, beside at least "
        f"{plural(planning, 'line')} of planning.",
        (plan.citation,),
        action=f"Keep {plan.citation.path} if the idea still appeals, and archive the rest.",
    )


@Signal.define("intent-drift/plan-done", supports=("SHIP",))
def plan_done(papers: Papers) -> Observation | None:
    """Every phase or item of its plan is ticked, and it has tests."""
    plan = papers.intent.roadmap
    if not (plan and papers.is_believed and papers.evidence.profile.has_tests):
        return None
    if plan.open or plan.done < 3:
        return None
    path, kinds = plan.citation.path, ("phase",) if plan.unit == "phase" else ("checkbox", "bullet")
    listed = [e for e in papers.intent.items if e.citation.path == path and e.kind in kinds]
    ticked = sum(bool(each.is_done) for each in listed)
    text = f"Its plan, in {path}, marks {plural(plan.done, plan.unit)} as done"
    if ticked < plan.done:
        text = f"The {plural(plan.done, plan.unit)} in {path} look done: it ticks {ticked}, and "
        text += "the code or the commits point to the rest"
    text += ", ideas for later aside." if plan.ideas else "."
    return Observation(text, (plan.citation,))
