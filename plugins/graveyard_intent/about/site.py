"""The one site that a small program fetches from, which is often all that it is about."""

import re
from collections.abc import Sequence

from graveyard.api import Project, TreeFile
from graveyard_intent.about.sorts import PAGES

_SMALL = 10
_HEAD = 20_000
_ADDRESS = re.compile(r"""["'`]https?://(?:[\w-]+\.)*?([\w-]+\.(?:com?\.)?[a-z]{2,3})[/"'`?]""")
_REMARK = re.compile(r"(?m)^[ \t]*(?:#|//|/?\*|--).*")
_FETCHES = re.compile(r"(?i)requests\.|urlopen|fetch\(|axios|http\w*(?:\.get|client)|curl |\.get\(")
_EVERYONES = re.compile(r"example|github|google|w3\.|schema|cdn|cloudflare|unpkg|jsdelivr|apache")


def find_site(project: Project, code: Sequence[TreeFile]) -> str | None:
    """Its domain alone."""
    files = [file for file in code if file.language not in PAGES] if len(code) <= _SMALL else []
    texts = (_REMARK.sub("", (project.read(file.path) or "")[:_HEAD]) for file in files)
    found = {site for text in texts if _FETCHES.search(text) for site in _ADDRESS.findall(text)}
    sites = [site for site in found if not _EVERYONES.search(site)]
    return sites[0] if len(sites) == 1 else None
