"""Writing text into Markdown so that it stays text."""

import re

from graveyard.model.text import printable

# The page may be read raw, so what could take no effect where it stands is left as it is.
_ACTIVE = re.compile(
    r"[\\`*\[\]|~]"
    r"|(?<![^\W_])_|_(?![^\W_])"  # Not inside a word.
    r"|&(?=#?\w+;)"  # An entity.
    r"|(?<![^ ])#(?=#* *$)"  # The closing marks of a heading.
)
_BLOCK_START = re.compile(r"^( *(?:\d+(?=[.)](?: |$))|(?=[-+#>=])))")


def escape_markdown(text: str, *, mid_line: bool = False) -> str:
    """One line of Markdown that shows this text, and in which no markup takes effect.

    Give `mid_line` for a part that follows other text, where no list or heading can begin. Strip
    a part that starts a line: four spaces would make it a code block. A bare web address is left
    as it is, so that it can be copied, and some viewers make it a link to itself.
    """
    line = _ACTIVE.sub(r"\\\g<0>", printable(text)).replace("<", "&lt;")
    return line if mid_line else _BLOCK_START.sub(r"\1\\", line)
