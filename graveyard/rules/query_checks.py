"""Checking a tree-sitter query, and saying what is wrong in the terms of its author."""

import re
from collections.abc import Sequence

import tree_sitter
from tree_sitter import Query, QueryError

from graveyard.model.errors import did_you_mean
from graveyard.model.language import Language
from graveyard.repo.safe_regex import compiled
from graveyard.rules.grammars import Grammars
from graveyard.rules.queries import PREDICATES, source_of, tokens
from graveyard.rules.schema import Pattern

_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "0": "\0"}
_SEE_TREE = "`graveyard rules tree FILE` shows the nodes of a file."


class QueryFault(Exception):
    """What is wrong, and how many lines down the query."""

    def __init__(self, message: str, row: int = 0) -> None:
        self.message = message
        self.row = row


def check_query(pattern: Pattern, grammars: Grammars) -> list[str]:
    """The names that a query captures. Raises QueryFault."""
    assert pattern.query
    words = list(tokens(pattern.query))
    for index, word in enumerate(words):
        if word[0].startswith("#") or re.fullmatch(r"\..+[?!]", word[0]):
            row = pattern.query.count("\n", 0, word.start())
            _check_predicate([later[0] for later in words[index : index + 4]], row)
    captures = [word[0][1:] for word in words if word[0].startswith("@")]
    for name in pattern.languages:
        language = grammars.by_name[name]
        if language.grammar is None:
            raise QueryFault(f"'{name}' has no grammar here, so a query cannot name it.")
        query = _compile(source_of(pattern, language), grammars.load(language), language)
        _check_match_capture(query, pattern.query)
    return captures


def _check_predicate(words: Sequence[str], row: int) -> None:
    name, *args = words
    if name not in PREDICATES:
        raise QueryFault(f"Unknown predicate '{name}'. {did_you_mean(name, PREDICATES)}", row)
    if not name.endswith("match?"):
        return
    if [arg[0] for arg in args] != ["@", '"', ")"]:
        raise QueryFault(f'{name} takes a capture and an expression: ({name} @name "^get").', row)
    try:
        compiled(re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), args[1][1:-1]))
    except ValueError as error:
        raise QueryFault(f"This regular expression is not valid: {error}.", row) from None


def _compile(source: str, grammar: tree_sitter.Language, language: Language) -> Query:
    try:
        return Query(grammar, source)
    except QueryError as error:
        cause = str(error)
    place = re.search(r" at row (\d+)(?:, column \d+)?(?:: (.*))?", cause, re.DOTALL)
    row, wrong = (int(place[1]), place[2] or "") if place else (0, "")
    if cause.startswith("Invalid node type"):
        ids = filter(grammar.node_kind_is_visible, range(grammar.node_kind_count))
        kinds = {grammar.node_kind_for_id(kind) or "" for kind in ids}
        message = f"{language.display} has no node '{wrong}'. {did_you_mean(wrong, kinds)}"
    elif cause.startswith("Invalid field name"):
        fields = {grammar.field_name_for_id(n + 1) or "" for n in range(grammar.field_count)}
        message = f"{language.display} has no field '{wrong}'. {did_you_mean(wrong, fields)}"
    elif cause.startswith("Invalid capture name"):
        before = (word[0] for word in tokens(source) if word[0].startswith("@"))
        others = set(before) - {f"@{wrong}"}
        message = f"Nothing is captured as '@{wrong}'. {did_you_mean(f'@{wrong}', others)}"
    elif cause.startswith("Impossible pattern"):
        message = f"These nodes never nest like this in {language.display}. {_SEE_TREE}"
    else:
        message = f"This query is not valid: {cause.replace(place[0], '') if place else cause}."
    raise QueryFault(message, row)


def _check_match_capture(query: Query, source: str) -> None:
    data = source.encode()
    if not query.pattern_count:
        raise QueryFault("This query is empty.")
    for index in range(query.pattern_count):
        start, end = query.start_byte_for_pattern(index), query.end_byte_for_pattern(index)
        if not any(word[0] == "@match" for word in tokens(data[start:end].decode())):
            message = "Capture the node to report as @match, in each pattern of a query."
            raise QueryFault(message, data.count(b"\n", 0, start))
