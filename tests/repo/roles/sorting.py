"""Sorts a made-up tree with the installed languages, as the pipeline would."""

from graveyard.code.languages import LanguageTable
from graveyard.repo.roles import FileSorter
from graveyard_languages import graveyard_languages

LANGUAGES = LanguageTable(list(graveyard_languages()))
CODE = "function add(a, b) {\n  return a + b;\n}\n"


def sort(files, marks=None):
    """Each path's role and reason, as `role` or `role: reason`."""
    sizes = {path: len(text) for path, text in files.items()}
    sorter = FileSorter(sizes, files.get, LANGUAGES.detect, marks or {})
    found = {path: sorter.by_path(path) or sorter.by_content(path, files[path]) for path in files}
    return {path: ": ".join(filter(None, sorting)) for path, sorting in found.items()}


def role_of(path, text=CODE, beside=(), marks=None):
    """The role of one file, in a project that has other code. `beside` gives more files."""
    others = beside if isinstance(beside, dict) else dict.fromkeys(beside, "")
    return sort({"main.py": "print('hello')\n" * 20, **others, path: text}, marks)[path]
