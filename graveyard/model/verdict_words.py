"""A verdict in words, where the repository is not a project or is still in progress."""

from typing import NamedTuple

from graveyard.model.base import Category, VerdictName


class _Words(NamedTuple):
    nouns: tuple[str, str]
    usual: str


APART = {
    "practice": _Words(("practice repository", "practice repositories"), "a record"),
    "personal": _Words(("personal repository", "personal repositories"), "keep"),
    "fork": _Words(("fork", "forks"), "a copy"),
}


def verdict_words(verdict: VerdictName, category: Category | None, in_progress: bool | None) -> str:
    """One verdict away from its group: `REVIVE`, `in progress`, `personal, keep`."""
    if category and category != "product":
        return f"{category}, {apart_word(category, verdict, bool(in_progress))}"
    return "in progress" if in_progress else verdict


def apart_word(category: str, verdict: VerdictName, in_progress: bool) -> str:
    """The verdict of a repository that is set apart from the projects."""
    if verdict == "INSUFFICIENT_DATA":
        return "can't tell"
    if (category, verdict) == ("personal", "KILL"):
        return "retired"
    return "in progress" if in_progress and category == "practice" else APART[category].usual
