"""Detectors that follow the import graph."""

from graveyard.api import Detector

DETECTORS = (
    Detector(
        name="architecture/missing-import",
        summary="An import of one of the project's own modules, which does not exist.",
        run=f"{__name__}.missing_imports:missing_imports",
        needs=("architecture", "health"),
        why="The importing file fails as it loads, and takes with it whatever imports it.",
        fix="Restore the module, or remove the import and the code that uses it.",
        severity="high",
        confidence="high",
        supports=("REFACTOR", "REVIVE"),
        opposes=("SHIP",),
    ),
    Detector(
        name="architecture/undeclared-import",
        summary="Python, JavaScript, Go, Rust or Dart imports a package that no manifest declares.",
        run=f"{__name__}.undeclared:undeclared_imports",
        needs=("architecture", "health"),
        why="It works only where the package happens to be installed, and not in a fresh clone.",
        fix="Add the package to the manifest, or remove the import.",
        confidence="high",
        opposes=("SHIP",),
    ),
    Detector(
        name="architecture/missing-entry-point",
        summary="A manifest, script or container starts a file that does not exist.",
        run=f"{__name__}.missing_entry_points:missing_entry_points",
        needs=("health",),
        why="The documented way to start or use the project fails at once.",
        fix="Correct or remove the entry that names a missing file.",
        confidence="high",
        opposes=("SHIP",),
    ),
    Detector(
        name="architecture/unreached-module",
        summary="Python, JavaScript, Go, Rust or Dart code that no entry point, test or "
        "framework reaches.",
        run=f"{__name__}.unreached:unreached_modules",
        needs=("architecture", "health"),
        why="It never runs, yet it is read and maintained, and makes the project look further on.",
        fix="Import the unused code where it is needed, or delete it: git keeps it.",
        severity="low",
        supports=("REFACTOR",),
    ),
    Detector(
        name="architecture/import-cycle",
        summary="Python, JavaScript or Go modules that import each other in a way that fails.",
        run=f"{__name__}.cycles:import_cycles",
        needs=("architecture", "health"),
        why="The import fails, or gives an empty module, when they are loaded in this order.",
        fix="Move what both need into a module of its own.",
        supports=("REFACTOR",),
        opposes=("SHIP",),
    ),
    Detector(
        name="architecture/mock-screen",
        summary="The running interface shows data from a mock module.",
        run=f"{__name__}.mock_screens:mock_screens",
        needs=("architecture", "health"),
        why="Users take the made-up values for real ones.",
        fix="Connect the real source, or say on the screen and in the README that it is a sample.",
    ),
)
