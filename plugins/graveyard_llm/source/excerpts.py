"""The source that each agent sees under `--read-code`, the most telling first."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, zip_longest

from graveyard.api import Citation, Definition, Evidence, OwnFile, Project, split_words, word_stem
from graveyard_llm.numbered_evidence import Entry, Section
from graveyard_llm.source.listing import MOST_LINES, Listing

_MOST_EXCERPTS = 24
_WORTH_AN_OUTLINE = 3


def for_git(project: Project, changed: Mapping[str, Sequence[int]]) -> list[Section]:
    code = Listing(project)
    entries = (code.around("changed lines", path, lines) for path, lines in changed.items())
    return [_section("Code that the last commits changed", entries)]


def for_health(project: Project, evidence: Evidence) -> list[Section]:
    code, health = Listing(project), evidence.facts.health
    faults = [
        smell.citations[0]
        for smell in evidence.smells
        if "SHIP" in smell.bears_on.opposes or {"REVIVE", "KILL"} & {*smell.bears_on.supports}
        if not smell.rule.startswith("secrets/") and "REFACTOR" not in smell.bears_on.supports[:1]
    ]
    notes = [each.citation for each in (*health.todos, *health.stand_ins)] if health else []
    return [
        _section("Code of the entry point", _entry_points(code, evidence)),
        _section("Code of stubs and faults", _places(code, "a smell's place", faults)),
        _section("Code around TODOs", _places(code, "marked as unfinished", notes)),
    ]


def for_intent(project: Project, evidence: Evidence) -> list[Section]:
    code, intent = Listing(project), evidence.facts.intent
    claims = [c for c in (intent.claims if intent else ()) if c.kind in ("feature", "capability")]
    said = [claim.text for claim in claims]
    said += [each.text for each in ((intent.about, intent.purpose) if intent else ()) if each]
    words = _stems(" ".join(said))
    traced = dict.fromkeys(place.path for claim in claims for place in claim.evidence if place.path)
    files = sorted(_sources(evidence), key=lambda file: -_weight(file, words, file.path in traced))
    # A little of each file before more of any, so that one long file does not stand for them all.
    turns = zip_longest(*(_core(code, file.path, words) for file in files[:8]))
    about = [intent.about.citation] if intent and intent.about and intent.about.is_described else []
    core = chain(_places(code, "its description", about), chain.from_iterable(turns))
    return [_section("Code of the core, and of the main claims", core)]


def for_architecture(project: Project, evidence: Evidence) -> list[Section]:
    code, layout = Listing(project), evidence.facts.architecture
    pieces = (
        code.onward("of a piece that could stand alone", (piece.files or (piece.path,))[0])
        for piece in (layout.extract_candidates[:2] if layout else ())
    )
    largest = sorted(_sources(evidence), key=lambda file: -(file.complexity or 0))[:2]
    outlines = (
        code.excerpt("only the first line of its longest functions", file.path, starts)
        for file in largest
        if len(starts := _longest(code.functions(file.path))) >= _WORTH_AN_OUTLINE
    )
    return [
        _section("Code of the piece to extract", pieces),
        _section("Code in outline, of the most complex files", outlines),
    ]


def _section(title: str, entries: Iterable[Entry | None]) -> Section:
    return Section(title, list(islice(filter(None, entries), _MOST_EXCERPTS)), is_code=True)


def _sources(evidence: Evidence) -> list[OwnFile]:
    return [file for file in evidence.files if file.role == "source"]


def _entry_points(code: Listing, evidence: Evidence) -> Iterator[Entry | None]:
    layout, own = evidence.facts.architecture, {file.path: file for file in _sources(evidence)}
    starts = {
        start.citation.path: start.citation.line or 0
        for start in (layout.entry_points if layout else ())
        if start.citation.path and start.citation.path in own
    }
    # Not a helper script that happens to come first.
    imports = layout.imports if layout else {}
    paths = sorted(starts, key=lambda path: (-len(imports.get(path, ())), -own[path].lines))[:2]
    why = "an entry point" if paths else "the largest file, as no entry point was found"
    for path in paths or sorted(own, key=lambda path: -own[path].lines)[:1]:
        mains = [each.line for each in code.functions(path) if each.name.lower() == "main"]
        first = mains[0] if mains else starts.get(path, 0) - MOST_LINES // 2
        yield code.onward(why, path, first if first > 1 and own[path].lines > MOST_LINES else 0)
        yield code.onward(why, path)


def _places(code: Listing, why: str, places: Sequence[Citation]) -> Iterator[Entry | None]:
    by_file = defaultdict(list)
    for place in places:
        if place.path and place.line and place.commit == code.project.commit:
            by_file[place.path].append(place.line)
    for path, lines in by_file.items():
        yield code.around(why, path, lines[:3])


def _stems(text: str) -> set[str]:
    return {word_stem(word) for word in split_words(text) if len(word) > 3}


def _weight(file: OwnFile, words: set[str], is_traced: bool) -> float:
    """Logic counts for more than length, and far more where the README points."""
    logic = (file.complexity or 0) + file.lines / 25
    named = min(len(words & _stems(file.path.rpartition("/")[2])), 2)
    return float(logic**0.5 * (1 + is_traced + named / 2))


def _core(code: Listing, path: str, words: set[str]) -> Iterator[Entry]:
    """A file's main functions, and then the rest of it."""

    def worth(function: Definition) -> float:
        size = min(function.end_line - function.line, MOST_LINES) + min(function.complexity, 20)
        return size * (1 + len(words & _stems(function.name)))

    if len(code.lines(path)) > 2 * MOST_LINES:
        for each in sorted(code.functions(path), key=worth, reverse=True)[:3]:
            if entry := code.excerpt(each.name, path, range(each.line, each.end_line + 1)):
                yield entry
    while entry := code.onward("in order", path):
        yield entry


def _longest(functions: Sequence[Definition]) -> list[int]:
    return [each.line for each in sorted(functions, key=lambda f: f.line - f.end_line)[:20]]
