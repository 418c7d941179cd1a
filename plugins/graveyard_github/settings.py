"""The `[github]` table. The token and the API's address come from the environment."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from graveyard.api import Settings


def _host_name(name: str) -> str:
    if not re.fullmatch(r"[\w.-]+", name, re.ASCII):
        raise ValueError("Give the host's name alone, such as git.example.com")
    return name.lower()


class GitHubSettings(Settings):
    """What `scan --github` asks, and how long it waits."""

    enabled: bool = Field(
        default=False, description="Ask GitHub on every scan, without `--github`."
    )
    stale_days: int = Field(
        default=90,
        ge=1,
        description="An open issue or pull request is stale after this many days untouched.",
    )
    hosts: tuple[Annotated[str, AfterValidator(_host_name)], ...] = Field(
        default=(), description="Your GitHub Enterprise hosts, as your git remotes spell them."
    )
    max_pages: int = Field(
        default=5,
        ge=1,
        description="The most pages to read of one list, such as a repository's open issues.",
    )
    wait_seconds: float = Field(
        default=60,
        ge=0,
        le=3600,
        description="How long one scan may wait in all for rate limits to lift.",
    )
    timeout_seconds: float = Field(
        default=15, gt=0, le=3600, description="The time allowed for one request."
    )
