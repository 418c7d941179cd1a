"""What a program says to its user."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from graveyard.api import Citation, Project, TreeFile

_FILES, _LAYOUTS = 40, 10
_HEAD, _LONGEST_LINE, _LONGEST = 12_000, 300, 110
_UNSHOWN = re.compile(
    r"(?ms)<!--.*?(?:-->|\Z)|<(style|svg)\b.*?(?:</\1>|\Z)|^[ \t]*/\*.*?(?:\*/|\Z)"
    r"|^[ \t]*(?:#|//|--|;)[^\n]*"
)
_LITERAL = re.compile(r""""((?:[^"\\\n]|\\.)*)"|(?<!\w)'((?:[^'\\\n]|\\.)*)'""")
_ELEMENT = re.compile(
    r"""<([\w.]+)(?: name="(\w+)")?(?:=>|[^<>]){,300}+(?<!/)>([^<>{}]{3,200})<(?=/|br|span)"""
)
# By the element that holds it, or by the code before it.
_SHOWN_AS = {
    "heading": re.compile(
        r"(?i)title|caption|heading|header(?![s(])|window\(|JFrame|app_name|^h[12] "
    ),
    "prompt": re.compile(r"(?i)input\(|prompt|placeholder|hint"),
    "button": re.compile(r"(?i)button|btn|menu"),
    "message": re.compile(
        r"(?i)print|puts|write|cout|echo|\bsay|reply|text\b|label|message|help|usage|descri|toast"
        r"|^(?:p|h\d|a|li|th|span|div|string) "
    ),
}
_LABELS = ("heading", "button")
_ASIDE = re.compile(r"(?i)err|except|throw|raise|panic|assert|fatal|warn|debug|\blog(?!in|o)|font")
# The scanner masks what it knows for a credential. A phrase beside such a word may be one too.
_SECRET = re.compile(r"(?i)pass|pwd|psk|secret|token|key|auth|cred|mnemonic|seed|senha|login|conn")
_GIVES_A_SECRET = re.compile(
    r"(?i)\b(?:pass(?:w\w+|phrase|code)?|pwd|secret|token|key|pin|senha|contrase\w+|mot de passe)\b"
    r"(?!$)"
)
_ATTRIBUTE = re.compile(r"""(?i)(?:[\s"'](?:[:@*]|v-)[\w.:-]+|class\w*|style|name|id|[\])])=\{?$""")
_MARKUP = re.compile(
    r"\.(?:html?|[jt]sx|js|vue|svelte|astro|erb|ejs|twig|php|cshtml|razor|jsp|xml)$"
)
_LAYOUT = re.compile(
    r"res/(?:values/strings|layout/\w+)\.xml$|\.(?:xaml|fxml|Designer\.(?:cs|vb))$"
)
_SENTENCE_END = re.compile(r"(?<=\w\w\w)[.!] | \(|。")
_PROSE = re.compile(r"(?:[^\W_]|[ ,.:!?'\u2019/+&、-])+")
# Names from the code, queries, masked values, and what mixes letters and digits as a password does.
_NOT_WORDS = re.compile(
    r"\b[a-z]{2,}[A-Z]|[a-z][A-Z][a-z]+[A-Z]|\w\.[a-zA-Z]{2}"
    r"|SELECT|INSERT|CREATE|UPDATE|REDACTED|\d{3}|\w/\w+/|^[a-z]+-[a-z]+ |[a-z]\d"
)


class Phrase(NamedTuple):
    """`kind` is how it is shown."""

    text: str
    kind: str
    citation: Citation
    is_first: bool
    """Of its kind, in its file."""


def find_phrases(project: Project, code: Sequence[TreeFile]) -> Iterator[Phrase]:
    """All that are plain words, however little they tell."""
    files = (file for file in project.files.values() if file.role != "vendored")
    layouts = islice((file for file in files if _LAYOUT.search(file.path)), _LAYOUTS)
    for file in [*code[:_FILES], *layouts]:
        kinds = set()
        for text, kind, line in _in_file((project.read(file.path) or "")[:_HEAD], file.path):
            if kind and (said := _plain(text)) and (" " in said or kind in _LABELS):
                yield Phrase(said, kind, project.cite(file.path, line), kind not in kinds)
                kinds.add(kind)


def _in_file(text: str, path: str) -> Iterator[tuple[str, str, int]]:
    text = _UNSHOWN.sub(lambda found: "\n" * found[0].count("\n"), text)
    for at, line in enumerate(text.split("\n"), 1):
        for found in _LITERAL.finditer(line if len(line) < _LONGEST_LINE else ""):
            before, said = line[: found.start()], found[1] or found[2] or ""
            if " " in said and not (_is_private(before) or _ATTRIBUTE.search(before)):
                yield said, _kind(before[-40:]), at
    for found in _ELEMENT.finditer(text if _MARKUP.search(path) else ""):
        if not _is_private(tag := f"{found[1]} {found[2] or ''}"):
            yield found[3], _kind(tag), text.count("\n", 0, found.start()) + 1


def _is_private(context: str) -> bool:
    return bool(_ASIDE.search(context) or _SECRET.search(context))


def _kind(context: str) -> str:
    """Empty if nothing says that it is shown."""
    return next((kind for kind, sign in _SHOWN_AS.items() if sign.search(context)), "")


def _plain(text: str) -> str:
    """Its first sentence, without ornament. Empty unless that is all words."""
    text = " ".join(re.sub(r"\\[ntr]", " ", html.unescape(text)).replace("\\'", "'").split())
    text = _SENTENCE_END.split(text, 1)[0][: _LONGEST * 2]
    text = re.sub(r"^\W+|(?:%\w|\{[^{}]*\}|\W)++$", "", text)
    is_plain = 3 < len(text) < _LONGEST and _PROSE.fullmatch(text) and not _NOT_WORDS.search(text)
    return text if is_plain and not _GIVES_A_SECRET.search(text) else ""
