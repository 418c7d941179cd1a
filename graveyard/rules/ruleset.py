"""The rules of a scan: loading them, and asking them about files and projects."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from graveyard.model.base import Citation
from graveyard.model.disk import data_folder
from graveyard.model.errors import UsageError
from graveyard.model.language import Language
from graveyard.model.parsed_file import ParsedFile
from graveyard.model.project import Project, TreeFile
from graveyard.model.smell import Hit, RuleInfo
from graveyard.repo.secrets import SecretPattern
from graveyard.rules.active import ActiveRule
from graveyard.rules.files import FileMatcher
from graveyard.rules.grammars import Grammars
from graveyard.rules.packs import Pack, find_packs, open_pack
from graveyard.rules.project_patterns import ProjectMatcher
from graveyard.rules.schema import Rule

if TYPE_CHECKING:
    import tree_sitter

_MOST_RELATED = 5


class RuleSet:
    """Valid rules, ready to match. Expressions and queries are compiled when first needed."""

    def __init__(
        self, packs: Sequence[Pack], grammars: Grammars, mask_only: Sequence[Rule] = ()
    ) -> None:
        self.packs = packs
        self.grammars = grammars
        self._rules = {
            rule_id: ActiveRule(rule_id, rule)
            for pack in packs
            for rule_id, rule in sorted(pack.rules.items())
        }
        self._files = FileMatcher(list(self._rules.values()), grammars)
        self.info: Mapping[str, RuleInfo] = {r.id: r.info for r in self._rules.values()}
        self.digest = hashlib.sha256(" ".join(pack.digest for pack in packs).encode()).hexdigest()
        self.secret_patterns: Sequence[SecretPattern] = [
            *(p for r in self._rules.values() for p in _secret_patterns(r.id, r.rule)),
            *(p for rule in mask_only for p in _secret_patterns(None, rule)),
        ]

    def match_file(
        self, file: TreeFile, text: str, parsed: ParsedFile | None, note: Callable[[str], None]
    ) -> list[tuple[str, Hit]]:
        """The hits in one of the owner's own files. `note` is told of each rule that is stopped."""
        return self._files.match(file, text, parsed, note)

    def match_project(self, project: Project) -> list[tuple[str, Hit]]:
        """The hits of presence, metric and secret rules, and those in files that are not code."""
        matcher = ProjectMatcher(project, self.grammars)
        hits: list[tuple[str, Hit]] = []
        for rule in self._rules.values():
            try:
                hits += [(rule.id, hit) for hit in matcher.hits(rule)]
            except TimeoutError:
                project.note(None, rule.stopped)
        return [*hits, *self._match_other_files(project)]

    def _match_other_files(self, project: Project) -> Iterator[tuple[str, Hit]]:
        own = {file.path for file in project.own_files}
        for path, file in project.files.items():
            if path not in own and self._files.wants(file) and (text := project.read(path)):
                notes: list[str] = []
                yield from self._files.match(file, text, None, notes.append)
                for message in notes:
                    project.note(path, message)

    def looks_at(self, rule_id: str, file: TreeFile) -> bool:
        """Whether a file passes a rule's filters. The secret scanner does not apply them."""
        return self._rules[rule_id].looks_at(file.path, [file.role])

    def fold(
        self, hits: Sequence[tuple[str, Hit]], cite: Callable[[str | None, int | None], Citation]
    ) -> list[tuple[str, Hit]]:
        """Join the hits of rules that report once. Silenced hits should be taken out first."""
        groups: dict[object, list[tuple[str, Hit]]] = {}
        for index, (rule_id, hit) in enumerate(hits):
            report = self._rules[rule_id].rule.report if rule_id in self._rules else "each"
            scope = hit.path if report == "once-per-file" else None
            groups.setdefault(index if report == "each" else (rule_id, scope), []).append(
                (rule_id, hit)
            )
        return [
            group[0] if isinstance(key, int) else (group[0][0], _folded(group, cite))
            for key, group in groups.items()
        ]


def load_rules(
    packs: Sequence[Path],
    languages: Sequence[Language],
    grammar: Callable[[Language], tree_sitter.Language],
    cache: Path | None = None,
) -> RuleSet:
    """Load packs, or folders of packs. Raises UsageError, with file and line, for a bad one."""
    grammars = Grammars(languages, grammar)
    by_name: dict[str, Pack] = {}
    for folder in find_packs(packs):
        pack = open_pack(folder).load(grammars, cache)
        if (first := by_name.setdefault(pack.name, pack)) is not pack:
            raise UsageError(
                f"Two rule packs are named '{pack.name}': {first.folder} and {folder}. "
                "Rename one in its pack.yaml, or turn an installed one off with --disable-plugin."
            )
    # Masking does not depend on which packs are switched on.
    secrets = data_folder("rulepacks") / "secrets"
    is_loaded = any(pack.folder.resolve() == secrets.resolve() for pack in by_name.values())
    mask_only = [] if is_loaded else list(open_pack(secrets).load(grammars, cache).rules.values())
    return RuleSet([by_name[name] for name in sorted(by_name)], grammars, mask_only)


def _secret_patterns(rule_id: str | None, rule: Rule) -> Iterator[SecretPattern]:
    for pattern in rule.match:
        if pattern.secret:
            where, unless = (
                tuple((part, regex) for part, many in conditions.items() for regex in many)
                for conditions in (pattern.where, pattern.unless)
            )
            yield SecretPattern(rule_id, pattern.secret, where, unless, pattern.looks)


def _folded(
    group: Sequence[tuple[str, Hit]], cite: Callable[[str | None, int | None], Citation]
) -> Hit:
    first, *others = (hit for _, hit in group)
    place = " in this file" if all(hit.path == first.path for hit in others) else ""
    more = f"{first.message.removesuffix('.')} (and {len(others):,} more{place})."
    return first.model_copy(
        update={
            "message": more if others else first.message,
            "related": tuple(cite(hit.path, hit.line) for hit in others[:_MOST_RELATED]),
            "key": "all",
            "details": {**first.details, "count": len(group)},
        }
    )
