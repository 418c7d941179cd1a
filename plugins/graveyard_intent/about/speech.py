"""The headings, prompts and buttons that a program shows its user."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from graveyard.api import Citation, Project, TreeFile

_FILES, _LAYOUTS = 40, 10
_HEAD, _LONGEST = 12_000, 110
_UNSHOWN = re.compile(
    r"(?ms)<!--.*?(?:-->|\Z)|<(style|svg)\b.*?(?:</\1>|\Z)|^[ \t]*/\*.*?(?:\*/|\Z)"
    r"|^[ \t]*(?:#|//|--|;)[^\n]*"
)
_ARGUMENT = (
    r"""\w{,20}[ \t]*(?:\([ \t]*(?:\w+, ?)?(?:text ?= ?)?|[=:][ \t]*)["']([^"'\n]{3,110})["']"""
)
_CONTENT = r"""(?:\s(?:=>|[^<>]){,300}+)?(?<!/)>([^<>{}]{3,200})<(?=/|br|span)"""
# Only what is there to be read by anyone. What a program prints or keeps may be a secret.
_KINDS = {
    "heading": (
        rf"(?:title|caption|heading|window|JFrame){_ARGUMENT}",
        rf'<(?:h[12]|title|string name="\w*(?:title|app_name)\w*"){_CONTENT}',
    ),
    "prompt": (rf"\b(?:input|raw_input|prompt|placeholder|hint){_ARGUMENT}",),
    "button": (rf"(?:button|btn)\w{{,30}}(?:\.text)?{_ARGUMENT}", rf"<button{_CONTENT}"),
}
_SHOWN = [(kind, re.compile(each, re.IGNORECASE)) for kind, all_ in _KINDS.items() for each in all_]
# The scanner masks what it knows for a credential. A phrase near such a word may be one too.
_SECRET = re.compile(
    r"(?i)pass|pwd|psk|wpa|secret|token|key|\bpin\b|cred|mnemonic|phrase|seed|log.?in"
    r"|senha|contrase|kennw|парол|密码"
)
_NEAR = 120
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
    """`kind` is `heading`, `prompt` or `button`."""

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
        for text, kind, line in _in_file((project.read(file.path) or "")[:_HEAD]):
            if said := _plain(text):
                yield Phrase(said, kind, project.cite(file.path, line), kind not in kinds)
                kinds.add(kind)


def _in_file(text: str) -> Iterator[tuple[str, str, int]]:
    text = _UNSHOWN.sub(lambda found: "\n" * found[0].count("\n"), text)
    for kind, pattern in _SHOWN:
        for found in pattern.finditer(text):
            if not _SECRET.search(text, max(found.start() - _NEAR, 0), found.end()):
                yield found[1], kind, text.count("\n", 0, found.start()) + 1


def _plain(text: str) -> str:
    """Its first sentence, without ornament. Empty unless that is all words."""
    text = " ".join(re.sub(r"\\[ntr]", " ", html.unescape(text)).replace("\\'", "'").split())
    text = _SENTENCE_END.split(text, 1)[0][: _LONGEST * 2]
    text = re.sub(r"^\W+|(?:%\w|\{[^{}]*\}|\W)++$", "", text)
    is_plain = 3 < len(text) < _LONGEST and _PROSE.fullmatch(text) and not _NOT_WORDS.search(text)
    return text if is_plain else ""
