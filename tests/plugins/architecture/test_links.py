import json

import pytest

from tests.plugins.architecture.sources import GUARD, javascript, python

MAIN = python("run", 30) + GUARD
INDEX = javascript("run", 30)
GO_MOD = "module example.com/shop\n"


def package(**fields):
    return {"package.json": json.dumps({"name": "shop", **fields})}


def cases(table):
    return pytest.mark.parametrize("files", table.values(), ids=table)


def test_a_missing_import_cites_the_commit_that_removed_it(repo, smells):
    repo.commit("Start", {"main.py": "import cart\n" + MAIN, "cart.py": python("add")})
    removal = repo.commit("Tidy", {"cart.py": None})
    [smell] = smells("missing-import", {})
    assert smell.message == f"main.py imports cart.py, which commit {removal[:7]} deleted."
    assert [citation.label for citation in smell.citations] == ["main.py:1", removal[:7]]
    assert smell.severity == "high"
    assert smell.details["reachedFromEntryPoint"] is True


def test_a_moved_module_says_where_it_went(repo, smells):
    repo.commit("Start", {"index.js": "import './cart'\n" + INDEX, "cart.js": javascript("add")})
    [smell] = smells("missing-import", {"cart.js": None, "shop/cart.js": javascript("add")})
    assert smell.fix == "Change the old path to shop/cart.js."


def test_a_module_that_moved_to_where_the_import_also_looks(repo, smells):
    code = "return { open = function() end }\n"
    repo.commit("Start", {"plugin/cart.lua": "require('cart').open()\n", "lua/cart/init.lua": code})
    assert smells("missing-import", {"lua/cart/init.lua": None, "lua/cart.lua": code}) == []


def test_a_deleted_go_package_cites_its_commit(repo, smells):
    main = 'package main\nimport "example.com/shop/cart"\nfunc main() { cart.Add() }\n'
    repo.commit("Start", {"go.mod": GO_MOD, "main.go": main, "cart/add.go": "package cart\n"})
    removal = repo.commit("Tidy", {"cart/add.go": None})
    [smell] = smells("missing-import", {})
    assert smell.message == f"main.go imports cart/add.go, which commit {removal[:7]} deleted."


def test_a_page_whose_script_was_deleted(repo, smells):
    repo.commit("Start", {"index.html": '<script src="a.js"></script>', "a.js": INDEX})
    [smell] = smells("missing-import", {"a.js": None})
    assert smell.details["modules"] == ["a.js"]


@pytest.mark.parametrize(("server", "count"), [("vite", 0), ("serve", 1)])
def test_vite_serves_a_pages_script_that_became_typescript(repo, smells, server, count):
    page = {"index.html": '<script type="module" src="/main.jsx"></script>', "main.jsx": INDEX}
    repo.commit("Start", page | package(devDependencies={server: "7"}))
    assert len(smells("missing-import", {"main.jsx": None, "main.tsx": INDEX})) == count


def test_the_missing_imports_of_a_dead_file_are_one_small_smell(smells):
    files = {"index.js": INDEX, "spare.js": "import './a'\nimport './b'\n" + javascript("spare")}
    [smell] = smells("missing-import", files)
    assert smell.details["modules"] == ["./a", "./b"]
    assert (smell.severity, smell.details["reachedFromEntryPoint"]) == ("low", False)


@cases(
    {
        "now ignored": {".gitignore": "cart.py"},
        "now a package": {"requirements.txt": "cart"},
        "optional": {"main.py": "try:\n    import cart\nexcept ImportError:\n    cart = None\n"},
    }
)
def test_a_removed_module_that_is_not_missing(repo, smells, files):
    repo.commit("Start", {"main.py": "import cart\n" + MAIN, "cart.py": python("add")})
    assert smells("missing-import", {"cart.py": None, **files}) == []


def test_a_scope_that_settings_only_mention_is_no_alias(smells):
    files = {
        "index.js": "import '@parts/button'\n" + INDEX,
        "vite.config.js": "export default { chunk: (id) => id.includes('@parts') };",
    }
    assert len(smells("undeclared-import", files | package(dependencies={"left": "1"}))) == 1


def test_undeclared_imports_are_one_smell_for_each_manifest(smells):
    files = {
        "main.py": "import flask\nimport werkzeug\nimport PIL\nimport cv2\nimport bs4\n" + MAIN,
        "requirements.txt": "Flask\nopencv-python-headless",
        "index.js": "import 'left'\nimport 'right/x'\nimport 'node:fs'\n" + INDEX,
        **package(dependencies={"left": "1"}),
    }
    assert sorted(smell.message for smell in smells("undeclared-import", files)) == [
        "The code imports pillow and beautifulsoup4, which requirements.txt does not declare.",
        "index.js imports right, which package.json does not declare.",
    ]


@cases(
    {
        "no manifest": {"main.py": "import flask\n" + MAIN},
        "unknown module": {"main.py": "import acme\n" + MAIN, "requirements.txt": "widgets"},
        "unread manifest": {
            "main.py": "import flask\n" + MAIN,
            "requirements.txt": "rich",
            "pyproject.toml": "[project",
        },
        "locked": {
            "index.js": "import 'deep'\n" + INDEX,
            "yarn.lock": "\ndeep@^1.0.0:\n",
            **package(dependencies={"left": "1"}),
        },
        "alias": {
            "index.js": "import '@app/cart'\n" + INDEX,
            "jsconfig.json": '{"compilerOptions": {"paths": {"@app/*": ["shop/*"]}}}',
            "shop/cart.js": javascript("add"),
            **package(),
        },
        "a bundler's alias": {
            "index.js": "import '@parts/button'\nimport '@art/logo.png'\n" + INDEX,
            "vite.config.js": "export default { resolve: { alias: { '@parts': where() } } };",
            **package(dependencies={"left": "1"}),
        },
        "put aside": {"_deprecated_code/a.js": "import 'left'\n" + INDEX, **package()},
        "host": {"index.js": "import 'vscode'\n" + INDEX, **package()},
        "early Electron": {
            "index.js": "require('menu')\n" + INDEX,
            **package(devDependencies={"electron-prebuilt": "0.36"}),
        },
    }
)
def test_imports_that_are_not_called_undeclared(smells, files):
    assert smells("undeclared-import", files) == []


@cases(
    {
        "script": package(scripts={"start": "node --watch server.js"}),
        "command": {"pyproject.toml": '[project]\nname = "s"\nscripts = {s = "s.cli:run"}'},
        "container": {"Dockerfile": 'FROM python\nCMD ["python", "bot.py"]'},
        "host": {"Procfile": "web: gunicorn --bind 0.0.0.0:80 site:app"},
        "extension": {"manifest.json": '{"manifest_version": 3, "options_page": "o.html"}'},
    }
)
def test_a_missing_entry_point(smells, files):
    [smell] = smells("missing-entry-point", {"main.py": MAIN, **files})
    assert smell.citations[0].path in files
    assert smell.citations[0].line
    assert smell.severity == "high"


@cases(
    {
        "default of npm init": package(main="index.js"),
        "help text": {"Makefile": "help:\n\t@echo try python yours.py\n"},
        "a dependency's command": {
            "pyproject.toml": '[project]\ndependencies = ["pytest"]\nscripts.t = "pytest:main"'
        },
        "a whole module as a plugin": {
            "pyproject.toml": '[project.entry-points.host]\nshop = "shop_plugin"',
            "plugins/shop_plugin/__init__.py": MAIN,
        },
        "built": package(scripts={"start": "node dist/server.js"}),
        "another folder": {"api/run.js": INDEX, **package(scripts={"a": "cd api && node run.js"})},
        "copied": {"Dockerfile": "FROM python\nCMD python bot.py", "src/bot.py": MAIN},
    }
)
def test_entry_points_that_are_not_missing(smells, files):
    assert smells("missing-entry-point", {"main.py": MAIN, **files}) == []


def test_a_script_among_many_on_one_line_is_cited_there(smells):
    scripts = {f"job{n}": "node index.js" for n in range(200)} | {"start": "node gone.js"}
    manifest = f'{{\n"scripts": {json.dumps(scripts)},\n"description": "gone.js"}}'
    [smell] = smells("missing-entry-point", {"index.js": INDEX, "package.json": manifest})
    assert smell.citations[0].line == 2


def test_a_pile_of_unreached_modules_is_one_smell(smells):
    files = {
        "main.py": "import shop.cart\n" + MAIN,
        "shop/cart.py": python("add"),
        "shop/coupons.py": "import shop.tax\n" + python("cut"),
        "shop/tax.py": python("tax"),
    }
    [smell] = smells("unreached-module", files)
    assert smell.details == {"lines": 81, "files": ["shop/coupons.py", "shop/tax.py"]}


def test_unreached_modules_are_reported_together_once_they_add_up(smells):
    used = {"main.py": "import shop\n" + MAIN, "shop.py": python("sell", 400)}
    assert smells("unreached-module", used | {"tax.py": python("tax", 2)}) == []
    [smell] = smells("unreached-module", {"lib/fees.py": python("fee", 150)})
    assert smell.details["files"] == ["lib/fees.py", "tax.py"]


def test_a_rust_file_that_no_mod_names_is_unreached_even_in_a_library(smells):
    code = "".join(f"pub fn f{n}() -> u32 {{\n    {n}\n}}\n" for n in range(9))
    files = {"Cargo.toml": '[package]\nname = "s"', "src/lib.rs": "mod a;\n" + code}
    [smell] = smells("unreached-module", files | {"src/a.rs": code, "src/b.rs": code})
    assert smell.details["files"] == ["src/b.rs"]


@cases(
    {
        "no way in": {"cart.py": python("add"), "tax.py": python("tax")},
        "script with no guard": {"main.py": MAIN, "game.py": python("play") + "play_0(1)\n"},
        "public module of a library": {
            "pyproject.toml": '[project]\nname = "s"\n[build-system]\nrequires = ["hatchling"]',
            "src/s/cli.py": MAIN,
            "src/s/extra.py": python("extra"),
        },
        "script in a try": {
            "main.py": MAIN,
            "check.py": "try:\n" + "  f()\n" * 30 + "except: pass",
        },
        "imported by a template's file": {
            "index.js": INDEX,
            "astro.config.mjs": "import { add0 } from './src/cart'",
            "src/cart.ts": javascript("add"),
        },
        "a folder that a framework loads": {
            "index.js": "bot.registerCommandsIn(__dirname + '/commands');\n" + INDEX,
            "commands/cart/add.js": javascript("add"),
        },
        "a folder that a helper loads": {
            "index.js": "require('require-all')(__dirname + '/jobs');\n" + INDEX,
            "jobs/add.js": javascript("add"),
        },
        "src layout": {"run.py": "import s.cart\n" + MAIN, "src/s/cart.py": python("add")},
        "path alias": {"index.js": "import '@/cart'\n" + INDEX, "src/cart.js": javascript("add")},
        "router": {
            "pages/index.js": INDEX,
            "pages/about.js": javascript("about"),
            **package(dependencies={"next": "1"}),
        },
        "django": {"manage.py": MAIN, "main.py": MAIN, "shop/admin.py": python("admin")},
        "named in a string": {"main.py": "JOB = 's.cart.add'\n" + MAIN, "s/cart.py": python("add")},
        "named in a command": {"main.py": MAIN, "go.bat": "py cart.py", "cart.py": python("add")},
        "loaded by name": {
            "main.py": "def load(name):\n    return import_module(f'skills.{name}')\n" + MAIN,
            "skills/cook.py": python("cook"),
        },
        "loaded by a pattern": {
            "index.js": "load(dirname(import.meta.url) + '/{events,cogs}/**/*.js')\n" + INDEX,
            "cogs/cart.js": javascript("add"),
        },
        "archived": {"main.py": MAIN, "archive/cart.py": python("add")},
        "tested": {"main.py": MAIN, "cart.py": python("add"), "tests/test_a.py": "import cart"},
        "another package with no way in": {
            "index.js": INDEX,
            "widget/package.json": "{}",
            "widget/popup.js": javascript("pop"),
        },
    }
)
def test_modules_that_are_not_orphans(smells, files):
    assert smells("unreached-module", files) == []


@cases(
    {
        "python": {
            "app.py": "import models\ndb = object()\n" + MAIN,
            "models.py": "from app import db\n",
        },
        "base class": {
            "index.js": "import './a'\n",
            "a.js": "import { B } from './b'\nexport class A {}\n",
            "b.js": "import { A } from './a'\nexport class B extends A {}\n",
        },
        "commonjs": {
            "a.js": "const b = require('./b')\nmodule.exports = { b }\n",
            "b.js": "const a = require('./a')\nmodule.exports = { a }\n",
        },
        "go": {
            "go.mod": GO_MOD,
            "a/a.go": 'package a\nimport "example.com/shop/b"\nvar A = b.B',
            "b/b.go": 'package b\nimport "example.com/shop/a"\nvar B = a.A',
        },
    }
)
def test_a_cycle_that_fails(smells, files):
    [smell] = smells("import-cycle", files)
    assert len(smell.details["files"]) == len(smell.citations) == 2


@cases(
    {
        "defined first": {"a.py": "db = 1\nimport b\n", "b.py": "from a import db\n"},
        "whole modules": {"a.py": "import b\nx = 1\n", "b.py": "import a\ny = 1\n"},
        "lazy": {"a.py": "import b\nx = 1\n", "b.py": "def f():\n    from a import x\n"},
        "only when started from an archive": {
            "archive/run.py": "import b\n" + MAIN,
            "main.py": "import a\n" + MAIN,
            "a.py": "x = 1\nfrom b import y\n",
            "b.py": "from a import x\ny = 1\n",
        },
        "re-exported in order": {
            "run.py": "import s.b\n",
            "s/__init__.py": "from s.a import A\nfrom s.b import B\n",
            "s/a.py": "class A: ...\n",
            "s/b.py": "from s import A\nclass B(A): ...\n",
        },
        "exported in order by an index": {
            "shop/index.ts": "export * from './item'\nexport * from './book'\n",
            "shop/item.ts": "export class Item {}\n",
            "shop/book.ts": "import { Item } from './index'\nexport class Book extends Item {}\n",
            "main.ts": "import { Book } from './shop'\nnew Book()\n",
        },
        "functions": {
            "a.js": "import { b } from './b'\nexport const a = () => b()\n",
            "b.js": "import { a } from './a'\nexport const b = () => a()\n",
        },
        "used as a type": {
            "a.ts": "import { B } from './b'\nexport class A { b?: B }\n",
            "b.ts": "import { A } from './a'\nexport class B extends A {}\n",
        },
        "rust": {
            "src/lib.rs": "mod a;\nmod b;",
            "src/a.rs": "use crate::b::B;\npub struct A;",
            "src/b.rs": "use crate::a::A;\npub struct B;",
        },
    }
)
def test_harmless_cycles(smells, files):
    assert smells("import-cycle", files) == []


def test_fixtures_and_templates_may_import_what_is_not_there(smells):
    paths = (
        *("test/cases/one/index.js", "tests/imports/named/input.js", "src/fixtures/a.js"),
        *("templates/react/src/main.js", "packages/create/template-vue/a.js", "a.template.js"),
    )
    files = {path: f"import './absent{n}'\nimport 'left'\n" + INDEX for n, path in enumerate(paths)}
    assert smells("missing-import", {"index.js": INDEX, **package(), **files}) == []
    assert smells("undeclared-import", {}) == []


def test_a_template_that_the_program_loads_is_part_of_it(smells):
    files = {"index.js": "import './templates/mail'\n", "templates/mail.js": "import './absent'\n"}
    [smell] = smells("missing-import", files)
    assert smell.severity == "high"


@cases(
    {
        "tests named as their package": {
            "shop/__init__.py": "",
            "shop/cart.py": python("add"),
            "tests/shop/__init__.py": "",
            "tests/shop/test_cart.py": "from shop import cart\n",
        },
        "a namespace that installed packages share": {
            "google/__init__.py": "",
            "main.py": "from google.oauth2.credentials import Credentials\n" + MAIN,
        },
        "a part named for the library that it wraps": {
            "shop/__init__.py": "",
            "shop/paybox/__init__.py": "",
            "shop/paybox/charge.py": "from paybox.cards import Card\n" + MAIN,
        },
        "a folder named for its host": {"settings/term/keys.py": "import term.encoding\n" + MAIN},
    }
)
def test_a_folder_that_only_shares_a_packages_name_hides_nothing(smells, files):
    assert smells("missing-import", files) == []


@pytest.mark.parametrize("options", [{"paths": {"domain/*": ["src/domain/*"]}}, {"baseUrl": "src"}])
def test_an_alias_wins_over_a_built_in_modules_name(smells, options):
    files = {
        "tsconfig.json": json.dumps({"compilerOptions": options}),
        "src/index.ts": "import 'domain/order'\nimport 'util'\n" + javascript("run", 200),
        "src/domain/order.ts": javascript("order"),
        "src/util.ts": javascript("help", 200),
    }
    [smell] = smells("unreached-module", files)
    assert smell.details["files"] == ["src/util.ts"]


@pytest.mark.parametrize(("arguments", "count"), [("'pay', 'pay a bill'", 0), ("'pay'", 1)])
def test_commander_runs_the_file_of_a_described_subcommand(smells, arguments, count):
    main = f"require('commander').command({arguments});\n" + INDEX
    files = package(bin="shop.js") | {"shop.js": main, "shop-pay.js": javascript("pay", 20)}
    assert len(smells("unreached-module", files)) == count


def test_a_command_in_place_of_a_function_is_not_called_a_missing_file(smells):
    scripts = '[project.scripts]\na = "shop.main : run"\nb = "watch --dev shop.main:run"\n'
    [smell] = smells("missing-entry-point", {"pyproject.toml": scripts, "shop/main.py": MAIN})
    assert smell.message == (
        'The "scripts" entry of pyproject.toml is a shell command, '
        "where only module:function works."
    )
    assert smell.citations[0].line == 3


@pytest.mark.parametrize(
    ("files", "count"),
    [
        (package(scripts={"build": "wasm-pack build --out-dir engine"}), 0),
        ({"scripts/stamp.js": "require('fs').writeFileSync('engine/cart.js', '');"}, 0),
        ({"engine/cart.pegjs": "start = 'a'"}, 0),
        ({"index.js": "function require(name) {}\nrequire('./engine/cart');\n"}, 0),
        ({"deploy.sh": "cp engine/cart.js /opt/shop\n"}, 1),
        ({"deploy.sh": "mkdir engine\necho on >> ~/.shop/engine\n"}, 1),
        ({"scripts/check.js": "if (power > engine) stop();"}, 1),
    ],
)
def test_a_module_that_a_build_step_or_a_bundle_supplies(smells, files, count):
    found = smells("missing-import", {"index.js": "import './engine/cart';\n" + INDEX, **files})
    assert len(found) == count


def test_a_header_that_the_makefile_writes_is_not_missing(repo, smells):
    main = '#include "config.h"\nint main(void) { return RATE; }\n'
    repo.commit("Start", {"main.c": main, "config.h": "#define RATE 1\n"})
    assert smells("missing-import", {"config.h": None})
    assert not smells("missing-import", {"Makefile": "config.h:\n\tcp defaults.h $@\n"})


SETUP = {"setup.py": "setup(ext_modules=[Extension('shop.sums', ['native/add.pyx'])])\n"}


@pytest.mark.parametrize(
    ("files", "count"),
    [
        ({"shop/sums.pyf": "python module sums\nend python module sums\n"}, 0),
        ({"native/add.c": "PyMODINIT_FUNC PyInit_sums(void) { return 0; }\n"}, 0),
        ({"native/add.cpp": "PYBIND11_MODULE(sums, m) {}\n"}, 0),
        ({"src/lib.rs": "#[pymodule]\nfn sums(m: &PyModule) {}\n"}, 0),
        ({**SETUP, "native/add.pyx": "cdef int total\n"}, 0),
        (SETUP, 1),
        ({"shop/sums.c": "int sums(void) { return 0; }\n"}, 1),
        ({"native/add.cpp": "PYBIND11_MODULE(checksums, m) {}\n"}, 1),
        ({"till/__init__.py": "", "till/sums.pyf": "python module sums\n"}, 1),
    ],
)
def test_an_extension_module_needs_a_source_that_becomes_it(smells, files, count):
    shop = {"shop/__init__.py": "", "shop/cart.py": "from . import sums\n" + MAIN}
    assert len(smells("missing-import", shop | files)) == count


def webpack(settings):
    start = "const own = path.resolve(__dirname, '..', 'src')\nmodule.exports = "
    return {"tools/webpack.config.js": start + settings}


@pytest.mark.parametrize(
    ("files", "packages"),
    [
        (webpack("{ resolve: { alias: {}, modules: [own, 'node_modules'] } }"), ["right"]),
        (webpack("{ resolve: { modules: [path.join(__dirname, '../src')] } }"), ["right"]),
        ({"jsconfig.json": '{"compilerOptions": {"baseUrl": "src"}}'}, ["right"]),
        (webpack("{ resolve: { modules: ['node_modules'] } }"), ["store", "right"]),
        (webpack("{ resolveLoader: { modules: [own] } }"), ["store", "right"]),
    ],
)
def test_a_folder_that_the_bundler_searches_supplies_only_what_it_holds(smells, files, packages):
    shop = {
        "index.js": "import 'store'\nimport 'right'\n" + INDEX,
        "src/store/index.js": javascript("add"),
        **package(dependencies={"left": "1"}),
    }
    (smell,) = smells("undeclared-import", shop | files)
    assert smell.details["packages"] == packages
