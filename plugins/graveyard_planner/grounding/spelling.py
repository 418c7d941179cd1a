"""Telling a slip of the pen from a different name."""

from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches

from graveyard.api import split_words


def words_of(name: str) -> list[str]:
    return [word.lower() for word in split_words(name)]


def correction(wrong: str, names: Iterable[str]) -> str | None:
    """The one name that differs only in style, in number or by a typing error."""
    words = words_of(wrong)
    # `UserStore` and `user_store` are as often a class and its instance as one thing.
    peers = {name for name in names if name[:1].isupper() == wrong[:1].isupper()} - {wrong}
    restyled = [name for name in peers if words and "".join(words_of(name)) == "".join(words)]
    found = restyled or [name for name in peers if _is_slip(words, words_of(name))]
    return found[0] if len(found) == 1 else None


def nearest(wrong: str, names: Iterable[str]) -> str:
    """A sentence that offers similar names, if there are any. They are never put in its place."""
    near = get_close_matches(wrong, sorted(set(names)), n=2, cutoff=0.65)
    return f" Nearest: {', '.join(f'`{name}`' for name in near)}." if near else ""


def _is_slip(wrong: list[str], right: list[str]) -> bool:
    if len(wrong) != len(right):
        return False
    differences = [pair for pair in zip(wrong, right, strict=True) if pair[0] != pair[1]]
    if len(differences) != 1:
        return False
    short, long = sorted(differences[0], key=len)
    if long in (short + "s", short + "es"):
        return len(short) > 2
    # The ends must agree: `encode` is not `decode`, nor is `reader` `ready`.
    is_alike = short[:2] == long[:2] and short[-1] == long[-1] and len(long) - len(short) <= 1
    return is_alike and len(short) > 4 and SequenceMatcher(None, short, long).ratio() > 0.82
