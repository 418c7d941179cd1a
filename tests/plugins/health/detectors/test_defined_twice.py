import json

import pytest

from graveyard_health.detectors.defined_twice import detect
from tests.plugins.health.detectors.finding import smells
from tests.plugins.languages.parsing import parse


def test_the_repeats_of_a_file_are_one_smell(repo):
    text = "class A:\n def pay(s): 1\n def ship(s): 1\n def pay(s): 2\n def ship(s): 2\n"
    (smell,) = smells(repo, "defined-twice", {"a.py": text})
    assert smell.message == (
        "A.pay is defined at line 2 and again at line 4, which replaces it; the same goes for ship."
    )
    assert smell.citations[0].label == "a.py:2"


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", "def f(): 1\ndef g(): f()\ndef f(): 2"),
        ("a.py", "class A: pass\nclass A: pass"),
        ("a.py", "class A:\n @staticmethod\n def f(): 1\n @staticmethod\n def f(): 2"),
        ("a.js", "function f() {}\nbutton.onclick = f;\nfunction f() {}"),
        ("a.js", "x = {\n f() {},\n f() {},\n}"),
        ("a.ts", "export class A {\n f() {}\n async f(a) {}\n}"),
        ("a.html", "<script>\nfunction f() {}\n</script>\n<script>\nfunction f() {}\n</script>"),
        ("a.rb", "class A\n def f; end\n def f; end\nend"),
        ("a.lua", "function M.f() end\nfunction M.f() end"),
        ("a.sh", "f() { a; }\nf() { b; }"),
    ],
)
def test_the_second_replaces_the_first(path, text):
    assert len(list(detect(parse(path, text)))) == 1


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", "@overload\ndef f(a): ...\n@overload\ndef f(b): ...\ndef f(c): 1"),
        ("a.py", "class A:\n @property\n def f(s): 1\n @f.setter\n def f(s, v): 2"),
        ("a.py", "if a:\n def f(): 1\nelse:\n def f(): 2"),
        ("a.py", "try:\n def f(): 1\nexcept E:\n def f(): 2"),
        ("a.py", "@app.get('/a')\ndef f(): 1\n@app.get('/b')\ndef f(): 2"),
        ("a.py", "@on\ndef _(): 1\n@on\ndef _(): 2"),
        ("a.py", "@keys.add\ndef f(): 1\n@keys.add\ndef f(): 2"),
        ("a.py", "def f(): 1\nrun(f)\ndef f(): 2"),
        ("a.js", "class A {\n get f() {}\n set f(v) {}\n static f() {}\n}"),
        ("a.js", "a = {\n f() {} };\nb = {\n f() {} };"),
        ("a.js", "a.onload = () => {};\nb.onload = () => {};"),
        ("a.js", "app.get('/a', () => {});\napp.post('/a', () => {});"),
        ("a.ts", "function f(a: A): void;\nfunction f(a) {}\ninterface I {}\ninterface I {}"),
        ("a.rb", "class A\n def f; end\n def self.f; end\nend\nclass A\nend"),
        ("a.js", "class A {\n function f(a:B):void {}\n function g(a:B):void {}\n}"),
        ("a.java", "class A {\n void f() {}\n void f(int a) {}\n}"),
        ("a.ipynb", json.dumps({"cells": [{"cell_type": "code", "source": "def f(): 1"}] * 2})),
    ],
)
def test_a_repeat_that_is_meant(path, text):
    assert list(detect(parse(path, text))) == []


def test_lua_declarations_for_the_editor_may_repeat(repo):
    types = "---@meta\nfunction uv.size(handle) end\nfunction uv.size(handle, bytes) end\n"
    assert smells(repo, "defined-twice", {"uv.lua": types}) == []
