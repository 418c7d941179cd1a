"""The one regular-expression syntax of rules: RE2's, less what its stand-in cannot do alike."""

import re
from functools import cache

_ESCAPE = r"\\(?:[xpP]\{[^}]*\}|.)"
_TOKEN = re.compile(
    rf"{_ESCAPE}|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]"
    r"|\(\?(?:P?<\w+>|[ims-]*[:)]|<?.)|(?:[*+?]|\{\d+(?:,\d*)?\})[?+]?|.",
    re.DOTALL,
)
_REFUSED = (
    (r"\(\?<?[=!]", "look-around, which is not linear. Use `unless` or `where` instead"),
    (r"\\[1-9gk]|\(\?P", "a back-reference, which is not linear"),
    (r"\(\?>|(?:[*+?]|\{.*\})\+", "an atomic match, which a linear search has no need of"),
    (r"\\Z", r"not supported. Write \z for the end of the text"),
    (r"\(\?<?[^:)>]|\\[^\W_AzbBdDsSwWpPxafnrtv]", "not supported"),
    (r"\{(?:\d*,)?(?!1000\b)\d{4,}(?:,\d*)?\}\??", "over the limit of 1000 repeats"),
)
_ANCHORS = frozenset(("^", "$", r"\A", r"\z", r"\b", r"\B"))
_ASCII_CLASSES = {r"\d": "0-9", r"\w": "0-9A-Za-z_", r"\s": r"\t\n\f\r "}


def check_syntax(source: str) -> None:
    """Raise ValueError for a construct that only a backtracking engine has."""
    for token in dict.fromkeys(token for token in _TOKEN.findall(source) if len(token) > 1):
        for refused, why in _REFUSED:
            if re.fullmatch(refused, token):
                raise ValueError(f"`{token}` is {why}")


@cache
def without_anchors(source: str) -> str:
    """An expression that is found in a text whenever `source` is found in any piece of it."""
    return "".join("(?:)" if token in _ANCHORS else token for token in _TOKEN.findall(source))


@cache
def without_edges(source: str) -> tuple[str, bool, bool]:
    """An expression less a `\\b` that starts or ends it, and whether it had each."""
    tokens, depth = _TOKEN.findall(source), 0
    for token in tokens:
        depth += token.count("(") - token.count(")") if token[0] in "()" else 0
        if token == "|" and not depth:
            return source, False, False
    starts, ends = tokens[0] == r"\b", tokens[-1] == r"\b"
    return "".join(tokens[starts : len(tokens) - ends]), starts, ends


@cache
def without_long_counts(source: str) -> str:
    """An expression that matches whatever `source` does, and counts no further than three."""

    def shortened(token: str) -> str:
        count = re.fullmatch(r"\{(\d+)(?:,\d*)?\}\??", token)
        return f"{{{min(int(count[1]), 3)},}}" if count else token

    return "".join(map(shortened, _TOKEN.findall(source)))


def for_backtracking(source: str) -> str:
    """The same expression for the `regex` package, whose classes would take in all of Unicode."""
    return "".join(map(_translate, _TOKEN.findall(source)))


def for_rust(source: str) -> str:
    """`without_anchors`, for Rust's engine. Raises ValueError if that would read it otherwise."""
    tokens = _TOKEN.findall(without_anchors(source))
    for token in tokens:
        in_class = re.sub(_ESCAPE, "e", token[1:]) if token.startswith("[") else ""
        if token in (r"\<", r"\>") or re.search(r"\[|&&|--|~~", in_class):
            raise ValueError(token)
    return "".join(map(_translate, tokens))


def _translate(token: str) -> str:
    if token.startswith("[") and len(token) > 1:
        return re.sub(_ESCAPE, lambda m: _ASCII_CLASSES.get(m[0]) or _code_point(m[0]), token)
    if members := _ASCII_CLASSES.get(token.lower()):
        return f"[{'^' if token[1].isupper() else ''}{members}]"
    spellings = {r"\b": r"(?a:\b)", r"\B": r"(?a:\B)", r"\z": r"\Z", "{": r"\{"}
    return spellings.get(token) or _code_point(token)


def _code_point(token: str) -> str:
    return f"\\U{token[3:-1]:0>8}" if token.startswith(r"\x{") else token
