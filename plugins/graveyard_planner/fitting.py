"""Fitting the material of a prompt into a number of tokens."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from graveyard.api import estimate_tokens

_CUT = "\n[the rest is left out]"
_TAGS = re.compile(r"<(?=/?material\b)", re.IGNORECASE)


class Block(NamedTuple):
    """Titled text, with what matters most first. When room is short, it is shared by weight."""

    title: str
    text: str
    weight: float = 1


def fit(blocks: Sequence[Block], tokens: int) -> str:
    """The blocks in order. Those that need less than their share leave the rest to the others."""
    blocks = [block for block in blocks if block.text]
    needs = [estimate_tokens(_framed(block, block.text)) for block in blocks]
    weight_left = sum(block.weight for block in blocks)
    texts = [""] * len(blocks)
    for index in sorted(range(len(blocks)), key=lambda i: needs[i] / blocks[i].weight):
        block = blocks[index]
        texts[index], size = _within(block, needs[index], int(tokens * block.weight / weight_left))
        tokens -= size
        weight_left -= block.weight
    return "".join(texts)


def _within(block: Block, size: int, tokens: int) -> tuple[str, int]:
    """A block of `size` tokens, cut to fit, and its size then."""
    text, framed = block.text, _framed(block, block.text)
    while text and size > tokens:
        text = text[: int(len(text) * min(0.9, tokens / size))]
        # Half a signature would be a name that does not exist.
        whole_lines = text.rpartition("\n")[0]
        text = whole_lines if len(text) - len(whole_lines) < 200 and whole_lines else text
        framed = _framed(block, text + _CUT)
        size = estimate_tokens(framed)
    return (framed, size) if text else ("", 0)


def _framed(block: Block, text: str) -> str:
    inside = _TAGS.sub("&lt;", f"{block.title}:\n{text}")
    return f"<material>\n{inside}\n</material>\n\n"
