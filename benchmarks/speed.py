"""Time a scan beside a bare parse, and beside whichever peers are on PATH.

    python benchmarks/speed.py CHECKOUTS

Each peer does one slice of the job: lizard complexity, jscpd copied code, onefetch a git profile,
and ast-grep twelve rules.
"""

import argparse
import json
import shutil
import tempfile
import time
from pathlib import Path

import tree_sitter

from graveyard.code.grammar import load_grammar
from graveyard.pipeline.host import Graveyard, Options
from measure import Command, Cost, measure, measure_scan

_PATTERNS = {
    "python": ("eval($A)", "os.system($A)", "raise NotImplementedError"),
    "javascript": ("eval($A)", "try { $$$A } catch ($E) {}"),
    "typescript": ("eval($A)", "try { $$$A } catch ($E) {}"),
    "tsx": ("eval($A)",),
    "rust": ("todo!()",),
    "go": ("panic($A)",),
    "java": ("$E.printStackTrace()",),
    "c": ("gets($A);",),
}


def peers(checkouts: Path) -> dict[str, list[Command]]:
    rules = "\n---\n".join(
        json.dumps({"id": f"{language}-{n}", "language": language, "rule": {"pattern": pattern}})
        for language, patterns in _PATTERNS.items()
        for n, pattern in enumerate(patterns)
    )
    return {
        "ast-grep": [["ast-grep", "scan", "--json=stream", "--inline-rules", rules, checkouts]],
        "jscpd": [["jscpd", "--silent", checkouts]],
        "onefetch": [["onefetch", "-o", "json", repo] for repo in sorted(checkouts.iterdir())],
        "lizard": [["lizard", "-t", "2", checkouts]],
    }


def bare_parse(checkouts: Path, home: Path) -> float:
    """The CPU seconds that tree-sitter alone needs for the own code."""
    host, seconds = Graveyard(Options(home=home)), 0.0
    for audit in host.run().audits.values():
        for file in audit.evidence.files:
            language = host.toolkit.languages.detect(file.path)
            path = checkouts / audit.evidence.profile.path / file.path
            if language and language.grammar and path.is_file():
                parser, source = tree_sitter.Parser(load_grammar(language)), path.read_bytes()
                started = time.process_time()
                parser.parse(source)
                seconds += time.process_time() - started
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("--rounds", type=int, default=3, help="the fastest counts (default: 3)")
    arguments = parser.parse_args()
    checkouts = arguments.checkouts.resolve()
    installed = {name: each for name, each in peers(checkouts).items() if shutil.which(name)}
    costs: dict[str, list[Cost]] = {name: [] for name in ("cold scan", "rescan", *installed)}
    floors = []
    for _ in range(arguments.rounds):
        with tempfile.TemporaryDirectory() as folder:
            home = Path(folder)
            costs["cold scan"].append(measure_scan(checkouts, home))
            costs["rescan"].append(measure_scan(checkouts, home))
            floors.append(bare_parse(checkouts, home))
            for name, commands in installed.items():
                costs[name].append(measure(commands, home))
    best = {name: min(each) for name, each in costs.items()}
    cold = best["cold scan"]
    print(f"{'':12}{'wall s':>8}{'CPU s':>8}{'peak MB':>9}{'cold scan / this':>18}")
    for name, cost in best.items():
        figures = f"{cost.wall:8.2f}{cost.cpu:8.2f}{cost.megabytes:9.0f}"
        print(f"{name:12}{figures}{cold.wall / cost.wall:18.2f}")
    print(f"{'bare parse':20}{min(floors):8.2f}{cold.cpu / min(floors):27.2f} (CPU)")
    print(f"\nA rescan takes {best['rescan'].wall / cold.wall:.2f} of the cold time.")


if __name__ == "__main__":
    main()
