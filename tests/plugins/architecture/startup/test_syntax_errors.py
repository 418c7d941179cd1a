import warnings

from tests.plugins.architecture.sources import GUARD, python

MAIN = python("run") + GUARD


def places(found):
    return {smell.citations[0].label for smell in found}


def test_a_file_that_the_program_loads_is_a_blocker(smells):
    files = {"main.py": "import cart\n" + MAIN, "cart.py": "def add(x):\nreturn x\n"}
    [smell] = smells("syntax-error", files)
    assert smell.message.startswith("cart.py is not valid Python: expected an indented block")
    assert smell.fix == "Correct the syntax of cart.py, starting at line 2."
    assert (smell.severity, smell.details["reachedFromEntryPoint"]) == ("high", True)
    assert smell.bears_on.opposes == ("SHIP",)


def test_a_side_script_matters_less(smells):
    [smell] = smells("syntax-error", {"main.py": MAIN, "scripts/fix.py": "  x = 1\n" + MAIN})
    assert (smell.severity, smell.details["reachedFromEntryPoint"]) == ("low", False)


def test_files_that_their_language_refuses(smells):
    files = {
        "cut.py": "import os\nitems = [1,\n",
        "fenced.py": "```python\nimport os\n```\n",
        "no_handler.py": "try:\n    x = 1\ny = 2\n",
        "order.py": "def add(a=1, b):\n    return b\n",
        "string.py": "x = 1\nprint(f'total {x})\n",
        "cut.js": "export function add(x) {\n  if (x) {\n    return x;\n}\n",
        "extra.ts": "export function add(x: number) {\n  return x;\n}\n}\n",
        "wait.js": "export function load() {\n  return await fetch('/a');\n}\n",
        "twice.jsx": "const size = 1;\nexport const size = 2;\n",
        "cut.go": 'package main\n\nfunc main() {\n\tprintln("a")\n',
        "cut.rs": "fn first<'a>(x: &'a str) -> &'a str {\n    x\n",
        "package.json": '{\n  "name": "shop",\n}\n',
        "pyproject.toml": '[project]\nname = "a"\nname = "b"\n',
        "compose.yaml": "services:\n  web:\n    image: a\n   ports: [1]\n",
        ".github/workflows/ci.yml": "on: push\njobs:\n  a: [\n",
    }
    assert {smell.citations[0].path for smell in smells("syntax-error", files)} == set(files)


def test_valid_code_that_one_of_our_parsers_refuses(smells):
    files = {
        "two.py": "print 'hello'\nif True:\n\tx = 1\n        y = 2\n",
        "two_handler.py": "try:\n    pass\nexcept OSError, error:\n    pass\n",
        "generic.py": "def first[T](items: list[T]) -> T:\n    return items[0]\n",
        "default.py": "class Box[T = int]:\n    pass\n",
        "alias.py": "type Pair = tuple[int, int]\n",
        "quotes.py": 'row = {}\nprint(f"{row["name"]}")\n',
        "lines.py": 'x = f"{\n    1\n}"\n',
        "t_string.py": 'page = t"<p>{1}</p>"\n',
        "exported.py": "import os\n!pip install rich\n",
        "cookie.py": "import {{ cookiecutter.name }}\n",
        "loop.py": "x = 1\n{% if database %}\nimport db\n{% endif %}\n",
        "templates/app/main.py": "def <name>():\n",
        "tests/fixtures/broken.py": "def (:\n",
        "cells.ipynb": '{"cells": [{"cell_type": "code", "source": ["def (:"]}]}',
        "title.tsx": "export const A = () => <p>It's R & D {'{'} it's so</p>;\n",
        "all.ts": "export type * from './a';\nexport const open = /[{]/;\n",
        "top.mjs": "const a = await fetch('/a');\nexport const b = async () => await a.json();\n",
        "method.js": "export class A {\n  static async go() {\n    await this.x;\n  }\n}\n",
        "branch.c": "#if A\nint f(int a) {\n#else\nint f(void) {\n#endif\n}\n",
        "Listing4.2.java": "class Bag {\n  void add() {\n  }\n",
        "page.html": "<script>{% if a %} if (b) { {% endif %}</script>\n",
        "tsconfig.json": '{\n  // A comment.\n  "strict": true,\n}\n',
        "Cargo.toml": '[dependencies]\nserde = {\n  version = "1",\n}\n',
        "template/package.json": '{"name": <name>}\n',
        "compose.yaml": "services:\n  web:\n    ports: !reset []\n",
    }
    assert places(smells("syntax-error", files)) == set()


def test_a_fault_that_another_rule_explains_is_not_told_twice(smells):
    files = {
        "merged.py": "<<<<<<< HEAD\nx = 1\n=======\nx = 2\n>>>>>>> other\n",
        "pasted.py": "    def handle(self):\n        return 1\n",
    }
    assert smells("syntax-error", files) == []


def test_the_compiler_warns_of_nothing(smells):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert len(smells("unbound-name", {"a.py": "import re\nre.match('\\d', text)\n"})) == 1
    assert not [each for each in caught if "escape" in str(each.message)]
