"""Detectors of code that cannot start, and of files that are needed and absent."""

from graveyard.api import Detector


def _blocker(
    name: str, module: str, summary: str, why: str, fix: str, prepare: str | None = None
) -> Detector:
    return Detector(
        name=f"architecture/{name}",
        summary=summary,
        run=f"{__name__}.{module}:{module}",
        prepare=prepare,
        needs=("architecture", "health"),
        why=why,
        fix=fix,
        severity="high",
        confidence="high",
        supports=("REVIVE",),
        opposes=("SHIP",),
    )


DETECTORS = (
    _blocker(
        "syntax-error",
        "syntax_errors",
        summary="A manifest, or a Python, JavaScript, Go, Java, Kotlin, Rust or Dart file, that "
        "does not parse.",
        why="None of the file runs, and whatever loads it fails with it.",
        fix="Correct the syntax, or restore the file from the last commit in which it was whole.",
        prepare=f"{__name__}.early_reading:read_early",
    ),
    _blocker(
        "unbound-name",
        "unbound_names",
        summary="Python, JavaScript or Lua uses a name that it never defines or imports.",
        why="The line raises an error each time that it runs.",
        fix="Import or define the name.",
    ),
    _blocker(
        "missing-export",
        "missing_exports",
        summary="Python or JavaScript imports a name that the project's own module lacks.",
        why="The importing file fails as it loads, and takes with it whatever imports it.",
        fix="Define the name, or remove the import and the code that uses it.",
    ),
    _blocker(
        "missing-package",
        "missing_packages",
        summary="Python or JavaScript imports a package of the project's that is not committed, "
        "or that git ignores.",
        why="A fresh clone cannot start, and the only copy of that code may be on one disk.",
        fix="Commit the package, after narrowing any .gitignore rule that matches it.",
    ),
    _blocker(
        "missing-file",
        "missing_files",
        summary="A compose file, Dockerfile, workflow or installer needs a file that is absent.",
        why="The build or the installation stops at that line.",
        fix="Commit the file, or remove the line that needs it.",
    ),
    Detector(
        name="architecture/missing-method",
        summary="A Python or JavaScript class calls a method of its own that nothing defines.",
        run=f"{__name__}.missing_methods:missing_methods",
        needs=("architecture", "health"),
        why="The line raises an error each time that it runs.",
        fix="Write the method, or remove the call.",
        confidence="high",
        opposes=("SHIP",),
    ),
    Detector(
        name="architecture/missing-script",
        summary="A Makefile, workflow, container or script runs an npm script that is absent.",
        run=f"{__name__}.missing_scripts:missing_scripts",
        needs=("manifests",),
        why="The build or the check stops at that line.",
        fix="Add the script, or remove the line that runs it.",
        confidence="high",
    ),
    Detector(
        name="architecture/dead-toolchain",
        summary="The project needs what current systems refuse: Python 2, Ruby 1, .NET 5 or "
        "older, Dart without null safety, react-scripts 2 to 4, node-sass 7 or older, or gulp 3.",
        run=f"{__name__}.dead_toolchains:dead_toolchains",
        needs=("architecture", "health"),
        why="It will not run on a new machine, though nothing in the code has changed.",
        fix="Move it to a supported release.",
        confidence="high",
    ),
    Detector(
        name="architecture/missing-licence",
        summary="The README points to a licence file that is absent.",
        run=f"{__name__}.missing_licences:missing_licences",
        why="The terms that the README promises are nowhere, so others cannot rely on them.",
        fix="Add the licence file.",
        severity="low",
        confidence="high",
    ),
)
