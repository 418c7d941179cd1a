"""How the code is divided, and whether a piece of it stands alone."""

from graveyard.api import ExtractCandidate, Observation, Signal, listing, plural, ramp, shell_word
from graveyard_architecture.signals.code import Code

_HARMFUL = ("architecture/god-file", "architecture/god-class", "health/versioned-copy")
_LONG = 600
_BRANCHING = 50


@Signal.define("architecture/heavy-files", supports=("REFACTOR",))
def heavy_files(code: Code) -> Observation | None:
    """Much of the code is in long, complex files, and few tests cover it."""
    heavy = [f for f in code.parsed if f.lines >= _LONG and (f.complexity or 0) >= _BRANCHING]
    health = code.evidence.facts.health
    if not heavy or (health and health.test_count > code.lines / 100):
        return None
    lines = sum(file.lines for file in heavy)
    share = lines / sum(file.lines for file in code.parsed)
    if share < 0.15:
        return None
    # What was never changed again may be a build's output, and is not the one to split.
    git = code.evidence.facts.git
    revised = {each.path for each in git.churn if each.commits > 1} if git else set()
    heavy.sort(key=lambda file: file.path not in revised)
    # A god file's smell gives its size in lines of code, and one file must not have two.
    gods = {each.citations[0].path for each in code.evidence.smells_of("architecture/god-file")}
    size = "long" if heavy[0].path in gods else f"{heavy[0].lines:,} lines long"
    others = " It is not the only such file." if heavy[1:] else ""
    return Observation(
        f"{heavy[0].path} is {size}, and dense with branches.{others}",
        [code.evidence.cite(file.path) for file in heavy[:3]],
        ramp(share, 0.1, 0.4) * ramp(lines, _LONG, 4 * _LONG),
        f"Open {heavy[0].path}, and move one group of related functions to a file of its own.",
    )


@Signal.define("architecture/sound", supports=("SHIP", "REVIVE"), opposes=("REFACTOR",))
def sound(code: Code) -> Observation | None:
    """It has no god file, and no second version of a file beside the first."""
    if code.is_too_little or not code.parsed or not code.evidence.is_free_of(*_HARMFUL):
        return None
    if (heavy := heavy_files.measure(code)) and heavy.strength:
        return None
    largest = code.parsed[0]
    return Observation(
        "No god file or rival version was found. The largest file, "
        f"{largest.path.rpartition('/')[2]}, has {plural(largest.lines, 'line')}.",
        (code.evidence.cite(largest.path),),
        max(ramp(code.lines, 0, code.settings.substantial_lines), 0.2),
    )


@Signal.define("architecture/liftable-piece", supports=("EXTRACT",))
def liftable_piece(code: Code) -> Observation | None:
    """A sizeable piece of general use imports little from the rest of the project."""
    evidence, facts = code.evidence, code.evidence.facts
    if not (facts.architecture and facts.architecture.extract_candidates) or code.is_too_little:
        return None
    piece = facts.architecture.extract_candidates[0]
    # With hardly any rest, the piece is the project. With a great deal, the rest is worth keeping.
    worth = ramp(piece.score, 0.3, 0.8) * ramp(piece.lines / code.total, 0.03, 0.25)
    if code.total - piece.lines < 2 * code.settings.too_little_lines:
        return None
    if facts.git and facts.git.tags:
        return None  # What was released as a whole is worth keeping as one.
    intent = facts.intent
    is_library = intent and intent.kind and intent.kind.name == "library"
    if intent and is_library and intent.declared("usage") and piece.lines > code.total / 2:
        return None  # A documented library's main module is the product, and not a piece of it.
    names = f" ({listing(piece.public_names, 2)})" if piece.public_names else ""
    tests = "its own tests" if piece.tests else "no tests"
    ties = f"{plural(len(piece.ties), 'tie')} to" if piece.ties else "no import of"
    return Observation(
        f"{piece.path} stands alone: {plural(piece.lines, 'line')}{names}, with {tests} and "
        f"{ties} the rest.",
        [evidence.cite(path) for path in (*piece.files[:1], *piece.tests[:1])],
        ramp(worth * (1 if piece.tests else 0.6), 0.3, 0.9),
        _lifting(evidence.profile.name, piece),
    )


def _lifting(repo: str, piece: ExtractCandidate) -> str:
    command = f"graveyard extract {shell_word(repo, 'REPO')} {shell_word(piece.path, 'PIECE')}"
    along = ["its tests"] if piece.tests else []
    if piece.needs:
        size = plural(piece.needed_lines, "line")
        along.append(f"the {size} that it needs from {listing(piece.needs, 2)}")
    company = f", with {' and '.join(along)}" if along else ""
    return f"Run `{command} --to DIR`, which copies {piece.path} to a new folder{company}."
