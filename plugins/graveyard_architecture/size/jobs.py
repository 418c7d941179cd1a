"""Groups definitions into jobs: clusters that share names with each other and not with the rest."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from pydantic import JsonValue

from graveyard.api import Definition, listing
from graveyard_architecture.size.units import span
from graveyard_architecture.size.vocabulary import Vector, subjects, vectors, words

_ALIKE = 0.11  # The mean likeness at which two clusters are one job.
_UNRELATED = 0.02  # The jobs of a file about one thing are more alike than this.
_NEIGHBOURS = 0.05  # People put related code together, so standing side by side adds to likeness.
_JOB_LINES = 40  # Anything less would not be worth a file.
_LONG_JOB, _MANY_MEMBERS = 400, 6  # A job of this size may be several that share state.
_WORTH_MOVING = 1 / 6  # Of a file. To move less would leave it much as it is.
_MOST_COMPARED = 400  # Comparing is quadratic, so only the longest take part.
_GAP = 30  # Lines of other code that do not break a job's range.


@dataclass(frozen=True)
class Job:
    """Related definitions, in order. `subject` is the word that sets their names apart."""

    members: tuple[Definition, ...]
    subject: str | None
    overlap: float
    """The mean likeness of its members to the other definitions."""

    @property
    def lines(self) -> int:
        return sum(map(span, self.members))

    @property
    def name(self) -> str:
        """That of its leading definition: the longest whose name says what the job is about."""

        def fitness(member: Definition) -> tuple[bool, bool, int]:
            about = subjects(member.name)
            return self.subject in about, bool(about), span(member)

        return max(self.members, key=fitness).name

    @property
    def runs(self) -> list[list[Definition]]:
        """The members that stand together."""
        runs: list[list[Definition]] = []
        for member in self.members:
            if runs and member.line - runs[-1][-1].end_line <= _GAP:
                runs[-1].append(member)
            else:
                runs.append([member])
        return runs

    @property
    def details(self) -> JsonValue:
        return {
            "name": self.name,
            "lines": self.lines,
            "definitions": [member.name for member in self.members],
            "ranges": [[run[0].line, run[-1].end_line] for run in self.runs],
        }


def find_jobs(definitions: Sequence[Definition], lines: Sequence[str]) -> list[Job]:
    """The jobs that some definitions of one file do, largest first."""
    jobs = []
    for job in _group(definitions, lines):
        # Names that all its members use count for nothing when they are compared alone.
        is_long = job.lines >= _LONG_JOB and _MANY_MEMBERS <= len(job.members) < len(definitions)
        parts = _group(job.members, lines) if is_long else []
        parts = [replace(part, overlap=max(part.overlap, job.overlap)) for part in parts]
        jobs += parts if len(parts) > 1 else [job]
    return sorted(jobs, key=lambda job: -job.lines)


def _group(definitions: Sequence[Definition], lines: Sequence[str]) -> list[Job]:
    longest = heapq.nlargest(_MOST_COMPARED, definitions, key=span)
    compared = sorted(longest, key=lambda definition: definition.line)
    clusters = _cluster(vectors(compared, lines))
    clusters.sort(key=lambda cluster: -sum(span(compared[index]) for index in cluster[0]))
    unclaimed = count_subjects(compared)
    jobs = []
    for indexes, outward in clusters:
        members = tuple(compared[index] for index in sorted(indexes))
        pairs = len(members) * (len(compared) - len(members))
        job = Job(members, _subject(members, unclaimed), outward / max(pairs, 1))
        if job.lines >= _JOB_LINES:
            jobs.append(job)
            unclaimed.pop(job.subject or "", None)
    return jobs


def count_subjects(definitions: Sequence[Definition]) -> Counter[str]:
    return Counter(word for definition in definitions for word in subjects(definition.name))


def are_unrelated(jobs: Sequence[Job]) -> bool:
    """Whether three or more jobs share next to nothing with the rest."""
    return sum(job.overlap < _UNRELATED and len(job.members) >= 3 for job in jobs) >= 3


def name_jobs(jobs: Sequence[Job]) -> str:
    leaders = list(dict.fromkeys(job.name for job in jobs))
    return f"{len(jobs)} separate jobs, led by {listing(leaders, most=4)}"


def propose_split(jobs: Sequence[Job], path: str, lines: int) -> str:
    """A first step that takes a good part of the `lines` away: the clearest job, or several."""
    enough, staying = _WORTH_MOVING * lines, (words(PurePosixPath(path).stem), ["main"])
    # What is most of the file, gives it its name or starts it should stay in it.
    leaving = [
        job
        for job in jobs
        if job.lines <= lines / 2 and all(words(each.name) not in staying for each in job.members)
    ]
    if large := [job for job in leaving if job.lines >= enough]:
        return _move(max(large, key=_clarity), path)
    if sum(job.lines for job in leaving) >= enough:
        chosen: list[Job] = []
        while (moved := sum(job.lines for job in chosen)) < enough:
            chosen.append(leaving[len(chosen)])
        leaders = listing(list(dict.fromkeys(job.name for job in chosen)), most=3)
        return _in_steps(f"the jobs led by {leaders}", moved, _longest_run(chosen[0], path))
    giant = max((each for job in jobs for each in job.members), key=span)
    if span(giant) < enough:
        return _move(jobs[0], path)
    return f"Split up {giant.name} ({path}:{giant.line}-{giant.end_line}) and move its parts out"


def _move(job: Job, path: str) -> str:
    members, subject = job.members, job.subject or ""
    by_fit = sorted(members, key=lambda each: (subject not in subjects(each.name), -span(each)))
    what = listing(list(dict.fromkeys(member.name for member in by_fit)), most=2)
    if len(members) >= 3 and count_subjects(members)[subject] >= len(members) / 2:
        what = f"the {len(members)} {subject} {_noun(members)} ({what})"
    place = _longest_run(job, path)
    return _in_steps(what, job.lines, place) if job.runs[1:] else f"Split {what} out of {place}"


def _longest_run(job: Job, path: str) -> str:
    """Of those that have a member named for its subject, if any has."""
    named = [run for run in job.runs if count_subjects(run)[job.subject or ""]]
    run = max(named or job.runs, key=lambda run: sum(map(span, run)))
    return f"{path}:{run[0].line}-{run[-1].end_line}"


def _in_steps(what: str, lines: int, first: str) -> str:
    return f"Split {what}, {lines:,} lines in all, out of the file, starting with {first}"


def _clarity(job: Job) -> float:
    """Long, with a word in common, and standing together."""
    named = count_subjects(job.members)[job.subject or ""]
    return job.lines * (0.5 + named / len(job.members)) / math.sqrt(len(job.runs))


def _noun(members: Sequence[Definition]) -> str:
    def noun(member: Definition) -> str:
        if member.name.startswith("/"):
            return "routes"
        if member.kind == "class":
            return "types"
        return "handlers" if words(member.name)[:1] in (["handle"], ["on"]) else f"{member.kind}s"

    ((commonest, count),) = Counter(map(noun, members)).most_common(1)
    return commonest if count > len(members) / 2 else "definitions"


def _subject(members: Sequence[Definition], everywhere: Counter[str]) -> str | None:
    """The word that is common in these names and rare in the others."""
    scores = {
        word: count**2 / everywhere[word]
        for word, count in count_subjects(members).items()
        if word in everywhere and count >= max(2, len(members) / 3)
    }
    return max(scores, key=scores.__getitem__, default=None)


def _cluster(points: Sequence[Vector]) -> list[tuple[list[int], float]]:
    """Average linkage. Each cluster comes with the sum of its likenesses to points outside it."""
    totals = _likenesses(points)
    clusters = {index: [index] for index in range(len(points))}
    queue = [(-totals[a][b], a, b, 1) for b in clusters for a in range(b) if totals[a][b] >= _ALIKE]
    heapq.heapify(queue)
    while queue:
        _, a, b, pairs = heapq.heappop(queue)
        if a not in clusters or b not in clusters or pairs != len(clusters[a]) * len(clusters[b]):
            continue  # One of them has been merged since.
        clusters[a] += clusters.pop(b)
        for other in clusters.keys() - {a}:
            total = totals[a][other] = totals[other][a] = totals[a][other] + totals[b][other]
            pairs = len(clusters[a]) * len(clusters[other])
            if total / pairs >= _ALIKE:
                heapq.heappush(queue, (-total / pairs, min(a, other), max(a, other), pairs))
    return [
        (members, sum(totals[a][other] for other in clusters if other != a))
        for a, members in clusters.items()
    ]


def _likenesses(points: Sequence[Vector]) -> list[list[float]]:
    """Of every point to every other."""
    rows = [[0.0] * len(points) for _ in points]
    holders: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
    for index, (point, row) in enumerate(zip(points, rows, strict=True)):
        if index:
            row[index - 1] = _NEIGHBOURS
        for term, weight in point.items():
            for other, other_weight in holders[term]:
                row[other] += weight * other_weight
            holders[term].append((index, weight))
        for other in range(index):
            rows[other][index] = row[other]
    return rows
