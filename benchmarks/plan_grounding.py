"""How often does grounding catch an invented name, and how often does it accuse a sound one?

    python benchmarks/plan_grounding.py FOLDER

The names are made from the repositories in FOLDER with a fixed seed, and not by a model. Each is
put in the sentence "Call `name`.", which gives no hint of whether it should exist. No model is
called, so the names that the planner would ask one about are counted apart.
"""

import argparse
import posixpath
import random
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from graveyard.api import Project
from graveyard.pipeline.host import Graveyard, Options
from graveyard_planner.grounding.checker import Checker
from graveyard_planner.grounding.index import Index
from graveyard_planner.jobs import Check

NAMES_EACH = 20
FEWEST_DEFINITIONS = 20
VERBS = ("get", "load", "save", "update", "validate", "fetch", "build", "handle", "process")

Names = dict[str, set[str]]
"""By kind."""


def library_names(project: Project) -> set[str]:
    foreign = {link.module for link in project.graph.links if link.status == "external"}
    imports = (each for outline in project.outlines.values() for each in outline.imports)
    names = (name for each in imports if each.module in foreign for name in each.names)
    return set(filter(str.isidentifier, names))


def function_names(project: Project) -> set[str]:
    definitions = (each for outline in project.outlines.values() for each in outline.definitions)
    names = (each.name for each in definitions if each.kind == "function" and not each.is_test)
    return {name for name in names if re.fullmatch(r"[a-z]+[A-Z_]\w+", name)}


def cases(index: Index, elsewhere: Names, dice: random.Random) -> Iterator[tuple[str, str]]:
    """Pairs of a kind of name and a name."""
    definitions = [each for places in index.definitions.values() for _, each in places]
    definitions = [each for each in definitions if each.name.isidentifier() and not each.is_test]
    classes = sorted({each.name for each in definitions if each.kind == "class"})
    for path in index.code:
        stem, extension = posixpath.splitext(path)
        yield "real: file", path
        if (other := f"{stem}_helpers{extension}") not in index.code:
            yield "invented: file", other
    for each in definitions:
        yield "real: definition", f"{each.parent}.{each.name}" if each.parent else f"{each.name}()"
        other = re.sub(r"^[a-z]+(?=[A-Z_])", dice.choice(VERBS), each.name)
        if other not in index.words:
            yield "invented: another verb", f"{other}()"
            if each.parent in classes:
                yield "invented: method", f"{each.parent}.{other}()"
    for receiver, member in sorted(index.pairs):
        if (receiver in index.types or receiver in classes) and member.isidentifier():
            yield "real: attribute, held out", f"{receiver}.{member}"
    for kind, names in elsewhere.items():
        for name in sorted(names - index.words):
            yield kind, f"{name}()"


def outcomes(index: Index, elsewhere: Names) -> Iterator[tuple[str, str, str]]:
    dice = random.Random(0)
    by_kind: dict[str, list[str]] = defaultdict(list)
    for kind, name in cases(index, elsewhere, dice):
        by_kind[kind].append(name)
    # Otherwise an attribute would be found just because the code spells it out somewhere.
    index.pairs.clear()
    checker = Checker(index)
    for kind, names in by_kind.items():
        for name in dice.sample(names, min(NAMES_EACH, len(names))):
            checks: list[Check] = []
            checker.prose(f"Call `{name}`.", checks)
            yield kind, name, checks[-1].outcome if checks else "unseen"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    tally: dict[str, Counter[str]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as home:
        host = Graveyard(Options(home=Path(home), jobs=0))
        repos = host.discover(parser.parse_args().folder)
        elsewhere: Names = defaultdict(set)
        for repo in repos:
            with host.open(repo) as project:
                elsewhere["real: a library's, unused"] |= library_names(project)
                elsewhere["invented: another project's"] |= function_names(project)
        for repo in repos:
            with host.open(repo) as project:
                index = Index(project)
                if len(index.definitions) >= FEWEST_DEFINITIONS:
                    for kind, _, outcome in outcomes(index, elsewhere):
                        tally[kind][outcome] += 1
    print(f"{'Kind of name':28} names  flagged or corrected  left to the model")
    for kind, counts in sorted(tally.items()):
        total, accused = counts.total(), counts["flagged"] + counts["corrected"]
        print(f"{kind:28} {total:5}  {accused / total:20.1%}  {counts['unknown'] / total:17.1%}")


if __name__ == "__main__":
    main()
