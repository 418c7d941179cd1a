"""What several roles are shown: the project's size and age, and smells."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from typing import get_args

from graveyard.api import Case, Citation, Confidence, Evidence, Severity, Smell, listing, plural
from graveyard_llm.numbered_evidence import Entry, Section

# Bands, so that tomorrow's request is today's and its stored reply still serves.
_SILENCES = (
    (3 * 365, "Dormant for more than three years"),
    (365, "Dormant for one to three years"),
    (90, "Dormant for three to twelve months"),
    (0, "Active: the last work is less than 90 days old"),
)
_SMELLS_OF_A_RULE = 3
_QUOTATION = re.compile(r' ?(?:\S+: )?".*')


def overview(case: Case) -> Section:
    """The few facts that every role needs."""
    evidence = case.evidence
    return Section("Overview", [*_age(evidence, case.as_of), *_size(evidence), *_kind(evidence)])


def purpose(case: Case) -> Section:
    """What it is, and what it was started with."""
    intent, entries = case.evidence.facts.intent, []
    about, own = intent and intent.about, {file.path for file in case.evidence.files}
    # A description from a source file is one of its comments.
    if about and not (about.is_described and about.citation.path in own):
        label = "It describes itself as" if about.is_described else "By its contents"
        # What a line made from the contents quotes may be a document's word, or source text.
        text = about.text if about.is_described else _QUOTATION.sub("", about.text)
        entries.append(Entry(label, (about.citation,), text, about.is_described))
    if intent and intent.kind and intent.kind.generator:
        entries.append(Entry(f"Started with {intent.kind.generator}", (intent.kind.citation,)))
    return Section("Purpose and origin", entries)


def files(evidence: Evidence, label: str, paths: Sequence[str], most: int = 3) -> Entry:
    """Some files of one kind, or their absence."""
    citations = tuple(map(evidence.cite, paths[:2])) or (evidence.cite(),)
    return Entry(f"{label}: {listing(paths, most) or 'none'}", citations)


def smells(evidence: Evidence, topic: str) -> Section:
    """The worst smells of each rule that bears on a topic."""
    found = [s for s in evidence.smells if topic in _topics(s) and s.severity != "note"]
    if not found and evidence.is_free_of() and not any(p.failure for p in evidence.problems):
        return Section("Smells", [Entry("None of this kind was found", (evidence.cite(),))])
    totals, seen = Counter(smell.rule for smell in found), Counter[str]()
    ranked = []
    for smell in sorted(found, key=_gravity):
        rank = seen[smell.rule]
        seen[smell.rule] += 1
        if rank < _SMELLS_OF_A_RULE:
            ranked.append((rank, _smell(smell, totals[smell.rule])))
    return Section("Smells", [entry for _, entry in sorted(ranked, key=lambda pair: pair[0])])


def _topics(smell: Smell) -> set[str]:
    """A rule of a pack that we have never heard of is a matter of health."""
    pack = smell.rule.partition("/")[0]
    topics = {pack if pack in ("intent", "architecture") else "health"}
    supports = smell.bears_on.supports
    if "REVIVE" in supports or "KILL" in supports:  # A stub: it is not what it claims to be.
        topics |= {"health", "intent"}
    if "SHIP" in smell.bears_on.opposes and not supports:  # A lost entry point: it cannot start.
        topics.add("health")
    return topics


def _gravity(smell: Smell) -> tuple[int, int]:
    return get_args(Severity).index(smell.severity), get_args(Confidence).index(smell.confidence)


def _smell(smell: Smell, total: int) -> Entry:
    place = "".join(f" at {citation.label}" for citation in smell.citations[:1] if citation.path)
    count = f", one of {total}" if total > 1 else ""
    text = f"{smell.rule} ({smell.severity}{count}){place}: {smell.message}"
    return Entry(text, smell.citations[:2])


def _size(evidence: Evidence) -> Iterator[Entry]:
    whole = (evidence.cite(),)
    sizes = []
    for role in ("source", "test"):
        lines = [file.lines for file in evidence.files if file.role == role]
        sizes.append(f"{plural(len(lines), f'{role} file')} of {plural(sum(lines), 'line')}")
    languages = listing(evidence.profile.languages) or "no known language"
    yield Entry(f"Own code: {' and '.join(sizes)}, in {languages}", whole)
    coverage = evidence.coverage
    if coverage.read_share < 0.95:
        yield Entry(f"Only {coverage.read_share:.0%} of the own code could be parsed", whole)
    left_out = Counter[str]()
    for group in coverage.left_out:
        left_out[group.role] += group.files
    if left_out:
        counts = ", ".join(f"{count:,} {role}" for role, count in sorted(left_out.items()))
        yield Entry(f"Other files: {counts}", whole)
    if failed := sorted({problem.stage for problem in evidence.problems if problem.failure}):
        yield Entry(f"Evidence is missing, after failures in: {listing(failed)}", whole)
    if evidence.profile.judged_branch:
        yield Entry(
            "The checked-out branch has little of the work, so another one is judged", whole
        )


def _kind(evidence: Evidence) -> Iterator[Entry]:
    if kind := evidence.facts.intent and evidence.facts.intent.kind:
        yield Entry(f"Seems to be of the kind {kind.name}: {kind.reason}", (kind.citation,))


def _age(evidence: Evidence, as_of: date) -> Iterator[Entry]:
    git = evidence.facts.git
    if days := git.work_until(as_of) if git else []:
        silence = (as_of - days[-1].date).days
        band = next(words for least, words in _SILENCES if silence >= least)
        yield Entry(band, (Citation(commit=days[-1].last_commit),))
