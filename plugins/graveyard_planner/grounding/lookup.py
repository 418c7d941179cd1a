"""Looking names up for the model before it commits to them, which prevents most inventions."""

from graveyard_planner.context.briefing import excerpt, signature, structure
from graveyard_planner.grounding.checker import Checker
from graveyard_planner.grounding.files import matching, normal
from graveyard_planner.grounding.index import Index
from graveyard_planner.grounding.lexing import SEPARATOR
from graveyard_planner.jobs import Check


def look_up_names(index: Index, notes: str) -> str:
    """What some notes name in vain, then the real signatures of the rest."""
    checker = Checker(index)
    checker.read_proposals(notes)
    checks: list[Check] = []
    checker.prose(notes, checks)
    wrong = (
        f"`{check.name}` does not exist. "
        + (f"Use `{check.replacement}`." if check.replacement else check.detail)
        for check in checks
        if check.outcome in ("flagged", "corrected")
    )
    real = (
        f"{path}: {signature(definition)}"
        for check in checks
        for name in SEPARATOR.split(check.replacement or check.name)
        for path, definition in index.definitions.get(name, [])[:2]
    )
    files = (
        f"{path} exists."
        for check in checks
        for path in matching(check.name, index.project.files)[:2]
    )
    return "\n".join(dict.fromkeys((*wrong, *real, *files)))


def look_up_file(index: Index, written: str, purpose: str) -> str:
    """A file's signatures, and its passages nearest the purpose. Empty if it is not own code."""
    for path in matching(normal(written), index.code)[:1]:
        passages = excerpt(index.project.read(path) or "", purpose)
        return f"{structure(index.project, path, purpose)}\n\n{passages}"
    return ""
