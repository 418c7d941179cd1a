"""Python modules that are compiled from the project's own C, Cython, Fortran or Rust."""

import posixpath
import re

from graveyard.api import Link, Project
from graveyard_architecture.startup.readings import once_per_project

_NATIVE = (".c", ".cc", ".cpp", ".cxx", ".cu", ".rs", ".pyf", ".pyx", ".f", ".f90", ".f95")
# How native code says which module it is. Each starts with a fixed word, which is quick to find.
_DECLARATIONS = tuple(
    map(
        re.compile,
        (
            r"PyInit_(?<!\wPyInit_)(\w+)\s*\((?:void)?\)\s*\{",
            r'Py_InitModule3?\(\s*"(\w+)"',
            r"_MODULE(?:(?<=PYBIND11_MODULE)|(?<=PYTHON_MODULE)|(?<=\bNB_MODULE))\(\s*(\w+)",
            r"#\[pymodule\]\s*(?:pub )?(?:fn|mod) (\w+)",
            r"python module (\w+)",
        ),
    )
)
# Cython and Fortran get their name from setup.py: `Extension("shop.fast", ["src/sums.pyx"])`.
_EXTENSION = re.compile(
    r"""(?:Extension|add_extension)\(\s*(?:name ?= ?)?["']([\w.]+)["'],"""
    r"""\s*(?:sources ?= ?)?\[\s*["']([\w./-]+)["']"""
)


def is_extension(project: Project, link: Link) -> bool:
    """Whether a Python import is of a module that native code in the repository becomes."""
    if not link.expected or not link.expected[0].endswith(".py"):
        return False
    module = "/" + link.expected[0].removesuffix(".py")
    return module.endswith(_extensions(project))


@once_per_project
def _extensions(project: Project) -> tuple[str, ...]:
    """How the path of each ends, without a suffix."""
    names: list[str] = []
    for path, file in project.files.items():
        folder, name = posixpath.split(path)
        if file.role == "vendored":
            continue
        if name.lower().endswith(_NATIVE):
            text = project.read(path) or ""
            # In a package, it is that package's module. Elsewhere, a build may put it anywhere.
            home = f"{folder}/" if f"{folder}/__init__.py" in project.files else ""
            names += (home + found for each in _DECLARATIONS for found in each.findall(text))
        elif name == "setup.py":
            for module, source in _EXTENSION.findall(project.read(path) or ""):
                if posixpath.normpath(posixpath.join(folder, source)) in project.files:
                    names.append(module.replace(".", "/"))
    return tuple(f"/{name}" for name in names)
