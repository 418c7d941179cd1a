"""The answer to "can I make this public?", worked out in a worker."""

from collections.abc import Iterator, Sequence
from contextlib import closing

from graveyard.model.base import Citation
from graveyard.model.check import Checked, Searched, ShownSmell
from graveyard.model.history import History
from graveyard.model.smell import Hit
from graveyard.model.text import listing, plural
from graveyard.pipeline.s1_repos.checkout import Checkout
from graveyard.pipeline.s2_files.parsing import detect
from graveyard.pipeline.s2_files.reader import FileSet, Reader
from graveyard.pipeline.s2_files.repo_settings import read_repo_settings
from graveyard.pipeline.s2_files.texts import Texts
from graveyard.pipeline.s3_facts.project import LoadedProject
from graveyard.pipeline.s4_smells.history_search import STAGE, HistorySearch, Sighting
from graveyard.pipeline.s4_smells.hits import shown_smells, worst_first
from graveyard.pipeline.s4_smells.leaks import REWRITE, Leak, group_leaks, unsearched
from graveyard.pipeline.shared.citations import citable
from graveyard.pipeline.shared.guard import Guard, Step
from graveyard.pipeline.shared.toolkit import Toolkit
from graveyard.registry.schema import RepoSettings
from graveyard.repo.contents import Contents, list_everything
from graveyard.repo.refs import Refs
from graveyard.repo.snapshot import StoredSnapshot


def check_publishing(toolkit: Toolkit, guard: Guard, checkout: Checkout, refs: Refs) -> Checked:
    """Credentials anywhere in the history, and what the `publish` detectors say."""
    contents = list_everything(checkout.git, refs, toolkit.limits.commits)
    with closing(
        checkout.snapshot(refs.head) if refs.head else StoredSnapshot(checkout.git, {})
    ) as head:
        texts = Texts(head, toolkit.scanner, toolkit.limits.file_bytes)
        owner = read_repo_settings(toolkit, guard, texts).under(checkout.owner)
        file_set = _sort(toolkit, guard, texts, owner)
        with closing(
            HistorySearch(toolkit, guard, checkout.git, contents, texts, file_set)
        ) as search:
            smells, silenced = _detect(toolkit, guard, texts, file_set) if refs.head else ([], 0)
            smells += _in_the_past(toolkit, guard, search, file_set, tuple(smells))
            sightings = search.run()
            leaks, silenced_leaks = group_leaks(search, sightings)
    smells = [*(_credential(toolkit, leak, refs.head) for leak in leaks), *worst_first(smells)]
    gaps = [*_beyond_reach(toolkit, refs, contents), *unsearched(contents, search)]
    for what, is_failure in gaps:
        guard.note(Step(STAGE, "host"), f"Not searched: {what}", failure=is_failure)
    _note_samples(guard, sightings, leaks)
    is_complete = not (gaps or guard.failures)
    return Checked(
        smells=tuple(smells),
        silenced_smells=silenced + silenced_leaks,
        history=Searched(
            commits=contents.commits, blobs=search.blobs_searched, is_complete=is_complete
        ),
    )


def _sort(toolkit: Toolkit, guard: Guard, texts: Texts, owner: RepoSettings) -> FileSet:
    # What this does not read, the search reads or names, so its notes are not wanted.
    reader = Reader(toolkit, Guard(toolkit), texts, owner, is_partial=False)
    step = Step("read", "file sorter")
    return guard.attempt(step, lambda: reader.read(parses=False)) or FileSet(owner)


def _detect(
    toolkit: Toolkit, guard: Guard, texts: Texts, file_set: FileSet
) -> tuple[list[ShownSmell], int]:
    project, hits = LoadedProject(toolkit, guard, texts, file_set, History), []
    for detector in toolkit.detectors("publish"):
        project.step = Step("detect", detector.name)
        hits += detect(toolkit, guard, detector, project)
    return shown_smells(hits, toolkit, project)


def _in_the_past(
    toolkit: Toolkit,
    guard: Guard,
    search: HistorySearch,
    file_set: FileSet,
    at_head: Sequence[ShownSmell],
) -> Iterator[ShownSmell]:
    """A deleted database is published too, and so is what a blanked `.env` once held."""

    def look(texts: Texts) -> list[ShownSmell]:
        return _detect(toolkit, guard, texts, _sort(toolkit, guard, texts, file_set.owner))[0]

    in_removed = look(search.removed)
    yield from _grave(search, search.removed, in_removed)
    last = [*at_head, *in_removed]
    doubted = {_path(s) for s in last if toolkit.rule_info[s.rule].severity == "high"}
    doubted |= {path for path, file in file_set.files.items() if not file.size}
    doubted |= {path for path, entry in search.removed.snapshot.entries.items() if entry.size == 0}
    doubted -= {"", *(_path(smell) for smell in last if smell.reaches("high"))}
    for texts in search.versions(frozenset(doubted)):
        smells = [smell for smell in look(texts) if _path(smell) in doubted]
        yield from _grave(search, texts, smells)
        doubted -= {_path(smell) for smell in smells if smell.reaches("high")}


def _path(smell: ShownSmell) -> str:
    return smell.citations[0].path or ""


def _grave(
    search: HistorySearch, texts: Texts, smells: Sequence[ShownSmell]
) -> Iterator[ShownSmell]:
    """Each at the commit that has it. Lesser things are not worth rewriting history for."""
    for smell in smells:
        if _path(smell) in texts.snapshot.entries and smell.reaches("high"):
            origin = search.origin(texts, _path(smell))
            place = smell.citations[0].model_copy(update={"commit": origin.commit})
            where = f"It is not at HEAD, but commit {origin.commit[:7]} has it"
            changes = {
                "message": f"{smell.message} {where}, and {_pushed(origin.is_pushed)}.",
                "citations": (citable(place),),
                "details": {**smell.details, "isAtHead": False, "isPushed": origin.is_pushed},
            }
            yield smell.model_copy(update=changes)


def _pushed(is_pushed: bool) -> str:
    return "it has been pushed" if is_pushed else "it has not been pushed"


def _credential(toolkit: Toolkit, leak: Leak, head: str | None) -> ShownSmell:
    now = {each.path: each.line for each in leak.sightings if each.is_audited}
    at_head = [Citation(commit=head or "", path=p, line=now.get(p)) for p in leak.still_in[:3]]
    state = "still at HEAD" if leak.still_in else "not at HEAD"
    first = f"{leak.verb(toolkit)} it first"
    if leak.is_pushed:
        fix = (
            f"{first}: whoever could read the remote may have it, and rewriting history "
            "does not take it back. Then remove it from the history, or publish a new repository."
        )
    else:
        fix = f"{first}. Then {REWRITE}"
    hit = Hit(
        message=f"{leak.describe(toolkit)}. It is {state}, and {_pushed(leak.is_pushed)}.",
        related=tuple(at_head),
        fix=fix,
        severity="high",
        details={"isAtHead": bool(leak.still_in), "isPushed": leak.is_pushed},
    )
    return ShownSmell.of(leak.smell(toolkit, hit), leak.sightings[0].text)


def _beyond_reach(toolkit: Toolkit, refs: Refs, contents: Contents) -> Iterator[tuple[str, bool]]:
    if refs.is_shallow:
        yield "the commits that this shallow clone lacks. Run `git fetch --unshallow`.", True
    if contents.is_cut_short:
        yield f"commits older than the newest {toolkit.limits.commits:,} (limits.commits).", True
    if all(p.rule in (None, *toolkit.disabled_rules) for p in toolkit.rules.secret_patterns):
        yield "anything, since no rule for credentials is turned on.", True
    if paths := sorted(contents.submodules):
        yield f"{plural(len(paths), 'submodule')} ({listing(paths)}). Check each by itself.", False


def _note_samples(guard: Guard, sightings: Sequence[Sighting], leaks: Sequence[Leak]) -> None:
    known = {leak.sightings[0].credential.value for leak in leaks}
    samples = [s for s in sightings if s.status == "sample" and s.credential.value not in known]
    if samples:
        values = plural(len({each.credential.value for each in samples}), "value")
        paths = listing(sorted({each.path or "" for each in samples}))
        places = "tests, examples, development settings, caches or others' code"
        message = f"Taken as samples, being in {places}: {values} in {paths}."
        guard.note(Step(STAGE, "host"), message)
