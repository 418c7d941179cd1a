"""The labelled repositories, the values of their signals, and how a set of answers scores."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from graveyard.api import VERDICTS, Category, Completeness, Confidence, VerdictName

LABELS = Path(__file__).parent / "data/labels.jsonl"
SIGNAL_VALUES = Path(__file__).parent / "data/signal_values.jsonl"


class Label(BaseModel):
    """`split` is `tuning` if the weights are fitted on it, `fresh` if nothing was tuned on it,
    and `seen` if it is no longer fresh and has no row in the table of signal values."""

    repo: str
    commit: str
    as_of: str
    category: Category
    verdict: VerdictName
    also_acceptable: list[VerdictName]
    split: str = "tuning"

    @property
    def owner(self) -> str:
        return self.repo.partition("/")[0].lower()

    @property
    def folder(self) -> str:
        return self.repo.replace("/", "+")


class Values(BaseModel):
    """The strength of each finding of the labelled repository that has this commit."""

    commit: str
    completeness: Completeness
    strengths: dict[str, float]


def read_labels(path: Path = LABELS) -> list[Label]:
    return [Label.model_validate_json(line) for line in path.read_text("utf-8").splitlines()]


def read_values() -> dict[str, Values]:
    rows = map(Values.model_validate_json, SIGNAL_VALUES.read_text("utf-8").splitlines())
    return {row.commit: row for row in rows}


def update_values(rows: Sequence[Values]) -> None:
    table = read_values() | {row.commit: row for row in rows}
    lines = (json.dumps(row.model_dump(), sort_keys=True) + "\n" for row in table.values())
    SIGNAL_VALUES.write_text("".join(lines), "utf-8")


class Answer(NamedTuple):
    verdict: VerdictName
    category: Category
    confidence: Confidence


@dataclass(frozen=True)
class Result:
    label: Label
    answer: Answer

    @property
    def is_exact(self) -> bool:
        return self.answer.verdict == self.label.verdict

    @property
    def is_accepted(self) -> bool:
        return self.is_exact or self.answer.verdict in self.label.also_acceptable


def share(results: Sequence[Result], holds: Callable[[Result], bool]) -> str:
    count = sum(map(holds, results))
    return f"{count} of {len(results)}" + (f" ({count / len(results):.1%})" if results else "")


def print_scores(results: Sequence[Result]) -> None:
    """Agreement, KILLs, confidence and categories, and then the confusion matrix."""
    kills = [each for each in results if each.label.verdict == "KILL"]
    products = [each for each in results if each.label.category == "product"]
    kept = [each for each in results if each.label.category in ("practice", "personal")]
    print("Accepted:", share(results, lambda each: each.is_accepted))
    print("Exact:", share(results, lambda each: each.is_exact))
    print(
        "Wrong KILLs:", share(results, lambda e: e.answer.verdict == "KILL" and not e.is_accepted)
    )
    print("Labelled KILLs found:", share(kills, lambda each: each.is_exact))
    for level in ("high", "medium", "low"):
        given = [each for each in results if each.answer.confidence == level]
        print(f"Accepted at {level} confidence:", share(given, lambda each: each.is_accepted))
    print(
        "Practice and personal known:", share(kept, lambda e: e.answer.category == e.label.category)
    )
    print("Products mistaken:", share(products, lambda each: each.answer.category != "product"))
    counts = Counter((each.label.verdict, each.answer.verdict) for each in results)
    print("\nlabel \\ ours ", *(f"{name[:8]:>9}" for name in VERDICTS))
    for label in VERDICTS:
        print(f"{label[:12]:13}", *(f"{counts[label, ours] or '.':>9}" for ours in VERDICTS))


def print_misses(results: Sequence[Result]) -> None:
    for each in results:
        label, answer = each.label, each.answer
        if not each.is_accepted or answer.category != label.category:
            ours = f"{answer.category} {answer.verdict} ({answer.confidence})"
            print(f"{label.repo}: labelled {label.category} {label.verdict}, judged {ours}")
