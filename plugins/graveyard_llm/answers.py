"""What is kept of a reply: the sentences that cite something real, and invent nothing."""

from collections.abc import Sequence
from typing import NamedTuple

from graveyard.api import (
    Category,
    Confidence,
    Finding,
    ModelError,
    VerdictName,
    Verification,
    listing,
)
from graveyard_llm.numbered_evidence import Entry, NumberedEvidence
from graveyard_llm.reply_schemas import (
    MOST_FINDINGS,
    MOST_REASONS,
    STRENGTHS,
    AgentReply,
    FusionReply,
    VerifyReply,
)


class Opinion(NamedTuple):
    """A finding, and the entry that stands for it in later roles' evidence."""

    finding: Finding
    entry: Entry


class FusedVerdict(NamedTuple):
    """The fusion's answer."""

    verdict: VerdictName
    confidence: Confidence
    summary: str
    reasons: Sequence[Entry]
    blockers: Sequence[Entry]
    next_action: str
    category: Category | None
    category_reason: Entry

    @property
    def is_self_reported(self) -> bool:
        """A SHIP that rests on nothing but what the project's documents say of it."""
        return self.verdict == "SHIP" and all(reason.is_self_reported for reason in self.reasons)


def read_agent(agent: str, reply: AgentReply, shown: NumberedEvidence) -> list[Opinion]:
    opinions: dict[str, Opinion] = {}
    for said in reply.findings:
        if entry := shown.support(said.text, said.cites):
            # A document cannot vouch for its own project.
            barred = {*said.opposes, *(["SHIP"] if entry.is_self_reported else [])}
            finding = Finding(
                id=f"model/{agent}",
                text=entry.text,
                citations=entry.citations,
                strength=STRENGTHS[said.strength],
                supports=tuple(name for name in dict.fromkeys(said.supports) if name not in barred),
                opposes=tuple(
                    name for name in dict.fromkeys(said.opposes) if name not in said.supports
                ),
            )
            opinions.setdefault(entry.text, Opinion(finding, entry))
    return list(opinions.values())[:MOST_FINDINGS]


def read_fusion(reply: FusionReply, shown: NumberedEvidence) -> FusedVerdict:
    reasons = _supported(reply.reasons, shown)
    if not reasons:
        raise ModelError("bad-reply", "No reason in the reply cites the evidence.")
    summary = "" if shown.invented(reply.summary) else shown.tidy(reply.summary)
    # A next action may well name a file that is yet to be written, but not a line or a commit.
    invented = shown.invented(reply.next_action)
    next_action = shown.tidy(reply.next_action)
    if not next_action or any(":" in each or "/" not in each for each in invented):
        places = [citation.label for citation in reasons[0].citations]
        next_action = f"Start with {listing(places, 2)}, which the first reason cites."
    blockers = _supported(reply.blockers, shown) if reply.verdict == "SHIP" else []
    summary = summary or reasons[0].text
    why = _supported([reply.category_reason] if reply.category_reason else [], shown) or reasons
    return FusedVerdict(
        reply.verdict,
        reply.confidence,
        summary,
        reasons,
        blockers,
        next_action,
        reply.category,
        why[0],
    )


def read_verify(reply: VerifyReply, shown: NumberedEvidence) -> Verification:
    objection = shown.support(reply.notes, reply.cites)
    if reply.state == "verified":
        return Verification(state="verified", notes=objection.text if objection else "")
    if objection is None:
        raise ModelError("bad-reply", "The challenge in the reply does not cite the evidence.")
    places = ", ".join(citation.label for citation in objection.citations[:2])
    notes = f"{objection.text} ({places})"
    return Verification(state="challenged", notes=notes, override=reply.override)


def _supported(said: Sequence[FusionReply.Reason], shown: NumberedEvidence) -> list[Entry]:
    entries = (shown.support(reason.text, reason.cites) for reason in said)
    return list({entry.text: entry for entry in entries if entry}.values())[:MOST_REASONS]
