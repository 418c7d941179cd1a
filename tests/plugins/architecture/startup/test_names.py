import json

import pytest

from tests.plugins.architecture.sources import GUARD, javascript, python

MAIN = python("run") + GUARD
INDEX = javascript("run")


def cases(table):
    return pytest.mark.parametrize("files", table.values(), ids=table)


def names(found):
    return {smell.citations[0].path: smell.details["names"] for smell in found}


def test_a_name_that_is_needed_at_load_stops_the_program(smells):
    [smell] = smells("unbound-name", {"main.py": "import os\nLOG = logging.getLogger()\n" + MAIN})
    assert smell.message == (
        "main.py uses logging with no definition or import in scope, so it fails as it loads."
    )
    assert (smell.severity, smell.citations[0].line) == ("high", 2)
    assert smell.details["reachedFromEntryPoint"] is True


def test_a_name_in_a_function_fails_later(smells):
    [smell] = smells("unbound-name", {"main.py": "import os\ndef a():\n    json.load(os)\n" + MAIN})
    assert smell.message.endswith("so line 3 fails when it runs.")
    assert smell.severity == "medium"


def test_python_names_that_are_bound_after_all(smells):
    bodies = {
        "star": "from tkinter import *\nTk()",
        "global": "def start():\n    global db\n    db = 1\ndef use():\n    return db",
        "probed": "try:\n    text = magic\nexcept NameError:\n    text = str",
        "quoted": "def add(cart: 'Cart'):\n    total: Money = 1",
        "deferred": "def add(cart: Cart): ...",
        "older": "xrange(WindowsError, __file__, _('Hello'))",
        "computed": "globals().update(size=1)\nprint(size)",
        "planted": "import builtins\nbuiltins.say = print",
        "planted_elsewhere": "say(1)",
        "hosted_at_load": "db = Store(Column('name'))",
        "walrus": "rows = [last := x for x in (1, 2)]\nprint(last)",
    }
    files = {f"{name}_case.py": f"import os\n{body}\n" for name, body in bodies.items()}
    files["deferred_case.py"] = "from __future__ import annotations\n" + files["deferred_case.py"]
    assert names(smells("unbound-name", {**files, "hosted.py": "harvest()\n"})) == {}


@cases(
    {
        "run by Python": {"shop.py": "import os\napp = Flask(__name__)\nCORS(app)\n"},
        "a declared package": {"shop.py": "import os\nCORS(Api())\n", "requirements.txt": "a-cors"},
        "usual short names": {"shop.py": "import os\nnp.mean(pd.read_csv('a'))\n"},
        "imported": {"shop.py": "db = Store(Column())\n", "main.py": "import shop\n" + MAIN},
    }
)
def test_two_missing_names_do_not_excuse_each_other(smells, files):
    assert len(names(smells("unbound-name", files))["shop.py"]) == 2


def test_a_package_gets_the_names_of_the_modules_that_it_imports(smells):
    files = {"shop/__init__.py": "import shop.till\ntill.run(cart)\n", "shop/till.py": MAIN}
    files["shop/cart.py"] = python("add")
    assert names(smells("unbound-name", files)) == {"shop/__init__.py": ["cart"]}


def test_many_names_that_nothing_defines_are_a_hosts_but_a_known_one_is_not(smells):
    calls = "".join(f"move_{number}()\n" for number in range(11))
    files = {"farm.py": f"import os\n{calls}sys.exit()\n", "tool.py": "import sys\n"}
    assert names(smells("unbound-name", files)) == {"farm.py": ["sys"]}


def test_javascript_names_that_nothing_binds(smells):
    files = {
        "index.js": "const express = require('express');\nexpress.static(path.join('a'));\n",
        "Chart.tsx": "export const Chart = () => <p onClick={reset}>R & D <Cell /></p>;\n",
        "index.html": '<p id="total"></p><script src="page.js"></script>',
        "page.js": "total.textContent = format(1);\n",
    }
    assert names(smells("unbound-name", files)) == {
        "index.js": ["path"],
        "Chart.tsx": ["Cell", "reset"],
        "page.js": ["format"],
    }


def test_every_way_to_bind_a_name_in_typescript(smells):
    code = """
        import a, { b as c, type D } from "x";
        import * as e from "x";
        import f = require("x");
        export { other } from "x";
        export * as all from "x";
        const { g, h: i, j = 1, k: [l, m = 2, ...n], ...o } = a;
        enum P { One, Two = One }
        namespace Q.R { export const s = 1; }
        abstract class T { constructor(private u: React.FC, v?: typeof w) { use(u, v); } }
        type X = { [key: string]: [first: number] };
        function use(...y: unknown[]): y is string[] { return arguments.length > 0; }
        for (const z of [c, e, f, g, i, j, l, m, n, o, P, Q, T]) use(z, (aa) => aa, bb => bb);
        try { new IntersectionObserver(use); } catch (cc) { console.log(cc, process, __DEV__); }
        if (typeof dd !== "undefined") use(dd, function ee() { ee(); });
        export default X;
    """
    assert names(smells("unbound-name", {"index.ts": code})) == {}


@cases(
    {
        "a library from a CDN": {"index.html": '<script src="https://cdn.example/x.js"></script>'},
        "another script": {"scene.js": "var Engine = {};\n"},
        "set on the window": {"start.js": "import './index';\nwindow.Engine = {};\n"},
        "declared": {"env.d.ts": "export {};\ndeclare global { const Engine: any }\n"},
        "defined by a bundler": {"vite.config.js": "export default { define: { Engine: 1 } };\n"},
        "imported for its effect": {"start.js": "import 'engine';\n"},
        "imported by a framework": {"package.json": json.dumps({"dependencies": {"nuxt": "3"}})},
        "named in a comment": {"index.js": "/* global Engine */\nEngine.run();\n" + INDEX},
        "typed for a runtime": {"package.json": '{"devDependencies": {"@types/arena": "1"}}'},
        "a typed runtime's constant": {
            "index.js": "console.log(MOST_TURNS);\n" + INDEX,
            "package.json": '{"devDependencies": {"@types/arena": "1", "arena": "1"}}',
            "tests/play.test.js": "import { start } from 'arena';\n",
        },
        "a constant": {"index.js": "console.log(MOST_TURNS);\n" + INDEX},
        "a template's types": {"index.js": INDEX, "rows.ts": "export const n = Array<number>`a`;"},
        "a script that no page loads": {"index.js": "Engine.run();\n"},
    }
)
def test_a_global_that_something_may_give(smells, files):
    assert smells("unbound-name", {"index.js": "Engine.run();\n" + INDEX, **files}) == []


@pytest.mark.parametrize(
    ("name", "lead", "packages"),
    [
        ("CONFIG_PATH", "import fs from 'fs';", None),
        ("CONFIG_PATH", "", {}),
        ("CONFIG_PATH", "import fs from 'fs';", {"@types/arena": "1"}),
        ("MOST_TURNS", "import './rules';", None),
        ("Cart", "", {"prop-types": "1"}),
        ("Cart", "", {"@types/react-dom": "1"}),
        ("Cart", "", {"@types/arena": "1", "arena": "1"}),
        ("configPath", "", {"@types/arena": "1"}),
        ("total", "const row = `<b>Sum</b><i>total</i>`;", None),
    ],
)
def test_a_name_that_no_runtime_gives(smells, name, lead, packages):
    files = {"index.js": f"{lead}\nconsole.log({name});\n{INDEX}"}
    files["rules.js"] = "export const MOST_TURNS = 1;\n"
    if packages is not None:
        files["package.json"] = json.dumps({"devDependencies": packages})
    assert names(smells("unbound-name", files)) == {"index.js": [name]}


def test_typescript_that_its_build_checks_is_left_to_the_compiler(smells):
    def built_by(command):
        return {"package.json": json.dumps({"scripts": {"build": command}}), "index.ts": code}

    code = "Engine.run();\n" + INDEX
    assert smells("unbound-name", built_by("tsc && vite build")) == []
    assert names(smells("unbound-name", built_by("vite build"))) == {"index.ts": ["Engine"]}


def test_a_name_that_the_imported_module_lacks(smells):
    files = {
        "main.py": "from cart import add_0, total\n" + MAIN,
        "cart.py": python("add"),
        "index.js": "import { add0, clear, unused } from './basket';\nclear();\n" + INDEX,
        "basket.js": javascript("add"),
    }
    found = smells("missing-export", files)
    assert [smell.message for smell in found] == [
        "index.js imports clear from basket.js, which does not define it.",
        "main.py imports total from cart.py, which does not define it.",
    ]
    assert {smell.severity for smell in found} == {"high"}


def test_names_that_a_module_may_have_without_spelling_them(smells):
    files = {
        "main.py": "from shop import tax\nfrom star import sin\nfrom lazy import late\n" + MAIN,
        "shop/tax.py": python("rate"),
        "shop/vendor/__init__.py": "",
        "shop/vendor/units.py": python("unit"),
        "shop/weigh.py": "from units import gram\n",
        "star.py": "from math import *\n",
        "lazy.py": "def __getattr__(name):\n    return name\n",
        "index.ts": "import { go } from './all';\nimport { Kind } from './a';\ngo([] as Kind[]);\n",
        "all.ts": "export * from 'x';\n",
        "a.ts": javascript("add"),
    }
    assert smells("missing-export", files) == []


@pytest.mark.parametrize(
    ("code", "unbound"),
    [
        ("Watch.send(cart);", None),
        ("cart.add(served.level, served['next']);", None),
        ("const basket = cart; baskett.add();", "baskett"),
        ("path.join(cart);", "path"),
        ("tax.add(cart);", "tax"),
        ("axios.get(cart);", "axios"),
        ("reply.send(cart.add(reply));", "reply"),
        ("require('fs');\nWatch.send(cart);", "Watch"),
    ],
)
def test_an_object_that_a_host_hands_to_a_script(smells, code, unbound):
    files = {"index.js": f"var cart = require('./cart');\n{code}\n", "cart.js": INDEX}
    needs = {"Gemfile": "gem 'served'\n", "package.json": '{"dependencies": {"axios": "1"}}'}
    found = names(smells("unbound-name", files | needs | {"tax.js": INDEX}))
    assert found == ({"index.js": [unbound]} if unbound else {})


@pytest.mark.parametrize(
    ("start", "unbound"),
    [
        ("const Gtk = imports.gi.Gtk;", ["db", "delay"]),
        ("import Gtk from 'gi://Gtk';", ["db", "delay"]),
        ("ObjC.import('Cocoa');", ["ARGV", "db", "log"]),
        ("printjson(1);", ["ARGV", "delay", "log"]),
        ("", ["ARGV", "db", "delay", "log"]),
    ],
)
def test_a_runtime_gives_its_own_globals_and_no_others(smells, start, unbound):
    code = f"{start}\nexport const all = [ARGV, db, delay, log];\n{INDEX}"
    assert names(smells("unbound-name", {"index.js": code})) == {"index.js": unbound}
