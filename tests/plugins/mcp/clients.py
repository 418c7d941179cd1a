"""The official SDK's client, made synchronous, and a project to point it at."""

import os
import shutil
import sysconfig
from contextlib import contextmanager

from anyio.from_thread import start_blocking_portal
from mcp import Client

from graveyard.testing import Repo

INSTALLED_SERVER = shutil.which("graveyard-mcp", path=sysconfig.get_path("scripts"))
TIMES = {"startedAt": "2026-01-05T07:00:00Z", "completedAt": "2026-01-05T07:05:00Z"}


class Session:
    def __init__(self, portal, client):
        self._portal, self.client = portal, client

    def ask(self, method, *arguments):
        return self._portal.call(getattr(self.client, method), *arguments)

    def call(self, tool, **arguments):
        """The structured reply, which the client has checked against the output schema."""
        result = self._call(tool, arguments)
        assert not result.is_error, result.content[0].text
        return result.structured_content

    def refusal(self, tool, **arguments):
        result = self._call(tool, arguments)
        assert result.is_error
        return result.content[0].text

    def _call(self, tool, arguments):
        plain = {k: os.fspath(v) if isinstance(v, os.PathLike) else v for k, v in arguments.items()}
        return self.ask("call_tool", tool, plain)


@contextmanager
def connected(server):
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server)) as client,
    ):
        yield Session(portal, client)


def shop(folder):
    """A small project with a commit that was never pushed. Returns it and that commit."""
    repo = Repo(folder / "shop")
    code = "".join(f"def price_{n}(items):\n    return sum(items) + {n}\n\n\n" for n in range(40))
    return repo, repo.commit("Add prices", {"README.md": "# Shop\n", "shop.py": code})


def judged(repo, *citations, **fields):
    """A verdict as a client's model would write it, with a reason for each citation."""
    reasons = [{"text": f"Reason {n}.", "citations": [c]} for n, c in enumerate(citations)]
    return {
        "path": str(repo.path),
        "verdict": "REVIVE",
        "confidence": "high",
        "summary": "A shop that stopped at its prices.",
        "reasons": reasons,
        "nextAction": "Add a basket to shop.py.",
        "evidenceCompleteness": "full",
        "selfVerifyState": "verified",
    } | fields
