"""What was done in a repository between two runs: commits, a tag, and unsaved work."""

from typing import Any

from graveyard.model.base import Model
from graveyard.model.changes import WorkChange
from graveyard.model.evidence import UnsavedWork
from graveyard.store.pairing import Sighting

_MOST_SUBJECTS = 5
# Wording differs between releases, and ignored files come and go with everyday use.
_NOT_WORK = {"summary", "has_remote", "ignored", "ignored_count"}


def stated(model: Model | None, field: str) -> Any:
    """None if the run is older than the field, whose default then says nothing."""
    return getattr(model, field) if model and field in model.model_fields_set else None


def differs(was: Model, now: Model, field: str) -> bool:
    """Never, if one of the runs is older than the field."""
    old, new = getattr(was, field), getattr(now, field)
    return field in was.model_fields_set & now.model_fields_set and old != new


def work_change(was: Sighting, now: Sighting, repo: str) -> WorkChange | None:
    """None if nothing was done."""
    old, new = was.verdict, now.verdict
    found: dict[str, Any] = {}
    # A repository that could not be read has lost no commits.
    if old.evidence_digest != new.evidence_digest and new.commit:
        found |= _history(was, now)
    if new.last_tag and differs(old, new, "last_tag") and not _had_tag(was, new.last_tag):
        found["tag"] = new.last_tag
    if _unsaved_differs(old.unsaved_work, new.unsaved_work):
        found |= {"old_unsaved": old.unsaved_work.summary, "new_unsaved": new.unsaved_work.summary}
    return WorkChange(id=new.id, repo=repo, causes=("project",), **found) if found else None


def _had_tag(was: Sighting, name: str) -> bool:
    git = was.evidence and was.evidence.facts.git
    return any(tag.name == name for tag in (git.tags if git else ()))


def _history(was: Sighting, now: Sighting) -> dict[str, Any]:
    old, new = (each.evidence.facts.git if each.evidence else None for each in (was, now))
    if not (old and new and old.is_complete and new.is_complete):
        return {"history": "changed"}
    if old.is_shallow != new.is_shallow:
        return {"history": "changed"}
    gained = new.commit_count - old.commit_count
    if gained < 0:
        return {"history": "shrank", "commits": gained}
    if not gained:
        return {"history": "switched" if old.activity == new.activity else "rewritten"}
    seen = [(each.date, each.commit, each.subject) for each in new.recent]
    seen += [(each.date, each.commit, each.subject) for each in new.unmerged_branches]
    # `recent` is a window, so what lies behind the old one's end is not new.
    since = old.recent[-1].date if old.recent else None
    fresh = {
        commit: WorkChange.Commit(commit=commit, subject=subject)
        for day, commit, subject in sorted(seen, key=lambda each: each[0], reverse=True)
        if commit not in was.commits and (since is None or day >= since)
    }
    latest = tuple(fresh.values())[: min(gained, _MOST_SUBJECTS)]
    return {"history": "grew", "commits": gained, "latest": latest}


def _unsaved_differs(old: UnsavedWork, new: UnsavedWork) -> bool:
    if not (old.summary and new.summary) or old.is_checked != new.is_checked:
        return old.summary != new.summary
    return any(differs(old, new, field) for field in UnsavedWork.model_fields.keys() - _NOT_WORK)
