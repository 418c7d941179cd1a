"""Whether a value looks real: made by a machine, chosen by a person, or only standing in."""

import base64
import binascii
import json
import re
from functools import lru_cache
from itertools import pairwise

# The letters that often follow each letter in words. Half of all pairs, and 97% of those in use.
_FOLLOWERS = """
    a:bcdfgiklmnprstuvwxy b:abceijlorstuy c:acdehiklmorstuy d:abcdefgilmnorstu
    e:abcdefghiklmnopqrstuvwxy f:aefilorstuy g:aeghilnorsu h:aeiortu i:abcdefglmnoprstvxz j:aeosu
    k:aeilnsw l:acdeilnopstuvy m:abdeilmopsuy n:acdefgiklmnoprstuvy o:abcdefgiklmnoprstuvwx
    p:adefhiloprstuy q:u r:abcdefgiklmnoprstuvwy s:acdefghiklmnoprstuwy t:abcdefhilmnoprstuwy
    u:abcdefgilmnoprst v:aeio w:aehinors x:aceipt y:eilmnoprst z:aei
"""
_USUAL_PAIRS = {(ord(row[0]), after) for row in _FOLLOWERS.split() for after in row[2:].encode()}
_SAMPLE = 120
_SHORTEST_RANDOM = 12
_STEPS_OF_A_WALK = 8
_ODD_SHARE = 0.25
_SPOKEN_SHARE = 0.55
_MONTH = 31 * 86_400

_PLACEHOLDER = re.compile(
    rb"(?i)(.)\1{6}|x{5}|\*{3}|\.{3}|1234567|abcdefg|a1b2c3d4|abc123(?:def|xyz)|example|placeholder"
    # The samples in standards, as a whole value.
    rb"|^(?:0x)?(?:00112233|(?:00)?0102030405|(?:0|fedcba)?98765432(?:10|1?$)|2b7e1516"
    rb"|123e4567-|550e8400-|258eafa5-)[\da-f-]*$"
    rb"|^C2y6yDjf5/R\+ob0N8A7Cgv30|^Eby8vdM02xNOcqFlqUwJPLlm"  # The keys of Azure's emulators.
    rb"|redacted|change[_-]?(?:me|this)|your[_-]?(?:api|token|key|secret)"
    rb"|(?<![a-z0-9])(?:your|dummy|sample|insert|replace|paste|here|fake|mock)(?![a-z0-9])"
)
_TEMPLATE = re.compile(rb"[$#]\{|\$\(|\{\{|\{\w[\w.\[\]]*\}|%\(|<[\w -]+>|^%\w+%$|^\$[A-Za-z_]+$")
_DIGEST = re.compile(
    rb"\$(?:2[abxy]?|[156y]|apr1|argon2\w*|pbkdf2[\w-]*|scrypt)\$|pbkdf2|scrypt:|sha\d+[-:$]|md5:"
    rb"|\{\w+\}|ENC[(\[]|encrypted:|U2FsdGVk"
)
_PUBLIC = re.compile(
    rb"pk[_.-]|pub[_-]|public[_-]|phc_|sb_publishable_|rzp_|AIza|AAAA[BCE]|MI[IG]|MFkw|age1"
    rb"|(?:appl|goog)_|django-insecure-|0x[0-9a-fA-F]{40}$"
    rb"|(?:0x)?(?:ac0974be|59c6995e|5de4111a|7c852118|47e179ec|4f3edf98)"  # Local Ethereum nodes'.
)
# What passwords in examples, seeds and local setups are made of.
_STOCK_WORDS = re.compile(
    rb"(?i)p[a@4][s$5]{2}(?:w[o0]?r?d|phrase)?|pwd|s[e3]cr[e3]t|s[e3]cur[e3]|t[e3]st(?:ing)?|admin"
    rb"|root|user(?:name)?|guest|demo|default|dev(?:elopment)?|local(?:host)?|prod(?:uction)?|temp"
    rb"|strong|super|very|new|old|wrong|some|random|my|the|app|api|key|token|jwt|auth|access|db"
    rb"|postgres(?:ql)?|sql|mongo|redis|minio|neo4j|rabbit(?:mq)?|hello|world|welcome|letmein"
    rb"|hunter2|qwerty|asdf|foo|bar|abcd?|xyz|none|null|true|false|string|text|required|bearer"
    rb"|senha|wifi|change|0?12(?:3(?:4(?:5(?:6(?:7(?:8(?:90?)?)?)?)?)?)?)?|(?:65)?4?321|456|789"
)
_SAYS_SO = re.compile(rb"(?i)p[a@4][s$5]{2}w[o0]?r?d|s[e3]cr[e3]t|test|demo|dummy|invalid|wrong")
_NOT_A_VALUE = re.compile(
    rb"(?:[a-z][a-z+]*://|(?:file|link|workspace|npm|github|arn|urn|env):|\.{1,2}/|~/|@\w+/).*"
    rb"|[\^~=<>v]*\d+(?:\.[\dx*]+)+(?:[-+][\w.]+)?|#[0-9a-fA-F]{3,8}|[\d.]+(?:px|r?em|ms|[smhd%])"
    rb"|[\w./-]+\.(?:[cm]?[jt]sx?|py|json|ya?ml|txt|pem|key|html?|png|svg|md|sh|php|env)"
    rb"|(?:/[a-z][a-z0-9_.:-]*)+/?|\^.*\$|[\w.+-]+@[\w-]+(?:\.[a-z]{2,})+"
    rb"|credentialsJSON:[0-9a-f-]{36}"  # TeamCity's reference to a secret that its server keeps.
)
_EXPRESSION = re.compile(rb"\[\^?(?:A-Z|a-[fz]|0-9)|\(\?[:=!i]")
_NUMBER = re.compile(rb"(\d+)[A-Za-z]{0,2}|[A-Za-z]{1,2}(\d+)")  # A form may insist on a letter.
_HEX = re.compile(rb"(?:0x)?[0-9a-f-]{20,}|(?:0x)?[0-9A-F-]{20,}")
_JWT = re.compile(rb"eyJ[\w-]+\.(eyJ[\w-]+)\.[\w-]{16,}")
_PRINTABLE = re.compile(rb"[\t\n\r -~]+")


def is_placeholder(value: bytes) -> bool:
    """Whether it says that a real value belongs in its place."""
    # Some key formats have long runs of zeros, so only the filler of short values tells.
    return len(value) < 200 and bool(_PLACEHOLDER.search(value) or _walks_the_alphabet(value))


def _walks_the_alphabet(value: bytes) -> bool:
    """Whoever makes up a key tends to, as in `aB3dE5fG7hJ9kL`."""
    letters = re.sub(rb"[^a-z]", b"", value.lower())
    steps = bytes(0 < after - before <= 2 for before, after in pairwise(letters))
    return b"\1" * _STEPS_OF_A_WALK in steps


def is_random(value: bytes) -> bool:
    """Whether its characters follow one another as those of words, names and numbers do not."""
    return _is_random(value[:_SAMPLE])


@lru_cache(maxsize=1024)
def _is_random(value: bytes) -> bool:
    if len(value) < _SHORTEST_RANDOM or len(set(value)) < 8:
        return False
    if _HEX.fullmatch(value):
        return not value.replace(b"-", b"").isdigit()
    words = re.findall(rb"[A-Z]?[a-z]{3,}", value)
    if sum(len(word) for word in words if _odd_pairs(word) <= len(word) // 6) > _SPOKEN_SHARE * len(
        value
    ):
        return False
    odd = pairs = 0
    for run in re.findall(rb"[A-Za-z0-9]{2,}", value):
        pairs += len(run) - 1
        odd += len(re.findall(rb"[A-Za-z](?=\d)|\d(?=[A-Za-z])|[a-z](?=[A-Z](?![a-z]{2}))", run))
        odd += sum(map(_odd_pairs, re.findall(rb"[A-Z]*[a-z]+|[A-Z]+", run)))
    return odd >= max(3, _ODD_SHARE * pairs)


def _odd_pairs(word: bytes) -> int:
    return sum(pair not in _USUAL_PAIRS for pair in pairwise(word.lower()))


def is_key(value: bytes) -> bool:
    """Whether it is a generated value that is neither public by design nor a digest."""
    if token := _JWT.fullmatch(value):
        return _is_lasting(token[1])
    if _is_other_than_secret(value) or _PUBLIC.match(value) or _SAYS_SO.search(value[:40]):
        return False
    if text := from_base64(value):
        return is_password(text.strip().rpartition(b":")[2])
    return len(value) >= 16 and is_random(value)


def is_password(value: bytes) -> bool:
    """Whether it is a key, or a password that somebody chose and no tutorial would."""
    if len(value) >= 16 and not re.search(rb"[\s!@#$%&*]", value):
        if is_key(value):
            return True
        if is_random(value) or from_base64(value):
            return False
    if len(value) < 6 or _is_other_than_secret(value) or _SAYS_SO.search(value):
        return False
    if re.fullmatch(rb"[a-z]{4}(?: [a-z]{4}){3}", value):  # An app password, as Google shows it.
        return is_random(value.replace(b" ", b""))
    if not value.isascii() or re.search(rb"\s|^[a-z]+(?:[_.-][a-z0-9]+){2,}$", value):
        return False
    if number := _NUMBER.fullmatch(value):
        digits = number[1] or number[2]
        return len(digits) >= 8 and len(set(digits)) >= 5 and not _STOCK_WORDS.search(digits[:4])
    own = _STOCK_WORDS.sub(b"", re.sub(rb"(?:19|20)\d\d\W*$", b"", value))
    letters = len(re.findall(rb"[A-Za-z]", own))
    if re.search(rb"\d|[!@#$%&*]", value):
        return letters >= 3 or is_random(value) or _is_of_every_kind(own)
    return (value.isalpha() and value.islower() and letters >= 12) or is_random(value)


def _is_of_every_kind(value: bytes) -> bool:
    """A short generated password may have few letters, but it has both cases, digits and signs."""
    kinds = (rb"[a-z]", rb"[A-Z]", rb"\d", rb"[!@#$%&*]")
    return len(set(value)) >= 7 and all(re.search(kind, value) for kind in kinds)


def may_be_credential(value: bytes) -> bool:
    """The loose test, for masking: all but templates, stock words, paths and versions."""
    if _TEMPLATE.search(value) or _NOT_A_VALUE.fullmatch(value[:300]):
        return False
    if re.search(rb"\d", value) and not value.isdigit():
        return is_random(value) or not re.match(rb"(?i)your|my[_-]", value)
    if value.isdigit():
        return len(value) >= 6
    is_stock = len(re.findall(rb"[A-Za-z\x80-\xff]", _STOCK_WORDS.sub(b"", value))) < 3
    is_name = re.fullmatch(rb"[A-Z]+(?:_[A-Z]+)+", value) is not None
    return is_random(value) or not (is_stock or is_name or is_placeholder(value))


def from_base64(value: bytes) -> bytes | None:
    """The text that a value encodes, if it is text."""
    digits = value.rstrip(b"=")
    digits = digits[:-1] if len(digits) % 4 == 1 else digits
    try:
        text = base64.b64decode(digits + b"=" * (-len(digits) % 4), b"-_", validate=True)
    except binascii.Error:
        return None
    return text if _PRINTABLE.fullmatch(text) else None


def _is_other_than_secret(value: bytes) -> bool:
    # Among the many signs of a framework's signing secret, some pair up as a template's do.
    has_many_signs = len(value) >= 50 and len(set(value) & set(b"!@#%^&*+=;?`")) >= 5
    is_template = _TEMPLATE.search(value) and not has_many_signs
    is_form = is_template or _EXPRESSION.search(value) or is_placeholder(value)
    return bool(is_form or _DIGEST.match(value) or _NOT_A_VALUE.fullmatch(value[:300]))


def _is_lasting(payload: bytes) -> bool:
    """A session's token has expired by now, and an anonymous or a sample one opens nothing."""
    try:
        claims = json.loads(from_base64(payload) or b"")
        is_brief = "exp" in claims and claims["exp"] - claims.get("iat", claims["exp"]) <= _MONTH
    except (ValueError, TypeError, RecursionError, OverflowError):
        return False
    is_public = claims.get("role") == "anon" or claims.get("iss") == "supabase-demo"
    return not (is_brief or is_public or claims.get("sub") == "1234567890")
