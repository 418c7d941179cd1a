import pytest

from graveyard.testing import host


@pytest.fixture(scope="module")
def graph_of(tmp_path_factory):
    shared = host(tmp_path_factory.mktemp("home"))

    def build(files):
        folder = tmp_path_factory.mktemp("project")
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        with shared.open(folder) as project:
            return project.graph

    return build


PY = "def f():\n    return 1\n"
JS = "export const f = () => 1;\n"
GO_MOD = "module example.com/shop\n\nrequire example.com/log v1.0.0\n"
CARGO = '[package]\nname = "my-shop"\n'

# The first file uses exactly the files that end the row.
USES = {
    "python src layout": (
        {"tests/test_a.py": "from shop.cart import f", "src/shop/cart.py": PY},
        ["src/shop/cart.py"],
    ),
    "python relative": (
        {"s/a/x.py": "from ..b import f\nfrom . import y", "s/b.py": PY, "s/a/y.py": PY},
        ["s/a/y.py", "s/b.py"],
    ),
    "python re-export": (
        {"run.py": "from shop import f", "shop/__init__.py": "from .a import f", "shop/a.py": PY},
        ["shop/__init__.py"],
    ),
    "python nearest of two": (
        {"b/run.py": "import util", "a/util.py": PY, "b/util.py": PY},
        ["b/util.py"],
    ),
    "python folder put on the path": ({"a/run.py": "import cart", "b/cart.py": PY}, ["b/cart.py"]),
    "javascript index and compiled name": (
        {"a.ts": "import './b'; import './c.js'", "b/index.ts": JS, "c.ts": JS},
        ["b/index.ts", "c.ts"],
    ),
    "javascript letter case": ({"a.js": "import './cart'", "Cart.js": JS}, ["Cart.js"]),
    "tsconfig paths, inherited": (
        {
            "web/a.ts": "import { f } from '@core/sum'",
            "web/tsconfig.json": '{"extends": "../conf/base", // shared\n}',
            "conf/base.json": '{"compilerOptions": {"paths": {"@core/*": ["../core/*"]}}}',
            "core/sum.ts": JS,
        },
        ["core/sum.ts"],
    ),
    "tsconfig base": (
        {
            "src/a.ts": "import { f } from 'sum'",
            "tsconfig.json": '{"compilerOptions": {"baseUrl": "src"}}',
            "src/sum.ts": JS,
        },
        ["src/sum.ts"],
    ),
    "vite alias": (
        {
            "a.js": "import { f } from '@ui/sum'",
            "vite.config.js": "export default {resolve: {alias: {'@ui': resolve(__dirname, 'k')}}}",
            "k/sum.js": JS,
        },
        ["k/sum.js"],
    ),
    "npm workspace": (
        {
            "web/a.ts": "import { f } from '@shop/core'",
            "core/package.json": '{"name": "@shop/core", "main": "dist/index.js"}',
            "core/src/index.ts": JS,
        },
        ["core/src/index.ts"],
    ),
    "page": ({"index.html": '<script src="/js/a.js?v=2"></script>', "js/a.js": JS}, ["js/a.js"]),
    "classic scripts": ({"a.js": "new Cart();", "b.js": "class Cart {}"}, ["b.js"]),
    "go module and package": (
        {
            "x/a.go": 'package x\nimport "example.com/shop/cart"\nfunc A() { b() }',
            "x/b.go": "package x\nfunc b() {}",
            "x/c.go": "package x\nfunc c() {}",
            "cart/cart.go": "package cart\nfunc F() {}",
            "cart/cart_test.go": "package cart\nfunc TestF() {}",
            "go.mod": GO_MOD,
        },
        ["cart/cart.go", "x/b.go"],
    ),
    "rust tree": (
        {
            "src/a.rs": "mod b;\nuse super::c::F;\nfn f() { crate::d::g() }",
            "src/a/b.rs": "fn f() {}",
            "src/c/mod.rs": "pub struct F;",
            "src/d.rs": "pub fn g() {}",
            "src/lib.rs": "mod a;",
        },
        ["src/a/b.rs", "src/c/mod.rs", "src/d.rs"],
    ),
    "rust crate by name": (
        {"tests/t.rs": "use my_shop::a::F;", "src/a.rs": "pub struct F;", "Cargo.toml": CARGO},
        ["src/a.rs"],
    ),
    "java and kotlin": (
        {
            "A.kt": "package s.a\nimport s.c.C\nimport s.c.LIMIT\nclass A(val b: B)",
            "B.java": "package s.a;\nclass B {}",
            "C.java": "package s.c;\npublic class C {}",
            "D.kt": "package s.c\nconst val LIMIT = 3",
            "other/B.java": "package s.other;\nclass B {}",
        },
        ["B.java", "C.java", "D.kt"],
    ),
    "csharp": (
        {
            "A.cs": "using S.Pay;\nnamespace S.Web { class A { B b; C c; D d; } }",
            "B.cs": "namespace S { class B {} }",
            "C.cs": "namespace S.Pay { class C {} }",
            "D.cs": "namespace S.Hidden { class D {} }",
        },
        ["B.cs", "C.cs"],
    ),
    "swift": ({"A.swift": "struct A { let b: B }", "ui/B.swift": "struct B {}"}, ["ui/B.swift"]),
    "c header": ({"src/a.c": '#include "b.h"', "include/b.h": "int b(void);"}, ["include/b.h"]),
    "c body": ({"include/b.h": "int b(void);", "src/b.c": "int b() { return 1; }"}, ["src/b.c"]),
    "ruby": (
        {"bin/a.rb": "require 'b'\nrequire_relative 'c'", "lib/b.rb": "x = 1", "bin/c.rb": "y = 1"},
        ["bin/c.rb", "lib/b.rb"],
    ),
    "php": (
        {
            "a.php": "<?php use Shop\\Cart; require __DIR__ . '/inc/db.php';",
            "src/Cart.php": "<?php namespace Shop; class Cart {}",
            "inc/db.php": "<?php $db = 1;",
        },
        ["inc/db.php", "src/Cart.php"],
    ),
    "dart": (
        {
            "lib/a.dart": "import 'package:shop/b.dart';\nimport 'x/c.dart';",
            "lib/b.dart": "class B {}",
            "lib/x/c.dart": "class C {}",
            "pubspec.yaml": "name: shop",
        },
        ["lib/b.dart", "lib/x/c.dart"],
    ),
    "lua": ({"a.lua": "require('s.b')", "lua/s/b/init.lua": "return {}"}, ["lua/s/b/init.lua"]),
    "shell": ({"a.sh": 'source "$(dirname "$0")/lib/b.sh"', "lib/b.sh": "x=1"}, ["lib/b.sh"]),
}

# The status of the first file's only import.
STATUSES = {
    "standard in another python": ({"a.py": "import urllib2"}, "standard"),
    "installed here, but not theirs": ({"a.py": "import graveyard"}, "external"),
    "folder named like a package": ({"a.py": "import redis.asyncio", "redis/x.py": PY}, "external"),
    "absent submodule": ({"a.py": "import s.gone", "s/__init__.py": PY}, "missing"),
    "absent name": ({"a.py": "from s import gone", "s/__init__.py": PY}, "missing"),
    "name behind a star": (
        {"a.py": "from s import g", "s/__init__.py": "from x import *"},
        "local",
    ),
    "compiled module": ({"a.py": "import s.fast", "s/__init__.py": PY, "s/fast.pyx": PY}, "local"),
    "protobuf output": ({"s/a.py": "from . import api_pb2"}, "unknown"),
    "absent script": ({"a.js": "import './gone'"}, "missing"),
    "ignored script": ({"a.js": "import './keys'", ".gitignore": "!\n\\\nkeys.js"}, "unknown"),
    "ignored in a folder": ({"w/a.js": "import './k/x'", "w/.gitignore": "/k/"}, "unknown"),
    "outside the repository": ({"a.js": "import '../sibling/x'"}, "unknown"),
    "build output": ({"a.js": "import './dist/x.js'"}, "unknown"),
    "alias of unknown meaning": ({"a.js": "import '@/gone'"}, "unknown"),
    "virtual module": ({"a.js": "import 'virtual:icons'"}, "unknown"),
    "node": ({"a.js": "import 'fs/promises'"}, "standard"),
    "scoped package": ({"a.js": "import '@acme/ui/button'"}, "external"),
    "absent go package": (
        {"a.go": 'package a\nimport "example.com/shop/gone"', "go.mod": GO_MOD},
        "missing",
    ),
    "absent rust module": ({"src/lib.rs": "mod gone;"}, "missing"),
    "rust macro": ({"src/lib.rs": "pub(crate) use retry;"}, "unknown"),
    "generated dart part": ({"lib/a.dart": "part 'a.g.dart';"}, "unknown"),
    "header on a search path": ({"a.c": '#include "SDL.h"'}, "unknown"),
    "generated android class": ({"A.kt": "package a.b.ui\nimport a.b.R\nclass A"}, "unknown"),
}


@pytest.mark.parametrize(("files", "used"), USES.values(), ids=USES)
def test_the_files_that_a_file_uses(graph_of, files, used):
    graph, first = graph_of(files), next(iter(files))
    assert sorted(graph.imports[first]) == used
    assert all(first in graph.importers[path] for path in used)


@pytest.mark.parametrize(("files", "status"), STATUSES.values(), ids=STATUSES)
def test_the_status_of_an_import(graph_of, files, status):
    first = next(iter(files))
    assert [link.status for link in graph_of(files).links if link.path == first] == [status]


def test_a_module_is_given_the_name_of_its_package(graph_of):
    links = graph_of({"a.py": "import yaml\nfrom PIL import Image"}).links
    assert [link.package for link in links] == ["pyyaml", "pillow"]
