"""What a project says that it is, and whether the code agrees."""

from typing import Literal

from pydantic import Field

from graveyard.model.base import Citation, Model


class IntentFacts(Model):
    """Read from the README and the planning documents."""

    class Document(Model):
        path: str
        kind: Literal["readme", "agent-notes", "plan"]
        lines: int
        excerpt: str = Field(description="Up to 3,000 characters.")
        is_stock: bool = Field(default=False, description="Left as a generator wrote it.")

    class Item(Model):
        kind: Literal["phase", "checkbox", "status"]
        text: str
        citation: Citation
        is_done: bool | None = None

    class Claim(Model):
        kind: Literal["path", "command", "technology", "feature", "progress", "open-item"]
        text: str
        citation: Citation
        status: Literal["supported", "contradicted", "unverifiable"]
        explanation: str = ""
        evidence: tuple[Citation, ...] = ()

    documents: tuple[Document, ...] = ()
    items: tuple[Item, ...] = ()
    claims: tuple[Claim, ...] = ()
