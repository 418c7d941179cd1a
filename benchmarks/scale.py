"""Scan generated repositories at one size and at ten times that size.

python benchmarks/scale.py [SCENARIO ...]
"""

import argparse
import json
import random
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

from measure import measure_scan

_WORDS = ("price", "stock", "order", "route", "label", "crate", "depot", "fleet", "quota", "batch")


@cache
def module(number: int, seed: str) -> str:
    """About 40 lines of Python, unlike any other module, that import an earlier one."""
    pick = random.Random(f"{seed}{number}")
    earlier = pick.randrange(number) if number else None
    parts = (
        [] if earlier is None else [f"from {path_of(earlier)[:-3].replace('/', '.')} import *\n"]
    )
    for _ in range(6):
        name, field = (f"{pick.choice(_WORDS)}_{pick.randrange(10**6)}" for _ in range(2))
        parts.append(
            f"def {name}(items, limit):\n"
            f"    kept = [item for item in items if item.{field} < limit]\n"
            f"    if len(kept) > {pick.randrange(99)}:\n"
            f"        return sorted(kept, key=lambda item: item.{field})\n"
            "    return kept\n"
        )
    return "\n\n".join(parts)


def path_of(number: int) -> str:
    return f"app/part{number // 50}/module{number}.py"


def build(repo: Path, commits: Iterable[Mapping[str, str]]) -> None:
    """A checked-out repository, made in one call to git."""
    stream = []
    for number, files in enumerate(commits):
        author = f"Author <author@example.invalid> {1_500_000_000 + number * 900} +0000"
        subject = f"Work on step {number}"
        stream.append(
            f"commit refs/heads/main\ncommitter {author}\ndata {len(subject)}\n{subject}\n"
        )
        stream += (
            f"M 644 inline {path}\ndata {len(text)}\n{text}\n" for path, text in files.items()
        )
    subprocess.run(["git", "init", "--quiet", "--initial-branch=main", repo], check=True)
    git = ["git", "-C", str(repo)]
    subprocess.run(
        [*git, "-c", "core.compression=1", "fast-import", "--quiet"],
        input="".join(stream).encode(),
        check=True,
    )
    subprocess.run([*git, "reset", "--quiet", "--hard"], check=True)


def many_repositories(root: Path, count: int) -> None:
    for name in map(str, range(count)):
        build(root / name, ({path_of(n): module(n, name)} for n in range(20)))


def many_files(root: Path, count: int) -> None:
    build(root / "app", [{path_of(n): module(n, "") for n in range(count)}])


def many_commits(root: Path, count: int) -> None:
    build(
        root / "app", ({path_of(n % 200): module(n % 200, str(n // 200 % 5))} for n in range(count))
    )


def many_ignored_files(root: Path, count: int) -> None:
    build(root / "app", [{".gitignore": "node_modules/\n", "main.py": module(0, "")}])
    for number in range(count):
        file = root / f"app/node_modules/package{number // 20}/file{number}.js"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("module.exports = 1;\n")


def many_attributes(root: Path, count: int) -> None:
    rules = "".join(f"made/part{n}/** linguist-generated\n" for n in range(count))
    files = {path_of(n): f"value = {n}\n" for n in range(count // 2)}
    build(root / "app", [{".gitattributes": rules, **files}])


def many_scripts(root: Path, count: int) -> None:
    scripts = {f"task{n}": f"node tasks/step{n}.js" for n in range(count)}
    manifest = json.dumps({"name": "app", "scripts": scripts}, indent=2)
    build(root / "app", [{"package.json": manifest, "index.js": "console.log(1);\n"}])


def repeated(path: str, start: str, part: str) -> Callable[[Path, int], None]:
    """One file, in which `#N` is the number of each part."""
    return partial(_one_file, path, start, part)


def _one_file(path: str, start: str, part: str, root: Path, count: int) -> None:
    parts = (part.replace("#N", str(n)) for n in range(count))
    build(root / "app", [{path: start + "".join(parts)}])


_FUNCTION = "def price():\n    return 1\n"
SCENARIOS: dict[str, tuple[Callable[[Path, int], None], int]] = {
    "repositories": (many_repositories, 500),
    "files": (many_files, 20_000),
    "commits": (many_commits, 100_000),
    "ignored": (many_ignored_files, 100_000),
    "attributes": (many_attributes, 4_000),
    "scripts": (many_scripts, 8_000),
    "comments": (repeated("main.py", _FUNCTION, "# Remark #N.\n"), 10_000),
    "redefinitions": (repeated("main.py", "", _FUNCTION), 10_000),
    "stubs": (repeated("main.py", "", "def step#N():\n    raise NotImplementedError\n"), 5_000),
    "targets": (repeated("Makefile", "", "step#N:\n\tpython step#N.py\n"), 5_000),
    "unbound": (repeated("main.js", "export {};\n", "step#N();\n"), 10_000),
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("scenarios", nargs="*", default=list(SCENARIOS), help=", ".join(SCENARIOS))
    print(f"{'':23}{'wall s':>8}{'CPU s':>8}{'peak MB':>9}{'times slower':>14}")
    for name in parser.parse_args().scenarios:
        make, largest = SCENARIOS[name]
        walls = []
        for count in (largest // 10, largest):
            with tempfile.TemporaryDirectory() as repos, tempfile.TemporaryDirectory() as home:
                # Elsewhere, because a child's peak memory starts from its parent's.
                with ProcessPoolExecutor(1) as builder:
                    builder.submit(make, Path(repos), count).result()
                cost = measure_scan(Path(repos), Path(home))
            walls.append(cost.wall)
            figures = f"{cost.wall:8.2f}{cost.cpu:8.2f}{cost.megabytes:9.0f}"
            print(f"{count:8,} {name:14}{figures}{cost.wall / walls[0]:14.1f}", flush=True)


if __name__ == "__main__":
    main()
