"""The real parser with the built-in languages."""

from textwrap import dedent

from graveyard.code.languages import LanguageTable
from graveyard.code.parser import Parser
from graveyard_languages import graveyard_languages

LANGUAGES = LanguageTable(list(graveyard_languages()))


def parse(path, text, role="source"):
    text = dedent(text).lstrip("\n")
    return Parser(LANGUAGES).parse(path, text, LANGUAGES.detect(path, text), role)


def outline(path, text, role="source"):
    return parse(path, text, role).outline
