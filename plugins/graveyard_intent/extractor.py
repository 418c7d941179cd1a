"""Gathers the intent facts."""

from itertools import chain

from graveyard.api import IntentFacts, Project
from graveyard_intent.about import find_about
from graveyard_intent.claims import check_claims, check_progress
from graveyard_intent.courses import find_course
from graveyard_intent.declarations import find_statements
from graveyard_intent.documents import find_documents
from graveyard_intent.kinds import find_kind
from graveyard_intent.later_work import is_left_behind
from graveyard_intent.phases import passed_phases
from graveyard_intent.plans import read_items, summarise
from graveyard_intent.presentation import find_presentation
from graveyard_intent.purpose import find_purpose


def extract(project: Project) -> IntentFacts:
    documents = find_documents(project)
    readme = next((document for document in documents if document.kind == "readme"), None)
    purpose = find_purpose(readme) if readme else None

    said = chain(
        (each.declaration for each in find_statements(project, readme)),
        find_presentation(project, readme) if readme else (),
        find_course(project, readme),
    )
    declared: dict[str, IntentFacts.Declaration] = {}
    for declaration in sorted(said, key=lambda each: -each.certainty):
        declared.setdefault(declaration.kind, declaration)

    plans = [read_items(document) for document in documents]
    items = list(chain.from_iterable(plans))
    claims = check_claims(project, documents, items, is_aspiring="unfinished" in declared)
    done = {(claim.citation, claim.text) for claim in claims if claim.kind == "open-item"}
    done |= {(phase.citation, phase.text) for phase in passed_phases(project, items)}
    # A plan that was not kept up says nothing of what is open now.
    plans = [p for p in plans if p and not is_left_behind(project, p[0].citation.path or "")]
    items = list(chain.from_iterable(plans))
    roadmap = summarise(plans, done)
    claims += check_progress(items, roadmap)
    kind = find_kind(project, readme, purpose, declared)

    return IntentFacts(
        documents=tuple(document.facts() for document in documents),
        items=tuple(items),
        claims=tuple(claims),
        purpose=purpose,
        about=find_about(project, documents, kind),
        declarations=tuple(declared[kind] for kind in sorted(declared)),
        roadmap=roadmap,
        kind=kind,
    )
