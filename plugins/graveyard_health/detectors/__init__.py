"""Detectors of copies, leftovers and empty shells."""

from graveyard.api import Detector

DETECTORS = (
    Detector(
        name="health/copied-block",
        summary="Logic that was pasted into a second place.",
        why="A fix to one copy leaves the fault in the others.",
        fix="Keep one copy, and call it from the other places.",
        run="graveyard_health.detectors.copied_blocks:detect",
        confidence="high",
        supports=("REFACTOR",),
        settings="graveyard_health.detectors.settings:CopySettings",
        table="copies",
    ),
    Detector(
        name="health/versioned-copy",
        summary="Backups and rewrites that lie beside their original.",
        why="Nobody can tell which one is live, and fixes land in the wrong one.",
        fix="Keep the one that runs and delete the rest. git remembers them.",
        run="graveyard_health.detectors.versioned_copies:detect",
        confidence="high",
        supports=("REFACTOR",),
    ),
    Detector(
        name="health/defined-twice",
        summary="A second definition silently replaces the first, in Python, JavaScript, Ruby, "
        "Lua or shell.",
        why="The first never runs, so edits to it do nothing.",
        fix="Merge the two, or rename one.",
        run="graveyard_health.detectors.defined_twice:detect",
        scope="file",
        confidence="high",
        supports=("REFACTOR",),
    ),
    Detector(
        name="health/empty-module",
        summary="Source files that hold no code.",
        why="The tree promises parts that were never written.",
        fix="Write them or delete them.",
        run="graveyard_health.detectors.empty_modules:detect",
        severity="low",
        confidence="high",
        supports=("REVIVE",),
        opposes=("SHIP",),
    ),
    Detector(
        name="health/failing-tests",
        summary="A template's test of a page that is gone, or a test script with no test to run.",
        why="The test command always fails, so it can never warn of a real fault.",
        fix="Write one test of what the project does.",
        run="graveyard_health.detectors.failing_tests:detect",
        needs=("health",),
        severity="low",
        confidence="high",
    ),
    Detector(
        name="health/summary-pile",
        summary="Many progress reports, loose guides and one-off fix scripts are committed.",
        why="They go stale at once, and bury the documents and scripts that matter.",
        fix="Move what is still true into the README, and delete the rest.",
        run="graveyard_health.detectors.summary_piles:detect",
        severity="low",
        supports=("REFACTOR",),
    ),
)
