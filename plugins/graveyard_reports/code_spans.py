"""Tells our own `code spans` in a sentence from backticks that a repository put there."""

import re
from collections.abc import Collection, Iterator

from graveyard.api import Evidence, Verdict

# What stands between quotation marks is a repository's own words.
_QUOTE_OR_SPAN = re.compile(r'"[^"]*"|(?<!`)`(?P<code>[^`]+)`(?!`)')


def split_spans(text: str, names: Collection[str] = ()) -> list[str]:
    """Plain text and code by turns. A backtick inside one of `names` is only a letter."""
    hidden = text
    for name in sorted(names, key=len, reverse=True):
        hidden = hidden.replace(name, "_" * len(name))
    parts, end = [], 0
    for found in _QUOTE_OR_SPAN.finditer(hidden):
        if found["code"]:
            parts += [text[end : found.start()], text[slice(*found.span("code"))]]
            end = found.end()
    return [*parts, text[end:]]


def ticked_names(verdict: Verdict, evidence: Evidence | None) -> frozenset[str]:
    """A repository's names of files, folders, branches and tags that hold a backtick."""
    ticked = (name for name in _names(verdict, evidence) if name and "`" in name)
    return frozenset(part for name in ticked for part in (name, *name.split("/")) if "`" in part)


def _names(verdict: Verdict, evidence: Evidence | None) -> Iterator[str | None]:
    yield from (verdict.repo, verdict.path, *(each.path for each in verdict.relatives))
    yield from (name for kind in verdict.unsaved_work.named() for name, _ in kind.items)
    for said in (*verdict.reasons, *verdict.blockers):
        yield from (each.path for each in said.citations)
    if evidence:
        yield evidence.profile.judged_branch
        yield from (each.path for each in evidence.files)
        yield from (each.path for each in evidence.problems)
        yield from (each.example for each in evidence.coverage.left_out)
        yield from (each.path for smell in evidence.smells for each in smell.citations)
        if git := evidence.facts.git:
            yield from git.branch_names
            yield from (each.name for each in git.unmerged_branches)
            yield from (each.name for each in git.tags)
