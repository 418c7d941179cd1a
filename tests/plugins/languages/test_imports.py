import pytest

from tests.plugins.languages.parsing import outline

# Each import as `module [names] kind`, leaving out what is empty or static.
CASES = {
    "a.py": """
        import a.b as c, d | a.b; d
        from ..a import (x as y, z) | ..a [x z]
        from . import * | . [*]
        from __future__ import annotations |
        if typing.TYPE_CHECKING: import t | t type
        else: import u | u optional
        try: import fast | fast optional
        except ImportError: import slow | slow optional
        def f(): import late | late lazy
        importlib.import_module("p.q"); import_module(f"p.{name}") | p.q lazy
    """,
    "a.ts": """
        import a, { b as c, type D } from "x"; import "y" | x [default b D]; y
        import type { T } from "t"; import { type U } from "u" | t [T] type; u [U] type
        export * from "./all"; export { e as f } from './e' | ./all [*]; ./e [e]
        import g = require("g"); const h = require(`h`) | g; h
        require(`./${name}`); require("./" + name); other.require("no") |
        lazy(() => import(/* chunk */ "./page")) | ./page lazy
        let k: import("k").K | k type
        try { require("maybe") } catch {} | maybe optional
        new URL("./w.js", import.meta.url); new URL("/api", base) | ./w.js optional
    """,
    "a.go": """
        package a |
        import ("fmt"; x "example.org/a/b") | fmt; example.org/a/b
    """,
    "a.rs": """
        use crate::a::{self, b::{C as D, *}}; | crate::a; crate::a::b::C; crate::a::b [*]
        pub mod m; extern crate e as f; | m [<mod>]; e
        #[cfg(unix)] mod unix; | unix [<mod>] optional
        #[path = "x/y.rs"] mod z; | x/y.rs [<path>]
        mod i { mod n; use super::f; use super::super::g; } | i::n [<mod>]; self::f; super::g
        const S: &str = include_str!("s.txt"); | s.txt [<path>]
    """,
    "a.java": """
        import a.b.C; import a.d.*; import static a.E.f; | a.b.C; a.d [*]; a.E.f
    """,
    "a.kt": """
        import a.`in`.C as D | a.in.C
    """,
    "a.cs": """
        global using A.B; using static A.C; using X = A.D; | A.B; A.C; A.D
    """,
    "a.c": """
        #ifndef A_H |
        #define A_H |
        #include "a/b.h" | a/b.h
        #ifdef _WIN32 |
        #include <windows.h> | <windows.h> optional
        #endif |
        #endif |
    """,
    "a.rb": """
        require "a"; require_relative "b"; require_relative "../c" | a; ./b; ../c
        autoload :D, "d"; require "e/#{name}"; YAML.load("f") | d lazy
    """,
    "a.php": r"""
        <?php use A\B as C, \D; | A\B [<use>]; D [<use>]
        use function E\{f, g}; | E\f [<use>]; E\g [<use>]
        require_once __DIR__ . '/a.php'; include("b.php"); include "$page.php"; | ./a.php; b.php
    """,
    "a.swift": """
        @testable import App | App
    """,
    "a.dart": """
        import 'package:a/b.dart' as b; | package:a/b.dart
        export 'c.dart'; part 'd.dart'; | c.dart; d.dart
    """,
    "a.lua": """
        local a = require "a.b"; pcall(require, "c"); pcall(print, "d") | a.b; c optional
        dofile("e.lua"); require("f." .. name) | e.lua [<path>]
    """,
    "a.sh": """
        source "$DIR/lib.sh"; . ./b.sh; source <(tool) | $DIR/lib.sh; ./b.sh
        [ -f .env ] && source .env | .env optional
    """,
}


def describe(each):
    names = f" [{' '.join(each.names)}]" if each.names else ""
    return f"{each.module}{names}{'' if each.kind == 'static' else ' ' + each.kind}"


@pytest.mark.parametrize("path", CASES)
def test_imports_line_by_line(path):
    rows = [line.split("|") for line in CASES[path].strip().splitlines()]
    found = outline(path, "".join(f"{code.strip()}\n" for code, _ in rows)).imports
    by_line = [
        "; ".join(describe(each) for each in found if each.line == number)
        for number in range(1, len(rows) + 1)
    ]
    assert by_line == [expected.strip() for _, expected in rows]


@pytest.mark.parametrize(
    ("path", "source", "namespace"),
    [
        ("a.go", "package shop", "shop"),
        ("a.java", "package a.b;", "a.b"),
        ("a.kt", "package a.b", "a.b"),
        ("a.cs", "namespace A.B;", "A.B"),
        ("b.cs", "namespace A.B {}", "A.B"),
        ("a.php", r"<?php namespace A\B;", r"A\B"),
    ],
)
def test_namespaces(path, source, namespace):
    assert outline(path, source).namespaces == (namespace,)
