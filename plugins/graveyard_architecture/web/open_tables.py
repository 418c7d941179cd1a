"""Supabase policies that let anyone change rows, or let users make themselves administrators."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from graveyard.api import Hit, Project, is_archive_or_exercise, listing

_MOST_RELATED = 10
_TABLE = r'(?:"?public"?\.)?"?(?P<table>[\w.]+)"?'
_POLICY = re.compile(
    rf'(?i)\b(?P<verb>create|drop) policy (?:if exists )?(?P<name>"[^"]*"|\w+)\s+on\s+{_TABLE}'
    r"(?P<rule>[^;]*)"
)
_WRITES = r"(?i)\s*(?:as permissive\s+)?(?:for\s+(?:all|update|delete)\s+)?"
_OPEN = re.compile(
    rf"{_WRITES}(?:to\s+(?:\w+,\s*)?(?:public|anon)\b[\w, ]*?\s*)?using\s*\(\s*true\s*\)"
)
_CHECKED_UPDATE = re.compile(r"(?is)\bfor\s+update\b.*\bwith\s+check\s*\((?!\s*true\s*\))")
_OWN_ROW = re.compile(
    r"(?i)\s*for\s+(?:all|update)\s+(?:to\s+\w+\s+)?using[\s(]*"
    r"(?:(?:select )?auth\.uid\(\)\)? = (?:user_)?id|(?:user_)?id = \(?(?:select )?auth\.uid\(\))"
)
_COLUMNS = re.compile(
    rf"(?i)\b(?:create|alter) table (?:if not exists )?{_TABLE}(?P<columns>[^;]*)"
)
_RANK = re.compile(r'(?im)(?:^|[(,]|add column(?: if not exists)?)[ \t]*"?(role|is_admin)"? ')
_PROTECTS = re.compile(r"(?i)\brevoke\s+(?:update|all)\b|\bold\.(?:role|is_admin)\b")


class _Policy(NamedTuple):
    table: str
    rule: str
    path: str
    line: int


def open_tables(project: Project) -> Iterator[Hit]:
    """One hit for each of the two faults."""
    health = project.facts.health
    if not any("supabase" in item.name for item in (health.dependencies if health else ())):
        return
    texts = {
        path: re.sub(r"--.*", "", project.read(path) or "")
        for path, file in project.files.items()
        if path.endswith(".sql")
        and file.role not in ("vendored", "test")
        and not is_archive_or_exercise(path)
    }
    policies = _policies(texts)
    if found := [each for each in policies if _is_open(each.rule)]:
        tables = listing(list(dict.fromkeys(each.table for each in found)))
        yield Hit(
            message=f"Anyone can change rows of {tables} without signing in, because a policy's "
            "condition is always true.",
            path=found[0].path,
            line=found[0].line,
            related=tuple(project.cite(each.path, each.line) for each in found[1:_MOST_RELATED]),
            key="open",
        )
    ranks = _ranks("\n".join(texts.values()))
    for table, rule, path, line in policies:
        is_own_row = table in ranks and _OWN_ROW.match(rule)
        if is_own_row and not re.search(rf"\b{ranks[table]}\b(?!\()", rule):
            yield Hit(
                message=f"A policy lets users update their own row of {table}, {ranks[table]} "
                "included, so any of them can become an administrator.",
                path=path,
                line=line,
                key="rank",
                fix=f"Move {ranks[table]} out of {table}, or grant update on other columns only.",
            )
            return


def _is_open(rule: str) -> bool:
    """An update must also pass `with check`. A delete need not."""
    return bool(_OPEN.match(rule)) and not _CHECKED_UPDATE.search(rule)


def _policies(texts: Mapping[str, str]) -> list[_Policy]:
    """Those that are left once the files have run in order of name, as migrations do."""
    policies = {}
    for path, text in texts.items():
        for found in _POLICY.finditer(text):
            key = (found["table"], found["name"].strip('"'))
            line = text.count("\n", 0, found.start()) + 1
            policies[key] = _Policy(found["table"], found["rule"], path, line)
            if found["verb"].lower() == "drop":
                del policies[key]
    return list(policies.values())


def _ranks(schema: str) -> dict[str, str]:
    """By table, the column that makes an administrator, if no grant or trigger may guard it."""
    if _PROTECTS.search(schema) or not re.search(r"'admin'|is_admin", schema):
        return {}
    columns = ((each["table"], _RANK.search(each["columns"])) for each in _COLUMNS.finditer(schema))
    return {table: rank[1] for table, rank in columns if rank}
