"""Index lines that are memories themselves. Every session loads them, and no transcript shows it.

A label, such as `notes on the old queue`, only says what a file is about. Whatever is not shown
to be a label is taken for knowledge, since that keeps it in any language.
"""

import re
from collections.abc import Iterator

from graveyard_memory.index import Index, Line
from graveyard_memory.links import without_links

LONGEST_LEAD, LONGEST_LABEL, LONGEST_TOPIC = 4, 8, 14
# The most words that pass for a name, with nothing to show that they are one.
LONGEST_NAME, LONGEST_TITLE = 2, 3

# Chinese and Japanese have no spaces, and about two characters to a word.
_WORD = re.compile(
    r"[\u3040-\u9fff]{1,2}|[^\W_\u3040-\u9fff]+(?:['\u2019./_-][^\W_\u3040-\u9fff]+)*"
)
_FILLER = re.compile(r"the|an?|and|of|old|see|(?:19|20)\d\d.*", re.IGNORECASE)
_LABEL = re.compile(
    r"\b(?:notes?|details|overview|history|list|summary|guide|steps|background|context|plans?|docs"
    r"|set-?up|config|configuration|design|layout|logic|layer|roadmap|status|reference|info|ideas"
    r"|decisions?|conventions|architecture|structure|workflow|process|checklist|tips|entry|memory)"
    r"(?= (?:on|of|about|for|from|and)\b|[,)]|$)",
    re.IGNORECASE,
)
_TOPIC = re.compile(
    r"(?:how|why|what|where|when|which|who|about|(?:\w+ )?(?:notes?|details|overview|history|list"
    r"|summary|guide|steps|background|context) (?:on|of|about|for|from|to))\b",
    re.IGNORECASE,
)
# The other languages' words are for a rule that is as short as a name.
_COMMAND = re.compile(
    r"\b(?:never|always|must|nie|niemals|nicht|immer|keine?|nur|nunca|siempre|sempre|usar|usa"
    r"|não|jamais|toujours|pas|utiliser|mai|nooit|altijd|niet|jangan|не|никогда|всегда|только)\b"
    r"|禁止|不要|必须|必須|必ず|금지",
    re.IGNORECASE,
)
_RULE = re.compile(
    r"\b(?:should|cannot|only|not|instead|unless|prefers?|avoid|important|before|after|until)\b"
    r"|n['\u2019]t\b"
    r"|(?:^|[,;:] )(?:no|use|run|keep|ask|do|make|put|call|pass|skip|stop|write|set|add|check"
    r"|remember|commit|push|restart|pin) \S",
    re.IGNORECASE,
)
_VERB = re.compile(
    r"\b(?:is|are|was|were|has|have|will|can|needs|uses|requires|runs|lives|takes|means|wants|likes"
    r"|owns|breaks|fails|expects|returns|expires|goes|stays|comes|listens|works)\b",
    re.IGNORECASE,
)
# Code, a setting, a port, a version, an amount or an address.
_VALUE = re.compile(
    r"`.+`|\w ?(?:=|->|→) ?\S|(?<!\S)--\w|\b(?!19\d\d\b|20\d\d\b)\d{4,}\b|\d\.\d|\w@\w"
    r"|\d ?(?:%|(?:ms|s|min|[kMG]B)\b)|(?<!\S)~?/\w"
)
_COUNT = re.compile(r"(?<![\w-])\d{1,3}\b")
_ANOTHER_SENTENCE = re.compile(r"(?<=\w\w)[.!?;]\s+\w|[。;].")
_KINDS = r"(user|feedback)"
_KIND_IN_NAME = re.compile(rf"(?:^|/){_KINDS}[_./-]|[_-](feedback)\.md$")
_KIND_AS_TAG = re.compile(rf"[(\[|*`#](?:type: ?)?{_KINDS}(?:[)\]|*`]|$)|\b{_KINDS}\W{{0,2}}:")
_KIND_AS_HEADING = re.compile(
    r"\b(feedback)\b|^\W*(?:about )?(?:the )?(user)(?: (?:pref|prof|memor|info|context|\W).*)?\W*$"
)
_HEADING = re.compile(r" {0,3}(#{1,6})(?!#)|\*\*[^*]+\*\*:?\s*$")
_BOLD, _PLAIN = 7, 8  # Levels below those of `#`.


def says_something(line: Line) -> bool:
    """Whether a line would tell a reader something if its links led nowhere."""
    lead, *rest = (_plain(part) for part in without_links(line.text))
    titles = [_plain(text) for link in line.links for text in (link.title, link.aside)]
    return (
        len(_WORD.findall(lead)) > LONGEST_LEAD
        or _is_statement(lead)
        or _is_statement(" ".join(filter(None, rest)))
        or any(_is_statement(title.replace("`", ""), is_title=True) for title in titles)
    )


def kind_of(index: Index, line: Line, name: str) -> str | None:
    """`user` or `feedback`, if the index itself shows a line to be of that type."""
    tags = " ".join([*without_links(line.text), *(link.title for link in line.links)])
    signs = [_KIND_IN_NAME.search(name.lower()), _KIND_AS_TAG.search(tags.lower())]
    signs += [_KIND_AS_HEADING.search(heading.lower()) for heading in _headings(index, line)]
    return next((found[1] or found[2] for found in signs if found), None)


def _plain(text: str) -> str:
    return re.sub(r"^(?:\s*\d+[.)]\s)?[^\w`~/]*|[^\w`%]+$", "", text.replace("*", ""))


def _is_statement(text: str, *, is_title: bool = False) -> bool:
    words = _WORD.findall(text)
    if _VALUE.search(text) or _ANOTHER_SENTENCE.search(text):
        return True
    if len(words) < 2:
        return False
    if _COMMAND.search(text):
        return True
    if _TOPIC.match(text) and not re.search("[,:—]", text):
        return len(words) > LONGEST_TOPIC
    if len(words) > LONGEST_LABEL or _RULE.search(text) or _VERB.search(text):
        return True
    if _COUNT.search(text) and not is_title:  # A title's number is part of a name: Phase 2.
        return True
    most = LONGEST_TITLE if is_title else LONGEST_NAME if "".join(words).isascii() else 1
    return sum(not _FILLER.fullmatch(word) for word in words) > most and not _LABEL.search(text)


def _headings(index: Index, line: Line) -> Iterator[str]:
    """Those that a line stands under, the nearest first."""
    level = _PLAIN + 1
    for other in reversed(index.lines[: line.number - 1]):
        if (its_level := _level(other)) and its_level < level:
            level = its_level
            yield other.text


def _level(line: Line) -> int | None:
    """A few words with no link are a heading too: `Feedback:`, or the top of a nested list."""
    if not line.is_loaded or line.is_example:
        return None
    if found := _HEADING.match(line.text):
        return len(found[1]) if found[1] else _BOLD
    is_plain = not line.links and ".md" not in line.text
    return _PLAIN if is_plain and 0 < len(_WORD.findall(line.text)) <= LONGEST_TITLE else None
