"""What follows from the phases' dependencies. It is computed, since a model would only guess."""

from collections.abc import Sequence
from itertools import combinations

from graveyard_planner.parts import Phases


def dependencies(phases: Sequence[Phases.Phase], number: int) -> list[int]:
    """The earlier phases that a phase waits for. Leaving out the rest rules out a cycle."""
    return sorted(other for other in phases[number - 1].depends_on if other < number)


def critical_path(phases: Sequence[Phases.Phase]) -> list[int]:
    """The chain of phases with the most hours."""
    chains: dict[int, list[int]] = {}
    for number in range(1, len(phases) + 1):
        before = (chains[other] for other in dependencies(phases, number))
        chains[number] = [*max(before, key=lambda c: hours(phases, c), default=[]), number]
    return max(chains.values(), key=lambda chain: hours(phases, chain), default=[])


def hours(phases: Sequence[Phases.Phase], numbers: Sequence[int]) -> int:
    return sum(phases[number - 1].hours for number in numbers)


def parallel_pairs(phases: Sequence[Phases.Phase]) -> list[tuple[int, int]]:
    waits_for: dict[int, set[int]] = {}
    for number in range(1, len(phases) + 1):
        direct = dependencies(phases, number)
        waits_for[number] = set(direct).union(*(waits_for[other] for other in direct))
    return [(a, b) for a, b in combinations(waits_for, 2) if a not in waits_for[b]]
