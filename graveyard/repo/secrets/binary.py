"""What a binary file gives the scanner to read."""

import hashlib

_STRINGS = bytes(byte if 32 <= byte < 127 else 10 for byte in range(256))
# How a store starts, and the object identifier that marks a private key in it.
_PKCS12_KEY = bytes.fromhex("060b2a864886f70d010c0a0102")
_KEY_MARKS = {
    b"\xfe\xed\xfe\xed": bytes.fromhex("060a2b060104012a02110101"),  # JKS
    b"\x30\x82": _PKCS12_KEY,
    b"\x30\x80": _PKCS12_KEY,
}
_DEBUG_ALIAS = b"androiddebugkey"


def is_keystore(content: bytes) -> bool:
    """Whether it stores a private key: not just certificates, nor Android's key for debugging."""
    has_key = any(content.startswith(start) and key in content for start, key in _KEY_MARKS.items())
    return has_key and _DEBUG_ALIAS not in content.replace(b"\0", b"")


def as_text(content: bytes) -> str:
    """Its runs of ASCII, which is how a database or a `.pyc` holds its values.

    A keystore reads as a private key, with a digest that tells it from others.
    """
    if is_keystore(content):
        label = "ENCRYPTED PRIVATE KEY-----"
        return f"-----BEGIN {label}\n{hashlib.sha256(content).hexdigest()}\n-----END {label}\n"
    return content.translate(_STRINGS).decode()
