"""For intent drift: the prose of the documents, their checked claims, and the files that exist."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from pathlib import PurePosixPath

from graveyard.api import Case, Evidence, IntentFacts, listing, plural
from graveyard_llm.numbered_evidence import Entry, Section
from graveyard_llm.prose import passages
from graveyard_llm.slices.common import overview, purpose, smells

_FILES_OF_A_FOLDER = 8


def sections(case: Case) -> list[Section]:
    evidence, intent = case.evidence, case.evidence.facts.intent
    if intent is None:
        return []
    readmes = [document for document in intent.documents if document.kind == "readme"]
    others = [document for document in intent.documents if document not in readmes[:1]]
    readme = list(_document(evidence, readmes[0])) if readmes else []
    return [
        overview(case),
        purpose(case),
        Section("README", readme or [Entry("None, or one with no prose", (evidence.cite(),))]),
        Section("Claims, checked against the code", _claims(intent.claims)),
        Section("Own files, with their lines", _folders(evidence)),
        Section("Files that are not own code", _left_out(evidence)),
        Section("Plans and status", list(_plans(intent))),
        Section(
            "Other documents",
            [entry for each in others for entry in list(_document(evidence, each))[:1]],
        ),
        smells(evidence, "intent"),
    ]


def _document(evidence: Evidence, document: IntentFacts.Document) -> Iterator[Entry]:
    if document.is_stock:
        yield Entry(f"{document.path} is as a generator wrote it", (evidence.cite(document.path),))
        return
    for line, prose in passages(document.path, document.excerpt):
        citation = evidence.cite(document.path, line)
        yield Entry(citation.label, (citation,), prose, is_self_reported=True)


def _claims(claims: Sequence[IntentFacts.Claim]) -> list[Entry]:
    """Both kinds in turn, so that a short list does not tell one side alone."""
    contradicted = [claim for claim in claims if claim.status == "contradicted"]
    supported = [claim for claim in claims if claim.status == "supported"]
    # That a path or a command exists says little about what is delivered.
    telling = [claim for claim in supported if claim.kind not in ("path", "command")]
    in_turn = chain.from_iterable(zip_longest(contradicted, telling))
    entries = [_claim(claim) for claim in in_turn if claim]
    if checked := (*contradicted, *supported):
        tally = f"{len(supported):,} are supported and {len(contradicted):,} contradicted"
        entries.insert(0, Entry(tally, (checked[0].citation,)))
    return entries


def _claim(claim: IntentFacts.Claim) -> Entry:
    text = f"{claim.status} ({claim.explanation.rstrip('.') or claim.kind}), {claim.citation.label}"
    quote = "" if claim.kind == "import" else claim.text  # An import is a line of code.
    return Entry(text, (claim.citation, *claim.evidence[:1]), quote)


def _plans(intent: IntentFacts) -> Iterator[Entry]:
    if roadmap := intent.roadmap:
        text = (
            f"{roadmap.citation.path}: {plural(roadmap.done, roadmap.unit)} marked done, "
            f"{roadmap.open:,} open, {roadmap.ideas:,} ideas for later"
        )
        yield Entry(text, (roadmap.citation,), is_self_reported=True)
    for said in intent.declarations:
        if said.kind != "usage":  # That one is often a line of code.
            text = f"Reads as {said.kind}, {said.citation.label}"
            yield Entry(text, (said.citation,), said.text, is_self_reported=True)
    for item in sorted(intent.items, key=lambda item: item.kind != "status"):
        if item.kind == "status" or (item.is_done is False and not item.is_idea):
            text = f"{'Status' if item.kind == 'status' else 'Open'}, {item.citation.label}"
            yield Entry(text, (item.citation,), item.text, is_self_reported=True)


def _left_out(evidence: Evidence) -> list[Entry]:
    """They show a generator's hand, and what a repository with little code is for."""
    groups = sorted(evidence.coverage.left_out, key=lambda group: -group.files)
    return [
        Entry(
            f"{group.files:,} {group.role} ({group.reason}), such as {group.example}",
            (evidence.cite(group.example),),
        )
        for group in groups[:4]
    ]


def _folders(evidence: Evidence) -> list[Entry]:
    """File names are the best evidence of features that can be had without source text."""
    by_folder = defaultdict(list)
    for file in sorted(evidence.files, key=lambda file: (-file.lines, file.path)):
        if file.role == "source":
            by_folder[PurePosixPath(file.path).parent].append(file)
    entries = []
    for folder, held in sorted(by_folder.items(), key=lambda pair: -sum(f.lines for f in pair[1])):
        names = [f"{PurePosixPath(file.path).name} {file.lines}" for file in held]
        text = f"{folder}/: {listing(names, _FILES_OF_A_FOLDER)}"
        entries.append(Entry(text, (evidence.cite(held[0].path),)))
    return entries
