"""Findings from holding the documents' claims against the code."""

import re
import sys
from collections.abc import Iterator

from graveyard.api import Citation, Evidence, Finding, IntentFacts, listing, plural, quote, ramp

# A missing capability is the product missing. A missing path may be one stale line.
_GRAVITY = {"capability": 0.7, "technology": 0.3, "feature": 0.25, "import": 0.2, "progress": 0.1}
_SLIP = 0.05
_OPENING = 600
_UNSOLVED = re.compile(
    r"\b(artificial general intelligence|super-?intelligence|(machine|artificial) consciousness"
    r"|(sentient|self-aware|conscious) (AI|agent|system)|AGI (system|framework|architecture))\b",
    re.IGNORECASE,
)
_PRAISE = re.compile(
    r"(production|enterprise)[ -](ready|grade)|100% (complete|done|functional)|battle[ -]tested"
    r"|feature[ -]complete|fully (tested|complete|implemented)|ready (to ship|for production)"
    r"|all (planned )?features (are )?(complete|implemented|done)"
    r"|(project|it) is (finished|complete)"
    r"|world[ -]class|state[ -]of[ -]the[ -]art|revolutionary|cutting[ -]edge",
    re.IGNORECASE,
)


def claim_findings(evidence: Evidence, intent: IntentFacts) -> Iterator[Finding]:
    """What the code contradicts, and what it bears out."""
    wrong = [c for c in intent.claims if c.status == "contradicted" and c.kind != "open-item"]
    wrong.sort(key=lambda claim: -_GRAVITY.get(claim.kind, _SLIP))
    gravity = min(1, sum(_GRAVITY.get(claim.kind, _SLIP) for claim in wrong))
    if wrong:
        first, is_fiction = wrong[0], gravity >= 0.5
        count = f" The code contradicts {len(wrong)} claims in all." if len(wrong) > 1 else ""
        yield Finding(
            id="intent-drift/fiction" if is_fiction else "intent-drift/stale-docs",
            text=first.explanation + count,
            citations=(first.citation, *first.evidence[:1], *(c.citation for c in wrong[1:2])),
            strength=gravity,
            supports=("KILL",) if is_fiction else (),
            opposes=("SHIP",),
            action=None if is_fiction else f"Correct {first.citation.label}. {first.explanation}",
        )
    if gravity >= 0.5:
        return
    git = evidence.facts.git
    is_tagged = bool(git and git.tags)
    is_established = bool(git and len(git.tags) + len(git.releases) > 1)
    if not is_tagged and (claim := _in_readme(evidence, intent, _UNSOLVED, _OPENING)):
        yield _grand_claim(evidence, *claim)
    elif is_established or not (praise := _in_readme(evidence, intent, _PRAISE, sys.maxsize)):
        yield from _delivered(evidence, intent)
        yield from _plan_done(evidence, intent)
    elif not is_tagged:
        # A README that praises itself without proof is not believed at all.
        yield _empty_boast(*praise)


def _in_readme(
    evidence: Evidence, intent: IntentFacts, words: re.Pattern[str], within: int
) -> tuple[str, Citation] | None:
    readme = next((each for each in intent.documents if each.kind == "readme"), None)
    if not (readme and (found := words.search(readme.excerpt, 0, within))):
        return None
    return found[0], evidence.cite(readme.path, readme.excerpt.count("\n", 0, found.start()) + 1)


def _grand_claim(evidence: Evidence, words: str, citation: Citation) -> Finding:
    return Finding(
        id="intent-drift/fiction",
        text=f"Its README presents it as {quote(words)}, which nobody has built, and offers "
        f"{plural(evidence.code_lines, 'line')} of code.",
        citations=(citation,),
        strength=0.8,
        supports=("KILL",),
        opposes=("SHIP",),
    )


def _empty_boast(words: str, citation: Citation) -> Finding:
    return Finding(
        id="intent-drift/empty-boast",
        text=f"Its README says {quote(words)}, but no release was ever tagged.",
        citations=(citation,),
        strength=1,
        opposes=("SHIP",),
        action=f"Tag a release, or tone down {citation.label}.",
    )


def _plan_done(evidence: Evidence, intent: IntentFacts) -> Iterator[Finding]:
    plan = intent.roadmap
    # Ticks are only the owner's word, so they need tests behind them.
    if plan and not plan.open and plan.done >= 3 and evidence.profile.has_tests:
        yield Finding(
            id="intent-drift/plan-done",
            text=f"All {plural(plan.done, plan.unit)} in {plan.citation.path} are done.",
            citations=(plan.citation,),
            strength=1,
            supports=("SHIP",),
        )


def _delivered(evidence: Evidence, intent: IntentFacts) -> Iterator[Finding]:
    readmes = {
        each.path for each in intent.documents if each.kind == "readme" and not each.is_stock
    }
    claims = [claim for claim in intent.claims if claim.citation.path in readmes]
    features = [claim for claim in claims if claim.kind == "feature"]
    found = [claim for claim in features if claim.status == "supported"]
    if len(found) >= 2:
        yield Finding(
            id="intent-drift/features-present",
            text=f"{len(found)} of the {plural(len(features), 'feature')} that its README lists "
            "can be traced to code, and none is contradicted."
            if all(claim.status != "contradicted" for claim in features)
            else f"{len(found)} of the {len(features)} features in its README are in the code.",
            citations=(found[0].citation, *found[0].evidence[:1]),
            strength=ramp(len(found), 0, 4) * ramp(len(found) / len(features), 0, 0.6),
            supports=("SHIP",),
        )
    shown = {
        "usage": "says how to use it",
        "demo": "shows it running",
        "released": "offers it to others",
    }
    said = [notice for kind in shown if (notice := intent.declared(kind))]
    if said:
        yield Finding(
            id="intent-drift/presented",
            text=f"Its README {listing([shown[notice.kind] for notice in said])}.",
            citations=tuple(notice.citation for notice in said),
            strength=len(said) / len(shown),
            supports=("SHIP",),
            opposes=("KILL",),
        )
