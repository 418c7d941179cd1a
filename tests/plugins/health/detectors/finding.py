"""One detector's smells for a made-up repository, through the whole pipeline."""

from graveyard.testing import evidence


def smells(repo, rule, files, config=""):
    repo.commit("Add", files)
    found = evidence(repo.path, config)
    assert not [problem for problem in found.problems if problem.failure]
    return [smell for smell in found.smells if smell.rule == f"health/{rule}"]


def logic(name, branches=12, indent=""):
    """A function of `2 * branches + 1` lines that shares none with one of another name."""
    lines = [f"def {name}(item):"]
    for number in range(branches):
        lines += [f"    if item.{name}_{number}:", f"        record({name}, {number})"]
    return "".join(f"{indent}{line}\n" for line in lines)
