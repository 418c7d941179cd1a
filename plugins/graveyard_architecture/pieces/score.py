"""How much a piece is worth lifting. Each factor runs from 0 to 1, and any one can sink it."""

import math
import re

from graveyard.api import ramp, split_words
from graveyard_architecture.pieces.measure import Piece

# Names of code that wires one application together, and means nothing outside it.
_GLUE = re.compile(
    r"""action|activity|admin|api|app|application|auth|bin|bot|cmd|command|config|configuration
      |constant|context|controller|dao|dashboard|database|db|demo|dto|entity|example|fixture
      |fragment|game|gui|handler|main|manager|menu|message|middleware|migration|mock|model|page
      |reducer|repository|resource|route|router|scene|schema|screen|script|seed|server|service
      |setting|setup|slice|state|store|type|ui|view|viewmodel""",
    re.VERBOSE,
)
# Names of drawers, which hold unrelated things.
_DRAWER = re.compile(
    r"common|component|core|function|helper|hook|include|internal|js|lib|misc|module|pkg|shared"
    r"|source|src|tool|ts|util|utility"
)
# Names of the kinds of code that libraries are made of.
_GENERAL = re.compile(
    r"pars(?:e|er|ing)\b|lexer|tokeni[sz]|codec|encod|decod|seriali[sz]|tree\b|trie\b|buffer"
    r"|queue|heap|cache|\blru|limiter|retry|pool\b|\bdiff\b|hash|compress|matrix|geometry|noise"
    r"|solver|pathfind|rpc|protocol|interpreter|scheduler|algorithm"
)


def score(piece: Piece) -> float:
    """From 0 to 1."""
    factors = (_substance, _logic, _completeness, _independence, _proof, _generality, _unity)
    return math.prod(factor(piece) for factor in factors)


def _substance(piece: Piece) -> float:
    """Too large to retype, too small to be an application, and not the project itself."""
    size = ramp(piece.lines, 25, 130) * (1 - 0.7 * ramp(piece.lines, 1500, 4000))
    return size * (1 - 0.5 * ramp(piece.share, 0.7, 1))


def _logic(piece: Piece) -> float:
    """Tables, types and accessors decide nothing."""
    decisions = sum(module.branches + module.functions / 2 for module in piece.modules)
    has_names = any(module.public_names for module in piece.modules)
    return ramp(decisions / max(1, piece.lines), 0.02, 0.1) * (1 if has_names else 0.6)


def _completeness(piece: Piece) -> float:
    stubs = sum(module.stubs for module in piece.modules)
    functions = sum(module.functions for module in piece.modules)
    return 1 - 0.7 * ramp(stubs / max(1, functions), 0.05, 0.4)


def _independence(piece: Piece) -> float:
    dragged = min(1, piece.use.tied_lines / max(1, piece.lines))
    ties = (1 - 0.2 * dragged) / (1 + 0.03 * len(piece.use.ties) ** 2)
    return ties * math.pow(0.95, max(0, len(piece.packages) - 2))


def _proof(piece: Piece) -> float:
    """Tests show that it works. Being used shows that it once did."""
    if piece.tests:
        return 1
    return 0.6 if piece.use.users else 0.4


def _generality(piece: Piece) -> float:
    *folders, name = piece.path.split("/")
    words = _words(name.partition(".")[0])
    views = sum(module.lines for module in piece.modules if module.is_view) / max(1, piece.lines)
    own = (m for m in piece.modules if "/" not in m.path.removeprefix(piece.path)[1:])
    names = [name for module in own for name in module.public_names[:3]]
    is_glue = any(map(_GLUE.fullmatch, words))
    if _GENERAL.search(" ".join(words)):
        kind = 0.7 if is_glue else 1.0
    elif is_glue:
        kind = 0.35
    elif folders and all(map(_GLUE.fullmatch, _words(folders[-1]))) and folders[-1] != "app":
        kind = 0.5
    elif all(map(_DRAWER.fullmatch, words)):
        kind = 0.5 if piece.is_folder else 0.6
    else:
        kind = 0.9 if _GENERAL.search(" ".join(_words(" ".join(names)))) else 0.75
    return kind * (1 - 0.45 * views)


def _unity(piece: Piece) -> float:
    return 0.2 + 0.8 * ramp(piece.cohesion, 0.3, 0.9)


def _words(name: str) -> list[str]:
    """The words of a name, in lower case and roughly singular."""
    words = filter(str.isalpha, split_words(name))
    return [re.sub("(?<=..)s$", "", re.sub("ies$", "y", word.lower())) for word in words]
