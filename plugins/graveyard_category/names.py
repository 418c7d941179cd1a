"""What a repository's name says that it is for."""

from typing import Any, Literal

from graveyard.api import split_words
from graveyard_category.knowledge import expression, load

NameKind = Literal["practice", "exercise", "personal", "trial"]


def matching_row(name: str, kind: NameKind) -> dict[str, Any] | None:
    """The first convention of a kind that a name follows."""
    words = " ".join(split_words(name)).lower()
    names = load("names")
    is_tool = expression(names["tools"]).search(words)
    rows: list[dict[str, Any]] = names[kind]
    for row in (each for each in rows if each.get("even_for_tools") or not is_tool):
        if expression(row["pattern"].replace("{technology}", names["technology"])).search(words):
            return row
    return None
