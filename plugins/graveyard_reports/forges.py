"""Where a repository's files and commits are on the web, going by its remotes."""

import re
from collections.abc import Iterable
from typing import NamedTuple

# A URL or git's `host:path` form. What it keeps cannot hold credentials or markup.
_REMOTE = re.compile(
    r"(?P<scheme>(?:https?|ssh|git)://)?(?:[^/]*@)?(?P<host>[a-z0-9.-]+)(?(scheme)(?::\d+)?/|:)"
    r"(?P<project>[\w.~-]+(?:/[\w.~-]+?)+)(?:\.git)?/?",
    re.ASCII | re.IGNORECASE,
)


class Forge(NamedTuple):
    """After `url` come `file`, with `{commit}` and `{path}`, and `line`; or else `commit`."""

    name: str
    file: str
    line: str = "#L{line}"
    commit: str = "/commit/{commit}"
    url: str = ""


_FORGES = {
    "github.com": Forge("GitHub", "/blob/{commit}/{path}"),
    "gitlab.com": Forge("GitLab", "/-/blob/{commit}/{path}", commit="/-/commit/{commit}"),
    "codeberg.org": Forge("Codeberg", "/src/commit/{commit}/{path}"),
    "git.sr.ht": Forge("SourceHut", "/tree/{commit}/item/{path}"),
    "bitbucket.org": Forge(
        "Bitbucket", "/src/{commit}/{path}", "#lines-{line}", "/commits/{commit}"
    ),
}


def find_forge(remotes: Iterable[str]) -> Forge | None:
    """The first remote on a forge that we know, or on a `gitlab.` host of the owner's own."""
    for found in filter(None, map(_REMOTE.fullmatch, remotes)):
        host = found["host"].lower()
        if forge := _FORGES.get("gitlab.com" if host.startswith("gitlab.") else host):
            return forge._replace(url=f"https://{host}/{found['project']}")
    return None
