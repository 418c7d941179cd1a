"""Less common languages, through a whole scan."""

import pytest

from graveyard.testing import evidence
from tests.plugins.languages.parsing import outline

CHECKS = {
    "src/sum.zig": 'test "adds" {\n    try std.testing.expectEqual(3, sum(1, 2));\n}\n',
    "sum.odin": "package a\n@(test)\nadds :: proc(t: ^T) {\n testing.expect(t, sum(1) == 1)\n}\n",
    "test/test_sum.gd": "func test_adds():\n\tassert_eq(sum(1, 2), 3)\n",
    "Sum.Tests.ps1": "It 'adds' {\n  Get-Sum 1 2 | Should -Be 3\n}\n",
    "test/sum_test.clj": "(deftest adds\n  (is (= 3 (sum 1 2))))\n",
    "test/sum_test.exs": 'test "adds" do\n  assert sum(1, 2) == 3\nend\n',
    "test/Spec.hs": 'spec = do\n  it "adds" $ add 1 2 `shouldBe` 3\n',
    "test/runtests.jl": '@testset "adds" begin\n  @test add(1, 2) == 3\nend\n',
    "test/sum.ml": 'let adds () = Alcotest.(check int) "adds" 3 (sum 1 2)\n',
    "t/sum.t": "use Test::More;\nis(sum(1, 2), 3);\ndone_testing;\n",
    "tests/sum.hoon": "++  test-adds\n  (expect-eq !>(3) !>((sum 1 2)))\n",
    "tests/tsum.nim": 'test "adds":\n  check sum(1, 2) == 3\n',
}
TEMPLATES = {
    "src/root.zig": 'test "basic" {\n    try testing.expect(add(3, 7) == 10);\n}\n',
    "src/all.zig": "test {\n    std.testing.refAllDecls(@This());\n}\n",
    "test/core_test.clj": "(deftest a-test\n  (is (= 0 1)))\n",
    "test/app_test.exs": 'test "greets" do\n  assert App.hello() == :world\nend\n',
}


def test_real_tests_count_and_templates_do_not(repo):
    repo.commit("Start", CHECKS | TEMPLATES)
    health = evidence(repo.path).facts.health
    assert (set(health.test_files), health.test_count) == (set(CHECKS), len(CHECKS))


@pytest.mark.parametrize(
    ("path", "text", "modules"),
    [
        ("a.zig", 'const b = @import("b.zig");\nconst c = @embedFile("c");\n', ["b.zig"]),
        ("a.odin", 'package a\nimport rl "vendor:raylib"\n', ["vendor:raylib"]),
        ("a.gd", 'extends "b.gd"\nconst C = preload("res://c.gd")\n', ["b.gd", "res://c.gd"]),
        ("a.ps1", ". ./b.ps1\nImport-Module Pester\n& ./c.ps1\n", ["./b.ps1", "Pester"]),
        ("a.hs", "import qualified Data.Map as M\n", ["Data.Map"]),
        ("a.jl", 'using A\nimport B: c\ninclude("d.jl")\n', ["A", "B", "d.jl"]),
        ("a.pl", "use List::Util;\n", ["List::Util"]),
        ("a.m", '#import "b.h"\n', ["b.h"]),
        ("a.ml", "open Printf\n", ["Printf"]),
        ("a.scala", "import a.b.C\n", ["a.b.C"]),
    ],
)
def test_imports(path, text, modules):
    assert [each.module for each in outline(path, text).imports] == modules


@pytest.mark.parametrize("scene", ["res://main.tscn", "uid://abc"])
def test_entry_points(repo, scene):
    pytest.importorskip("tree_sitter_gdscript")
    files = {
        "game/project.godot": f'run/main_scene="{scene}"\n',
        "game/main.tscn": '[gd_scene uid="uid://abc"]\n[ext_resource path="res://world.gd"]\n',
        "game/world.gd": 'const Foe = preload("res://foe.gd")\n',
        "game/foe.gd": "func hit(): pass\n",
        "tool/run.zig": "pub fn main() void {}\n",
        "tool/run.odin": "package main\nmain :: proc() {}\n",
    }
    repo.commit("Start", files)
    found = evidence(repo.path).facts.architecture.entry_points
    starts = {each.citation.path for each in found}
    assert starts == {"game/world.gd", "tool/run.zig", "tool/run.odin"}
