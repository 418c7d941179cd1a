import json
import textwrap

import pytest

from graveyard.testing import evidence
from tests.helpers import functions

PARTS = ("cart", "stock", "tax", "mail", "user", "order", "refund")
SHOP = {f"{part}.py": functions(part, 6) for part in PARTS} | {
    "main.py": f"import {', '.join(PARTS)}\nif __name__ == '__main__':\n    print(cart)\n"
}
STAND_IN = "def pay(order):\n    # In a real app, this would call the bank\n    return order\n"
STUB = "def charge(order):\n    # TODO: implement\n    return 0\n"
STAND_IN_RULE = "ai-smells/placeholder-comment"
QUERY = "def find(db, name):\n    db.execute(f\"SELECT * FROM users WHERE name = '{name}'\")\n"
TILL = "class Till:\n" + textwrap.indent(STAND_IN.replace("pay(", "take_payment(self, "), "    ")
MOCK = "def prices():\n    return mock_prices\n"
SAMPLE_TEST = {
    "test/widget_test.dart": "void main() {\n  expect(find.text('0'), findsOneWidget);\n}\n",
    "lib/main.dart": "void main() => runApp(Shop());\n",
}
REPORTS = [f"PHASE_{number}_COMPLETE.md" for number in range(8)]
SLIP = "def net_price(order):\n    return order - discount\n"
NEEDS_PAD = {
    "package.json": '{"main": "app.js", "dependencies": {"gulp": "3"}}',
    "app.js": "require('pad');\n",
}
NO_TESTS = {"package.json": '{"scripts": {"test": "vitest"}}'}


def loaded(files):
    """The shop, whose entry point imports these files too."""
    imports = "".join(f"import {path[:-3].replace('/', '.')}\n" for path in files)
    return SHOP | files | {"main.py": imports + SHOP["main.py"]}


def outcome(repo, rule, config=""):
    """The paths that are listed for a rule, and how many are held back for each reason."""
    found = evidence(repo.path, config)
    assert not [problem for problem in found.problems if problem.failure]
    held = {each.reason: each.smells for each in found.coverage.held_back if each.rule == rule}
    return [smell.citations[0].path for smell in found.smells_of(rule)], held


def tangle(name, length=150):
    steps = (
        f"    if a > {n}:\n        if b > {n}:\n            for c in a:\n" for n in range(length)
    )
    return f"def {name}(a, b):\n" + "".join(f"{step}                b += c\n" for step in steps)


def copied(lines):
    steps = (f"    if total > {n}:\n        total = cut(total, {n})\n" for n in range(lines // 2))
    return "def price(total):\n" + "".join(steps)


def version(name):
    return {"cart.py": functions("cart", 20), name: functions("cart", 20) + "LIMIT = 3\n"}


def told_to_run(script):
    return SHOP | NO_TESTS | {"README.md": f"# Shop\n\n```sh\nnpm run {script}\n```\n"}


def with_plugins(*registered):
    plugins = {f"plugins/{name}.py": functions(name, 2) for name in ("ping", "seen", "time")}
    index = "".join(f"from . import {name}\n" for name in registered)
    return loaded(plugins) | {"plugins/__init__.py": index, "plugins/joke.py": "def joke(:\n"}


def with_screens(shown, pay):
    """An app that takes one of two screens from their index."""
    return SHOP | {
        "package.json": '{"private": true, "scripts": {"start": "node app.js"}}',
        "app.js": f"import {{ {shown} }} from './screens/index.js';\n{shown}();\n",
        "screens/index.js": "".join(
            f"export {{ {n} }} from './{n}.js';\n" for n in ("Home", "Pay")
        ),
        "screens/Home.js": "export function Home() {}\n",
        "screens/Pay.js": pay,
    }


def said_to_be(state):
    return loaded({"pay.py": STAND_IN}) | {"README.md": f"# Shop\n\nThis project is {state}.\n"}


PAY_SCREEN = "export function Pay() {\n  // In a real app, this would call the bank\n  go();\n}\n"
BROKEN_MAIN = "import os\nif __name__ == '__main__':\n    print(discount)\n"
UNREAD = SHOP | {".env.example": "RATE_LIMIT=\nLOG_LEVEL=\nCACHE_TTL=\n"}
UNBOUND, UNUSED = "architecture/unbound-name", "in unused code"

LARGE = SHOP | {f"{part}.py": functions(part, 30) for part in PARTS}
CONFLICT = "\n".join(("<" * 7 + " HEAD", "a = 1", "=" * 7, "a = 2", ">" * 7 + " other", ""))
PING = "import os\ndef ping(host):\n    os.system(f'ping {host}')\n"
FLASK = "from flask import Flask\napp = Flask(__name__)\napp.secret_key = 'shop'\n"
COMMAND = {"pyproject.toml": '[project]\nname = "shop"\n[project.scripts]\nshop = "gone:main"\n'}

CASES = {
    "a conflict in a backup": (
        "hygiene/conflict-markers",
        SHOP | {"backup/pay.py": CONFLICT},
        "in demos and drafts",
    ),
    "a module in a temporary folder": (
        "architecture/unreached-module",
        LARGE | {"tmp/gift.py": functions("gift", 160)},
        "in demos and drafts",
    ),
    "a key that signs nothing": (
        "security/guessable-signing-key",
        {"app.py": FLASK},
        "never called",
    ),
    "a key that signs sessions": (
        "security/guessable-signing-key",
        {"app.py": FLASK.replace("Flask\n", "Flask, session\n") + "session['admin'] = 1\n"},
        None,
    ),
    "a key that signs no login": (
        "security/guessable-signing-key",
        {"app.py": FLASK.replace("Flask\n", "Flask, session\n")},
        "never called",
    ),
    "unchecked certificates": (
        "security/tls-checks-off",
        loaded({"feed.py": "import requests\nrequests.get(input(), verify=False)\n"}),
        "slight",
    ),
    "a command that a request fills in": (
        "security/shell-injection",
        loaded({"net.py": PING.replace("    os", "    host = request.args['host']\n    os")}),
        None,
    ),
    "a command far from any request": (
        "security/shell-injection",
        loaded({"net.py": PING, "web.py": "import net\nname = request.args['name']\n"}),
        "on the program's own values",
    ),
    "one stand-in deep in the code": (
        STAND_IN_RULE,
        loaded({"till.py": "import pay\n"}) | {"pay.py": STAND_IN},
        "slight",
    ),
    "a repeat that nothing loads": (
        "health/defined-twice",
        SHOP | {"gift.py": "def wrap(): 1\ndef wrap(): 2\n"},
        "in unused code",
    ),
    "a command that nobody installs": (
        "architecture/missing-entry-point",
        SHOP | COMMAND,
        "never called",
    ),
    "a command that the README installs": (
        "architecture/missing-entry-point",
        SHOP | COMMAND | {"README.md": "Run `pip install .`\n"},
        None,
    ),
    "a stand-in that the plan announces": (
        STAND_IN_RULE,
        loaded({"pay.py": STAND_IN}) | {"docs/plan/pay.md": "Payments are mocked.\n"},
        "may be meant",
    ),
    "a slip that only idle code calls": (
        UNBOUND,
        loaded({"net.py": SLIP + "def net_total():\n    return net_price(1)\n# net_total()\n"}),
        "never called",
    ),
    "a framework's first database": (
        "hygiene/committed-database",
        {"db.sqlite3": "SQLite format 3\0"},
        "slight",
    ),
    "a retired project": (STAND_IN_RULE, said_to_be("deprecated"), "in a retired project"),
    "a project that is only resting": (STAND_IN_RULE, said_to_be("finished"), None),
    "a backup": (UNBOUND, SHOP | {"main_backup.py": BROKEN_MAIN}, UNUSED),
    "a program that makes backups": (
        UNBOUND,
        SHOP | {"stock_backup.py": "import stock\n" + BROKEN_MAIN},
        None,
    ),
    "a file marked as deprecated": (
        UNBOUND,
        SHOP | {"till.py": "# Deprecated\n" + BROKEN_MAIN},
        UNUSED,
    ),
    "a plugin left out": (
        "architecture/syntax-error",
        with_plugins("ping", "seen", "time"),
        UNUSED,
    ),
    "a plugin found by its name": ("architecture/syntax-error", with_plugins(), None),
    "a screen that only an index names": (STAND_IN_RULE, with_screens("Home", PAY_SCREEN), UNUSED),
    "a screen that is shown": (STAND_IN_RULE, with_screens("Pay", PAY_SCREEN), None),
    "a broken import that an index loads": (
        "architecture/missing-import",
        with_screens("Home", "import './gone.js';\n" + PAY_SCREEN),
        None,
    ),
    "a broken import behind an index that nothing loads": (
        "architecture/missing-import",
        with_screens("Home", "import './gone.js';\n" + PAY_SCREEN) | {"app.js": "go();\n"},
        UNUSED,
    ),
    "a sample that nobody is sent to": ("intent/unread-settings", UNREAD, "slight"),
    "a sample that the README names": (
        "intent/unread-settings",
        UNREAD | {"README.md": "Fill in `.env.example`.\n"},
        None,
    ),
    "dead code": (
        STAND_IN_RULE,
        SHOP | {"pay.py": STAND_IN + functions("pay", 20)},
        "in unused code",
    ),
    "a demo": (STAND_IN_RULE, SHOP | {"shop-demo/pay.py": STAND_IN}, "in demos and drafts"),
    "a demo that the product loads": (STAND_IN_RULE, loaded({"scratch/pay.py": STAND_IN}), None),
    "a stub": ("ai-smells/stub", loaded({"pay.py": STUB + "charge(1)\n"}), "slight"),
    "a link to no licence": (
        "architecture/missing-licence",
        SHOP | {"README.md": "# Shop\n\n[MIT](LICENSE)\n"},
        "slight",
    ),
    "a stand-in that nothing names": (STAND_IN_RULE, loaded({"till.py": TILL}), "never called"),
    "a stand-in that is used": (
        STAND_IN_RULE,
        loaded({"till.py": TILL + "Till().take_payment(1)\n"}),
        None,
    ),
    "a stand-in that a framework calls": (
        STAND_IN_RULE,
        loaded({"till.py": TILL.replace("    def", "    @route\n    def")}),
        None,
    ),
    "mock data": ("ai-smells/mock-data", loaded({"price.py": MOCK}), None),
    "mock data that the README announces": (
        "ai-smells/mock-data",
        loaded({"price.py": MOCK}) | {"README.md": "With no key, it runs in mock mode.\n"},
        "may be meant",
    ),
    "a query on its own values": (
        "security/sql-injection",
        loaded({"find.py": QUERY}),
        "on the program's own values",
    ),
    "a query that a request reaches": (
        "security/sql-injection",
        loaded({"find.py": QUERY, "web.py": "import find\nfind.find(1, request.args['name'])\n"}),
        None,
    ),
    "a formatted string for a shell": (
        "security/shell-injection",
        loaded({"net.py": 'def ping(host):\n    subprocess.run(f"ping {host}", shell=True)\n'}),
        None,
    ),
    "a sample test that nothing runs": ("health/failing-tests", SAMPLE_TEST, "never called"),
    "a stale step that deploys": ("intent/failing-step", told_to_run("deploy"), "slight"),
    "reports at the top": ("health/summary-pile", SHOP | dict.fromkeys(REPORTS, "Done\n"), None),
    "reports that are filed": (
        "health/summary-pile",
        SHOP | {f"docs/{name}": "Done\n" for name in REPORTS},
        "slight",
    ),
    "a copy in a series": (
        "health/copied-block",
        loaded({f"part{n}.py": copied(120) + functions(PARTS[n] * 2, 40) for n in (1, 2)}),
        "in a numbered series",
    ),
    "a home path among others to try": (
        "hygiene/home-path",
        loaded({"tool.py": 'TOOL = find(["/home/marta/bin/tool"])\n'}),
        "slight",
    ),
    "a home path as a default": (
        "hygiene/home-path",
        loaded({"tool.py": 'TOOL = getenv("TOOL", "/home/marta/bin/tool")\n'}),
        None,
    ),
    "an import of a file that has a sample": (
        "architecture/missing-import",
        SHOP
        | {
            "package.json": '{"main": "bot.js"}',
            "bot.js": "require('./account');\n",
            "account.json.example": "{}\n",
        },
        "may be meant",
    ),
    "a package that Bower installs": (
        "architecture/undeclared-import",
        SHOP
        | {
            "package.json": '{"main": "app.js", "dependencies": {"gulp": "3"}}',
            "bower.json": "{}",
            "app.js": "require('angular');\n",
        },
        "may be meant",
    ),
    "two attempts at a puzzle": (
        "health/defined-twice",
        loaded({"sums.py": "".join(f"class Solution:\n    def f(s): {n}\n" for n in "12")}),
        "in exercises",
    ),
    "a stray package file": (
        "hygiene/committed-dependencies",
        SHOP | {"node_modules/pad/index.js": "pad();\n"},
        "slight",
    ),
    "a query on its own values, in one long file": (
        "security/sql-injection",
        {"find.py": QUERY + functions("pay", 100)},
        "on the program's own values",
    ),
    "a folder of commands": (
        "architecture/unreached-module",
        {"package.json": '{"scripts": {"start": "node cli.js"}}', "cli.js": "run();\n" * 400}
        | {f"commands/{name}.js": f"exports.{name} = 1;\n" * 70 for name in PARTS[:3]},
        "may be meant",
    ),
    "an import of a compiled module": (
        "architecture/missing-import",
        SHOP | {"package.json": '{"main": "app.js"}', "app.js": "require('./shop_wasm');\n"},
        "may be meant",
    ),
    "a file that is named as dropped": (
        STAND_IN_RULE,
        SHOP | {"tools/pay_deleted.sh": "# In a real app, this would call the bank\necho paid\n"},
        "in demos and drafts",
    ),
    "a test script that nobody runs": ("health/failing-tests", SHOP | NO_TESTS, "never called"),
    "a test script that the README names": (
        "health/failing-tests",
        SHOP | NO_TESTS | {"README.md": "Check it with `npm test`.\n"},
        None,
    ),
    "a stale step that tidies": ("intent/failing-step", told_to_run("lint:fix"), "slight"),
    "a stale step that starts": ("intent/failing-step", told_to_run("dev"), None),
    "one blank test": (
        "ai-smells/empty-test",
        SHOP | {"test_cart.py": "def test_total():\n    pass\n"},
        "slight",
    ),
    "a giant script": (
        "architecture/giant-function",
        loaded({"scripts/audit.py": tangle("audit")}),
        "in a side script",
    ),
    "a giant function": (
        "architecture/giant-function",
        loaded({"audit.py": tangle("audit")}),
        None,
    ),
    "a long function that is seldom changed": (
        "architecture/giant-function",
        loaded({"audit.py": tangle("audit", 100)}),
        "slight",
    ),
    "a short copy": (
        "health/copied-block",
        loaded({"buy.py": copied(90), "sell.py": copied(90)}),
        "slight",
    ),
    "a long copy": (
        "health/copied-block",
        loaded({"buy.py": copied(120), "sell.py": copied(120)}),
        None,
    ),
    "a copy in another service": (
        "health/copied-block",
        loaded({"buy.py": copied(120), "api/sell.py": copied(120)})
        | {"api/requirements.txt": "flask\n"},
        "in separate programs",
    ),
    "one of a series": ("health/versioned-copy", SHOP | version("cart2.py"), "may be meant"),
    "a leftover": ("health/versioned-copy", SHOP | version("cart_old.py"), None),
    "a served build": (
        "hygiene/committed-build-output",
        SHOP | {"dist/a.js": "a();\n", "dist/b.js": "b();\n"},
        "may be meant",
    ),
    "a home path in a script": (
        "hygiene/home-path",
        SHOP | {"deploy.sh": 'cd "/home/marta/shop"\n'},
        "in a side script",
    ),
    "a home path in a game's script": (
        "hygiene/home-path",
        SHOP | {"Assets/Scripts/Save.cs": 'class Save { string dir = "/home/marta/saves"; }\n'},
        None,
    ),
    "a home path in a trial": (
        "hygiene/home-path",
        SHOP | {"debug-sync.js": 'const db = "/home/marta/shop.db";\n'},
        "in a side script",
    ),
    "one made-up field": (
        STAND_IN_RULE,
        loaded(
            {"log.py": "ROW = {\n    'by': 'me',  # In a real app, this would call the bank\n}\n"}
        ),
        "slight",
    ),
    "a slip that nothing calls": (
        "architecture/unbound-name",
        loaded({"net.py": SLIP}),
        "never called",
    ),
    "a slip that is called": (
        "architecture/unbound-name",
        loaded({"net.py": SLIP + "net_price(1)\n"}),
        None,
    ),
    "a database for development": (
        "hygiene/committed-database",
        {"db/development.sqlite3": "SQLite format 3\0"},
        "slight",
    ),
    "a database of users in a demo": (
        "hygiene/committed-database",
        SHOP | {"prototype/users.db": "SQLite format 3\0"},
        None,
    ),
    "a package that another may bring": (
        "architecture/undeclared-import",
        SHOP | NEEDS_PAD,
        "may be meant",
    ),
    "a package that the lock file lacks": (
        "architecture/undeclared-import",
        SHOP | NEEDS_PAD | {"yarn.lock": "\ngulp@3:\n"},
        None,
    ),
    "a package that the manifest leaves out": (
        "architecture/undeclared-import",
        loaded({"pay.py": "import stripe\n"}) | {"requirements.txt": "flask\n"},
        None,
    ),
    "a package that the manifest calls optional": (
        "architecture/undeclared-import",
        loaded({"pay.py": "import stripe\n"}) | {"requirements.txt": "flask\n# stripe, to pay\n"},
        "may be meant",
    ),
    "modules that are loaded by exec": (
        "architecture/unreached-module",
        loaded({"kit/__init__.py": "for n in 'ab':\n    exec('import part_%s' % n)\n"})
        | {f"{part}.py": functions(part, 30) for part in PARTS}
        | {"kit/part_a.py": functions("gift", 60)},
        "may be meant",
    ),
    "a module that is parked": (
        "architecture/unreached-module",
        LARGE | {"wip/gift.py": functions("gift", 160)},
        "may be meant",
    ),
    "a copy in the next numbered folder": (
        "health/copied-block",
        {f"sheet{n}/{PARTS[n]}.py": copied(120) + functions(PARTS[n], 40) for n in (1, 2)},
        "in a numbered series",
    ),
    "two empty files": ("health/empty-module", SHOP | {"a.py": "", "b.py": ""}, "slight"),
    "a broken index that nothing loads": (
        "architecture/missing-import",
        SHOP | {"web/parts/index.js": "export { a } from './gone.js';\n"},
        "in unused code",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_a_smell_is_listed_or_held_back_with_its_reason(repo, case):
    rule, files, reason = CASES[case]
    repo.commit("Start", files)
    listed, held = outcome(repo, rule)
    assert (len(listed), held) == ((0, {reason: 1}) if reason else (1, {}))


def test_tabs_among_spaces_are_a_fault_only_in_python_3(repo):
    mixed = "if ready:\n\tstart()\n        stop()\n"
    repo.commit("Start", {"old.py": mixed, "new.py": mixed + "print(f'{ready}')\n"})
    assert outcome(repo, "architecture/syntax-error") == (["new.py"], {})


def test_a_small_project_has_every_smell_listed(repo):
    repo.commit("Start", {"pay.py": STUB})
    assert outcome(repo, "ai-smells/stub") == (["pay.py"], {})


def test_only_the_worst_few_of_a_kind_are_listed(repo):
    files = {f"pay{n}.py": STAND_IN for n in "abcd"} | {"payz.py": STAND_IN * 2}
    repo.commit("Start", loaded(files))
    listed, held = outcome(repo, STAND_IN_RULE)
    assert ("payz.py" in listed, len(listed), held) == (True, 3, {"more of a listed kind": 2})


def test_a_move_that_breaks_many_imports_is_told_a_few_times(repo):
    parts = {f"web/{part}.js": f"import './{part}.css';\n" for part in PARTS}
    app = "".join(f"import './{path}';\n" for path in parts)
    repo.commit("Start", SHOP | parts | {"package.json": '{"main": "app.js"}', "app.js": app})
    listed, held = outcome(repo, "architecture/missing-import")
    assert (len(listed), held) == (3, {"more of a listed kind": 4})


def test_a_module_that_was_being_written_is_not_called_dead(repo):
    rule = "architecture/unreached-module"
    repo.commit("Start", LARGE | {"gift.py": functions("gift", 59)})
    repo.commit("Go on", {"gift.py": functions("gift", 160)})
    assert outcome(repo, rule) == ([], {"may be meant": 1})
    repo.commit("Note", {"notes.md": "Later\n"})
    assert outcome(repo, rule) == (["gift.py"], {})


def test_only_the_five_worst_god_files_are_listed(repo):
    step = "if {0}_{1}():\n    finish({1})\n"
    scripts = {f"run_{p}.py": "".join(step.format(p, n) for n in range(320)) for p in PARTS[:6]}
    repo.commit("Start", loaded(scripts))
    listed, held = outcome(repo, "architecture/god-file")
    assert (len(listed), held) == (5, {"more of a listed kind": 1})


@pytest.mark.parametrize(
    ("account", "upstream_is_listed"), [("marta", False), ("evaberg", False), ("ingrid", True)]
)
def test_a_fork_lists_only_the_smells_of_its_owner(repo, account, upstream_is_listed):
    for number, name in enumerate(["Ingrid"] * 6 + ["Olaf"]):
        files = {"pay.py": f"{STAND_IN}RATE = {number}\n"}
        repo.commit("Work", files, by=f"{name} <{name.lower()}@example.com>")
    repo.commit("Mine", {"tip.py": STAND_IN}, by="Eva Berg <marta@example.com>")
    repo.git("remote", "add", "origin", f"https://example.com/{account}/shop.git")
    listed, held = outcome(repo, STAND_IN_RULE)
    assert listed == (["pay.py", "tip.py"] if upstream_is_listed else ["tip.py"])
    assert held == ({} if upstream_is_listed else {"in a fork's upstream code": 1})


GIANT = tangle("pay")
MONEY = {f"{part}.py": functions(part, 2) for part in ("rates", "coins", "notes")}


@pytest.mark.parametrize(
    ("folder", "files", "is_copied"),
    [
        ("money", {"pay.py": "# Written by Quentin Vale\n" + GIANT}, True),
        ("money", {"pay.py": "# Written by Marta Lind\n" + GIANT}, False),
        ("money", MONEY | {"pay.py": GIANT, "LICENSE": "MIT\n"}, True),
        ("libs/money", MONEY | {"pay.py": GIANT}, True),
        ("money", MONEY | {"pay.py": GIANT, "README.md": "# Money\n"}, False),
    ],
    ids=["a stranger's name", "the owner's name", "a licence", "a lib folder", "only a README"],
)
def test_copied_code_is_held_back_until_the_owner_works_on_it(repo, folder, files, is_copied):
    path, marta = f"{folder}/pay.py", "Marta Lind <marta@example.com>"
    inside = {f"{folder}/{name}": text for name, text in files.items()}
    code = {name: text for name, text in inside.items() if name.endswith(".py")}
    repo.commit("Start", inside | loaded(code), by=marta)
    for number in range(5):
        repo.commit("Note", {"notes.md": str(number)}, by=marta)
    expected = ([], {"in copied code": 1}) if is_copied else ([path], {})
    assert outcome(repo, "architecture/giant-function") == expected
    for number in range(2):
        repo.commit("Mend", {path: f"{inside[path]}RATE = {number}\n"}, by=marta)
    assert outcome(repo, "architecture/giant-function") == ([path], {})


def test_a_forks_file_stays_upstreams_when_later_authors_change_it(repo):
    for number in range(8):
        name = ("Ingrid", "Marta")[number == 1] if number < 2 else "Olaf"
        files = {"tip.py" if name == "Marta" else "pay.py": f"{STAND_IN}RATE = {number}\n"}
        repo.commit("Work", files, by=f"{name} <{name.lower()}@example.com>")
    repo.git("remote", "add", "origin", "https://example.com/marta/shop.git")
    assert outcome(repo, STAND_IN_RULE) == (["tip.py"], {"in a fork's upstream code": 1})


def work_elsewhere(repo, commits=10, path="cart.py"):
    for number in range(commits):
        repo.commit("Go on", {path: f"{SHOP['cart.py']}LIMIT = {number}\n"})


NEVER_EDITED, IDLE = (
    "in code that was never edited",
    "in code that was never edited and seems unused",
)
STANDINGS = {
    "a library that is loaded": (
        "architecture/giant-function",
        loaded({"audit.py": tangle("audit")}),
        NEVER_EDITED,
    ),
    "a fault in what is loaded": (STAND_IN_RULE, loaded({"pay.py": STAND_IN}), None),
    "a stray program": (UNBOUND, SHOP | {"till.py": BROKEN_MAIN}, IDLE),
    "a program that uses the owner's work": (
        UNBOUND,
        SHOP | {"till.py": "import cart\n" + BROKEN_MAIN},
        None,
    ),
    "the only program": (UNBOUND, SHOP | {"main.py": BROKEN_MAIN}, None),
    "a part that nothing shows": (STAND_IN_RULE, SHOP | {"app/parts/pay.js": PAY_SCREEN}, IDLE),
    "a page that a framework serves": (STAND_IN_RULE, SHOP | {"app/pay/page.js": PAY_SCREEN}, None),
}


@pytest.mark.parametrize("case", STANDINGS)
def test_a_file_that_was_never_edited_needs_a_sign_of_use(repo, case):
    rule, files, reason = STANDINGS[case]
    repo.commit("Start", files)
    work_elsewhere(repo)
    listed, held = outcome(repo, rule)
    assert (len(listed), held) == ((0, {reason: 1}) if reason else (1, {}))


def test_a_file_is_the_owners_while_it_is_new_and_once_it_is_edited(repo):
    repo.commit("Start", SHOP | {"till.py": BROKEN_MAIN})
    work_elsewhere(repo, 9)
    work_elsewhere(repo, 2, "notes.md")
    assert outcome(repo, UNBOUND) == (["till.py"], {})
    work_elsewhere(repo, 1)
    assert outcome(repo, UNBOUND) == ([], {IDLE: 1})
    repo.commit("Mend", {"till.py": BROKEN_MAIN + "RATE = 1\n"})
    assert outcome(repo, UNBOUND) == (["till.py"], {})


def test_check_lists_a_file_that_is_not_committed_yet(repo, cli):
    repo.commit("Start", SHOP | {"till.py": BROKEN_MAIN})
    work_elsewhere(repo)
    (repo.path / "desk.py").write_text(BROKEN_MAIN + "RATE = 1\n")
    (project,) = json.loads(cli("check", repo.path, "--json").stdout)["projects"]
    assert [smell["citations"][0]["path"] for smell in project["smells"]] == ["desk.py"]


def test_exercises_are_left_as_they_are(repo):
    files = {f"day{n}/solve.py": f"print({n})\n" for n in range(1, 5)}
    repo.commit("Start", files | {"grid.py": 'INPUT = "/home/marta/input.txt"\n'})
    assert outcome(repo, "hygiene/home-path") == ([], {"in exercises": 1})


def test_coursework_is_told_only_what_stops_it(repo):
    readme = "# Shop\n\nThis assignment is coursework for CS 101.\n"
    main = "import find\nstart(find)\nif __name__ == '__main__':\n    pass\n"
    repo.commit("Start", {"README.md": readme, "find.py": QUERY, "main.py": main})
    assert outcome(repo, "security/sql-injection") == ([], {"in exercises": 1})
    assert outcome(repo, "architecture/unbound-name") == (["main.py"], {})


def test_a_merge_conflict_in_a_demo_is_listed(repo):
    repo.commit("Start", SHOP | {"shop-demo/pay.py": CONFLICT})
    assert outcome(repo, "hygiene/conflict-markers") == (["shop-demo/pay.py"], {})


@pytest.mark.parametrize(
    "config", ["[lesser_smells]\nhold_back = false", '[rules."ai-smells/stub"]\nseverity = "high"']
)
def test_the_user_can_have_them_listed(repo, config):
    repo.commit("Start", loaded({"pay.py": STUB}))
    assert outcome(repo, "ai-smells/stub", config) == (["pay.py"], {})


def test_a_project_is_not_called_free_of_what_was_held_back(repo):
    repo.commit("Start", SHOP | version("cart2.py"))
    assert not evidence(repo.path).is_free_of("health/versioned-copy")


def test_check_counts_them_and_lists_them_when_asked(repo, cli):
    repo.commit("Start", loaded({"pay.py": STUB}))
    said = cli("check", repo.path).stdout
    assert "Held back 1 lesser smell: slight (1). --all lists them." in said
    for arguments in ((repo.path, "--all"), (repo.path / "pay.py",)):
        (project,) = json.loads(cli("check", *arguments, "--json").stdout)["projects"]
        assert [smell["rule"] for smell in project["smells"]] == ["ai-smells/stub"]


@pytest.mark.parametrize(
    ("methods", "expected"),
    [(["__init__"], ([], {"slight": 1})), (["__init__", "pay"], (["till.py"], {}))],
)
def test_a_second_constructor_alone_is_slight(repo, methods, expected):
    twice = (f"    def {name}(self{more}): 1\n" for name in methods for more in ("", ", cash"))
    repo.commit("Start", loaded({"till.py": "class Till:\n" + "".join(twice)}))
    assert outcome(repo, "health/defined-twice") == expected
