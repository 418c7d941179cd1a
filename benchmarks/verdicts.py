"""Judge labelled repositories, each on its label's date, and print how often we agree.

    python benchmarks/verdicts.py LABELS.jsonl CHECKOUTS

CHECKOUTS holds one folder for each label, named `<owner>+<name>`.
"""

import argparse
import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from graveyard.api import VERDICTS, Run, Verdict
from graveyard.testing import scan


@dataclass(frozen=True)
class Outcome:
    label: dict[str, Any]
    verdict: Verdict
    pieces: Sequence[str]

    @property
    def is_exact(self) -> bool:
        return bool(self.verdict.verdict == self.label["verdict"])

    @property
    def is_accepted(self) -> bool:
        return self.is_exact or self.verdict.verdict in self.label["also_acceptable"]


def outcome_of(label: dict[str, Any], run: Run) -> Outcome:
    verdict = min(run.report.verdicts, key=lambda each: len(each.path))
    architecture = run.audits[verdict.id].evidence.facts.architecture
    pieces = [piece.path for piece in architecture.extract_candidates] if architecture else []
    return Outcome(label, verdict, pieces)


def share(outcomes: Sequence[Outcome], holds: Callable[[Outcome], bool]) -> str:
    count = sum(map(holds, outcomes))
    return f"{count} of {len(outcomes)}" + (f" ({count / len(outcomes):.0%})" if outcomes else "")


def print_agreement(outcomes: Sequence[Outcome]) -> None:
    kills = sum(each.verdict.verdict == "KILL" and not each.is_accepted for each in outcomes)
    extracts = [each for each in outcomes if each.label["verdict"] == "EXTRACT"]
    print("The label or its alternative:", share(outcomes, lambda each: each.is_accepted))
    print("The label itself:", share(outcomes, lambda each: each.is_exact))
    print("KILL where it is not allowed:", kills)
    print(
        "EXTRACT labels whose piece is a candidate:",
        share(extracts, lambda each: each.label["extract_path"] in each.pieces),
    )
    for level in ("high", "medium", "low"):
        given = [each for each in outcomes if each.verdict.confidence == level]
        print(f"Accepted at {level} confidence:", share(given, lambda each: each.is_accepted))


def print_confusion(outcomes: Sequence[Outcome]) -> None:
    counts = Counter((each.label["verdict"], each.verdict.verdict) for each in outcomes)
    print("\nlabel \\ ours ", *(f"{name[:8]:>9}" for name in VERDICTS))
    for label in VERDICTS:
        print(f"{label[:12]:13}", *(f"{counts[label, ours] or '.':>9}" for ours in VERDICTS))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("labels", type=Path)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("--misses", action="store_true", help="also name each one not accepted")
    arguments = parser.parse_args()
    outcomes = []
    for label in map(json.loads, arguments.labels.read_text(encoding="utf-8").splitlines()):
        folder = arguments.checkouts / label["repo"].replace("/", "+")
        outcomes.append(outcome_of(label, scan(folder, as_of=label["as_of"])))
    print_agreement(outcomes)
    print_confusion(outcomes)
    for each in outcomes if arguments.misses else ():
        if not each.is_accepted:
            ours = f"{each.verdict.verdict} ({each.verdict.confidence})"
            print(f"{each.label['repo']}: labelled {each.label['verdict']}, judged {ours}")


if __name__ == "__main__":
    main()
