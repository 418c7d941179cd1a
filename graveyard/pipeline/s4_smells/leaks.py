"""What a search of the history found, credential by credential, and what it had to leave out."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from graveyard.model.base import Citation
from graveyard.model.smell import Hit, Smell
from graveyard.model.text import listing, plural
from graveyard.pipeline.s2_files.reader import FileSet
from graveyard.pipeline.s2_files.texts import Texts
from graveyard.pipeline.s4_smells.history_search import STAGE, Gap, HistorySearch, Sighting
from graveyard.pipeline.s4_smells.hits import to_smell
from graveyard.pipeline.shared.citations import citable
from graveyard.pipeline.shared.guard import Guard, Step
from graveyard.pipeline.shared.toolkit import Toolkit
from graveyard.repo.contents import HEAD, Contents, list_unpushed
from graveyard.repo.git import Git
from graveyard.repo.refs import Refs

REWRITE = "rewrite those commits before you push: deleting it in a later commit is not enough."
_MOST_CITED = 10
_TOO_LARGE = "over {size:,} bytes. Raise limits.file_bytes"
_CAUSES: dict[Gap, str] = {
    "absent": "damaged, or not downloaded to this clone. Run `git fsck`, or use a full clone",
    "large": _TOO_LARGE,
    "large-binary": f"binary, and {_TOO_LARGE}",
    "over-budget": "past limits.unpushed_megabytes. Run `graveyard check --publish`",
    "lfs": "kept in Git LFS",
}


class Leak(NamedTuple):
    """One credential. Its oldest sighting comes first."""

    sightings: Sequence[Sighting]
    still_in: Sequence[str]
    """The files of the audited commit that have it."""

    @property
    def is_pushed(self) -> bool:
        return any(each.origin.is_pushed for each in self.sightings)

    @property
    def paths(self) -> list[str]:
        return list(dict.fromkeys(each.path for each in self.sightings if each.path))

    def describe(self, toolkit: Toolkit) -> str:
        """What it is and where, as a sentence without its full stop."""
        first = self.sightings[0]
        commit, ref = first.origin.commit[:7], first.origin.ref
        place = f"commit {commit}" if ref == HEAD else f"commit {commit} (on {ref})"
        if first.is_in_tag:
            place = f"the message of the tag {ref}"
        elif first.path is None:
            place = f"the message of {place}"
        else:
            place = f"{first.path} in {place}" if first.path else f"the blob that {ref} names"
        if others := [path for path in self.paths if path != first.path]:
            place += f", and in {listing(others, 2)}"
        summary = toolkit.rule_info[first.credential.rule].summary.rstrip(".")
        return toolkit.mask(f"{summary} is in {place}")

    def verb(self, toolkit: Toolkit) -> str:
        """What no service issued, such as a password or a signing secret, cannot be revoked."""
        fix = toolkit.rule_info[self.sightings[0].credential.rule].fix
        return "Replace" if fix.startswith(("Replace", "Change")) else "Revoke"

    def smell(self, toolkit: Toolkit, hit: Hit) -> Smell:
        """It cites the commit that brought it into each file."""
        by_path: dict[str | None, Citation] = {}
        for each in self.sightings:
            path, line = (each.path, each.line) if each.path else (None, None)
            place = citable(Citation(commit=each.origin.commit, path=path, line=line))
            by_path.setdefault(place.path, place)
        places, first = list(by_path.values())[:_MOST_CITED], self.sightings[0]
        # A fingerprint made from the value would let a weak password be guessed.
        found = first.credential
        identity = (found.rule, first.origin.commit, first.path, found.line, found.nth)
        citations = list(dict.fromkeys([*places, *map(citable, hit.related)]))
        return to_smell(toolkit, found.rule, hit, citations, identity)


def group_leaks(search: HistorySearch, sightings: Sequence[Sighting]) -> tuple[list[Leak], int]:
    """The credentials, oldest first, and the number of others that the owner silenced."""
    by_value: dict[tuple[str, ...], list[Sighting]] = {}
    for each in sorted(sightings, key=lambda each: (-each.origin.age, each.path or "")):
        by_value.setdefault(each.credential.value, []).append(each)
    leaks, silenced = [], 0
    for group in by_value.values():
        # A comment that silences a value today speaks for that file's older versions too.
        quiet = {each.path for each in group if each.is_audited and each.status == "silenced"}
        if heard := [s for s in group if s.status == "reported" and s.path not in quiet]:
            paths = {each.path for each in group if each.path}
            leaks.append(Leak(heard, search.audited_files_with(heard[0].credential, paths)))
        else:
            silenced += any(each.status == "silenced" for each in group)
    return leaks, silenced


def unsearched(contents: Contents, search: HistorySearch) -> Iterator[tuple[str, bool]]:
    """What was left out, each with whether it is likely to be text that could hold a credential."""
    if contents.damage:
        cause = f"git could not read it ({contents.damage}). Run `git fsck`, or use a full clone"
        yield f"part of the history, as {cause}.", True
    for gap, paths in search.gaps.items():
        names = listing(list(dict.fromkeys(paths)))
        cause = _CAUSES[gap].format(size=search.removed.read_limit)
        is_text = gap not in ("large-binary", "lfs")
        yield f"{plural(len(paths), 'version')} of {names}: {cause}.", is_text


def unpushed_leaks(
    toolkit: Toolkit, guard: Guard, git: Git, refs: Refs, texts: Texts, file_set: FileSet
) -> list[Smell]:
    """The credentials that a push would publish, though the audited files no longer show them."""
    contents = list_unpushed(git, refs, toolkit.limits.commits)
    if not (contents.commits or contents.damage):
        return []
    with closing(HistorySearch(toolkit, guard, git, contents, texts, file_set)) as search:
        leaks = group_leaks(search, search.run(toolkit.limits.unpushed_megabytes * 1_000_000))[0]
    # Reading the history has already named the commits past the limit.
    for what, _ in unsearched(contents, search):
        guard.note(Step(STAGE, "host"), f"Unpushed, and not searched for credentials: {what}")
    # What is absent now may be there next time, so this is not for the cache.
    guard.failures += bool(contents.damage or "absent" in search.gaps)
    smells = []
    for leak in (leak for leak in leaks if not leak.still_in):
        hit = Hit(
            message=f"{leak.describe(toolkit)}. It is not in the current files, but pushing "
            "would publish it.",
            fix=f"{leak.verb(toolkit)} the credential, and {REWRITE}",
            details={"isOnlyInHistory": True},
        )
        smells.append(leak.smell(toolkit, hit))
    return smells
