import secrets

import pytest

from graveyard.testing import evidence
from tests.signals.table import VITE

APP = {"app.py": "def total(prices):\n    return sum(prices)\n"}
RUST_TEST = """fn f() -> u8 {{ assert!(ok()); 1 }}

#[cfg(test)]
mod t {{
#[test]
fn a() {{ {} }}
}}"""


@pytest.fixture
def health_of(repo):
    def collect(files):
        repo.commit("Start", APP | files)
        return evidence(repo.path).facts.health

    return collect


def test_only_tests_that_check_something_count(health_of):
    real = {
        "a/cart_test.go": 'package a\nfunc TestF(t *testing.T) {\n if f() != 1 { t.Fatal("f") }\n}',
        "cart.test.js": "it('adds', () => { expect(add(1, 2)).toBe(3) })",
        "src/real.rs": RUST_TEST.format("assert_eq!(f(), 1);"),
        "tests/test_total.py": "def test_a():\n    assert total([1]) == 1\n\n"
        "def test_b():\n    assert total([]) == 0\n",
    }
    hollow = {
        "src/template.rs": RUST_TEST.format("assert_eq!(2 + 2, 4);"),
        "test_connection.py": "def test_it():\n    print(connect())\n",
        "tests/conftest.py": "def connect():\n    assert ready()\n",
        "tests/test_empty.py": "",
        "ShopTests/ShopTests.swift": 'func testExample() {\n  XCTAssert(true, "Pass")\n}\n',
        "tests/test_later.py": "def test_later():\n    # assert more\n    assert True\n",
        "node_modules/x/x.test.js": real["cart.test.js"],
    }
    health = health_of(real | hollow)
    assert health.test_files == tuple(real)
    assert health.test_count == 5


def test_todos_are_whole_words_in_comments_of_own_code(health_of):
    health = health_of(
        {
            "a.py": 'TODO = "# TODO no"\n# A todo list, TODO.md and TODOS\nx = 1  # TODO: pay\n',
            "b.js": 'const s = "// FIXME no";\n/* one\n * FIXME leak */\n// todo: tax\n',
            "notes.md": "TODO elsewhere",
            "node_modules/x/i.js": "// TODO upstream",
        }
    )
    found = [(todo.citation.label, todo.text) for todo in health.todos]
    assert found == [("a.py:3", "TODO: pay"), ("b.js:3", "FIXME leak"), ("b.js:4", "todo: tax")]
    assert health.todo_count == 3


def test_a_todo_in_lower_case_counts_unless_the_code_is_about_todos(health_of):
    health = health_of(
        {
            "a.c": "// toDo round the tax\nint a;\n",
            "b.erl": "% todo pay\n-module(b).\n",
            "c.js": "// todo shown first\nconst todo = 1;\n",
        }
    )
    assert [todo.text for todo in health.todos] == ["toDo round the tax", "todo pay"]


def test_packaging_and_delivery(health_of):
    health = health_of(
        {
            ".github/dependabot.yml": "version: 2",
            ".github/workflows/site.yml": "run: flyctl deploy",
            ".github/workflows/tag.yml": "run: npm publish",
            "Dockerfile": "FROM scratch",
            "android/build.gradle": "api 'g:a:1'",
            "LICENCE.md": "MIT",
            "package.json": '{"dependencies": {"left": "1"}}',
            "pnpm-lock.yaml": "lockfileVersion: 9",
            "node_modules/left/package.json": '{"dependencies": {"theirs": "1"}}',
            "node_modules/left/Dockerfile": "FROM scratch",
        }
    )
    assert health.package_managers == ("pnpm",)
    assert health.lock_files == ("pnpm-lock.yaml",)
    assert [item.name for item in health.dependencies] == ["left"]
    assert health.ci_files == (".github/workflows/site.yml", ".github/workflows/tag.yml")
    assert health.deploy_files == ("Dockerfile", ".github/workflows/site.yml")
    assert health.release_files == (".github/workflows/tag.yml",)
    assert health.license_file == "LICENCE.md"


def test_a_secret_is_a_place_and_never_a_value(health_of):
    token = "ghp_" + secrets.token_hex(18)
    health = health_of({"keys.py": f'\nKEY = "{token}"  # TODO rotate {token}\n'})
    assert health.secrets[0].startswith("keys.py:2 (secrets/")
    assert token not in health.model_dump_json()


def test_damaged_manifests_are_noted_and_the_rest_are_read(repo):
    damaged = {
        "a/package.json": '{"name": "x",}',
        "b/package.json": "[]",
        "c/pyproject.toml": "x = " + "[\n" * 20_000,
    }
    repo.commit("Start", APP | damaged | {"requirements.txt": "flask"})
    found = evidence(repo.path)
    assert [problem.path for problem in found.problems] == list(damaged)
    assert not any(problem.failure for problem in found.problems)
    assert [item.name for item in found.facts.health.dependencies] == ["flask"]


def test_ordinary_words_are_no_stand_in(health_of):
    code = 'a = "Skip for now"\n# None is used as a placeholder for any size.\nb = 1  # For now.\n'
    found = health_of({"till.py": code, "page.html": "<p>That is all for now.</p>\n"}).stand_ins
    assert [each.citation.label for each in found] == ["till.py:3"]


def test_a_name_or_a_mention_is_no_delivery(health_of):
    health = health_of(
        {
            ".travis.yml": "# Later: npm publish\nbranches:\n  except:\n    - gh-pages\n",
            "public/CNAME": "tea.test\n",
            "firebase.json": '{"flutter": {"platforms": {}}}',
            "ios/till.podspec": "Pod::Spec.new do |s|\nend\n",
        }
    )
    assert (health.deploy_files, health.release_files) == ((), ())


def test_a_test_that_came_with_the_generator_counts_once_the_owner_changes_it(health_of, repo):
    example = "it('greets', () => { expect(greet()).toBe('Hi') })\n"
    repo.commit("Generate it", VITE | {"src/greet.test.js": example})
    for rate in range(3):
        repo.commit("Tune", {"pay.py": f"RATE = {rate}\n"})
    assert health_of({}).test_count == 0
    assert health_of({"src/greet.test.js": example.replace("Hi", "Tea?")}).test_count == 1
