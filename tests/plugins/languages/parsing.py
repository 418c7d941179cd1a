"""The real parser with the built-in languages."""

from textwrap import dedent

import pytest

from graveyard.code.languages import LanguageTable
from graveyard.code.parser import Parser
from graveyard_languages import graveyard_languages

LANGUAGES = LanguageTable(list(graveyard_languages()))


def parse(path, text, role="source"):
    text = dedent(text).lstrip("\n")
    language = LANGUAGES.detect(path, text)
    if language.name in ("gdscript", "perl") and language.grammar is None:
        pytest.skip("its grammar has no wheel for this system")
    return Parser(LANGUAGES).parse(path, text, language, role)


def outline(path, text, role="source"):
    return parse(path, text, role).outline
