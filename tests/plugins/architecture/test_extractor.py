import pytest

from graveyard.testing import evidence
from tests.plugins.architecture.sources import GUARD, javascript, python

APP = {"main.py": "import wire.frames\nimport views\n" + python("run", 40) + GUARD}
WIRE = {
    "wire/frames.py": "from wire import bits\nimport errors\n" + python("frame", 25),
    "wire/bits.py": python("bit", 15),
    "errors.py": "class Bad(Exception):\n    pass\n",
    "views.py": "import errors\n" + python("view", 40),
    "tests/test_frames.py": "from wire import frames\ndef test_a():\n    assert frames.frame_1(3)",
}


@pytest.fixture
def facts_of(repo):
    def collect(files):
        repo.commit("Change", files)
        return evidence(repo.path).facts.architecture

    return collect


def test_totals_count_own_code_alone(facts_of):
    facts = facts_of(
        {
            "main.py": "# Start\nimport shop.cart\n" + GUARD,
            "shop/cart.py": python("add", 2),
            "tests/test_cart.py": "import shop.cart\n",
            "node_modules/x/index.js": javascript("theirs"),
        }
    )
    assert [(item.path, item.lines) for item in facts.structure] == [
        (".", 5),
        ("shop", 10),
        ("tests", 1),
    ]
    assert (facts.source_files, facts.source_lines, facts.test_lines) == (2, 15, 1)
    assert facts.code_lines == 11
    assert facts.largest_files == ("shop/cart.py", "main.py", "tests/test_cart.py")
    assert facts.imports["main.py"] == ("shop/cart.py",)


def test_entry_points(facts_of):
    facts = facts_of(
        {
            "backup.sh": "#!/bin/sh\ncp a b\n",
            "cmd/shop/main.go": "package main\n\nfunc main() {}\n",
            "package.json": '{"bin": "dist/tool.js"}',
            "pyproject.toml": '[project]\nname = "shop"\nscripts = {shop = "shop.cli:run"}',
            "src/shop/cli.py": python("run"),
            "src/tool.ts": javascript("tool"),
        }
    )
    assert [(item.citation.label, item.kind) for item in facts.entry_points] == [
        ("src/tool.ts", "declared"),
        ("src/shop/cli.py", "declared"),
        ("cmd/shop/main.go:3", "main"),
        ("backup.sh:1", "script"),
    ]


def test_a_tested_folder_with_one_tie_is_the_piece_to_extract(facts_of):
    best, *rest = facts_of(APP | WIRE).extract_candidates
    assert (best.path, best.files) == ("wire", ("wire/bits.py", "wire/frames.py"))
    assert best.public_names[0] == "frame_0"
    assert (best.lines, best.tests) == (202, ("tests/test_frames.py",))
    assert [tie.label for tie in best.ties] == ["wire/frames.py:2"]
    assert best.score > 0.6
    assert all(other.score < 0.3 and other.path != "main.py" for other in rest)


def test_stubs_sink_a_piece(facts_of):
    stubbed = WIRE["wire/frames.py"].replace("return x\n", "raise NotImplementedError\n")
    candidates = facts_of(APP | WIRE | {"wire/frames.py": stubbed}).extract_candidates
    assert all(item.score < 0.3 for item in candidates if "wire/frames.py" in item.files)


def test_the_whole_project_is_never_a_piece(facts_of):
    assert facts_of({"src/parser.py": python("parse", 50)}).extract_candidates == ()
