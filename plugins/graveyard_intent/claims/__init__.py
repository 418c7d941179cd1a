"""Checks what the documents say against the code. Only a certain mismatch is a contradiction."""

from collections.abc import Sequence
from itertools import chain

from graveyard.api import IntentFacts, Project
from graveyard_intent.claims.codebase import Codebase
from graveyard_intent.claims.commands import check_commands
from graveyard_intent.claims.examples import check_examples
from graveyard_intent.claims.features import check_features
from graveyard_intent.claims.open_items import check_open_items
from graveyard_intent.claims.paths import check_paths
from graveyard_intent.claims.progress import check_progress, check_test_figures
from graveyard_intent.claims.technologies import check_technologies
from graveyard_intent.claims.wording import Claim, statements
from graveyard_intent.documents import Document

__all__ = ["check_claims", "check_progress"]


def check_claims(
    project: Project,
    documents: Sequence[Document],
    items: Sequence[IntentFacts.Item],
    *,
    is_aspiring: bool,
) -> list[Claim]:
    """Each claim once, where it is first made. With no code yet, everything is a plan."""
    if not any(file.role in ("source", "scaffold") for file in project.files.values()):
        return []
    code = Codebase(project)
    found: list[Claim] = []
    for document in documents:
        blocks = statements(document)
        if document.kind != "plan":
            found += check_paths(code, document, blocks)
            found += check_commands(code, document, blocks)
        if document.kind == "readme":
            found += check_examples(code, document, blocks)
            found += check_technologies(code, document, blocks, is_aspiring=is_aspiring)
            found += check_test_figures(project, document, blocks)
        found += check_features(code, document, blocks)
    first: dict[tuple[str, str], Claim] = {}
    for claim in chain(found, check_open_items(code, items)):
        first.setdefault((claim.kind, claim.text), claim)
    return list(first.values())
