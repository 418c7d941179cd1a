import subprocess
import sys
from collections import Counter

import pytest

from graveyard.api import Language
from graveyard.code.grammar import load_grammar
from graveyard.code.languages import LanguageTable
from graveyard_languages.bundled import with_grammars
from graveyard_languages.long_tail import where_installed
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
        ("lit.fs", "#version 330\nout vec4 colour;", "GLSL"),
        ("lit.vs", "void main() {\n  gl_Position = at;\n}", "GLSL"),
        ("lit.vs", "cbuffer Camera { float4x4 view; };", "HLSL"),
        ("a.fs", "module A\nlet f x = x + 1", "F#"),
        ("a.fs", ": square dup * ;", "Forth"),
        ("a.sc", "Drone : Object {\n  *new { ^super.new }\n}", "SuperCollider"),
        ("a.scd", "{ SinOsc.ar(440) }.play;", "SuperCollider"),
        ("a.sc", "val total = List(1, 2).sum", "Scala"),
        ("a.v", "module adder(input a, output b);\nendmodule", "Verilog"),
        ("a.v", "module main\n\nfn main() {\n}", "V"),
        ("a.v", "Theorem same : 1 = 1.\nProof. reflexivity. Qed.", "Rocq"),
        ("a.d", "import std.stdio;\nvoid main() {}", "D"),
        ("a.inc", "<?php function f() {}", "PHP"),
        ("a.inc", ".macro wait\n  nop\n.endm", "Assembly"),
        ("a.cls", "public with sharing class Orders {\n}", "Apex"),
        ("a.cls", "\\ProvidesClass{letter}", "LaTeX"),
        ("a.r", 'REBOL [Title: "A"]', "Rebol"),
        ("a.typ", "#let slide(title) = page(title)", "Typst"),
        ("step.gml", "x += speed;", "GameMaker Language"),
        ("app.hoon", "|=  n=@ud", "Hoon"),
        ("a.wren", "", "Wren"),
        ("a.janet", "", "Janet"),
        ("a.ads", "", "Ada"),
        (".vimrc", "set number", "Vimscript"),
    ],
)
def test_detection(path, text, display):
    assert LANGUAGES.detect(path, text).display == display


OTHER_FORMATS = "json yaml md toml ini xml csv txt tex bib po diff proto dot gcode ll ttl mod nb 1"


@pytest.mark.parametrize("extension", OTHER_FORMATS.split())
def test_data_and_prose_are_not_languages(extension):
    assert LANGUAGES.detect(f"a.{extension}") is None


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("main.d", "main.o: main.c util.h"),
        ("thesis.cls", "Class notes"),
        ("tool.1.scd", "tool(1)\n\n# NAME"),
        ("letter.typ", "= Dear reader"),
    ],
)
def test_a_shared_extension_may_be_code_until_its_text_says_otherwise(path, text):
    assert LANGUAGES.detect(path) is not None
    assert LANGUAGES.detect(path, text) is None


def test_a_plugin_may_bring_a_grammar_under_the_plain_name():
    wren = Language(name="wren", display="Wren", extensions=(".wren",), grammar="x:language")
    assert "wren" not in LANGUAGES.by_name
    assert LanguageTable([wren, *LANGUAGES]).detect("a.wren", "") is wren


def test_no_lexer_is_imported():
    script = (
        "import sys, graveyard_languages as plugin; list(plugin.graveyard_languages());"
        "print(*(name for name in sys.modules if name.startswith('pygments.lexers.')))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == ["pygments.lexers._mapping"]


@pytest.mark.parametrize(("path", "is_markup"), [("a.hoon", False), ("a.css", True)])
def test_a_language_without_a_grammar_is_known_but_not_parsed(path, is_markup):
    assert LANGUAGES.detect(path).is_markup is is_markup
    assert parse(path, "x") is None


def test_a_language_is_still_counted_without_its_grammar():
    absent = Language(name="a", display="A", grammar="tree_sitter_absent:language")
    languages = [*with_grammars(None), where_installed(absent)]
    assert "Erlang" in [language.display for language in languages]
    assert not any(language.is_parsed for language in languages)
