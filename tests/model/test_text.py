"""Files as people save them."""

import codecs

import pytest

from graveyard.model.text import decode_text


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
@pytest.mark.parametrize("added", ["# tea", "# déjà vu", "# Чай, that\u2019s all"])
def test_a_line_that_powershell_added_is_read_with_the_rest(mark, added):
    data = mark + "Crêpes\n".encode() + f"{added}\r\n".encode("utf-16-le")
    assert decode_text(data) == f"Crêpes\n{added}\n"


@pytest.mark.parametrize("rest", [b"\0\1\2\3", b"a\0\0\0\1\0\r\0\n\0"])
def test_a_binary_file_that_opens_with_text_is_binary(rest):
    assert decode_text(b"%PDF " * 1000 + rest) is None
