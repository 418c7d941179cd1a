"""Scan one large repository, with an empty cache, on one worker and on two.

python benchmarks/one_repository.py [REPOSITORY] [--rounds N]
"""

import argparse
import compileall
import sysconfig
import tempfile
from pathlib import Path

from measure import Command, Cost, measure
from scale import many_files

FILES = 1_500


def scan(repo: Path, jobs: int) -> Cost:
    program = Path(sysconfig.get_path("scripts"), "graveyard")
    with tempfile.TemporaryDirectory() as home:
        command: Command = [program, "scan", repo, "--engine", "rules", "--jobs", str(jobs)]
        cost = measure([command], Path(home))
    if cost.status:
        raise SystemExit(f"The scan of {repo} exited with {cost.status}. Run it to see why.")
    return cost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", nargs="?", type=Path, help=f"default: {FILES} made-up files")
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    for folder in ("graveyard", "plugins"):  # As pip does, but not for an editable install.
        compileall.compile_dir(Path(__file__).parents[1] / folder, quiet=2)
    with tempfile.TemporaryDirectory() as scratch:
        if given.repository is None:
            many_files(Path(scratch), FILES)
        repo = (given.repository or Path(scratch)).absolute()
        rounds = [(scan(repo, 1), scan(repo, 2)) for _ in range(given.rounds)]
    one, two = (min(costs) for costs in zip(*rounds, strict=True))
    for name, cost in (("One worker", one), ("Two workers", two)):
        print(f"{name}: {cost.wall:.1f} s, {cost.cpu:.1f} CPU s, {cost.megabytes:.0f} MB")
    print(f"Two are {one.wall / two.wall:.2f} times as fast (the best of {given.rounds} each).")


if __name__ == "__main__":
    main()
