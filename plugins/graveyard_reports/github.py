"""What GitHub said, in the words that the brief and the dashboard share."""

from collections.abc import Iterable
from typing import NamedTuple

from graveyard.api import GitHubFacts, ago, listing, plural, quote
from graveyard_reports.entry import Entry

# With these, a title could end its quotation or its code span, or open a tag.
_DISARMED = str.maketrans({'"': "'", "`": "'", "<": "\u2039"})


class Wait(NamedTuple):
    """`who` and `title` are a stranger's words, and the title comes in quotation marks."""

    what: str
    url: str
    who: str
    title: str
    since: str


def waits(entry: Entry) -> list[Wait]:
    """Nobody waits on the user in an archived project, or in someone else's."""
    github = entry.verdict.github
    if github is None or github.is_archived or entry.group.name == "fork":
        return []
    pulls = {item.number for item in github.stale_pull_requests}
    return [
        Wait(
            what=f"{'Pull request' if item.number in pulls else 'Issue'} {item.number}",
            url=item.url,
            who=(item.author or "someone").translate(_DISARMED),
            title=quote(item.title.translate(_DISARMED), 100),
            since=ago((entry.as_of - item.updated_at.date()).days),
        )
        for item in github.waiting
    ]


def waited_on(entries: Iterable[Entry]) -> list[tuple[Entry, list[Wait]]]:
    """Those that somebody waits on, the most waited on first."""
    found = [(entry, each) for entry in entries if (each := waits(entry))]
    return sorted(found, key=lambda pair: -len(pair[1]))


def on_github(github: GitHubFacts) -> str:
    """`Private; 12 stars; 2 stale issues.`"""
    bots = github.stale_bot_pull_requests + github.stale_bot_issues
    stale = _counted(
        (len(github.stale_pull_requests), "stale pull request"),
        (len(github.stale_issues), "stale issue"),
    )
    parts = (
        ("Private" if github.is_private else "Public") + " and archived" * github.is_archived,
        f"a fork of {github.parent}" if github.parent else "",
        _counted((github.stars, "star"), (github.forks, "fork")),
        f"latest release {quote(github.latest_release.tag.translate(_DISARMED), 40)}"
        if github.latest_release
        else "",
        f"at least {stale}" if stale and github.is_cut_short else stale,
        f"{plural(bots, 'stale item')} by bots" if bots else "",
    )
    return f"{'; '.join(filter(None, parts))}."


def _counted(*counts: tuple[int, str]) -> str:
    return listing([plural(count, noun) for count, noun in counts if count])
