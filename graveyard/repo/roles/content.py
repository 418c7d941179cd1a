"""Files named like code whose content says that nobody wrote them as code."""

import json
import re

from graveyard.model.language import Language
from graveyard.repo.roles.data_files import Sorting, load

COMPILED = Sorting("generated", "compiled or bundled code")
TABLE = Sorting("data", "table of literals")
SAVED_PAGE = Sorting("vendored", "saved web page")

_HEAD = 3000
_LARGEST_PAGE = 300_000
_LONG_LINE = 1000
_SMALLEST_TABLE = 6000

_LEADING_COMMENTS = re.compile(
    r"""(?:\s+|<\?php|<\?xml.*|<!doctype.*|['"]use\ strict['"];?|\#(?:ifndef|define|pragma).*
        |@charset\ [^;]*;|(?<=\n)namespace\ [\w\\]+\ \{(?=\s*/\*\*)
        |--\[\[(?s:.*?)(?:\]\]|\Z)|(?://|\#(?![a-z])|--|;).*
        |\(\*(?s:.*?)(?:\*\)|\Z)|/\*(?s:.*?)(?:\*/|\Z)|<!--(?s:.*?)(?:-->|\Z))*""",
    re.VERBOSE | re.IGNORECASE,
)
_GENERATED_HEADER = re.compile("|".join(load("files")["content"]["generated_headers"]), re.M)
_BUNDLER_OUTPUT = tuple("\n" + start for start in load("files")["content"]["bundler_output"])
_TRANSPILED = tuple("\n" + start for start in load("files")["content"]["transpiled"])
_COMPILER_OUTPUT = re.compile(
    "\n(?:{})".format("|".join(map(re.escape, load("files")["content"]["compiler_output"])))
)
_BUNDLED = (".js", ".mjs", ".cjs", ".css")
_MINIFIABLE = (*_BUNDLED, ".html", ".htm", ".php", ".lua", ".ts", ".jsx")
_FINGERPRINTED = re.compile(r"[.-](?!\d+\.)[\da-f]{20,64}\.\w+$")  # Digits alone are a time.
_PAGE_GENERATOR = re.compile(r'<meta name="?generator"? content="(?!\{)', re.IGNORECASE)
# What a tool writes into its report of a run, and its template does not yet hold.
_REPORT = re.compile(
    r'<meta content="(?:Robot Framework|Rebot) \d[^"]*" name="Generator">'
    r'|<p>Report generated on \d[^<]*<a href="[^"]*">pytest-html</a>'
    r'|<script>window\.__LIGHTHOUSE_JSON__ = \{"'
)
_DOCUMENT = re.compile(r"\s*<(?:\?xml|!doctype|html)\b", re.IGNORECASE)
# With these, a parser generator points the compiler back at its grammar.
_LINE_DIRECTIVE = re.compile(r'^#line \d+ "', re.MULTILINE)
# An address, and then the machine code that is there.
_LISTING = re.compile(r"(?im)^[ \t]*(?:0x|\$)?[\da-f]{3,16}:[ \t]+[\da-f]{2,8}\s")
_LUA_STUBS = re.compile(r"^--- ?@meta\b", re.MULTILINE)
_LUA_MODULE = re.compile(r"^package\.preload\[.{,200}\bfunction\b", re.MULTILINE)
_GRAPH = re.compile(r"^graph\s*\[", re.MULTILINE)
_COMMENT = re.compile(r"\s*(?://|/?\*|#\s|--|;)")
_STRING = re.compile(r""""[^"\n]*"|'[^'\n]*'""")
_LITERAL_LINE = re.compile(
    r"\s*(?:\.?(?:byte|word|d[bwd])\s.*|[\w\s.:+-]*+(?:=>?[\w\s.+-]*+)?"
    r"[,\[\]{}](?:[\w\s.,:+\[\]{}-]|=> )*+;?\s*(?://.*|/\*.*)?|[\s\d.+-]*+|\s*\w*\s*:[\w\s.-]*+)"
)
_DUMP_MARK = re.compile(
    r"^(?:(?:--|\#) .*(?:sql|database|mariadb|adminer).{,12} dump|/\*!\d{5} SET |-- Dumping "
    r"|SET statement_timeout = 0;|/\*{6} Object: |[ \t]*Navicat .*Transfer)",
    re.IGNORECASE | re.MULTILINE,
)
# An INSERT of values, a row of a longer one, or a row of a COPY.
_ROW = re.compile(
    r"^(?:[ \t]*(?:(?:INSERT|REPLACE) (?!.*\bSELECT\b)|VALUES\b|,? ?\([ \t]*(?:[-\d'\"]|N'|NULL))"
    r"|[^\t\n]+\t[^\t\n]+\t|\d+\t).*",
    re.IGNORECASE | re.MULTILINE,
)
# A word list or a puzzle's input. Even assembly is indented or punctuated.
_BARE_WORDS = re.compile(r"[A-Za-z0-9 \r\n-]+")
_PROSE_LINE = re.compile(r"[^\W\d_]+,?(?: [^\W\d_][\w'-]*[,.!?]?){5,}")


def leading_comments(text: str) -> str:
    """The comments before the first line of code."""
    found = _LEADING_COMMENTS.match(text, 0, _HEAD)
    return found[0] if found else ""


def generated(path: str, text: str, header: str) -> Sorting | None:
    """Whether a program wrote this, by its header, a bundler's traces or its shape."""
    header = header.lower()
    if ("generated" in header or "bison" in header) and _GENERATED_HEADER.search(header):
        return Sorting("generated", "generated-file header")
    if "#line " in text and len(_LINE_DIRECTIVE.findall(text)) >= 10:
        return Sorting("generated", "generated code")
    if path.lower().endswith((".asm", ".s")) and 2 * len(_LISTING.findall(text)) > text.count("\n"):
        return Sorting("generated", "disassembly")
    if path.endswith((".html", ".htm")):
        # A browser writes out a page with no line end after the doctype.
        is_dump = len(text) > _LARGEST_PAGE and text.startswith("<!DOCTYPE html><html")
        if is_dump or "saved from url=" in header:
            return SAVED_PAGE
        if _PAGE_GENERATOR.search(text, 0, _HEAD):
            return Sorting("generated", "generated page")
        if _REPORT.search(text):
            return Sorting("generated", "a tool's report")
    if text.startswith("export type Json =") and "Tables: {" in text:
        return Sorting("generated", "generated database types")
    if "package.preload[" in text and len(_LUA_MODULE.findall(text)) > 1:
        return COMPILED
    if path.endswith(_BUNDLED) and _is_bundled(path, text):
        return COMPILED
    if path.endswith((".js", ".mjs", ".cjs", ".html")) and _COMPILER_OUTPUT.search("\n" + text):
        return COMPILED
    return _long_lines(path, text)


def _is_bundled(path: str, text: str) -> bool:
    if _FINGERPRINTED.search(path) or "# sourceMappingURL=" in text[-300:]:
        return True
    head = "\n" + text[:_HEAD]
    return any(mark in head for mark in _BUNDLER_OUTPUT)


def is_transpiled(path: str, text: str) -> bool:
    """Whether a script has the line that a transpiler puts at the top of each module."""
    return path.endswith(_BUNDLED) and any(mark in "\n" + text[:_HEAD] for mark in _TRANSPILED)


def may_be_from_typescript(text: str) -> bool:
    """The compiler drops every blank line, which tells its output from an older version."""
    return text.count("\n") > 20 and not re.search(r"\n\r?\n", text.strip())


def _long_lines(path: str, text: str) -> Sorting | None:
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
    if path.endswith(_MINIFIABLE) and sum(map(sample.count, ";(<")) * 150 > len(sample):
        return Sorting("generated", "minified code")
    # Code whose line ends were lost in pasting is still the owner's, and broken.
    is_literal = sample.count("(") * 500 < len(sample) and "\\n " not in sample
    return TABLE if is_literal and len(lines) - len(long) < 15 else None


def data(path: str, text: str, language: Language) -> Sorting | None:
    """Whether this is data under a code extension."""
    if language.is_markup:
        return None
    if path.lower().endswith(".sql"):
        return Sorting("data", "database dump") if _is_dump(text) else None
    if path.endswith(".lua") and _LUA_STUBS.search(text, 0, 5 * _HEAD):
        return Sorting("data", "type definitions")
    if _is_another_format(path, text):
        return Sorting("data", f"not {language.display}, despite its name")
    return TABLE if _is_table(text) else None


def _is_dump(text: str) -> bool:
    """By the marks of the tool that wrote it, or because it is mostly rows."""
    if _DUMP_MARK.search(text, 0, _HEAD):
        return True
    return len(text) > _SMALLEST_TABLE and 2 * sum(map(len, _ROW.findall(text))) > len(text)


def _is_another_format(path: str, text: str) -> bool:
    if _DOCUMENT.match(text):
        return not path.lower().endswith(tuple(load("files")["content"]["may_hold_markup"]))
    if path.endswith(".gml") and _GRAPH.search(text, 0, _HEAD):
        return True
    if text[:200].lstrip()[:1] in ("{", "["):
        try:
            return bool(json.loads(text))
        except (ValueError, RecursionError):
            return False
    if text.count("\n") > 50 and _BARE_WORDS.fullmatch(text) and "\n " not in text:
        return True
    if any(mark in text for mark in ("=", "{", '"""', "/*", "()", "#!")):
        return False
    lines = [line for line in text[:_HEAD].split("\n") if line.strip()]
    return sum(bool(_PROSE_LINE.match(line)) for line in lines) > 0.6 * len(lines)


def _is_table(text: str) -> bool:
    if len(text) < _SMALLEST_TABLE:
        return False
    # Nearly every real program is turned away by a few lines from its middle.
    middle = len(text) // 2
    if not _are_literals(text[middle : middle + 1000].split("\n")[1:-1], but=2):
        return False
    lines = [line for line in text.split("\n") if line.strip() and not _COMMENT.match(line)]
    return len(lines) > 50 and _are_literals(lines, but=5 + len(lines) // 100)


def _are_literals(lines: list[str], but: int) -> bool:
    for line in lines:
        if not _COMMENT.match(line) and not _LITERAL_LINE.fullmatch(_STRING.sub("0", line)[:300]):
            but -= 1
            if but < 0:
                return False
    return True
