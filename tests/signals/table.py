"""For each signal: a project that lacks it, the change that brings it, and what it then says."""

from typing import NamedTuple

from graveyard.testing import Repo
from tests.helpers import functions
from tests.verdicts.projects import README, RETIRED, TOPICS, USAGE, core, unit_tests

STRANGER = "Grace Upstream <grace@example.invalid>"
PROSE = "\nIt reads the day's orders, works out a route for the van and prints the labels.\n" * 9


class Row(NamedTuple):
    before: object
    change: object
    says: str


def add(files=None, subject="Change it", **options):
    return lambda repo: repo.commit(subject, files, **options)


def steps(*each):
    return lambda repo: [step(repo) for step in each]


def readme(text):
    return add({"README.md": README + text})


def rename(name):
    def move(repo):
        repo.path = repo.path.rename(repo.path.with_name(name))

    return move


def beside(name):
    return lambda repo: Repo(repo.path.with_name(name)).commit("Start", {"a.py": f"# {name}\n"})


def tag(name):
    return lambda repo: repo.git("tag", name)


def modules(count, subject="Add a module"):
    return steps(*(add({f"m{n}.py": functions(f"m{n}", 2)}, subject) for n in range(count)))


def edits(count, subject):
    return steps(*(add({"main.py": functions("price", 31 + n)}, subject) for n in range(count)))


tiny = add({"main.py": functions("idea", 3)})
small = add({"main.py": functions("price", 30), "README.md": README})
tests = add({"test_main.py": unit_tests("main", [f"price_{n}" for n in range(6)])})


def large(repo):
    core(repo, TOPICS[:5])


def teamwork(repo):
    for turn in range(9):
        name = ("Ines", "Kofi", "Mira")[turn % 3]
        files = {f"part{turn}.py": functions(name.lower(), 2)}
        repo.commit("Add my part", files, by=f"{name} <{name.lower()}@example.invalid>")


def newer_copy(repo):
    repo.git("clone", "--quiet", ".", repo.path.with_name("newer"))
    Repo(repo.path.with_name("newer")).commit("More", {"x.py": "x = 1\n"}, on="2024-05-01")


def successor(repo):
    files = {"main.py": functions("price", 30), "more.py": functions("more", 9)}
    Repo(repo.path.with_name("next")).commit("Start", files, on="2024-05-01")


def side_branch(repo):
    repo.git("checkout", "-b", "refunds")
    modules(3, "Work out refunds")(repo)
    repo.git("checkout", "main")


def built_pages(repo):
    repo.git("checkout", "-b", "gh-pages")
    repo.commit("Publish", {"index.html": "<h1>Depot</h1>\n"})
    repo.git("checkout", "main")


def monthly_releases(repo):
    for month in range(1, 13):
        repo.commit("Improve it", on=f"2025-{month:02}-01")
        repo.git("tag", f"v1.{month}")


def upstream_history(repo):
    repo.commit("Start", {"main.py": functions("price", 30), "LICENSE": "MIT"}, by=STRANGER)
    for number in range(20):
        repo.commit(f"Improve it {number}", by=STRANGER)


STOCK_PARTS = "button card dialog input label select table tabs badge form sheet alert"
VITE = {
    "package.json": '{"name": "x", "private": true, "devDependencies": {"vite": "5"}}',
    "components.json": '{"$schema": "https://ui.shadcn.com/schema.json"}',
} | {
    f"src/components/ui/{name}.tsx": 'import * as React from "react"\nimport { cn } from '
    '"@/lib/utils"\n' + f"export const {name.title()} = () => null\n" * 20
    for name in STOCK_PARTS.split()
}
CODEC = {
    "codec.py": functions("encode", 25) + "\n\n" + functions("decode", 25),
    "test_codec.py": unit_tests("codec", [f"encode_{n}" for n in range(10)]),
    "main.py": "import codec\n\n\n" + functions("screen", 40),
}
PHASES = "# Roadmap\n\n" + "".join(f"- [ ] Phase {n}: Zone {n}\n" for n in range(1, 6))
FEATURES = "\n## Features\n\n- Invoice export\n- Route planning\n"
FEATURE_CODE = "".join(
    f"def {name}(orders):\n    kept = [each for each in orders if each]\n    return sorted(kept)\n"
    for name in ("export_invoice", "plan_route", "route_planning", "invoice_export")
)
STOCK = (
    "This template provides a minimal setup.\n\nCurrently, two official plugins are available.\n"
)
SHIPPED = "[project]\nname = 'depot'\nversion = '2.3.0'\n"

TABLE = {
    "architecture/too-little": Row(
        small, tiny, "All the source that was found is 19 lines in main.py"
    ),
    "architecture/small": Row(tiny, small, "It is small"),
    "architecture/substantial": Row(small, large, "It holds real work"),
    "architecture/mostly-scaffold": Row(small, add(VITE), "12 stock files"),
    "architecture/skeleton": Row(small, modules(9), "10 source files average only"),
    "architecture/heavy-files": Row(
        small, add({"main.py": functions("price", 200)}), "main.py is 1,398 lines long"
    ),
    "architecture/sound": Row(tiny, small, "The largest file, main.py"),
    "architecture/liftable-piece": Row(small, add(CODEC), "codec.py stands alone"),
    "category/practice-name": Row(small, rename("cs101-hw3"), 'it is called "cs101-hw3"'),
    "category/practice-said": Row(
        small, readme("\nBuilt as part of the Tea Science course.\n"), "its README says"
    ),
    "category/exercises": Row(
        small, add({f"day{n}/solve.py": functions("a", n) for n in (1, 2, 3)}), "day1, day2"
    ),
    "category/course-papers": Row(small, add({"Assignment 2.pdf": b"%PDF\0"}), "Assignment 2.pdf"),
    "category/course-commits": Row(small, edits(2, "Solve day 4"), "read like set work"),
    "category/course-words": Row(
        small, add({"main.py": "# CSCI 4061\n" + functions("price", 30)}), '"csci 4061"'
    ),
    "category/to-learn": Row(small, readme("\nI wrote it only to learn Elm.\n"), "to learn"),
    "category/sample-data": Row(
        small, add({"api.py": "URL = 'https://pokeapi.co/api/v2'\n"}), "names pokeapi.co"
    ),
    "category/exercise-name": Row(small, rename("MyHangman"), 'it is called "MyHangman"'),
    "category/little-programs": Row(
        small,
        add({f"{name}.c": "int main() { return 0; }\n" for name in ("area", "swap", "primes")}),
        "3 of its 4 source files are programs",
    ),
    "category/typed-input": Row(
        small, add({"ask.py": "age = int(input('Age? '))\n"}), "at a console prompt"
    ),
    "category/plain-pages": Row(
        add({"notes.txt": "To do\n"}),
        add({"index.html": "<h1>Shop</h1>\n" * 60, "style.css": "h1 { color: red; }\n"}),
        "a hand-written web page",
    ),
    "category/among-practice": Row(
        steps(small, beside("cs101-hw1")), beside("cs101-hw2"), "as cs101-hw1 and cs101-hw2"
    ),
    "category/group-work": Row(small, teamwork, "under 3 authors' names"),
    "category/starter-app": Row(
        small,
        add(
            {
                "package.json": '{"dependencies": {"react-scripts": "5.0.1"}}',
                "src/App.js": "// Learn React\n",
            }
        ),
        "a small Create React App project",
    ),
    "category/run-as-project": Row(
        steps(small, rename("snake")),
        add({".github/workflows/test.yml": "on: push\njobs: {}\n"}),
        "run as a project, with .github/workflows/test.yml",
    ),
    "category/dashed-off": Row(small, rename("snake"), "only a day or two"),
    "category/kept-at-it": Row(steps(small, rename("snake")), monthly_releases, "different months"),
    "category/personal-name": Row(small, rename("dotfiles"), 'it is called "dotfiles"'),
    "category/personal-said": Row(
        small, add({"README.md": "# Home\n\nMy Neovim configuration.\n"}), "My Neovim"
    ),
    "category/personal-layout": Row(
        small, add({".zshrc": "set -o vi\n", ".tmux.conf": "set -g mouse on\n"}), ".zshrc"
    ),
    "category/offered": Row(steps(small, rename("dotfiles")), tag("v1.0"), "tagged v1.0"),
    "category/large": Row(steps(small, rename("dotfiles")), large, "large enough"),
    "category/inherited": Row(
        upstream_history,
        add({"main.py": functions("price", 31)}, on="2024-03-01"),
        "Grace Upstream began it, and only 1 of its 22",
    ),
    "category/kept-shipping": Row(
        steps(small, rename("dotfiles"), tag("v0.9")), monthly_releases, "13 releases"
    ),
    "category/made-for-others": Row(
        steps(small, rename("dotfiles"), readme(USAGE)), add({"LICENSE": "MIT"}), "a licence"
    ),
    "category/trial-name": Row(small, rename("camera-test"), "It looks like a trial"),
    "category/next-to-nothing": Row(small, tiny, "It holds only 22 lines"),
    "code-health/tested": Row(small, tests, "It has at least 6 tests"),
    "code-health/untested": Row(small, large, "No real test was found"),
    "code-health/packaged": Row(
        steps(small, add({"examples/pyproject.toml": SHIPPED})),
        add({"pyproject.toml": SHIPPED}),
        "pyproject.toml is at version 2.3.0",
    ),
    "code-health/deployed": Row(
        steps(small, add({"Dockerfile": "FROM python\n"})), add({"fly.toml": "app = 'x'\n"}), "fly"
    ),
    "code-health/open-todos": Row(
        small, add({"x.py": "# TODO: refunds\n# TODO: returns\nx = 1\n"}), "2 TODO comments"
    ),
    "code-health/blank-parts": Row(
        small, add({"pages/Refunds.vue": "<template><h1>Refunds</h1></template>\n"}), "still blank"
    ),
    "code-health/licensed": Row(small, add({"LICENSE": "MIT License\n"}), "It has a licence"),
    "code-health/stand-ins": Row(
        steps(
            small,
            add({"x.py": "a = 1  # For now.\nb = 'Coming soon'\nc = 501  # Not implemented\n"}),
        ),
        add({"y.py": "# In a real shop, this is looked up.\nc = 3\n"}),
        '3 lines of its code mark a stand-in, with "for now" and "coming soon"',
    ),
    "code-health/built-on-mocks": Row(
        steps(small, add({"mock_data.py": functions("made", 20)})),
        add({"main.py": "import mock_data\n" + functions("price", 30)}),
        "of it in mock_data.py",
    ),
    "git-forensics/superseded": Row(small, newer_copy, "newer has all of its commits"),
    "intent-drift/library": Row(
        add({"src/lib.rs": "pub fn price() -> u32 {\n    1\n}\n"}),
        add({"Cargo.toml": '[package]\nname = "price"\nversion = "0.1.0"\n'}),
        "Cargo.toml offers it for import",
    ),
    "git-forensics/succeeded": Row(small, successor, "lives on in next"),
    "git-forensics/dormant": Row(
        add({"main.py": "x = 1\n"}, on="2027-01-01"),
        steps(add(on="2024-01-02"), small),
        "2024-01-03",
    ),
    "git-forensics/active": Row(small, add({"x.py": "x = 1\n"}, on="2026-05-01"), "2026-05-01"),
    "git-forensics/in-hand": Row(
        steps(small, add({"x.py": "x = 1\n"}, on="2026-05-01")),
        add({"x.py": "x = 2\n"}, on="2026-05-31"),
        "too early",
    ),
    "git-forensics/sustained-work": Row(small, edits(5, "Tune"), "6 commits made on 6 different"),
    "git-forensics/still-growing": Row(
        steps(small, edits(4, "Tune")), modules(1), "1 of its 2 source files came in the last"
    ),
    "git-forensics/returned-to": Row(
        steps(small, add({"README.md": README + PROSE}, on="2024-08-01")),
        add({"main.py": functions("price", 31)}, "Follow the new tariff", on="2025-02-01"),
        "months later, in February 2025",
    ),
    "git-forensics/brief-work": Row(
        steps(small, edits(5, "Tune")),
        lambda repo: repo.git("reset", "--hard", "HEAD~5"),
        "1 commit on a single day",
    ),
    "git-forensics/released": Row(
        steps(small, tag("backup")), steps(tests, tag("v1.0")), "as v1.0"
    ),
    "git-forensics/put-online": Row(small, built_pages, "gh-pages, last updated in January 2024"),
    "git-forensics/mature": Row(steps(small, tag("v0.9")), monthly_releases, "13 releases"),
    "git-forensics/fix-loop": Row(small, edits(8, "Fix the crash"), "8 of the last 9 commits"),
    "git-forensics/mid-feature": Row(small, edits(1, "WIP: refunds"), 'progress: "WIP: refunds"'),
    "git-forensics/no-wind-down": Row(small, modules(3), 'latest "Add a module"'),
    "git-forensics/settled": Row(small, edits(3, "Tune"), "last 3 commits add no source file"),
    "git-forensics/written-up": Row(small, readme(PROSE), "Its README was last changed"),
    "git-forensics/unmerged-work": Row(small, side_branch, "not merged: 3 commits"),
    "intent-drift/deprecated": Row(
        steps(small, readme("\nThis library is dead simple.\n")), readme(RETIRED), "retires it"
    ),
    "intent-drift/moved": Row(
        small, readme("\nThis project has moved to https://codeberg.org/a/depot.\n"), "codeberg"
    ),
    "intent-drift/scaffold": Row(tiny, add(VITE), "scaffold, barely touched"),
    "intent-drift/declared-unfinished": Row(
        small, readme("\nThis project is a work in progress.\n"), "README.md calls it unfinished"
    ),
    "intent-drift/declared-finished": Row(
        small, readme("\nThis project is feature-complete.\n"), "calls it done"
    ),
    "intent-drift/throwaway": Row(
        small, readme("\nThis project is a proof of concept.\n"), "presents it as a trial"
    ),
    "intent-drift/empty-boast": Row(
        steps(small, readme("\nIt is not production-ready.\n")),
        readme("\nDepot is production-ready.\n"),
        "No release backs",
    ),
    "intent-drift/fiction": Row(
        small,
        add({"README.md": "# Mind\n\nAn artificial general intelligence.\n"}),
        "artificial general intelligence",
    ),
    "intent-drift/stale-docs": Row(
        small, readme("\n## Usage\n\n```sh\npython planner.py\n```\n"), "planner.py"
    ),
    "intent-drift/open-roadmap": Row(small, add({"ROADMAP.md": PHASES}), "at least 5 phases"),
    "intent-drift/barely-begun": Row(
        steps(small, add({"ROADMAP.md": PHASES})),
        add({"ROADMAP.md": PHASES + PROSE * 5}),
        "0 of 5 phases are marked done",
    ),
    "intent-drift/plan-done": Row(
        steps(small, add({"ROADMAP.md": PHASES.replace("[ ]", "[x]")})),
        tests,
        "marks 5 phases as done",
    ),
    "intent-drift/stock-readme": Row(small, add({"README.md": STOCK}), "still the generator's"),
    "intent-drift/undescribed": Row(
        steps(small, readme(USAGE)), add({"README.md": None}), "It has no README"
    ),
    "intent-drift/presented": Row(small, readme(USAGE), "has instructions"),
    "intent-drift/published": Row(
        small, readme("\n[Get it](https://apps.apple.com/app/depot/id1)\n"), "apps.apple.com"
    ),
    "intent-drift/unexplained-upload": Row(
        small, add({"depot.py": functions("depot", 400)}), "came in 2 commits"
    ),
    "intent-drift/small-on-purpose": Row(small, readme(PROSE + USAGE), "explains its use"),
    "intent-drift/features-present": Row(
        steps(small, readme(FEATURES)), add({"features.py": FEATURE_CODE}), "2 of the 2 features"
    ),
    "intent-drift/undertaking": Row(
        small, add({"README.md": "# Depot\n\nA roguelike about parcels.\n"}), '"roguelike"'
    ),
}
