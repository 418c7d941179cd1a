"""Judges how much there is, whether its structure does harm, and what could be lifted out."""

from collections.abc import Iterator, Sequence

from graveyard.api import Case, Citation, Evidence, Finding, Smell, listing, plural, ramp
from graveyard_architecture.settings import ArchitectureSettings

_HARMFUL = ("architecture/god-file", "architecture/god-class", "health/versioned-copy")


def assess(case: Case, settings: ArchitectureSettings) -> Iterator[Finding]:
    """Only the owner's own code counts."""
    evidence = case.evidence
    if evidence.facts.architecture is None:
        return
    yield from _size(evidence, settings)
    if evidence.code_lines < settings.too_little_lines:
        return
    yield from _god_files(evidence, settings)
    giants = list(_giants(evidence))
    yield from giants
    yield from _dead_code(evidence)
    yield from _mostly_scaffold(evidence)
    yield from _broken(evidence)
    yield from _piece(evidence, settings)
    if evidence.is_free_of(*_HARMFUL) and all(each.strength < 0.5 for each in giants):
        yield from _heavy_files(evidence) or _sound(evidence, settings)


def _places(smells: Sequence[Smell]) -> tuple[Citation, ...]:
    return tuple(smell.citations[0] for smell in smells[:3])


def _size(evidence: Evidence, settings: ArchitectureSettings) -> Iterator[Finding]:
    sources = sorted((f for f in evidence.files if f.role == "source"), key=lambda f: -f.lines)
    lines, total = evidence.code_lines, sum(file.lines for file in sources)
    citations = (evidence.cite(sources[0].path if sources else None),)
    where = f"in {sources[0].path}" if len(sources) == 1 else f"in {plural(len(sources), 'file')}"
    not_own = ("vendored", "generated", "scaffold")
    others = sum(each.files for each in evidence.coverage.left_out if each.role in not_own)
    aside = f", beside {plural(others, 'file')} that the owner did not write" if others > 9 else ""
    amount = f"{plural(total, 'line')} {where}{aside}"
    if lines < settings.too_little_lines:
        yield Finding(
            id="architecture/too-little",
            text=f"Its own code is only {amount}." if sources else f"It has no own code{aside}.",
            citations=citations,
            strength=1,
            supports=("INSUFFICIENT_DATA",),
            opposes=("REVIVE", "REFACTOR"),
        )
    elif lines < settings.substantial_lines:
        # A small tool that someone troubled to explain is small on purpose.
        intent = evidence.facts.intent
        is_explained = intent and (intent.declared("usage") or intent.declared("demo"))
        yield Finding(
            id="architecture/small",
            text=f"There is little to lose: its own code is {amount}.",
            citations=citations,
            strength=ramp(lines, settings.substantial_lines, 2 * settings.too_little_lines)
            * (0.5 if is_explained else 1),
            supports=("KILL",),
            opposes=("REVIVE", "REFACTOR"),
        )
    else:
        yield Finding(
            id="architecture/substantial",
            text=f"It holds real work: {amount}.",
            citations=citations,
            strength=ramp(lines, 0, 4 * settings.substantial_lines),
            supports=("REVIVE", "REFACTOR", "SHIP"),
        )


def _mostly_scaffold(evidence: Evidence) -> Iterator[Finding]:
    stock = [each for each in evidence.coverage.left_out if each.role == "scaffold"]
    count, own = sum(each.files for each in stock), len(evidence.files)
    if count > max(own / 2, 10):
        yield Finding(
            id="architecture/mostly-scaffold",
            text=f"Much of it came from a generator: {count} stock files ({stock[0].reason}) to "
            f"{own} of its own.",
            citations=(evidence.cite(stock[0].example),),
            strength=ramp(count / own, 0.25, 1.5),
            supports=("KILL",),
        )


def _heavy_files(evidence: Evidence) -> list[Finding]:
    """One long file is usual. Several that hold much of the code, untested, are a habit."""
    sources = [file for file in evidence.files if file.role == "source" and file.complexity]
    heavy = [file for file in sources if file.lines >= 600 and (file.complexity or 0) >= 50]
    heavy.sort(key=lambda file: -file.lines)
    share = sum(file.lines for file in heavy) / max(sum(file.lines for file in sources), 1)
    health = evidence.facts.health
    if len(heavy) < 2 or share < 0.15 or (health and health.test_count > evidence.code_lines / 200):
        return []
    return [
        Finding(
            id="architecture/heavy-files",
            text=f"{share:.0%} of the code is in {len(heavy)} long, branching files with few tests "
            f"or none, led by {heavy[0].path} at {heavy[0].lines:,} lines.",
            citations=tuple(evidence.cite(file.path) for file in heavy[:3]),
            strength=ramp(share, 0, 0.4),
            supports=("REFACTOR",),
            action=f"Put a test around {heavy[0].path}, then move its largest part out.",
        )
    ]


def _sound(evidence: Evidence, settings: ArchitectureSettings) -> Iterator[Finding]:
    sources = [file for file in evidence.files if file.role == "source" and file.complexity]
    if largest := max(sources, key=lambda file: file.lines, default=None):
        name, size = largest.path.rpartition("/")[2], plural(largest.lines, "line")
        is_long = largest.lines >= settings.substantial_lines
        remark = (
            f"{name} is long, at {size}, but does one job"
            if is_long
            else f"The largest file, {name}, has {size}"
        )
        yield Finding(
            id="architecture/sound",
            text=f"Its structure is sound, with no god file or rival version. {remark}.",
            citations=(evidence.cite(largest.path),),
            strength=max(ramp(evidence.code_lines, 0, settings.substantial_lines), 0.2),
            supports=("SHIP", "REVIVE"),
            opposes=("REFACTOR",),
        )


def _god_files(evidence: Evidence, settings: ArchitectureSettings) -> Iterator[Finding]:
    gods = evidence.smells_of("architecture/god-file", "architecture/god-class")
    if not gods:
        return
    gods.sort(key=lambda smell: -smell.number("lines"))
    lines = sum(smell.number("lines") for smell in gods)
    others = [str(smell.citations[0].path) for smell in gods[1:]]
    also = f" The same goes for {listing(others, 2)}." if others else ""
    # One overloaded file among many sound ones is a chore. A quarter of the code is the project.
    harm = max(ramp(lines / evidence.code_lines, 0.03, 0.25), ramp(lines, 1_000, 5_000))
    yield Finding(
        id="architecture/god-files",
        text=gods[0].message + also,
        citations=_places(gods),
        strength=max(harm * ramp(evidence.code_lines, 0, 2 * settings.substantial_lines), 0.1),
        supports=("REFACTOR",),
        opposes=("SHIP",),
        action=gods[0].fix,
    )


def _giants(evidence: Evidence) -> Iterator[Finding]:
    if giants := evidence.smells_of("architecture/giant-function"):
        giants.sort(key=lambda smell: -smell.number("lines"))
        lines = sum(smell.number("lines") for smell in giants)
        yield Finding(
            id="architecture/giant-functions",
            text=giants[0].message,
            citations=_places(giants),
            strength=max(ramp(lines / evidence.code_lines, 0, 0.3), 0.1),
            supports=("REFACTOR",),
            opposes=("SHIP",),
            action=giants[0].fix,
        )


def _dead_code(evidence: Evidence) -> Iterator[Finding]:
    unreached = evidence.smells_of("architecture/unreached-module")
    unreached.sort(key=lambda smell: -smell.number("lines"))
    total = sum(file.lines for file in evidence.files if file.role == "source")
    share = sum(smell.number("lines") for smell in unreached) / total
    if share > 0.15:
        yield Finding(
            id="architecture/dead-code",
            text=f"{share:.0%} of the code is never used. {unreached[0].message}",
            citations=_places(unreached),
            strength=ramp(share, 0.1, 0.4),
            supports=("REFACTOR", "KILL"),
            opposes=("SHIP",),
            action=f"Wire in or delete {unreached[0].citations[0].path} and what goes with it.",
        )


def _broken(evidence: Evidence) -> Iterator[Finding]:
    for name, strength in (
        ("missing-import", 1),
        ("missing-entry-point", 0.5),
        ("undeclared-import", 0.2),
    ):
        if smells := evidence.smells_of(f"architecture/{name}"):
            smells.sort(key=lambda smell: not smell.details.get("reachedFromEntryPoint", True))
            first = smells[0]
            yield Finding(
                id=f"architecture/{name}",
                text=first.message,
                citations=first.citations[:3],
                strength=strength if first.details.get("reachedFromEntryPoint", True) else 0.2,
                supports=first.bears_on.supports,
                opposes=first.bears_on.opposes,
                action=first.first_step,
            )


def _piece(evidence: Evidence, settings: ArchitectureSettings) -> Iterator[Finding]:
    candidates = (
        evidence.facts.architecture.extract_candidates if evidence.facts.architecture else ()
    )
    if not candidates:
        return
    piece = candidates[0]
    total = sum(file.lines for file in evidence.files if file.role == "source")
    # With hardly any rest, the piece is the project. With a great deal, the rest is worth keeping.
    worth = ramp(piece.score, 0.3, 0.8) * ramp(piece.lines / total, 0.03, 0.25)
    if total - piece.lines < 2 * settings.too_little_lines or worth < 0.05:
        return
    intent = evidence.facts.intent
    is_library = intent and intent.kind and intent.kind.name == "library"
    if intent and is_library and intent.declared("usage") and piece.lines > total / 2:
        return  # A documented library's main module is the product, and not a piece of it.
    names = f" ({listing(piece.public_names, 2)})" if piece.public_names else ""
    tests = "its own tests" if piece.tests else "no tests"
    ties = f"{plural(len(piece.ties), 'tie')} to" if piece.ties else "no import of"
    cut = f", and cut the import at {piece.ties[0].label}" if piece.ties else ""
    travelling = [test for test in piece.tests if not test.startswith(piece.path)]
    yield Finding(
        id="architecture/liftable-piece",
        text=f"{piece.path} stands alone: {plural(piece.lines, 'line')}{names}, with {tests} and "
        f"{ties} the rest.",
        citations=tuple(map(evidence.cite, (*piece.files[:1], *piece.tests[:1]))),
        strength=worth * (1 if piece.tests else 0.5),
        supports=("EXTRACT",),
        action=f"Copy {listing([piece.path, *travelling])} into a new repository{cut}.",
    )
