import json

import pytest

from graveyard.testing import evidence

SAMPLE = {
    "test/widget_test.dart": "void main() {\n  expect(find.text('0'), findsOneWidget);\n}\n",
}
WORKFLOW = {".github/workflows/ci.yml": "jobs: {a: {steps: [run: flutter test, run: npm test]}}\n"}
JEST = {"package.json": json.dumps({"scripts": {"test": "jest"}}), "index.js": "run();\n"}


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (SAMPLE | {"lib/main.dart": "void main() => runApp(Shop());\n"}, "Flutter's sample test"),
        (SAMPLE | {"lib/main.dart": "int _counter = 0;\n"}, None),
        (JEST, "runs jest, but there is no test file"),
        (JEST | {"index.test.js": "test('runs', () => expect(run()).toBe(1));\n"}, None),
    ],
)
def test_test_commands_that_cannot_pass(repo, files, said):
    repo.commit("Start", files | WORKFLOW)
    found = evidence(repo.path).smells_of("health/failing-tests")
    assert [said in smell.message for smell in found] == ([True] if said else [])
