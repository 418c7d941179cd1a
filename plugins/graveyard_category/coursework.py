"""The marks that courses, puzzles and assessments leave on a tree and a history."""

import re
from collections.abc import Mapping, Sequence

from graveyard.api import Citation, Project, TreeFile, listing, quote, ramp
from graveyard_category.facts import Trace

_NUMBERED = re.compile(
    r"(?i)(?:^|[/_ -])(day|puzzle|problem|prob|exercise|exercicio|ejercicio|ex|lab|hw|homework"
    r"|assignment|pset|week|task|lesson|lecture|chapter|ch|aula|clase|practica|tp|kata|question"
    r"|challenge|uebung|blatt|sheet|q|p|d)[ _-]?(\d{1,3})(?![\da-z]{2})"
)
_NUMBERED_FOLDER = re.compile(r"(?i)(?:^|(?<=/))()(\d{1,4})(?:[ ._-]+[^\W\d][^/]*)?/")
_TEXTBOOK = re.compile(
    r"(?i)(?:bubble|selection|insertion|merge|quick|heap|shell|radix|counting)[_ -]?sort|fibonacci"
    r"|linked[_ -]?list|binary[_ -]?search|factorial|fizz[_ -]?buzz|palindrome|two[_ -]?sum|hanoi"
    r"|knapsack|n[_ -]?queens|anagram|armstrong|caesar|hello[_ -]?world|polymorphism|inheritance"
)
NOT_EXERCISES = re.compile(
    r"(?i)(?:^|/)(?:\.\w+|migrations?|examples?|samples?|tests?|specs?|plans?|docs?|content|_?posts"
    r"|levels?|assets|data|adrs?|stories|tasks|scripts)/"
)
_PAPER = re.compile(
    r"(?i)(?:^|/|[ _-])(?:assignment|homework|coursework|syllabus|lab[ _-]?report|take[ _-]?home"
    r"|(?:coding|code|technical|tech)[ _-](?:challenge|test|assessment|task)|problem[ _-]set"
    r"|enunciado|aufgabe\w*|sujet|subject|relat[oó]rio|informe|rapport|bericht|отч[её]т|задание"
    r"|实验报告)(?![a-z])[^/]*\.(?:pdf|docx?|odt|tex)$"
)
_SET_WORK = re.compile(
    r"(?i)\b(?:(?:day|puzzle|problem|exercise|lab|hw|homework|assignment|pset|lesson|lecture"
    r"|chapter|aula|clase|ejercicio|exerc[ií]cio|cap[ií]tulo|question)[ #_-]?\d{1,3}\b"
    r"|(?:final|for|before) submission|^submission\b|homework|coursework"
    r"|^solved?\b|^(?:add(?:ed)? )?solutions? (?:to|for)\b|leetcode|leethub)"
)
# A product's history has numbered days and tasks too, but no exercises.
_NUMBERED_EXERCISE = re.compile(
    r"(?i)\b(?:exercise|exerc[ií]ci[oe]|ejercicio|ex|lab|hw|homework|assignment|pset|zadanie|aufgabe"
    r"|задание|лаб\w*)[ #_-]?(\d{1,2})\b(?!\.\d)"
)
_NUMBERED_BRANCH = re.compile(
    r"(?i)(?:^|/)(?:task|week|lab|hw|homework|lesson|exercise|assignment)[_-]?(\d{1,2})$"
)
_BRIEF = re.compile(
    r"(?i)(?:problem|questions|challenge|assignment|answers|task[ _-]?description)\.(?:md|txt|pdf)"
    r"|instructions\.pdf|(?:starter|skeleton)[_-]?code\.\w+"
)
_COURSE_FOLDER = re.compile(
    r"(?i)(?:^|/)((?:cs|cse|csc|csci|cis|comp|cmsc|eecs|ece|se|inf)[_-]?\d{3,4}[a-z]?)/"
)
LEAST = 3
_NAMES_PER_NUMBER = 40


def exercises(project: Project, files: Sequence[TreeFile]) -> Trace | None:
    """Files or folders numbered as the parts of a course or a set of puzzles, or else classics."""
    work = [file.path for file in project.own_files if file.role == "source"]
    work = work or [file.path for file in files]
    series: dict[str, list[re.Match[str]]] = {}
    for path in work:
        found = _NUMBERED.search(path) or _NUMBERED_FOLDER.search(path)
        if found and not NOT_EXERCISES.search(path[: found.start() + 1]):
            series.setdefault(found[1].lower(), []).append(found)
    inside = max(series.values(), key=len, default=[])
    names = {int(each[2]): each[0].strip("/_ -") for each in inside}
    if inside and not inside[0][1] and _are_layers(project, inside):
        names = {}
    # A series starts near one. Three high numbers may be curves, ports or versions.
    if len(names) < (LEAST if min(names, default=0) <= LEAST else 3 * LEAST):
        return _textbook(project, work)
    in_order = [names[number] for number in sorted(names)]
    return Trace(
        text=f"its work is numbered like exercises ({listing(in_order, 2)})",
        citation=project.cite(inside[0].string),
        share=round(len(inside) / len(work), 2),
    )


def _are_layers(project: Project, numbered: Sequence[re.Match[str]]) -> bool:
    """Some number the folders of one program, to keep them in order. Those import each other."""
    number_of = {each.string: each[2] for each in numbered}
    return any(
        number_of.get(target, number) != number
        for path, number in number_of.items()
        for target in project.graph.imports.get(path, ())
    )


def _textbook(project: Project, work: Sequence[str]) -> Trace | None:
    found = [each for path in work if (each := _TEXTBOOK.search(path))]
    names = list(dict.fromkeys(each[0].lower() for each in found))
    if len(names) < LEAST:
        return None
    return Trace(
        text=f"it has files named after textbook problems ({listing(names, 2)})",
        citation=project.cite(found[0].string),
        share=round(len(found) / len(work), 2),
    )


def papers(project: Project) -> Trace | None:
    """A task sheet or a report, also one that was since deleted."""
    for path, file in project.files.items():
        if file.role != "vendored" and (_PAPER.search(path) or _BRIEF.fullmatch(path)):
            return Trace(text=f"it holds the paper {path}", citation=project.cite(path))
    for file in project.own_files:
        if found := _COURSE_FOLDER.search(file.path):
            text = f"its code is filed under a course's number, {found[1]}"
            return Trace(text=text, citation=project.cite(file.path))
    for path, (commit, _) in project.history.removals.items():
        if path.endswith(("pdf", "docx", "tex")) and _PAPER.search(path):
            return Trace(text=f"it once held the paper {path}", citation=Citation(commit=commit))
    return None


def commits(project: Project) -> Trace | None:
    """Commits or branches that work through numbered tasks, or hand something in."""
    history = project.history
    audited = [each for each in history.commits if each.id in history.audited]
    found = [each for each in audited if _SET_WORK.search(each.subject)]
    traces = [
        _series(_NUMBERED_EXERCISE, {each.subject: each.id for each in audited}, "commits"),
        _series(_NUMBERED_BRANCH, history.branches, "branches"),
    ]
    if found[1:]:
        text = f"it has commits that read like set work, such as {quote(found[0].subject)}"
        share = round(ramp(len(found) / len(audited), 0.03, 0.25), 2)
        traces.insert(0, Trace(text=text, citation=Citation(commit=found[0].id), share=share))
    return max(filter(None, traces), key=lambda each: each.share, default=None)


def _series(pattern: re.Pattern[str], commits: Mapping[str, str], what: str) -> Trace | None:
    """Two numbers are a series, unless the history is so long that they turn up by chance."""
    numbered = {found[1]: name for name in commits if (found := pattern.search(name))}
    if len(numbered) < max(2, len(commits) / _NAMES_PER_NUMBER):
        return None
    names = list(numbered.values())
    return Trace(
        text=f"it has {what} for numbered tasks, such as {quote(names[0])}",
        citation=Citation(commit=commits[names[0]]),
    )
