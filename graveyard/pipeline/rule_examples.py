"""Running a pack's examples through the stages that a real project goes through."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal

from graveyard.code.grammar import load_grammar
from graveyard.model.history import History
from graveyard.model.smell import Hit
from graveyard.model.specs import Detector
from graveyard.model.text import listing
from graveyard.pipeline.host import Graveyard
from graveyard.pipeline.s2_files.reader import Reader
from graveyard.pipeline.s2_files.texts import Texts
from graveyard.pipeline.s3_facts.project import LoadedProject
from graveyard.pipeline.shared.guard import Guard
from graveyard.pipeline.shared.toolkit import Toolkit
from graveyard.registry.schema import RepoSettings
from graveyard.repo.objects import Entry
from graveyard.repo.secrets.masking import MASK
from graveyard.rules.document import Document
from graveyard.rules.placeholders import expand
from graveyard.rules.ruleset import RuleSet, load_rules
from graveyard.rules.schema import Example, Rule

Kind = Literal["miss", "false alarm", "not checked", "no examples"]


@dataclass(frozen=True)
class Failure:
    """An example that did not do what it says. `path` and `line` are in the rule's file."""

    rule: str
    kind: Kind
    message: str
    path: Path
    line: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.kind}: {self.message}"


@dataclass(frozen=True)
class RuleResult:
    """How the examples of one rule went."""

    rule: str
    examples: int
    failures: tuple[Failure, ...]


def check_examples(pack: Path, host: Graveyard) -> list[Failure]:
    """What is wrong with the examples of a pack. Raises UsageError if it does not load."""
    return [failure for result in run_examples(pack, host) for failure in result.failures]


def run_examples(folder: Path, host: Graveyard) -> Iterator[RuleResult]:
    """The result of each rule of a pack, or of a folder of packs."""
    toolkit = _PackToolkit(host, folder)
    for pack in toolkit.rules.packs:
        for rule_id, rule in sorted(pack.rules.items()):
            path = pack.paths[rule_id]
            failures = tuple(
                Failure(rule_id, kind, message, path, Document.open(path).line(place, down))
                for kind, message, place, down in _faults(toolkit, rule_id, rule)
            )
            count = len(rule.examples.match) + len(rule.examples.no_match)
            yield RuleResult(rule_id, count, failures)


class _PackToolkit(Toolkit):
    """The installed languages with one folder's rules, and no other rule or detector."""

    def __init__(self, host: Graveyard, folder: Path) -> None:
        super().__init__(replace(host.toolkit.setup, cache_folder=None), host.registry)
        self._folder = folder

    @cached_property
    def rules(self) -> RuleSet:
        return load_rules([self._folder], list(self.languages), load_grammar)

    def detectors(self, scope: str) -> list[Detector]:
        return []


class _Files:
    """An example as a snapshot."""

    commit: str | None = None

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._contents = {path: texts[path].encode(errors="replace") for path in sorted(texts)}
        self.entries: Mapping[str, Entry] = {
            path: Entry("file", "", len(content)) for path, content in self._contents.items()
        }

    def read(self, path: str) -> bytes | None:
        return self._contents[path]

    def expect(self, paths: Sequence[str]) -> None:
        """They are all in memory."""

    def close(self) -> None:
        """Nothing is held open."""


_Fault = tuple[Kind, str, list[str | int], int]
"""What went wrong, the keys that lead to it in the rule's file, and how many lines further."""


def _faults(toolkit: Toolkit, rule_id: str, rule: Rule) -> Iterator[_Fault]:
    for key, examples in (("match", rule.examples.match), ("no-match", rule.examples.no_match)):
        if not examples:
            yield "no examples", f"Add at least one under examples, {key}.", ["examples"], 0
        for index, example in enumerate(examples):
            for kind, message, path, down in _compare(toolkit, rule_id, rule, example, key):
                yield kind, message, ["examples", key, index, path or ""], down


def _compare(
    toolkit: Toolkit, rule_id: str, rule: Rule, example: Example, key: str
) -> Iterator[tuple[Kind, str, str | None, int]]:
    files = {path: expand(text) for path, text in example.items()}
    project, hits = _match(toolkit, {path: file.text for path, file in files.items()})
    found = [(hit.path, hit.line) for name, hit in hits if name == rule_id]
    marked = [(path, line) for path, file in files.items() for line in file.marked]

    def row(path: str | None, line: int | None) -> int:
        return files[path].rows[line - 1] if path and line else 0

    for problem in project.guard.problems:
        yield "not checked", problem.message, problem.path, 0
    if key == "match" and not found and not marked:
        hint = _why_not(toolkit, rule_id, rule, project)
        yield "miss", f"Nothing matched in {listing(list(files))}.{hint}", None, 0
    for path, line in marked:
        if (path, line) not in found:
            hint = _why_not(toolkit, rule_id, rule, project)
            yield "miss", f"Line {line} of {path} did not match.{hint}", path, row(path, line)
    for where, number in found if key == "no-match" or marked else ():
        if (where, number) not in marked:
            place = f"Line {number} of {where}" if number else where or "The example"
            yield "false alarm", f"{place} matched.", where, row(where, number)


def _match(toolkit: Toolkit, files: dict[str, str]) -> tuple[LoadedProject, list[tuple[str, Hit]]]:
    guard = Guard(toolkit)
    texts = Texts(_Files(files), toolkit.scanner, toolkit.limits.file_bytes)
    file_set = Reader(toolkit, guard, texts, RepoSettings(), is_partial=False).read()
    project = LoadedProject(toolkit, guard, texts, file_set, History)
    return project, [*project.hits, *toolkit.rules.match_project(project)]


def _why_not(toolkit: Toolkit, rule_id: str, rule: Rule, project: LoadedProject) -> str:
    """The usual causes of a miss that the pattern is not to blame for."""
    for path, file in project.files.items():
        if file.role not in rule.file_roles:
            return f" {path} has the role {file.role}, which is not among the rule's roles."
        if not toolkit.rules.looks_at(rule_id, file):
            return f" The rule's paths or not-paths leave out {path}."
        if (outline := project.outlines.get(path)) and outline.error_line:
            return f" {path} has a syntax error on line {outline.error_line}."
    is_for_secrets = any(pattern.kind == "secret" for pattern in rule.match)
    for path in () if is_for_secrets else project.files:
        if MASK.decode() in (project.read(path) or ""):
            return (
                f" Credentials are masked before a rule sees the text, so it saw {MASK.decode()} "
                f"in {path}. To find one, write `secret:` in place of `regex:`."
            )
    return ""
