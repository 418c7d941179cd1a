"""Percentages: of the work that is done, and of the code that is tested."""

import re
from collections.abc import Iterator, Sequence

from graveyard.api import IntentFacts, Project, plural
from graveyard_intent.claims.wording import Claim, Outcome, is_hypothetical
from graveyard_intent.documents import Document
from graveyard_intent.markdown import Block

_PERCENT = re.compile(r"(?i)(?:^percent: |(?<![\d.])(?=[\d.]+ ?%))(\d{1,3})")
_WHOLE_PROJECT = re.compile(
    r"(?i)^\W*(?:(?:overall |project |current )?(?:progress|status)|percent):"
)
_TESTED = re.compile(
    r"(?i)\b\d+%\+? (?:test|code) coverage|coverage[-: ]+\d+%|\b\d+\+? (?:unit "
    r"|passing )?tests(?: passing)?\b|\b(?:comprehensive|full|extensive) (?:unit )?test (?:suite"
    r"|coverage)|\b(?:fully|thoroughly) tested"
)
# Phases differ in size, so only a wide gap shows that a figure is wrong.
_TOLERANCE = 30


def check_progress(
    items: Sequence[IntentFacts.Item], roadmap: IntentFacts.Roadmap | None
) -> list[Claim]:
    """Compare the first figure for the whole project in each document with the roadmap."""
    claims: dict[str | None, Claim] = {}
    for item in items:
        figure = (
            item.kind == "status" and _WHOLE_PROJECT.match(item.text) and _PERCENT.search(item.text)
        )
        if figure and int(figure[1]) <= 100:
            claim = _compare(item.citation.path, int(figure[1]), roadmap).of(
                "progress", item.text, item.citation
            )
            claims.setdefault(item.citation.path, claim)
    return list(claims.values())


def _compare(source: str | None, percent: int, roadmap: IntentFacts.Roadmap | None) -> Outcome:
    total = roadmap.done + roadmap.open if roadmap else 0
    if roadmap is None or total < 3 or (roadmap.unit == "item" and not roadmap.done):
        return Outcome("unverifiable", f"No roadmap shows what the {percent}% is a share of.")
    count = f"{roadmap.citation.path} has {roadmap.done} of {plural(total, roadmap.unit)} done"
    if abs(percent - 100 * roadmap.done / total) > _TOLERANCE:
        return Outcome("contradicted", f"{source} says {percent}%, but {count}.", roadmap.citation)
    return Outcome("supported", f"{source} says {percent}%, and {count}.", roadmap.citation)


def check_test_figures(
    project: Project, document: Document, blocks: Sequence[Block]
) -> Iterator[Claim]:
    """Coverage cannot be measured without running the code, but it needs tests."""
    health = project.facts.health
    for block in blocks:
        said = (
            block.kind != "code"
            and re.search("test|coverage", block.raw)
            and _TESTED.search(block.raw)
        )
        if health and said and not is_hypothetical(block.raw):
            tests = [
                file.path for file in project.own_files if file.role == "test"
            ] or health.test_files
            if tests:
                outcome = Outcome(
                    "unverifiable",
                    "There are tests, but they were not run.",
                    project.cite(tests[0]),
                )
            else:
                outcome = Outcome(
                    "contradicted",
                    f'The README says "{said[0]}", but there are no tests.',
                    project.cite(),
                )
            line = block.line_at(said.start())
            yield outcome.of("progress", said[0], document.cite(line))
