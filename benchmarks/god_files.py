"""Measures the god-file detector against labelled repositories.

Each line of LABELS is a JSON object with `repo` ("owner/name"), `god_files` and `big_but_fine`.
CHECKOUTS holds each repository as `owner+name`.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from graveyard.testing import evidence

RULE = "architecture/god-file"


def judge(label: dict[str, Any], checkout: Path) -> Iterator[tuple[str, str]]:
    """The outcome for each file that is labelled as a god file or reported as one."""
    found = evidence(checkout)
    if failures := [problem.message for problem in found.problems if problem.failure]:
        raise SystemExit(f"{checkout} was not scanned in full: {failures[0]}")
    reported = {smell.citations[0].path for smell in found.smells if smell.rule == RULE}
    for path in label["god_files"]:
        yield "found" if path in reported else "missed", path
    for path in sorted(reported - set(label["god_files"]), key=str):
        yield "false alarm" if path in label["big_but_fine"] else "unlabelled", str(path)


def ratio(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / whole:.0%})" if whole else "0/0"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", metavar="LABELS", type=Path)
    parser.add_argument("checkouts", metavar="CHECKOUTS", type=Path)
    arguments = parser.parse_args()
    try:
        lines = arguments.labels.read_text(encoding="utf-8-sig").splitlines()
        labels = [json.loads(line) for line in lines if line.strip()]
    except (OSError, ValueError) as error:
        parser.error(f"cannot read {arguments.labels}: {error}")
    outcomes: Counter[str] = Counter()
    for label in labels:
        checkout = arguments.checkouts / label["repo"].replace("/", "+")
        if not checkout.is_dir():
            parser.error(f"{checkout} is missing. Check it out, or remove its label.")
        for outcome, path in judge(label, checkout):
            outcomes[outcome] += 1
            if outcome != "found":
                print(f"{outcome:12}{label['repo']}: {path}")
    found, labelled = outcomes["found"], outcomes["found"] + outcomes["false alarm"]
    print(f"repositories {len(labels)}")
    print(f"recall {ratio(found, found + outcomes['missed'])}")
    print(f"precision {ratio(found, labelled)}")
    print(f"precision if unlabelled is wrong {ratio(found, labelled + outcomes['unlabelled'])}")


if __name__ == "__main__":
    main()
