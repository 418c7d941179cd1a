"""Judges what a project says of itself against what it is."""

from collections.abc import Iterator

from graveyard.api import Case, Evidence, Finding, IntentFacts, plural, quote, ramp
from graveyard_intent.claim_findings import claim_findings


def assess(case: Case) -> Iterator[Finding]:
    """The owner's word is taken when it speaks against the project, and checked when for it."""
    evidence, intent = case.evidence, case.evidence.facts.intent
    if intent is None:
        return
    yield from _given_up(evidence, intent)
    if evidence.code_lines:
        yield from _unfinished(intent)
        yield from _roadmap(evidence, intent)
        yield from _readme(evidence, intent)
        yield from claim_findings(evidence, intent)


def _given_up(evidence: Evidence, intent: IntentFacts) -> Iterator[Finding]:
    if notice := intent.declared("deprecated"):
        yield Finding(
            id="intent-drift/deprecated",
            text=f"Its owner has retired it: {quote(notice.text)}.",
            citations=(notice.citation,),
            strength=1,
            supports=("KILL",),
            action=f"Check that the notice at {notice.citation.label} still holds, and archive it.",
        )
    if (kind := intent.kind) and kind.name in ("scaffold", "tutorial"):
        is_scaffold = kind.name == "scaffold"
        generator = f"{kind.generator} " if kind.generator else ""
        what = f"a {generator}scaffold, barely touched" if is_scaffold else "a course follow-along"
        yield Finding(
            id=f"intent-drift/{kind.name}",
            text=f"It is {what}: {kind.reason}.",
            citations=(kind.citation,),
            strength=1,
            supports=("KILL",),
            action="Archive it: the generator can make it again in a minute."
            if is_scaffold
            else "You have had the lesson. Archive it.",
        )


def _unfinished(intent: IntentFacts) -> Iterator[Finding]:
    if notice := intent.declared("unfinished"):
        yield Finding(
            id="intent-drift/declared-unfinished",
            text=f"It calls itself unfinished: {quote(notice.text)}.",
            citations=(notice.citation,),
            strength=1,
            supports=("REVIVE", "EXTRACT"),
            opposes=("SHIP",),
        )
    if notice := intent.declared("throwaway"):
        yield Finding(
            id="intent-drift/throwaway",
            text=f"It was meant as a trial: {quote(notice.text)}.",
            citations=(notice.citation,),
            strength=1,
            supports=("KILL", "EXTRACT"),
        )


def _roadmap(evidence: Evidence, intent: IntentFacts) -> Iterator[Finding]:
    plan = intent.roadmap
    if plan is None or not plan.open:
        return
    total, step = plan.done + plan.open, plan.next
    # Phases are the plan itself. A list of items is often only what came to mind afterwards.
    strength = ramp(plan.open / total, 0, 0.4) * (
        1 if plan.unit == "phase" else ramp(plan.open, 0, 16) * 0.8
    )
    tally = f"{plan.open} of {plural(total, plan.unit)} in {plan.citation.path}"
    title = quote(step.text.partition(" - ")[0]) if step else ""
    following = f", starting with {title}" if step else ""
    yield Finding(
        id="intent-drift/open-roadmap",
        text=f"{tally} {'is' if plan.open == 1 else 'are'} still open{following}.",
        citations=(step.citation if step else plan.citation,),
        strength=strength,
        supports=("REVIVE",),
        opposes=("SHIP",),
        action=f"Start on {title} ({step.citation.label})." if step else None,
    )
    planning = sum(each.lines for each in intent.documents if each.kind != "readme")
    if (
        plan.unit == "phase"
        and plan.done < total / 3
        and evidence.code_lines < 1_000
        and planning > evidence.code_lines / 2
    ):
        yield Finding(
            id="intent-drift/barely-begun",
            text=f"It is mostly plan: {plan.done} of {total} phases are done, beside "
            f"{plural(planning, 'line')} of planning.",
            citations=(plan.citation,),
            strength=1,
            supports=("KILL",),
            opposes=("REVIVE",),
            action=f"Keep {plan.citation.path} if the idea still appeals, and archive the rest.",
        )


def _readme(evidence: Evidence, intent: IntentFacts) -> Iterator[Finding]:
    readme = next((each for each in intent.documents if each.kind == "readme"), None)
    if any("readme" in (problem.path or "").lower() for problem in evidence.problems):
        return  # It has one, which could not be read.
    if readme and readme.is_stock:
        yield Finding(
            id="intent-drift/stock-readme",
            text="Its README is still the generator's, so it never got a purpose of its own.",
            citations=(evidence.cite(readme.path),),
            strength=1,
            supports=("KILL",),
            opposes=("SHIP",),
        )
    elif readme is None or readme.lines < 4:
        path = readme.path if readme else None
        what = (
            f"Its README is {plural(readme.lines, 'line')} long" if readme else "It has no README"
        )
        yield Finding(
            id="intent-drift/undescribed",
            text=f"{what}, so it was never made fit to show.",
            citations=(evidence.cite(path),),
            strength=1,
            opposes=("SHIP",),
            action=f"Say what it does and how to run it in {path or 'a README'}.",
        )
