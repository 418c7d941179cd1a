"""Tests that check something, as against templates, empty files and scripts that only print."""

import re
from collections.abc import Sequence

from graveyard.api import Definition, Project, TreeFile
from graveyard_health.generator_files import left_by_generator

_ASSERTION = re.compile(
    r"""\b(?: \w*[aA]ssert(?!ions\b)\w* | (?:TEST_)?ASSERT\w*
      | (?:EXPECT|REQUIRE|CHECK)(?:_\w+)?\(
      | expect(?:Later|That|TypeOf)?\s*[({] | expect_\w+ | is_expected | should(?:[A-Z]\w*|\.\w)
      | Should\w*\( | must_\w+ | refute\w* | raises\( | verify\s*[({] | andExpect | require\.[A-Z]
      | [tb]\.(?:Error|Fatal|Fail|is\(|ok\(|equal|deepEqual|true\(|throws) | Expect\(
      | should_panic | quickcheck | strictEqual | deepEqual | cy\.(?:get|contains)
      | Output: | expect(?:Equal|Error|Approx|String|Fmt)\w*\( | Should\ -[A-Z] | Expect\.[a-z]
      | Alcotest\.\(?check | must(?:Be|Equal) | is_deeply | done_testing
      | check-(?:equal|true|false|exn) )
      | \[\ "\$(?:status|output) | \((?:\w+/)?(?:is|are|should)\s+[(\[] | @\?= | @=\?
      | ^\s*(?:@test(?:_throws)?\ [^"]|check(?::|\ .*==)) | expect-(?:eq|fail)""",
    re.VERBOSE,
)
# What project templates put in their example tests.
_PLACEHOLDER = re.compile(
    r"""assert(?:True)?[ (]+[Tt]rue\b | assert!\(true | expect\(true\)
      | XCTAssert\((?:YES|true)\b | \b(\d)\ ?\+\ ?\1\b
      | add\(2,\ 2\) | assert_eq!\(result,\ 4\) | Assert\.Pass\( | linkElement
      | add\(3,\ 7\)\ ==\ 10 | \(is\ \(=\ 0\ 1\)\) | hello\(\)\ ==\ :world
      | @as\(i32,\ 42\),\ list\.pop
      | appContext\.(?:packageName|getPackageName) | expect\((?:app|component|service)\)\.toBeTruthy
      | ^\s*(?:(?:import|from|use|using|require)\ |\#include|//|\#\ |\*|;|--) | \brequire\(""",
    re.VERBOSE,
)
_CASE = re.compile(
    r"""^[ \t]*(?: (?:Deno\.|t\.)?(?:it|test|specify|scenario|testWidgets)
                    (?:\.(?:each|only|concurrent))?[ (]+["'`\[]
                 | TEST(?:_F|_P|_CASE)?\( | @test\ | \((?:\w+/)?(?:deftest|test-case)\s
                 | \+\+\ \ test- )""",
    re.VERBOSE | re.MULTILINE,
)
# Rails writes these for each resource, with assertions that look like anyone's.
_SCAFFOLD_CASE = re.compile(
    r"""(?m)^ *test "(?:should (?:get|show|create|update|destroy) \w+|visiting the index"""
    r"""|(?:creating|updating|destroying) an? [A-Z][\w ]*)" do"""
)
_FAILS_BY_HAND = re.compile(r"throw new \w*Error|raise AssertionError|exit\((?:1|EXIT_FAILURE)\)")
_COMPARISON = re.compile(r"[!=]==? *[\w\"'\[]|strcmp\(|memcmp\(")
_SUPPORT = re.compile(r"conftest|setup|helper|fixture|mock|factor(?:y|ies)|config", re.IGNORECASE)


def count_tests(project: Project) -> dict[str, int]:
    """How many real tests each file holds, for the files that hold any."""
    counts, examples = {}, left_by_generator(project)
    for file in (each for each in project.own_files if each.path not in examples):
        outline = project.outlines.get(file.path)
        marked = [item for item in outline.definitions if item.is_test] if outline else []
        cases = [item for item in marked if item.kind != "class"]
        if (file.role == "test" or cases) and (count := _count(project, file, cases)):
            counts[file.path] = count
    return counts


def _count(project: Project, file: TreeFile, cases: Sequence[Definition]) -> int:
    text = project.read(file.path) or ""
    lines = text.split("\n")
    if file.role != "test":
        # Inline tests: the assertions of the code around them prove nothing.
        return sum(_asserts(lines[max(0, case.line - 3) : case.end_line]) for case in cases)
    count = len(cases) or len(_CASE.findall(text))
    if stock := len(_SCAFFOLD_CASE.findall(text)):
        return max(count - stock, 0)
    if _asserts(lines):
        return count or int(not _SUPPORT.search(file.path.rpartition("/")[2]))
    if file.language in ("C", "C++") and "FAIL" in text and _COMPARISON.search(text):
        return count or 1  # With no standard test framework, comparing and printing is the custom.
    return count if _FAILS_BY_HAND.search(text) and _COMPARISON.search(text) else 0


def _asserts(lines: Sequence[str]) -> bool:
    return any(_ASSERTION.search(line) and not _PLACEHOLDER.search(line) for line in lines)
