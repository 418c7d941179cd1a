"""Turns the arguments of `archive add` into repositories, and what is left of interrupted ones."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from graveyard.api import GraveyardError, Host, UnsavedWork, real_path
from graveyard_actions.locate import Located, is_repository, judged, locate
from graveyard_actions.paths import from_report, from_text, to_text
from graveyard_actions.records import Record


@dataclass(frozen=True)
class Target:
    """`repo` is None if the folder is gone. It then has an `archived` record, or an `obstacle`."""

    path: str
    repo: Located | None = None
    archived: Record | None = None
    obstacle: str = ""
    why: str = ""


def named(host: Host, words: Sequence[str], records: Sequence[Record]) -> Iterator[Target]:
    for word in words:
        try:
            repo = locate(host, word)
        except GraveyardError as error:
            path = to_text(real_path(word))
            record = next((r for r in records if to_text(word) == r.name or path == r.origin), None)
            if error.exit_status != 1 or not (word and record and _is_gone(record)):
                raise
            yield Target(record.origin, archived=record)
        else:
            yield Target(to_text(repo.path), repo)


def killed(host: Host, records: Sequence[Record]) -> Iterator[Target]:
    run = host.run()
    for verdict in run.safe_to_archive():
        why = "You pinned it KILL." if verdict.pinned else verdict.summary
        if verdict.pinned and verdict.pinned.remark:
            why += f" {verdict.pinned.remark}"
        if ignored := verdict.unsaved_work.ignored_words:
            why += f" The archive will hold its ignored {ignored}."
        path = to_text(from_report(verdict.path))
        record = next((r for r in records if r.origin == path), None)
        if record and _is_gone(record):
            yield Target(path, archived=record, why=why)
        elif not is_repository(from_text(path)):
            yield Target(path, obstacle="It is no longer there. Scan again.", why=why)
        else:
            repo = judged(run, verdict)
            obstacle = "" if _is_as_judged(host, repo) else "It changed after the scan. Scan again."
            yield Target(path, repo, obstacle=obstacle, why=why)


def passed_over(host: Host) -> Iterator[tuple[str, str]]:
    """The path of each KILL that `--killed` does not take, and why."""
    run = host.run()
    safe, groups = {each.id for each in run.safe_to_archive()}, run.report.by_group()
    for verdict in next(members for group, members in groups.items() if group.name == "KILL"):
        if verdict.id in safe:
            continue
        audit = run.audits.get(verdict.id)
        if verdict.unsaved_work.summary:
            why = verdict.unsaved_work.summary
        elif audit and audit.evidence.credentials:
            why = "It holds a likely credential."
        elif verdict.confidence == "low" and not verdict.pinned:
            why = "The verdict has low confidence."
        else:
            why = "Some of it could not be read."
        yield to_text(from_report(verdict.path)), why


def _is_gone(record: Record) -> bool:
    return not os.path.lexists(from_text(record.origin))


def _is_as_judged(host: Host, repo: Located) -> bool:
    """A project that was taken up again is not swept away on an old verdict."""
    verdict = repo.verdict
    return verdict is not None and any(
        (now.profile.path, now.digest, _counts(now.unsaved_work))
        == (verdict.path, verdict.evidence_digest, _counts(verdict.unsaved_work))
        for now in host.evidence(repo.path).evidence
    )


def _counts(work: UnsavedWork) -> tuple[object, ...]:
    return work.uncommitted, work.untracked, work.unpushed, work.stashes
