"""A rule as it is used in a scan: which files it looks at, and what it says of a match."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from pydantic import JsonValue

from graveyard.model.archive_folders import is_archive_or_exercise
from graveyard.model.base import Role
from graveyard.model.smell import Bearing, Hit, RuleInfo
from graveyard.model.text import printable
from graveyard.rules.schema import Rule

PLACEHOLDER = re.compile(r"\{([\w-]+)\}")
_NAME = re.compile(r"[\w$@#~.:/?!<>=+*-]{1,80}")


@cache
def glob_matcher(globs: tuple[str, ...]) -> Callable[[str], bool]:
    """Tests a path against .gitignore patterns. Raises ValueError for one that is not valid."""
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(globs, backend="simple").match_file


class ActiveRule:
    """A rule under its full id."""

    def __init__(self, rule_id: str, rule: Rule) -> None:
        self.id = rule_id
        self.rule = rule
        self.roles = frozenset(rule.file_roles)

    @property
    def info(self) -> RuleInfo:
        """What it says about itself."""
        rule = self.rule
        return RuleInfo(
            id=self.id,
            summary=rule.summary,
            why=rule.why,
            fix=rule.fix,
            severity=rule.severity,
            confidence=rule.confidence,
            bears_on=Bearing(supports=rule.supports, opposes=rule.opposes),
        )

    def looks_at(self, path: str, roles: Sequence[Role]) -> bool:
        """Whether a file that has one of these roles passes the rule's filters."""
        rule = self.rule
        return (
            not self.roles.isdisjoint(roles)
            and (not rule.paths or glob_matcher(rule.paths)(path))
            and not (rule.not_paths and glob_matcher(rule.not_paths)(path))
            and not (rule.skip_archives and is_archive_or_exercise(path))
        )

    def hit(
        self,
        path: str | None,
        line: int | None = None,
        *,
        name: str = "",
        value: int | None = None,
        key: str | None = None,
    ) -> Hit:
        """A match in words. Without a name, the message has the file's name in its place."""
        details: dict[str, JsonValue] = {"name": name} if name else {}
        if value is not None:
            details["value"] = value
        words = {"name": name or (path or "").rpartition("/")[2], "value": f"{value or 0:,}"}
        message = PLACEHOLDER.sub(lambda found: words[found[1]], self.rule.message)
        return Hit(message=printable(message), path=path, line=line, key=key, details=details)

    @property
    def stopped(self) -> str:
        """What to tell the user of a file on which it ran out of time."""
        return f"Rule {self.id} was too slow on this file and was stopped, so it did not check it."


def as_name(text: bytes) -> str:
    """The leading name in some source text, which is as much as a message may quote."""
    found = _NAME.match(text[:400].decode(errors="ignore").strip("\"'` "))
    return found[0] if found else ""
