"""Which repository of one run is which of another, when folders may have moved.

Pins ask the disk (`pin_matching`). Saved runs cannot: all that they have is each one's history.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from graveyard.model.evidence import Evidence
from graveyard.model.run import Run
from graveyard.model.text import path_from
from graveyard.model.verdict import Verdict


@dataclass(eq=False)
class Sighting:
    """A repository as one run saw it. Its evidence is read from disk only if it is asked for."""

    run: Run
    verdict: Verdict

    @cached_property
    def evidence(self) -> Evidence | None:
        audit = self.run.audits.get(self.verdict.id)
        return audit.evidence if audit else None

    @property
    def place(self) -> str:
        """Its path from the scanned folder."""
        return path_from(self.run.report.scanned_path, self.verdict.path)

    @property
    def roots(self) -> set[str]:
        return set(self.evidence.root_commits if self.evidence else ())

    @cached_property
    def commits(self) -> set[str]:
        """Those that the run recorded, which are far from all."""
        found = {self.verdict.commit} if self.verdict.commit else set()
        if git := self.evidence and self.evidence.facts.git:
            found |= {each.commit for each in git.recent}
            found |= {branch.commit for branch in git.unmerged_branches}
            found |= {day.last_commit for day in git.activity}
        return found


Pair = tuple[Sighting, Sighting]
_Marks = Callable[[Sighting], Iterable[Hashable]]


def pair_up(old: Run, new: Run) -> tuple[list[Pair], list[Sighting], list[Sighting]]:
    """Those that both runs have, in the new one's order; then those gone, and those added."""
    before = {each.id: Sighting(old, each) for each in old.report.verdicts}
    after = [Sighting(new, each) for each in new.report.verdicts]
    in_place = {now: before[now.verdict.id] for now in after if now.verdict.id in before}
    # What another filter let in or left out has not moved, though it may well be a copy.
    may_move = old.report.provenance.selection == new.report.provenance.selection
    earlier = {now: was for now, was in in_place.items() if not (may_move and _unrelated(was, now))}

    def unpaired() -> tuple[list[Sighting], list[Sighting]]:
        taken = set(earlier.values())
        gone = [was for was in before.values() if was not in taken]
        return gone, [now for now in after if now not in earlier]

    for old_marks, new_marks in _SIGNS if may_move else ():
        for hint in (_place, _name, lambda each: None):
            earlier |= _matches(*unpaired(), old_marks, new_marks, hint)
    # A history that was started afresh is still that folder's project.
    gone, added = unpaired()
    earlier |= {now: in_place[now] for now in added if in_place.get(now) in gone}
    return [(earlier[now], now) for now in after if now in earlier], *unpaired()


def is_same_folder(old: Run, new: Run) -> bool:
    """Whether they scanned one path, or the older one's folder has since become the newer's."""
    was, now = old.report, new.report
    if was.scanned_path == now.scanned_path:
        return True
    names = {each.repo for each in now.verdicts}
    is_alike = len(was.verdicts) == 1 or any(each.repo in names for each in was.verdicts)
    if not is_alike or os.path.lexists(was.scanned_path):
        return False
    return 2 * len(pair_up(old, new)[0]) > max(len(was.verdicts), len(now.verdicts))


def _unrelated(was: Sighting, now: Sighting) -> bool:
    if was.verdict.evidence_digest == now.verdict.evidence_digest:
        return False
    return bool(was.roots) and was.roots.isdisjoint(now.roots)


def _matches(
    gone: list[Sighting],
    added: list[Sighting],
    old_marks: _Marks,
    new_marks: _Marks,
    hint: Callable[[Sighting], Hashable],
) -> dict[Sighting, Sighting]:
    """Each added one that shares a mark with one that is gone, and has no rival for it."""
    if not (gone and added):
        return {}
    holders = defaultdict(set)
    for now in added:
        for mark in new_marks(now):
            holders[mark, hint(now)].add(now)
    claims = defaultdict(list)
    for was in gone:
        heirs = {now for mark in old_marks(was) for now in holders[mark, hint(was)]}
        if len(heirs) == 1:
            claims[heirs.pop()].append(was)
    return {now: rivals[0] for now, rivals in claims.items() if len(rivals) == 1}


def _place(each: Sighting) -> str:
    return each.place


def _name(each: Sighting) -> str:
    return each.verdict.repo


def _content(each: Sighting) -> Iterable[Hashable]:
    """Repositories with no commit are all alike, so theirs is the name."""
    verdict = each.verdict
    return product(each.roots, [verdict.evidence_digest]) if verdict.commit else [verdict.repo]


def _tip(each: Sighting) -> Iterable[Hashable]:
    return product(each.roots, [each.verdict.commit])


def _commits(each: Sighting) -> Iterable[Hashable]:
    return product(each.roots, each.commits)


def _lineage(each: Sighting) -> Iterable[Hashable]:
    """A first commit alone is not enough: projects that began as one starter kit share it."""
    git = each.evidence and each.evidence.facts.git
    return product(each.roots, [each.verdict.repo, *(git.remotes[:1] if git else ())])


_SIGNS: tuple[tuple[_Marks, _Marks], ...] = (
    (_content, _content),  # Nothing else has changed.
    (_tip, _commits),  # Work went on from the old commit.
    (_lineage, _lineage),  # The history was rewritten, or has gone far on.
)
