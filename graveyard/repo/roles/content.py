"""Files named like code whose content says that nobody wrote them as code."""

import json
import re

from graveyard.model.language import Language
from graveyard.repo.roles.knowledge import Sorting, load

_HEAD = 3000
_LONG_LINE = 1000
_TABLE_LINES = 200

_LEADING_COMMENTS = re.compile(
    r"""(?:\s+|<\?php|<\?xml.*|<!doctype.*|['"]use\ strict['"];?|\#(?:ifndef|define|pragma).*
        |(?://|\#(?![a-z])|--|;).*|/\*(?s:.*?)(?:\*/|\Z)|<!--(?s:.*?)(?:-->|\Z))*""",
    re.VERBOSE | re.IGNORECASE,
)
_GENERATED_HEADER = re.compile("|".join(load("files")["content"]["generated_headers"]), re.M)
_BUNDLER_OUTPUT = re.compile("|".join(load("files")["content"]["bundler_output"]), re.M)
_SOURCE_MAP = re.compile(r"^/[/*]# sourceMappingURL=", re.M)
_PAGE_GENERATOR = re.compile(r'<meta name="?generator"? content="(?!\{)', re.IGNORECASE)
_DOCUMENT = re.compile(r"\s*<(?:\?xml|!doctype|html)\b", re.IGNORECASE)
_STRING = re.compile(r""""[^"\n]*"|'[^'\n]*'""")
_LITERAL_LINE = re.compile(
    r"\s*(?:\.?(?:byte|word|d[bwd])\s.*|(?://|/\*|#\s).*|[\w\s.:+-]*+(?:=>?[\w\s.+-]*+)?"
    r"[,\[\]{}](?:[\w\s.,:+\[\]{}-]|=> )*+;?\s*(?://.*|/\*.*)?|[\s\d.+-]*+|\s*\w*\s*:[\w\s.-]*+)"
)
_PROSE_LINE = re.compile(r"[^\W\d_]+,?(?: [^\W\d_][\w'-]*[,.!?]?){5,}")


def leading_comments(text: str) -> str:
    """The comments before the first line of code."""
    found = _LEADING_COMMENTS.match(text, 0, _HEAD)
    return found[0] if found else ""


def generated(text: str, language: Language, header: str) -> Sorting | None:
    """Whether a program wrote this, by its header, a bundler's traces or its shape."""
    if _GENERATED_HEADER.search(header.lower()):
        return Sorting("generated", "generated-file header")
    if language.is_markup and _PAGE_GENERATOR.search(text, 0, _HEAD):
        return Sorting("generated", "generated page")
    if _BUNDLER_OUTPUT.search(text, 0, _HEAD) or _SOURCE_MAP.search(text, max(len(text) - 300, 0)):
        return Sorting("generated", "compiled or bundled code")
    return _long_lines(text)


def _long_lines(text: str) -> Sorting | None:
    if len(text) < _LONG_LINE or len(text) < 150 * text.count("\n"):
        return None
    lines = text.split("\n")
    long = [line for line in lines if len(line) > _LONG_LINE]
    if sum(map(len, long)) < 0.8 * len(text):
        return None
    # A page or script with an embedded picture or library still has its author's own lines.
    if len(lines) - len(long) > 60 + 10 * len(long):
        return None
    sample = max(long, key=len)[:20_000]
    if sum(map(sample.count, ";(<")) * 150 > len(sample):
        return Sorting("generated", "minified code")
    return Sorting("data", "table of literals") if len(lines) - len(long) < 15 else None


def data(path: str, text: str, language: Language) -> Sorting | None:
    """Whether this is data under a code extension."""
    if language.is_markup:
        return None
    if path.endswith(".sql"):
        return Sorting("data", "database dump") if _is_dump(text) else None
    if _is_another_format(path, text):
        return Sorting("data", f"not {language.display}, despite its name")
    return Sorting("data", "table of literals") if _is_table(text) else None


def _is_dump(text: str) -> bool:
    return bool(re.search(r"(?im)^-- .*(?:sql|database|mariadb) dump", text[:500]))


def _is_another_format(path: str, text: str) -> bool:
    if _DOCUMENT.match(text):
        return not path.lower().endswith(tuple(load("files")["content"]["may_hold_markup"]))
    if text[:200].lstrip()[:1] in ("{", "["):
        try:
            return bool(json.loads(text))
        except (ValueError, RecursionError):
            return False
    if any(mark in text for mark in ("=", "{", '"""', "/*", "()", "#!")):
        return False
    lines = [line for line in text[:_HEAD].split("\n") if line.strip()]
    return sum(bool(_PROSE_LINE.match(line)) for line in lines) > 0.6 * len(lines)


def _is_table(text: str) -> bool:
    if text.count("\n") < _TABLE_LINES:
        return False
    lines = text.split("\n")
    # Nearly every real program fails on the first, sparse, pass.
    for sample, allowed in ((lines[20 :: len(lines) // 12], 2), (lines, 10 + len(lines) // 100)):
        code = 0
        for line in sample:
            code += not _LITERAL_LINE.fullmatch(_STRING.sub("0", line)[:300])
            if code > allowed:
                return False
    return True
