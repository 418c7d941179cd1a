"""What a schema cannot check in a rule: names, expressions, globs and queries."""

import re
from collections.abc import Collection, Iterator
from pathlib import PurePosixPath, PureWindowsPath

from graveyard.model.errors import did_you_mean
from graveyard.repo.safe_regex import compiled
from graveyard.repo.secrets.patterns import PARTS as SECRET_PARTS
from graveyard.rules.active import PLACEHOLDER, glob_matcher
from graveyard.rules.document import Document, Place
from graveyard.rules.grammars import Grammars
from graveyard.rules.parts import NODE_PARTS, TEXT_PARTS
from graveyard.rules.placeholders import expand
from graveyard.rules.query_checks import QueryFault, check_query
from graveyard.rules.schema import Pattern, Rule

_PARTS = {
    "node": NODE_PARTS,
    "query": NODE_PARTS,
    "regex": TEXT_PARTS,
    "secret": SECRET_PARTS,
    "present": ("file",),
}


def check_rule(rule: Rule, document: Document, grammars: Grammars) -> None:
    """Raise UsageError, with the file and line, at the first fault."""
    _Checker(document, grammars).rule(rule)


class _Checker:
    def __init__(self, document: Document, grammars: Grammars) -> None:
        self._error = document.error
        self._grammars = grammars

    def rule(self, rule: Rule) -> None:
        self._globs(["paths"], rule.paths)
        self._globs(["not-paths"], rule.not_paths)
        for index, pattern in enumerate(rule.match):
            self._pattern(["match", index], pattern)
        has_value = all(pattern.metric or pattern.present for pattern in rule.match)
        for word in PLACEHOLDER.findall(rule.message):
            if word == "value" and not has_value:
                raise self._error(["message"], "Only metric and present patterns have a {value}.")
            self._choice(["message"], "placeholder", word, ("name", "value"))
        for place, path, text in _example_files(rule):
            if not _is_relative(path):
                raise self._error(place, f"'{path}' should be a file's path, such as src/app.py.")
            try:
                expand(text)
            except ValueError as error:
                raise self._error(place, str(error)) from None

    def _pattern(self, place: Place, pattern: Pattern) -> None:
        for index, name in enumerate(pattern.languages):
            self._choice([*place, "languages", index], "language", name, self._grammars.by_name)
        for index, name in enumerate(pattern.node):
            self._choice([*place, "node", index], "node name", name, self._grammars.node_names)
        self._globs([*place, pattern.kind], pattern.present or pattern.absent)
        parts = list(_PARTS.get(pattern.kind, ()))
        if expression := pattern.regex or pattern.secret:
            parts += self._expression([*place, pattern.kind], expression)
        if pattern.query:
            parts += self._query([*place, "query"], pattern)
        for key, conditions in (("where", pattern.where), ("unless", pattern.unless)):
            for part, expressions in conditions.items():
                self._choice([*place, key, part], "part", part, parts)
                for index, expression in enumerate(expressions):
                    self._expression([*place, key, part, index], expression)
        for key, nested in (("inside", pattern.inside), ("not-inside", pattern.not_inside)):
            for index, inner in enumerate(nested):
                self._pattern([*place, key, index], inner)

    def _choice(self, place: Place, kind: str, name: str, valid: Collection[str]) -> None:
        if name not in valid:
            raise self._error(place, f"Unknown {kind} '{name}'. {did_you_mean(name, valid)}")

    def _expression(self, place: Place, expression: str) -> list[str]:
        try:
            return list(compiled(expression).names)
        except ValueError as error:
            raise self._error(place, f"This regular expression is not valid: {error}.") from None

    def _globs(self, place: Place, globs: tuple[str, ...]) -> None:
        for index, glob in enumerate(globs):
            try:
                glob_matcher((glob,))
            except (ValueError, re.error):
                raise self._error([*place, index], f"'{glob}' is not a valid glob.") from None

    def _query(self, place: Place, pattern: Pattern) -> list[str]:
        if not pattern.languages:
            raise self._error(place, "A query is written for one grammar. Add 'languages'.")
        try:
            return check_query(pattern, self._grammars)
        except QueryFault as fault:
            raise self._error(place, fault.message, fault.row) from None


def _example_files(rule: Rule) -> Iterator[tuple[Place, str, str]]:
    for key, examples in (("match", rule.examples.match), ("no-match", rule.examples.no_match)):
        for index, example in enumerate(examples):
            for path, text in example.items():
                yield ["examples", key, index, path], path, text


def _is_relative(path: str) -> bool:
    parts = PureWindowsPath(path).parts
    is_plain = path == PurePosixPath(path).as_posix() and path.isprintable()
    return is_plain and bool(parts) and not PureWindowsPath(path).anchor and ".." not in parts
