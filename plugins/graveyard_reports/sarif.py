"""The smells as SARIF 2.1.0: one run for each repository, with its verdict as a property."""

import json
import re
from collections.abc import Sequence
from pathlib import PurePosixPath, PureWindowsPath
from typing import Any
from urllib.parse import quote

from graveyard.api import Citation, Problem, Run, ScanReport, Severity, Smell
from graveyard_reports.entry import Entry
from graveyard_reports.footnotes import general_problems

Json = dict[str, Any]

SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_LEVELS: dict[Severity, str] = {"high": "error", "medium": "warning", "low": "note", "note": "note"}


def render(run: Run) -> str:
    entries = list(Entry.all_in(run))
    shared = general_problems(run.report, entries)
    runs = [_run(run.report, entry, [*entry.problems, *shared]) for entry in entries]
    return json.dumps({"$schema": SCHEMA, "version": "2.1.0", "runs": runs}, indent=2) + "\n"


def _run(report: ScanReport, entry: Entry, problems: Sequence[Problem]) -> Json:
    verdict = entry.verdict
    driver = {
        "name": "Graveyard",
        "version": report.tool_version,
        "rules": [_rule(rule, smells) for rule, smells in entry.smells_by_rule.items()],
    }
    run: Json = {
        "tool": {"driver": driver},
        "automationDetails": {"id": f"graveyard/{verdict.id}/"},
        "originalUriBaseIds": {"SRCROOT": {"uri": _folder_uri(verdict.path)}},
        "invocations": [_invocation(problems)],
        "properties": {"verdict": verdict.model_dump(mode="json")},
    }
    if entry.forge and verdict.commit:
        run["versionControlProvenance"] = [
            {"repositoryUri": entry.forge.url, "revisionId": verdict.commit}
        ]
    # To SARIF, an empty list means that the code was read and is clean.
    if entry.evidence:
        run["results"] = [
            _result(smell, index)
            for index, smells in enumerate(entry.smells_by_rule.values())
            for smell in smells
        ]
    return run


def _rule(rule: str, smells: Sequence[Smell]) -> Json:
    return {"id": rule, "defaultConfiguration": {"level": _LEVELS[smells[0].severity]}}


def _result(smell: Smell, rule_index: int) -> Json:
    places = [_location(c) for c in dict.fromkeys(smell.citations) if c.path is not None]
    return {
        "ruleId": smell.rule,
        "ruleIndex": rule_index,
        "level": _LEVELS[smell.severity],
        "message": _message(f"{smell.message} {smell.fix}".strip()),
        "locations": places[:1],
        "relatedLocations": [place | {"id": n} for n, place in enumerate(places[1:], 1)],
        "partialFingerprints": {"graveyard/v1": smell.fingerprint},
        "properties": {"severity": smell.severity, "confidence": smell.confidence},
    }


def _location(citation: Citation) -> Json:
    # A byte that is not UTF-8 is written `\xNN` in a path, and `%NN` in a URI.
    uri = re.sub("%5Cx([89a-f][0-9a-f])", r"%\1", quote(citation.path or ""))
    place: Json = {"artifactLocation": {"uri": uri, "uriBaseId": "SRCROOT"}}
    if citation.line:
        place["region"] = {"startLine": citation.line}
    return {"physicalLocation": place}


def _invocation(problems: Sequence[Problem]) -> Json:
    return {
        "executionSuccessful": not any(problem.failure for problem in problems),
        "toolExecutionNotifications": [
            {
                "level": "error" if problem.failure else "note",
                "message": _message(f"{problem.path or problem.source}: {problem.message}"),
            }
            for problem in problems
        ],
    }


def _message(text: str) -> Json:
    """Even in plain text, `[a](b)` would be a link and `{0}` a placeholder."""
    return {"text": re.sub(r"\{\d+\}", r"{\g<0>}", text.replace("](", r"\]("))}


def _folder_uri(path: str) -> str:
    folder = PurePosixPath(path) if path.startswith("/") else PureWindowsPath(path)
    return folder.as_uri().rstrip("/") + "/"
