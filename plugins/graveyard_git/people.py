"""Telling people from bots, and one person's identities from several people."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from graveyard.api import Commit, GitFacts

_BOT = re.compile(
    r"\[bot\]|(^|[ _.+-])bot($|[ @])|^(dependabot|renovate|greenkeeper|imgbot|pyup|snyk-bot)\b"
    r"|^github[ -]actions?\b|^semantic-release|^pre-commit-ci|^travis[ -]?ci|^actions-user",
    re.IGNORECASE,
)
# A coding assistant commits when its user asks it to, so its commits are that user's activity.
_ASSISTANT = re.compile(
    r"^(gpt-engineer|lovable|copilot|cursor|google-labs-jules|v0|bolt|replit|chatgpt-codex|codex"
    r"|sweep|openhands)\b|^[a-z]+ ?agent$"
    # These are people's first names too.
    r"|^(claude|devin)\b(?! (?!(code|ai|bot|assistant|opus|sonnet|haiku)\b)[^\W\d_])",
    re.IGNORECASE,
)
_GITHUB_LOGIN = re.compile(r"(\d+\+)?(.+)@users\.noreply\.github\.com")
_PLACEHOLDERS = {"", "root", "unknown", "user", "admin", "yourname", "you@example.com"}


@lru_cache(maxsize=4096)
def is_bot(name: str, email: str) -> bool:
    """Whether an author commits on a schedule, with nobody at the keyboard."""
    return bool(_BOT.search(name) or _BOT.match(email)) and not _ASSISTANT.match(name)


def merge_authors(commits: Iterable[Commit]) -> tuple[GitFacts.Author, ...]:
    """Identities that share a name, an address or a GitHub account are one person."""
    counts = Counter((commit.author, commit.email) for commit in commits)
    leaders: dict[str, str] = {}

    def leader(key: str) -> str:
        while (above := leaders.setdefault(key, key)) != key:
            leaders[key] = key = leaders[above]
        return key

    for identity in counts:
        first, *others = _keys(*identity)
        for key in others:
            leaders[leader(key)] = leader(first)
    people: dict[str, list[tuple[str, str]]] = {}
    for identity, _ in counts.most_common():
        people.setdefault(leader(_keys(*identity)[0]), []).append(identity)
    authors = (
        GitFacts.Author(
            name=identities[0][0],
            aliases=tuple(sorted({part for identity in identities for part in identity if part})),
            commits=sum(counts[identity] for identity in identities),
            is_assistant=bool(_ASSISTANT.match(identities[0][0])),
        )
        for identities in people.values()
    )
    return tuple(sorted(authors, key=lambda author: (-author.commits, author.name)))


def _keys(name: str, email: str) -> list[str]:
    login = _GITHUB_LOGIN.fullmatch(email)
    # An account keeps its number when it is renamed.
    number, account = login.groups("") if login else ("", "")
    names = [re.sub(r"\W", "", each) for each in (name, account)]
    keys = [key.casefold() for key in (email, number, *names)]
    return [key for key in keys if key not in _PLACEHOLDERS] or [f"{name} <{email}>"]
