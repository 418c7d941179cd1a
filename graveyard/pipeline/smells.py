"""Turning hits into smells: silencing, ranking, citing and fingerprinting."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import get_args

from pathspec import GitIgnoreSpec

from graveyard.code.cache import digest
from graveyard.model.base import Severity
from graveyard.model.project import Project
from graveyard.model.smell import Hit, Smell
from graveyard.pipeline.citations import CitationChecker
from graveyard.pipeline.toolkit import Toolkit
from graveyard.registry.schema import RepoSettings, RuleOverride

_IGNORE_COMMENT = re.compile(r"graveyard:\s*ignore\[([^\]\n]*)\]", re.IGNORECASE)
_HEADER_LINES = 5
_AS_DECLARED = RuleOverride()


class Silencer:
    """Knows what the owner does not want to hear about."""

    def __init__(
        self, toolkit: Toolkit, owner: RepoSettings, read: Callable[[str], str | None]
    ) -> None:
        self._overrides = toolkit.config.host.rules
        self._ignores = [
            (ignore.rule, GitIgnoreSpec.from_lines(ignore.paths) if ignore.paths else None)
            for ignore in owner.ignore
        ]
        self.lines = lru_cache(maxsize=8)(lambda path: (read(path) or "").split("\n"))

    def is_silenced(self, rule: str, path: str | None, line: int | None) -> bool:
        """By the configuration, by `.graveyard.toml`, or by a comment at the place."""
        if not self._overrides.get(rule, _AS_DECLARED).enabled:
            return True
        for pattern, paths in self._ignores:
            if names_rule(pattern, rule) and (paths is None or (path and paths.match_file(path))):
                return True
        if path is None:
            return False
        lines = self.lines(path)
        near = lines[line - 1 : line] if line and line > 1 else lines[:_HEADER_LINES]
        # A comment on the line above counts only if it stands alone there.
        above = lines[line - 2 : line - 1] if line and line > 1 else []
        near += [text for text in above if re.match(r"\W*graveyard:", text, re.IGNORECASE)]
        names = ",".join(_IGNORE_COMMENT.findall("\n".join(near))).split(",")
        return any(names_rule(name.strip(), rule) for name in names)


def names_rule(pattern: str, rule: str) -> bool:
    """A rule goes by its id, by its name without the pack, or by a glob."""
    return fnmatchcase(rule, pattern) or pattern == rule.partition("/")[2]


def to_smells(
    hits: Iterable[tuple[str, Hit]],
    toolkit: Toolkit,
    project: Project,
    silencer: Silencer,
    checker: CitationChecker,
) -> tuple[list[Smell], int]:
    """The smells, worst first, and the number silenced."""
    ordered = sorted(hits, key=lambda each: (each[1].path or "", each[1].line or 0))
    heard = [(r, hit) for r, hit in ordered if not silencer.is_silenced(r, hit.path, hit.line)]
    smells = []
    seen: Counter[tuple[str, str | None, str]] = Counter()
    for rule, hit in toolkit.rules.fold(heard, project.cite):
        place = project.cite(hit.path, hit.line if hit.line and hit.line > 0 else None)
        if not checker.resolves(place):
            continue
        identity = (rule, hit.path, hit.key or _line_text(hit, silencer))
        seen[identity] += 1
        info = toolkit.rule_info[rule]
        override = toolkit.config.host.rules.get(rule, _AS_DECLARED)
        smells.append(
            Smell(
                rule=rule,
                severity=override.severity or hit.severity or info.severity,
                confidence=override.confidence or hit.confidence or info.confidence,
                message=hit.message,
                citations=checker.keep([place, *hit.related]),
                bears_on=info.bears_on,
                fingerprint=digest(identity, seen[identity])[:16],
                fix=hit.fix or info.fix,
                details=hit.details,
            )
        )
    smells.sort(key=lambda smell: (get_args(Severity).index(smell.severity), smell.rule))
    return smells, len(ordered) - len(heard)


def _line_text(hit: Hit, silencer: Silencer) -> str:
    if hit.path is None or not hit.line:
        return ""
    return "".join("".join(silencer.lines(hit.path)[hit.line - 1 : hit.line]).split())
