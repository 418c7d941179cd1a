"""Judge labelled repositories, each on its label's date, and print how often we agree.

    python benchmarks/verdicts.py [LABELS.jsonl] CHECKOUTS [--split fresh] [--save]
    python benchmarks/verdicts.py CHECKOUTS --engine anthropic --read-code --sample 40

CHECKOUTS holds them as folders named `<owner>+<name>`; those that it lacks are left out. A model
engine uses your configuration and stored replies, and may spend up to $1 on each repository.
"""

import argparse
import random
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from asking import ask_model
from graveyard.api import Audit, Verdict
from graveyard.pipeline.host import Graveyard, Options
from graveyard.pipeline.s1_repos.choosing import Selection
from graveyard.pipeline.scan import Scan
from labels import (
    LABELS,
    Answer,
    Label,
    Result,
    Values,
    print_misses,
    print_scores,
    read_labels,
    update_values,
)


def judge(checkouts: Path, labels: Sequence[Label]) -> Iterator[tuple[Label, Verdict, Audit]]:
    """One owner's repositories are judged together, as they would lie in that owner's folder."""
    folders: defaultdict[tuple[str, str], list[Label]] = defaultdict(list)
    for label in labels:
        folders[label.owner, label.as_of].append(label)
    with tempfile.TemporaryDirectory() as home:
        host = Graveyard(Options(home=Path(home), use_cache=False))
        wanted = Selection(include=tuple(label.folder for label in labels))
        scan = Scan(host.toolkit, checkouts.resolve(), wanted)
        with host.workers() as workers:
            scan.collect(workers)
        repos = {repo.evidence.profile.name: repo for repo in scan.repos}
        for (_, as_of), together in folders.items():
            scan.repos = [repos[label.folder] for label in together]
            run = scan.judge(host.fusion, date.fromisoformat(as_of))
            for label, verdict in zip(together, run.report.verdicts, strict=True):
                yield label, verdict, run.audits[verdict.id]


def values_of(label: Label, verdict: Verdict, audit: Audit) -> Values:
    strengths = {each.id: each.strength for each in audit.findings.findings}
    return Values(
        commit=label.commit, completeness=verdict.evidence_completeness, strengths=strengths
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("labels", type=Path, nargs="?", default=LABELS)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("--split", default="tuning", choices=("tuning", "fresh"))
    parser.add_argument("--misses", action="store_true", help="also name each wrong answer")
    parser.add_argument(
        "--save", action="store_true", help="update their rows in the table of signal values"
    )
    parser.add_argument("--engine", default="rules")
    parser.add_argument("--read-code", action="store_true")
    parser.add_argument("--only-unsure", action="store_true")
    parser.add_argument("--at-once", type=int, default=2, help="repositories before the model")
    parser.add_argument("--sample", type=int, help="only so many, drawn at random")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.engine == "rules" and (arguments.read_code or arguments.only_unsure):
        parser.error("--read-code and --only-unsure need an --engine")
    if arguments.save and (arguments.engine != "rules" or arguments.sample):
        parser.error("the table is of the rules, on whole portfolios: give --save alone")
    if arguments.save and (arguments.labels, arguments.split) != (LABELS, "tuning"):
        parser.error("the table is of the project's own tuning labels: give --save alone")
    labels = [each for each in read_labels(arguments.labels) if each.split == arguments.split]
    present = [each for each in labels if (arguments.checkouts / each.folder).is_dir()]
    if not present:
        parser.error(f"{arguments.checkouts} holds none of them. Name each folder <owner>+<name>.")
    print(f"{len(present)} of the {len(labels)} labelled repositories are checked out.")
    labels = present
    if arguments.sample:
        labels = random.Random(arguments.seed).sample(labels, min(arguments.sample, len(labels)))
    if arguments.engine == "rules":
        judged = list(judge(arguments.checkouts, labels))
        if arguments.save:
            update_values([values_of(*each) for each in judged])
        results = [
            Result(label, Answer(v.verdict, v.category, v.confidence)) for label, v, _ in judged
        ]
    else:
        results = ask_model(labels, arguments)
    print_scores(results)
    if arguments.misses:
        print_misses(results)


if __name__ == "__main__":
    main()
