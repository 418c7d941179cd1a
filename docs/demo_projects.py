"""Makes a folder of invented side projects, with real git histories, for pictures and demos.

python docs/demo_projects.py FOLDER
"""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path
from random import Random

from graveyard.testing import Repo

AS_OF = date(2026, 6, 1)
VERBS = ("load", "save", "parse", "merge", "rank", "format", "check", "export", "sync", "count")
FIELDS = ("name", "size", "score", "owner", "status", "date", "total", "price", "level", "kind")


@dataclass(frozen=True)
class Demo:
    """`modules` gives each file's number of functions, and `spells` a first day and commits."""

    name: str
    readme: str
    modules: Mapping[str, int]
    spells: Sequence[tuple[str, int]]
    ending: Sequence[str] = ()
    extras: Mapping[str, str] = field(default_factory=dict)
    is_tested: bool = False
    tag: str = ""
    unpushed: int = 0


def package(name: str) -> dict[str, str]:
    return {
        "pyproject.toml": f'[project]\nname = "{name}"\nversion = "1.0.0"\n'
        f'description = "{name}"\nlicense = "MIT"\n[project.scripts]\n{name} = "main:main"\n',
        "LICENSE": "MIT License\n\nPermission is hereby granted, free of charge, to any person.\n",
    }


def roadmap(done: Sequence[str], to_do: Sequence[str]) -> dict[str, str]:
    lines = [f"- [x] {item}" for item in done] + [f"- [ ] {item}" for item in to_do]
    return {"ROADMAP.md": "# Roadmap\n\n" + "\n".join(lines) + "\n"}


POLISH = ("Write the README", "Add a screenshot", "Polish the help text")
DEMOS = (
    Demo(
        "tide-tables",
        "A table of the week's tides for a harbour.",
        {"tides/stations.py": 14, "tides/harmonics.py": 22, "tides/calendar.py": 11},
        [("2023-04-02", 26), ("2024-01-13", 9), ("2025-09-06", 14)],
        is_tested=True,
    ),
    Demo(
        "receipt-box",
        "A tool that files scanned receipts by shop and month.\n\n## Usage\n\n    python main.py",
        {"box/scans.py": 18, "box/shops.py": 12, "box/months.py": 9},
        [("2022-02-12", 34), ("2022-11-05", 8)],
        (*POLISH, "Release 1.0.0"),
        package("receipt-box"),
        is_tested=True,
        tag="v1.0.0",
    ),
    Demo(
        "plant-diary",
        "A diary that says which plants to water today.\n\n## Install\n\n    pip install ."
        "\n\n## Usage\n\n    python main.py",
        {f"diary/{part}.py": 6 for part in ("plants", "rooms", "waterings", "notes", "lights")},
        [("2025-06-07", 16), ("2026-03-21", 21)],
        POLISH,
        package("plant-diary"),
        is_tested=True,
    ),
    Demo(
        "dungeon-crawl",
        "A roguelike for the terminal. Work in progress.",
        {f"game/{part}.py": 24 for part in ("rooms", "monsters", "items", "combat", "spells")},
        [("2021-10-09", 30), ("2022-07-16", 18), ("2024-08-03", 42)],
        ("Start on saving games", "WIP: save slots"),
        roadmap(["Rooms", "Combat"], ["Saved games", "Boss fights", "Sound"]),
        unpushed=7,
    ),
    Demo(
        "allotment-planner",
        "A crop planner for a vegetable plot. Work in progress.",
        {f"plot/{part}.py": 19 for part in ("beds", "crops", "seasons", "frost")},
        [("2023-01-07", 22), ("2025-02-15", 20)],
        ("WIP: frost warnings",),
        roadmap(["Beds", "Crops"], ["Frost warnings", "Printable plans", "Seed orders"]),
        unpushed=2,
    ),
    Demo(
        "club-bot",
        "A chat bot for a climbing club's bookings and dues.",
        {"bot/main.py": 200, "bot/members.py": 30, "bot/dues.py": 24},
        [("2024-03-02", 24), ("2025-05-10", 14), ("2025-12-17", 6)],
        ("Fix double bookings", "Fix bookings again", "Fix the fix", "Really fix bookings") * 15,
    ),
    Demo(
        "photo-sorter",
        "Deprecated: this project is no longer maintained.",
        {"sorter/albums.py": 12, "sorter/dates.py": 8},
        [("2021-06-05", 3)],
    ),
    Demo(
        "flask-course",
        "My code from following a Flask tutorial.",
        {"blog/posts.py": 9, "blog/users.py": 6},
        [("2022-09-03", 6)],
        ("Chapter 4: forms", "Chapter 5: logins", "Chapter 6: profiles"),
    ),
    Demo(
        "advent-of-code-2023",
        "My solutions to the Advent of Code 2023 puzzles.",
        {f"puzzles/day{day:02}.py": 3 for day in range(1, 13)},
        [("2023-12-01", 12)],
        ("Day 11", "Day 12, part 1", "Day 12, part 2"),
    ),
    Demo(
        "dotfiles",
        "My shell, editor and git settings.",
        {"bin/links.py": 6},
        [("2021-08-14", 12), ("2023-09-02", 7), ("2025-11-08", 9)],
        extras={
            ".zshrc": "export EDITOR=nvim\nalias gs='git status'\n",
            ".gitconfig": "[pull]\n\trebase = true\n",
            ".tmux.conf": "set -g mouse on\n",
            ".config/nvim/init.lua": "vim.opt.number = true\n",
        },
    ),
    Demo("big-idea", "Like a calendar, but for ideas.", {"ideas.py": 1}, [("2025-12-31", 1)]),
)


def function(random: Random, name: str, noun: str, tangle: int) -> str:
    lines = [f"def {name}({noun}):", "    result = []", f"    for item in {noun}:"]
    for _ in range(random.randint(2, 6)):
        left, right = (f"{noun}_{name}" for name in random.sample(FIELDS, 2))
        if random.randrange(6) < tangle:
            lines.append(f"        if item.{left} > {random.randrange(500)}:")
            lines.append(f"            result.append(item.{right})")
        else:
            lines.append(f"        item.{left} = item.{right} + {random.randrange(500)}")
    return "\n".join([*lines, "    return result\n"])


def module(random: Random, path: str, size: int) -> dict[str, str]:
    """Functions by name. A long module strays into other subjects, as long modules do."""
    nouns = [Path(path).stem] if size < 100 else ["bookings", "payments", "reminders", "routes"]
    tangle, functions = random.randint(0, 3) + (size >= 100) * 2, {}
    while len(functions) < size:
        noun = nouns[len(functions) * len(nouns) // size]
        name = f"{random.choice(VERBS)}_{noun}_{random.choice(FIELDS)}"
        functions[name] = function(random, name, noun, tangle)
    return functions


def build(demo: Demo, folder: Path) -> None:
    random, repo = Random(demo.name), Repo(folder / demo.name)
    code = {path: module(random, path, size) for path, size in demo.modules.items()}
    first = {path[:-3].replace("/", "."): next(iter(names)) for path, names in code.items()}
    imports = "".join(f"from {where} import {name}\n" for where, name in first.items())
    calls = "".join(f"    print({name}([]))\n" for name in first.values())
    main = f'{imports}\n\ndef main():\n{calls}\n\nif __name__ == "__main__":\n    main()\n'
    repo.write({"README.md": f"# {demo.name}\n\n{demo.readme}\n", "main.py": main, **demo.extras})
    for where, name in first.items() if demo.is_tested else ():
        test = f"from {where} import {name}\n\n\ndef test_empty():\n    assert {name}([]) == []\n"
        repo.write({f"tests/test_{where.split('.')[-1]}.py": test})

    days = sorted(
        date.fromisoformat(start) + timedelta(days=int(random.expovariate(1 / commits)))
        for start, commits in demo.spells
        for _ in range(commits)
    )
    for done, day in enumerate(days, 1):
        share = {p: list(f.values())[: len(f) * done // len(days) + 1] for p, f in code.items()}
        files = {path: "\n\n".join(functions) for path, functions in share.items()}
        subject = f"{random.choice(VERBS).capitalize()} by {random.choice(FIELDS)}"
        repo.commit(subject, files, on=str(min(day, AS_OF - timedelta(days=9))))
    path = next(iter(files))
    for subject in demo.ending:
        files[path] += "\n"
        repo.commit(subject, files)

    if demo.tag:
        repo.git("tag", demo.tag)
    repo.git("remote", "add", "origin", f"https://github.com/example/{demo.name}.git")
    repo.git("update-ref", "refs/remotes/origin/main", f"HEAD~{demo.unpushed}")


def build_all(folder: Path) -> None:
    for demo in DEMOS:
        build(demo, folder)


if __name__ == "__main__":
    build_all(Path(sys.argv[1]))
