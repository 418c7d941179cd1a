"""What git says when it gives up, as a cause that can be quoted and a step that mends it."""

import re

from graveyard.model.text import one_line

NOT_DOWNLOADED = "this partial clone has not downloaded what was needed"
# A message goes on in indented lines after a colon. Other lines are hints, or another message.
_MESSAGE = re.compile(r"^(?:fatal|error): (.*?(?::(?:\n[\t ]+.*)+)?)$", re.MULTILINE)
_LAZY_FETCH = re.compile(r"from promisor remote|lazy fetching disabled|transport '.*' not allowed")
_STEPS = {
    NOT_DOWNLOADED: "Check a branch out there, or clone it again without --filter",
    "dubious ownership": (
        "If you trust it, add it to safe.directory in your global git configuration"
    ),
    "unknown repository extension": "A newer git made it. Upgrade git",
    "Expected git repo version": "A newer git made it. Upgrade git",
    "invalid value for 'extensions.": "A newer git made it. Upgrade git",
    "it needs to be 2.33": "Upgrade git",
    "bad config line": "Mend that line",
    "Xcode": "Run `git --version` in a terminal, and do what macOS asks",
    "xcode-select": "Run `xcode-select --install`",
}


def cause_of(complaint: str) -> str:
    """The first whole message in git's error output, on one line and with no full stop."""
    if _LAZY_FETCH.search(complaint):
        return NOT_DOWNLOADED
    complaint = complaint.replace("\r\n", "\n")
    message = found[1] if (found := _MESSAGE.search(complaint)) else complaint
    first, *items = re.split(r"\n[\t ]+", message.strip())
    return one_line(f"{first} {', '.join(items)}".rstrip(" .:"), 600)


def step_for(cause: str) -> str | None:
    """What to do, if the cause is something other than damage."""
    return next((step for words, step in _STEPS.items() if words in cause), None)
