"""Refit the default weights from the labels and the table of signal values, offline.

    python benchmarks/fit_weights.py            # rewrite weights.toml and docs/reference
    python benchmarks/fit_weights.py --ablate   # what each signal is worth; writes nothing

After changing what a signal measures, first run `benchmarks/verdicts.py CHECKOUTS --save`.
"""

import argparse
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import tomli_w

import graveyard_fusion
from fitting import Example, fit
from graveyard.api import Agent, Signal, load
from graveyard.pipeline.host import Graveyard, Options
from graveyard.pipeline.s7_verdicts.completeness import cap
from graveyard_fusion.settings import WeightedSettings
from labels import Answer, Result, print_misses, print_scores, read_labels, read_values

WEIGHTS = Path(graveyard_fusion.__file__).with_name("weights.toml")
MAKE_REFERENCE = Path(__file__).parent.parent / "docs/make_reference.py"
FOLDS = 10


def all_signals() -> list[Signal]:
    """Those of the agents, and one for each rule whose smells bear on a verdict."""
    with tempfile.TemporaryDirectory() as home:
        host = Graveyard(Options(home=Path(home), use_cache=False))
        agents = [a.signals for a in host.components(Agent) if a.signals and not a.needs_github]
        rules = host.toolkit.rule_info.values()
    return [signal for name in agents for signal in load(name)] + [
        Signal(rule.id, rule.summary, lambda _: None, *bearing)
        for rule in rules
        if any(bearing := (rule.bears_on.supports, rule.bears_on.opposes))
    ]


def read_examples(signals: Sequence[Signal]) -> list[Example]:
    values, by_id = read_values(), {signal.id: signal for signal in signals}
    labels = [each for each in read_labels() if each.split == "tuning"]
    return [Example.of(label, values[label.commit], by_id) for label in labels]


def cross_validate(examples: Sequence[Example], signals: Sequence[Signal]) -> list[Result]:
    """Each repository is judged by weights that were fitted without any of its owner's."""
    results = []
    folds = [zlib.crc32(each.label.owner.encode()) % FOLDS for each in examples]
    for held_out in range(FOLDS):
        seen = [each for each, fold in zip(examples, folds, strict=True) if fold != held_out]
        settings = WeightedSettings(**fit(seen, signals))
        for example in (e for e, fold in zip(examples, folds, strict=True) if fold == held_out):
            outcome = example.outcome(settings)
            confidence = cap(outcome.confidence, example.values.completeness)
            answer = Answer(outcome.verdict, outcome.category, confidence)
            results.append(Result(example.label, answer))
    return results


def print_ablation(examples: Sequence[Example], signals: Sequence[Signal]) -> None:
    def score(some: Sequence[Example]) -> tuple[int, int]:
        results = cross_validate(some, signals)
        return sum(each.is_accepted for each in results), sum(each.is_exact for each in results)

    def without(example: Example, name: str) -> Example:
        strengths = {n: each for n, each in example.values.strengths.items() if n != name}
        values = example.values.model_copy(update={"strengths": strengths})
        findings = [each for each in example.findings if each.id != name]
        return replace(example, values=values, findings=findings)

    accepted, exact = score(examples)
    print(f"{'signal':40} seen  accepted  exact  (gained by having it)")
    for name in (signal.id for signal in signals):
        if seen := sum(name in each.values.strengths for each in examples):
            less = score([without(each, name) for each in examples])
            print(f"{name:40} {seen:4} {accepted - less[0]:+9} {exact - less[1]:+6}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--ablate", action="store_true", help="cross-validate without each signal")
    parser.add_argument("--misses", action="store_true", help="also name each wrong answer")
    arguments = parser.parse_args()
    signals = all_signals()
    examples = read_examples(signals)
    if arguments.ablate:
        print_ablation(examples, signals)
        return
    heading = (
        "# Written by benchmarks/fit_weights.py. To change a weight, use the configuration.\n\n"
    )
    WEIGHTS.write_text(heading + tomli_w.dumps(fit(examples, signals)), "utf-8")
    for page in ("signals", "settings"):  # In a new process, which reads the new weights.
        subprocess.run([sys.executable, MAKE_REFERENCE, page], check=True)
    results = cross_validate(examples, signals)
    print(f"Cross-validated in {FOLDS} folds, by owner:")
    print_scores(results)
    if arguments.misses:
        print_misses(results)


if __name__ == "__main__":
    main()
