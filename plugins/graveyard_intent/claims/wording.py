"""Tells a statement about the project from a plan, an example or a comparison."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from graveyard.api import Citation, IntentFacts
from graveyard_intent.documents import Document
from graveyard_intent.markdown import Block

Claim = IntentFacts.Claim
ClaimKind = Literal[
    "path", "command", "technology", "capability", "feature", "import", "progress", "open-item"
]

_NOT_THE_PRESENT = re.compile(
    r"\b(?:to[ -]?dos?|road ?map|planned|plans?|future|ideas|upcoming|next|coming|wish|goals?"
    r"|vision|proposed|target|recommended|suggested|changelog|history|what's new|migrat\w+|legacy"
    r"|old|v\d|compar\w+|alternatives?|credits|acknowledg\w+|references|inspir\w+|related"
    r"|resources|limitations|known|troubleshoot\w*|faq|contribut\w+|adding|extending|creating"
    r"|customi[sz]\w+|phase|not|lacking|missing|unsupported)\b"
)
_HYPOTHETICAL = re.compile(
    r"\b(?:creat(?:e|es|ed|ing)|generat\w+|add|adding|new|save[sd]?|writ(?:e|es|ten)|outputs?"
    r"|produces?|e\.g|for example|for instance|examples?:|such as|like|your|you can|named|called"
    r"|rename\w*|copy|will|would|should|could|if|optional\w*|planned|todo|future|soon|not|no|never"
    r"|don't|removed|deleted|replace[sd]?|instead|former\w*|previous\w*|old|legacy|was|download\w*"
    r"|place|put|gitignored?)\b"
)
_PLACEHOLDER = re.compile(
    r"(?i)your|(?:^|[/_-])(?:my|foo|bar|baz|some|xxx+|name|file|filename|script|example|input|new)"
    r"(?-i:[A-Z_./-]|\d|$)|(?-i:\b[mM]y[A-Z])|path/to|[<>{}*$%~…]|\.\.\."
)


class Outcome(NamedTuple):
    """What checking a claim showed."""

    status: Literal["supported", "contradicted", "unverifiable"]
    explanation: str
    evidence: Citation | None = None

    def despite(self, said: str) -> "Outcome":
        """Put the claim in front of a contradiction, so that the sentence stands alone."""
        if self.status != "contradicted":
            return self
        fact = re.sub(r"^(?:No|The) ", lambda word: word[0].lower(), self.explanation)
        return self._replace(explanation=f"{said}, but {fact}")

    def of(self, kind: ClaimKind, text: str, citation: Citation) -> Claim:
        return Claim(
            kind=kind,
            text=text,
            citation=citation,
            status=self.status,
            explanation=self.explanation,
            evidence=(self.evidence,) if self.evidence else (),
        )


def statements(document: Document) -> list[Block]:
    """The blocks that describe the project as it is. A ticked box does so in any section."""
    return [
        block
        for block in document.blocks
        if block.checked or (block.checked is None and _is_present(block.headings))
    ]


@lru_cache(maxsize=64)
def _is_present(headings: tuple[str, ...]) -> bool:
    return not _NOT_THE_PRESENT.search(" / ".join(headings).replace("next.js", ""))


def is_hypothetical(text: str) -> bool:
    """Whether a text tells of a file to make, an example, a condition or the past."""
    return bool(_HYPOTHETICAL.search(re.sub(r"`[^`]*`", "", text.lower())))


def is_placeholder(name: str) -> bool:
    """Whether a name stands for one of the reader's."""
    return bool(_PLACEHOLDER.search(name))
