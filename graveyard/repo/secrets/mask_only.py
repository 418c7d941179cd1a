"""What is masked and never reported: any value that may be a credential, by where it stands."""

import re
from collections.abc import Callable, Collection, Iterator

from graveyard.repo.safe_regex import find_all
from graveyard.repo.secrets.patterns import Finding
from graveyard.repo.secrets.values import is_random, may_be_credential

_PASSWORD = r"(?:pass(?:w(?:or)?d|phrase|code)?|pwd|psk|senha|secret)"
_KEY = (
    r"(?:token|credentials?|(?:api|access|secret|private|auth|app|master|licen[cs]e)[_ -]?key"
    r"|[_.-]key|[_.-]pat|auth(?:orization)?|cookie|key_base|sess(?:ion)?_?id)"
)
_NAME = rf"(?i:{_PASSWORD}|{_KEY})(?:_?\d|_[A-Z]+)?"
_QUOTE = r"""\\?["'`]"""
_CLOSE = r"""(?:\\?["'`]\]?|\*\*)?[ \t]*"""
_IS = rf"{_CLOSE}(?::[ \t]*(?:&'\w+ )?[\w&]+\??[ \t]*=|=>|[:=]=?=?|\|\||\?\?)(?:\*\*)?"
_SET = rf"{_CLOSE}(?::=|=>|[:=])(?:\*\*)?"
_QUOTED = rf"""(?P<secret>[^\s"'`\\]{{4,}}){_QUOTE}"""
_BARE = r"""(?P<secret>[^\s"'`\\=<>(\[{][^\s"'`\\]{3,})"""
_MIXED = r"""(?P<secret>[^\s"'`\\=<>(\[{]*(?:\d|[a-z][A-Z][a-z]?[A-Z]|\w[!@#%&*]\w)[^\s"'`\\]*)"""
# What may not be in a credential, so that `f"https://{user}:{password}@..."` stays code.
_STOP = r"""\s/"'`<>{}\\"""

_NAMES_PASSWORD = re.compile(rb"(?i)(?:pass(?:w(?:or)?d|phrase)|pwd|secret|[^a-z]pass)\W*\Z")
_NAMES_VARIABLE = re.compile(rb"(?:PASS|PWD|SECRET|TOKEN|API_?KEY)[A-Z_]*=\Z")
_WHAT_FOLLOWS = re.compile(rb"[;&,][\w-]+[=:]|[;,]/[/*]|</|&(?:amp|quot);|[)\]}][;,]|&&")
_CALL = re.compile(rb"[\w.$@:?!&*>-]+[(\[{<]")
_MEMBER = re.compile(rb"[!&*]*[A-Za-z_$@]\w*(?:(?:\??\.|::|->)[A-Za-z_]\w*)+!?")

Test = Callable[[bytes, bytes], bool]
"""Takes the text that leads up to a value, and the value."""


def _always(lead: bytes, value: bytes) -> bool:
    return True


def _is_generated(lead: bytes, value: bytes) -> bool:
    return is_random(value) and may_be_credential(value)


def _is_stray(lead: bytes, value: bytes) -> bool:
    is_commit_or_digest = len(value) in (40, 64) and not value.strip(b"0123456789abcdef")
    return len(value) >= 24 and not is_commit_or_digest and is_random(value)


def _is_mixed(lead: bytes, value: bytes) -> bool:
    is_mixed = re.search(rb"[A-Za-z]", value) and re.search(rb"\d|[!@#%&*].", value)
    return (len(value) >= 8 and bool(is_mixed) and may_be_credential(value)) or _is_generated(
        lead, value
    )


def _is_literal(lead: bytes, value: bytes) -> bool:
    # In `"token=" + token + "&"`, what stands between the quotes is code.
    if re.fullmatch(rb"[+.,&%].*[+.,&(\[=:]|[)\]};,:].*[,(\[=:+]", value, re.DOTALL):
        return False
    return may_be_credential(value) if _NAMES_PASSWORD.search(lead) else _is_mixed(lead, value)


def _is_setting(lead: bytes, value: bytes) -> bool:
    if _CALL.match(value) or _MEMBER.fullmatch(value):
        is_closed = all(value.count(a) == value.count(b) for a, b in (b"()", b"[]", b"{}"))
        is_code = _CALL.match(value) and not (is_closed and _NAMES_VARIABLE.search(lead))
        return not is_code and is_random(re.split(rb"[.(\[{<]", value)[0])
    if re.search(rb"[()\[\]{}]|^\w{0,2}[;,]", value) and not _NAMES_VARIABLE.search(lead):
        return False
    return may_be_credential(value) if _NAMES_VARIABLE.search(lead) else _is_mixed(lead, value)


STRAY = (
    r"""(?:\A|[`(]|[^:] |[^d]: |(?:\(|[a-z] )["'])"""
    r"(?P<secret>(?:[A-Za-z]{12,}\d|[A-Za-z]{0,11}\d[A-Za-z0-9]{12})[A-Za-z0-9]*)"
)
"""A word of running text that has no name beside it, and is no `id: `."""
_UNQUOTED: dict[str, Test] = {
    rf"{_NAME}{_SET}[ \t]*{_BARE}": _is_setting,
    rf"(?i:{_PASSWORD}|token|key|bearer|basic)[ \t]+"
    rf"(?:(?:is|to|was|now)[ :]+)?{_MIXED}": _is_setting,
}
PATTERNS: dict[str, Test] = {
    rf"://[^{_STOP}:@]*:(?P<secret>[^{_STOP}]+)@": _always,
    rf"(?i:https?)://(?P<secret>[^{_STOP}:@?#]+(?::[^{_STOP}]*)?)@": _always,
    r"[?&#](?i:(?:[a-z]+[_-]){0,2}(?:token|secret|password|passwd|pwd|signature|credential)"
    r"|(?:api|access|secret|app)[_-]?key|key|sig|auth|appid)=(?P<secret>[\w%+/.~=-]{8,})": _always,
    rf"{_NAME}{_IS}[ \t]*[bru@]?{_QUOTE}{_QUOTED}": _is_literal,
    rf"""{_NAME}(?:["'],|["']?\)?[ \t]+(?:is |or |value=)?|\()[ \t]*{_QUOTE}{_QUOTED}""": _is_mixed,
    rf"{_NAME}{_IS}[ \t]*b?'(?P<secret>[^'\n\\]*\\x[0-9a-f]{{2}}(?:[^'\n\\]|\\.){{8,}})'": _always,
    rf"(?i:key)(?:{_IS})?[ \t]*{_QUOTE}{_QUOTED}": _is_generated,
    rf"""{_NAME}"?>(?:</key>\s*<string>)?(?P<secret>[^\s"'<>{{}}]{{4,}})</""": _is_mixed,
    r"""(?:PASSWORD|PASSPHRASE|SECRET)=\\?["']"""
    r"""(?P<secret>\w[\w!@#%*-]*(?: [\w!@#%*-]+)+)\\?["']""": _always,
    r"""(?:mysql\w*|mariadb|mongo\w*|sshpass|redis-cli|docker login)(?: [^\s"'`]+)*? """
    r"""-[pa] ?\\?["']?(?P<secret>[^\s"'`\\$-][^\s"'`\\]{5,})""": _is_mixed,
    r""" (?:-u|--user)[ =]\\?["']?[\w.@-]+:(?P<secret>[^\s"'`\\$]{6,})""": _is_literal,
    STRAY: _is_stray,
    **_UNQUOTED,
}


def find_loosely(data: bytes, possible: Collection[str]) -> Iterator[Finding]:
    """The values of those patterns that are `possible`."""
    for regex, test in PATTERNS.items():
        is_unquoted = regex in _UNQUOTED
        for found in find_all(regex, data) if regex in possible else ():
            start, end = found.groups["secret"]
            value = _trimmed(data[start:end]) if is_unquoted else data[start:end]
            if value and test(data[max(0, start - 40) : start], value):
                yield Finding((start, start + len(value)), is_guess=is_unquoted)


def _trimmed(value: bytes) -> bytes:
    """Less the punctuation of the sentence, the call or the connection string that it is in."""
    return _WHAT_FOLLOWS.split(value, maxsplit=1)[0].rstrip(b".,;:)]}>")
