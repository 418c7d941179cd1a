"""What is the owner's code, where a name alone would mislead."""

import pytest

from tests.repo.roles.sorting import role_of, sort

VIEW = "struct Question { let text: String }\n"
SUITE = "import XCTest\nclass Scoring: XCTestCase {}\n"
UNLISTED = "import board\nfn step(cell) {\n  if cell.alive {\n    return count(cell)\n  }\n}\n"


def test_an_app_named_like_a_test_is_source_and_its_tests_are_tests():
    files = {
        "MoodTest/Question.swift": VIEW,
        "MoodTest/Views/Result.swift": VIEW,
        "MoodTestTests/Scoring.swift": SUITE,
        "MoodTestUITests/Screens.swift": VIEW,
        "tools/icons.py": "print(1)\n",
    }
    assert list(sort(files).values()) == ["source", "source", "test", "test", "source"]


@pytest.mark.parametrize("path", ["SpeedTests/Main.cs", "Test/Form.cs", "speed_test.py"])
def test_the_only_code_is_source_unless_it_uses_a_test_framework(path):
    app = "x = f(1)\n" * 300
    assert sort({path: app}) == {path: "source"}
    assert sort({path: "import unittest\n" + app}) == {path: "test"}
    assert sort({path: "x = f(1)\n"}) == {path: "test"}


@pytest.mark.parametrize(
    ("path", "beside", "expected"),
    [
        ("app/src/androidTest/Rule.kt", [], "test"),
        ("Shop.Test/Builder.cs", ["Shop/Cart.cs"], "test"),
        ("pkg/web/static/vendor/picker/picker.js", [], "vendored: vendor folder"),
        ("app/ui/vendor/picker/picker.js", ["app/ui/vendor/a.min.js"], "vendored: vendor folder"),
        ("resources/js/pages/vendor/list.js", [], "source"),
        ("packages/html/dom.dart", ["pubspec.yaml"], "vendored: installed packages"),
        ("bin/packages/a/a.dart", ["bin/packages/browser/dart.js"], "vendored: installed packages"),
        ("packages/core/tool.dart", ["pubspec.yaml", "packages/core/pubspec.yaml"], "source"),
        ("lib/packages/cart/cart.dart", ["pubspec.yaml"], "source"),
        ("src/Shop.Framework/Cart.cs", [], "source"),
        ("Pay.framework/Headers/Pay.h", [], "vendored: installed packages"),
        ("ext/zip/zip.c", ["makefile", "ext/zip/README"], "vendored: vendor folder"),
        ("ext/fast/fast.c", ["Makefile", "ext/fast/extconf.rb"], "source"),
        ("web/index.js", ["web/index.pck"], "generated: exported game"),
        ("Migrations/1_A.cs", ["Migrations/DbModelSnapshot.cs"], "generated: generated migrations"),
        ("db/1/migration.sql", ["db/migration_lock.toml"], "generated: generated migrations"),
        ("out/report-2024-05-01.html", [], "generated: test report"),
        ("posts/2024-05-01-trip-report.html", [], "source"),
        ("lib/dbug.hoon", ["sys.kelvin"], "scaffold: Urbit desk scaffold"),
    ],
)
def test_role_by_surroundings(path, beside, expected):
    assert role_of(path, beside=beside) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("INSERT INTO towns VALUES (1, 'Ayr');\n" * 300, "data: database dump"),
        ("insert into towns (id, name) values\n" + "  (1, 'Ayr'),\n" * 900, "data: database dump"),
        ("COPY towns (id, name) FROM stdin;\n" + "1\tAyr\n" * 2000, "data: database dump"),
        ("/*!40101 SET NAMES utf8 */;\nCREATE TABLE a (id int);\n", "data: database dump"),
        ("CREATE TABLE a (\n  id int\n);\nINSERT INTO a SELECT id FROM b;\n" * 300, "source"),
        ("INSERT INTO roles VALUES (1, 'admin');\n", "source"),
    ],
    ids=["inserts", "rows", "copy", "marked", "schema", "small"],
)
def test_sql_that_is_mostly_rows_is_data(text, expected):
    assert role_of("db/towns.sql", text) == expected


@pytest.mark.parametrize(
    ("path", "text", "role"),
    [
        ("net.gml", "graph [\n  node [ id 1 ]\n]\n", "data"),
        ("day2.hoon", "A Y\nB X\n" * 40, "data"),
        ("loop.asm", "  inx\n  nop\n" * 40, "source"),
        ("engine.lua", "---@meta\nfunction engine.start() end\n", "data"),
    ],
    ids=["graph", "puzzle", "assembly", "stubs"],
)
def test_data_under_a_code_extension(path, text, role):
    assert role_of(path, text).partition(":")[0] == role


@pytest.mark.parametrize(
    ("pattern", "count", "text", "expected"),
    [
        ("src/{}.quux", 3, UNLISTED, "source"),
        ("src/{}.quux", 2, UNLISTED, "data: unknown file type"),
        ("examples/{}.quux", 3, UNLISTED, "data: unknown file type"),
        ("src/{}.py.save", 3, UNLISTED, "data: unknown file type"),
        ("src/{}.quux", 3, "width = 3\nheight = 4\nuse = true\n", "data: unknown file type"),
        ("src/{}.quux", 3, "if I could\nlet it be\nfor a while\n", "data: unknown file type"),
    ],
    ids=["code", "few", "samples", "copies", "settings", "verse"],
)
def test_an_extension_that_no_list_knows(pattern, count, text, expected):
    assert set(sort({pattern.format(n): text for n in range(count)}).values()) == {expected}


@pytest.mark.parametrize(
    ("path", "role"), [("tea.tmux", "source"), ("tea.sh.save", "data"), ("push.sample", "data")]
)
def test_a_script_is_code_under_any_ending_but_a_copys(path, role):
    assert role_of(path, "#!/usr/bin/env bash\necho tea\n").partition(":")[0] == role


def test_documentation_that_outweighs_the_code_is_the_project_unless_a_tool_wrote_it():
    page = "<p>Tea</p>\n" * 200
    assert role_of("docs/index.html", page) == "source"
    assert role_of("docs/index.html", page, ["docs/doxygen.css"]) == "docs: documentation"
