"""How much the owner stands to gain or lose by a project's next action."""

from math import log

from graveyard_reports.entry import Entry

# The nearer it is to being of use to someone, the more an hour on it gives.
_GAIN = {"SHIP": 1, "IN_PROGRESS": 0.7, "REFACTOR": 0.5, "REVIVE": 0.5, "EXTRACT": 0.4}
_SURE = {"high": 1, "medium": 0.8, "low": 0.5}
_PINNED = 1.5
_MERE_UPDATE = 0.4
_HALF_FORGOTTEN_DAYS = 365


def gain(entry: Entry) -> float:
    """By its verdict, the days put into it, and how fresh it is. 0 if there is nothing to do."""
    verdict = entry.verdict
    if "nothing to do" in verdict.advice:
        return 0
    worth = _GAIN.get(entry.group.name, 0)
    if entry.group.name == "SHIP" and entry.is_released and not verdict.blockers:
        worth *= _MERE_UPDATE
    # Work in progress always has low confidence, which says nothing against carrying on.
    sureness = 1 if verdict.in_progress else _SURE[verdict.confidence]
    sureness = _PINNED if verdict.pinned else sureness
    last = verdict.last_worked or (entry.activity[-1].date if entry.activity else entry.as_of)
    freshness = 1 / (1 + (entry.as_of - last).days / _HALF_FORGOTTEN_DAYS)
    return worth * sureness * log(3 + len(entry.activity)) * (0.2 + freshness)


def loss(entry: Entry) -> float:
    """Unsaved work, in commits. A loose file is often litter, and no remote means all of it."""
    work = entry.verdict.unsaved_work
    commits = work.unpushed if work.has_remote else max(work.unpushed, entry.commits)
    edits = work.uncommitted + work.uncommitted_in_other_worktrees + work.submodules
    size = commits + work.stashes + edits / 3 + min(work.untracked, 30) / 10
    return size / 4 if entry.verdict.decision == "KILL" else size
