"""Running every node, query and regex rule over one file."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from graveyard.model.base import Role
from graveyard.model.language import Language
from graveyard.model.parsed_file import ParsedFile
from graveyard.model.project import TreeFile
from graveyard.model.smell import Hit
from graveyard.repo.regex_syntax import without_anchors
from graveyard.repo.safe_regex import screen, to_bytes
from graveyard.rules.active import ActiveRule, as_name
from graveyard.rules.grammars import Grammars
from graveyard.rules.parts import Source
from graveyard.rules.queries import Captures, JoinedQuery, joined_query, source_of
from graveyard.rules.schema import Pattern
from graveyard.rules.search import Search

_Displays = tuple[str | None, str | None]
"""The language of a file, and that of the code inside it."""


class _Task(NamedTuple):
    rule: ActiveRule
    pattern: Pattern
    required: tuple[str, ...]
    """Expressions without which a text cannot match."""
    needs_tree: bool
    queried: tuple[Pattern, ...]
    """The patterns whose matches come from the query."""

    @classmethod
    def of(cls, rule: ActiveRule, pattern: Pattern) -> _Task:
        # A body has its comments cut out and a name may be made up, so neither is in the file.
        parts = [part for part in pattern.where if part not in ("body", "name")]
        required = [regex for part in parts for regex in pattern.where[part]]
        is_placed = bool(pattern.inside or pattern.not_inside) or pattern.in_ != "anywhere"
        return cls(
            rule,
            pattern,
            required=tuple(filter(None, (pattern.regex, *required))),
            needs_tree=is_placed or not pattern.regex,
            queried=tuple(p for p in pattern.with_nested() if p.query or (p is pattern and p.node)),
        )


class FileMatcher:
    """Screens a file's text first, so that most rules, and often the query, need not run."""

    def __init__(self, rules: Sequence[ActiveRule], grammars: Grammars) -> None:
        self._grammars = grammars
        self._tasks = [
            _Task.of(rule, pattern)
            for rule in rules
            for pattern in rule.rule.match
            if pattern.kind in ("node", "query", "regex")
        ]
        self._rules = list(dict.fromkeys(task.rule for task in self._tasks))
        self._roles = {role for rule in self._rules for role in rule.roles}
        self._queries: dict[str, JoinedQuery] = {}
        self._by_language: dict[_Displays, list[_Task]] = {}

    @cached_property
    def _screen(self) -> Callable[[bytes], frozenset[str]]:
        return screen(tuple(r for task in self._tasks for r in task.required), by_keywords=True)

    def wants(self, file: TreeFile) -> bool:
        """Whether any rule looks at a file."""
        return file.role in self._roles and any(
            rule.looks_at(file.path, [file.role]) for rule in self._rules
        )

    def match(
        self, file: TreeFile, text: str, parsed: ParsedFile | None, note: Callable[[str], None]
    ) -> list[tuple[str, Hit]]:
        """The hits of each rule, by line. A rule that is stopped gives a note and no hits."""
        displays = (file.language, parsed.language.display if parsed else None)

        def applies(pattern: Pattern) -> bool:
            return any(self._grammars.covers(pattern, display) for display in displays)

        if displays not in self._by_language:
            self._by_language[displays] = [task for task in self._tasks if applies(task.pattern)]
        work = list(self._screened(file, text, parsed, self._by_language[displays]))
        queried = [pattern for task, _ in work for pattern in task.queried if applies(pattern)]
        captures = self._query(parsed, queried)
        hits: list[tuple[str, Hit]] = []
        for rule in dict.fromkeys(task.rule for task, _ in work):
            by_line: dict[int, Hit] = {}
            try:
                for pattern, source in (
                    (t.pattern, source) for t, source in work if t.rule is rule
                ):
                    for match in Search(source, captures, applies).matches(pattern):
                        line = match.line
                        if line not in by_line and _role(file, parsed, line) in rule.roles:
                            name = as_name(match.part("name"))
                            by_line[line] = rule.hit(file.path, line, name=name)
            except TimeoutError:
                note(rule.stopped)
            else:
                hits += [(rule.id, by_line[line]) for line in sorted(by_line)]
        return hits

    def _screened(
        self, file: TreeFile, text: str, parsed: ParsedFile | None, tasks: Sequence[_Task]
    ) -> Iterator[tuple[_Task, Source]]:
        """The tasks that could match, each with the text to search: a page, or its scripts."""
        whole = Source(to_bytes(text))
        code = Source(parsed.source, parsed) if parsed else whole
        if code.data == whole.data or (parsed and parsed.line_map):
            whole = code  # A notebook's text is its cells, and not the JSON around them.
        possible = {source: self._screen(source.data) for source in {whole, code}}
        roles: list[Role] = [file.role]
        if parsed and parsed.outline.test_spans:
            roles.append("test")
        for task in tasks:
            source = code if task.needs_tree else whole
            if (
                possible[source].issuperset(task.required)
                and (parsed or not task.needs_tree)
                and task.rule.looks_at(file.path, roles)
                and (task.pattern.regex or _may_contain(source, task.required))
            ):
                yield task, source

    def _query(
        self, parsed: ParsedFile | None, patterns: Sequence[Pattern]
    ) -> Callable[[Pattern], Sequence[Captures]]:
        """Walks the tree once. Asking for the matches of a stopped query raises TimeoutError."""
        sources = {id(p): source_of(p, parsed.language) for p in patterns} if parsed else {}
        wanted = list(dict.fromkeys(filter(None, sources.values())))
        found = {}
        if parsed and wanted:
            found = self._joined(parsed.language).run(parsed.tree.root_node, wanted)

        def captures(pattern: Pattern) -> Sequence[Captures]:
            if (source := sources.get(id(pattern))) and source not in found:
                raise TimeoutError
            return found.get(source or "", ())

        return captures

    def _joined(self, language: Language) -> JoinedQuery:
        if language.name not in self._queries:
            sources = (
                source_of(pattern, language)
                for task in self._tasks
                for pattern in task.queried
                if pattern.node or self._grammars.covers(pattern, language.display)
            )
            unique = tuple(dict.fromkeys(filter(None, sources)))
            self._queries[language.name] = joined_query(self._grammars.load(language), unique)
        return self._queries[language.name]


def _may_contain(source: Source, expressions: Sequence[str]) -> bool:
    """A search of the text is far cheaper than a walk of the tree."""
    try:
        return all(source.contains(without_anchors(regex)) for regex in expressions)
    except TimeoutError:
        return True


def _role(file: TreeFile, parsed: ParsedFile | None, line: int) -> Role:
    """A test module inside a source file counts as a test."""
    return "test" if parsed and parsed.outline.is_test_line(line) else file.role
