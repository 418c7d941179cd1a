"""What the text around a value says of it, in any language: its name, and the server it is for."""

import re

from graveyard.model.words import split_words

_NAME_REACH = 120
_IDENTIFIER = re.compile(rb"[A-Za-z][\w.-]*")
_TYPE = re.compile(rb"(?<!:):[ \t]*(?:&'\w+ )?[\w&.<>\[\]?| ]+=(?=[^=\w]*\w?[\"'`]?\Z)")
_ESCAPE = re.compile(rb"\\[nrt]|&amp;|&quot;")
# These stand between a name and its value.
_FILLER = re.compile(
    rb"(?i)(?:default_?)?value|str(?:ing)?|from|use_?state|text|content|default|or|new|android"
    rb"|some|[bfrul]"
)

_SERVER = re.compile(
    rb"""(?i)(?P<scheme>postgres\w*|mysql|mariadb|sqlserver|mongodb|rediss?|amqps?|bolt|neo4j"""
    rb"""|smtps?|imaps?|s?ftp|h2:\w+|oracle:thin)(?:\+\w+)?:(?://|@/{0,2})(?:[^\s/@"']*@)?"""
    rb"""(?P<address>[\w.-]+)"""
    rb"""|(?P<name>host(?:name)?|server(?:name)?|source|service|addr(?:ess)?|connection|smtp\w{0,4})"""
    rb"""(?:["']?\]?[ \t]*(?:=>|[:=(,])|["'] value=)[ \t]*"""
    rb"""(?:[\w.]+(?:\(["']\w+["'],| \|\|) )?["']?(?:tcp:)?(?P<host>[\w.()\\-]+)"""
    rb"""|["'](?P<alone>localhost|127\.0\.0\.1)["']"""
    rb"""|(?:connect|smtp(?:_ssl)?|ftp|ssh)\(["'](?P<called>[\w-]+(?:\.[\w-]+){2,})["']"""
    rb"""|https?://(?P<site>[\w.-]+)[^\s"']{0,80}?(?:log_?in|sign_?in|auth|token|session)"""
)
_DATABASE = re.compile(
    rb"\b(?:db|database|datasource|jdbc|pg\w*|postgres\w*|m[sy]sql|sql\w*|mariadb|mongo\w*"
    rb"|oracle|h|connection|source)\b"
)
_SERVICE = re.compile(rb"mail|smtp|imap|redis|rabbit|amqp|neo|bolt|ftp|elastic|wifi|mqtt|store")
_ALIASES = {b"smtp": b"mail", b"imap": b"mail", b"amqp": b"rabbit", b"bolt": b"neo"}


def name_words(data: bytes, value: int) -> bytes:
    """The name that leads up to an offset, as lower-case words: `open weather api key`."""
    lead = _TYPE.sub(b"=", _ESCAPE.sub(b" ", data[max(0, value - _NAME_REACH) : value]))
    names = list(_IDENTIFIER.finditer(lead.replace(b"</key>", b" ")))
    while names and _FILLER.fullmatch(names[-1][0]):
        names.pop()
    if not names:
        return b""
    words = _words(names[-1][0])
    # In a document or a note, a name has spaces: `Client secret: ...`.
    if len(words) == 1 and names[1:] and names[-2].end() + 1 == names[-1].start():
        before = names[-1].string[names[-2].start() : names[-1].start()]
        words[:0] = _words(before)[-1:] if before.endswith(b" ") else []
    return b" ".join(words).lower()


def _words(name: bytes) -> list[bytes]:
    return [word.encode() for word in split_words(name.decode()) if word.isalpha()]


def server(data: bytes, value: int, reach: int) -> bytes:
    """The nearest host that the value may be for. `SMTP_PASS` is not for `DB_HOST`."""
    start = max(0, value - reach)
    near, own = data[start : value + reach], _service(name_words(data, value))
    hosts = []
    for found in _SERVER.finditer(near):
        name = name_words(near, found.end("name")) if found["name"] else found["scheme"] or b""
        theirs = _service(name.lower())
        host = (
            found["address"] or found["host"] or found["alone"] or found["called"] or found["site"]
        )
        is_variable = re.match(rb"(?i)(?:process|os|self|this|config|settings|env|req)\.", host)
        if not is_variable and (own == theirs or not (own and theirs)):
            # Settings are mostly written with the host above the password.
            distance = value - start - found.end()
            hosts.append((own != theirs and bool(own), max(distance, -2 * distance), host))
    return min(hosts)[2].lower() if hosts else b""


def _service(words: bytes) -> bytes:
    if found := _SERVICE.search(words):
        return _ALIASES.get(found[0], found[0])
    return b"database" if _DATABASE.search(words) else b""
