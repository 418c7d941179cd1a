"""`a` or `an` before the name of a thing."""

import re


def article(thing: str) -> str:
    """By how the name is spoken."""
    return "an" if re.match(r"(?i)(?!uni)[aeiou]|html|sql|r |nes ", thing) else "a"
