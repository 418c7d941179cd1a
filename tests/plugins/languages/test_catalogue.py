from collections import Counter

import pytest

from graveyard.code.grammar import load_grammar
from graveyard_languages.long_tail import with_grammars
from tests.plugins.languages.parsing import LANGUAGES, parse

PARSED = [language for language in LANGUAGES if language.grammar]


@pytest.mark.parametrize("language", PARSED, ids=lambda language: language.name)
def test_every_shared_name_stands_for_nodes_of_the_grammar(language):
    grammar = load_grammar(language)
    types = [node for nodes in language.nodes.values() for node in nodes]
    assert [node for node in types if not grammar.id_for_node_kind(node, True)] == []
    assert {"comment", "string", "call", "identifier"} <= language.nodes.keys()


def test_no_two_languages_share_an_extension():
    counts = Counter(end for language in LANGUAGES for end in language.extensions)
    assert [end for end, count in counts.items() if count > 1] == []


@pytest.mark.parametrize(
    ("path", "text", "display"),
    [
        ("a.h", "#include <stdio.h>\n/* A class of errors. */\nint f(void);", "C"),
        ("a.h", "#pragma once\nclass A {\n};", "C++"),
        ("a.h", "#include <vector>", "C++"),
        ("a.h", "@interface A : B\n@end", "Objective-C"),
        ("a.m", "function y = f(x)\nend", "MATLAB"),
        ("a.m", '#import "a.h"\n@implementation A\n@end', "Objective-C"),
        ("a.pl", "parent(X) :- child(X).", "Prolog"),
        ("bin/tool", "#!/usr/bin/env python3\n", "Python"),
        ("a.tsx", "", "TypeScript"),
        ("boot.S", "", "Assembly"),
    ],
)
def test_detection(path, text, display):
    assert LANGUAGES.detect(path, text).display == display


@pytest.mark.parametrize("path", ["a.json", "a.yaml", "a.md", "a.toml"])
def test_data_and_prose_are_not_languages(path):
    assert LANGUAGES.detect(path, "") is None


@pytest.mark.parametrize(("path", "is_markup"), [("a.zig", False), ("a.css", True)])
def test_a_language_without_a_grammar_is_known_but_not_parsed(path, is_markup):
    assert LANGUAGES.detect(path).is_markup is is_markup
    assert parse(path, "x") is None


def test_the_long_tail_is_still_counted_without_its_library():
    languages = with_grammars(None)
    assert "Scala" in [language.display for language in languages]
    assert not any(language.is_parsed for language in languages)
