"""What Python's own compiler front end says of a file. It runs nothing."""

import ast
import builtins
import re
import symtable
import warnings
from collections.abc import Iterator

from graveyard.api import FastPattern, Outline, Project
from graveyard_architecture.startup.readings import (
    Fault,
    Reading,
    Use,
    once_per_file,
    prepared_reading,
)

_OF_OTHER_VERSIONS = """
basestring buffer cmp execfile file long raw_input reduce reload unichr unicode xrange
PythonFinalizationError WindowsError frozendict sentinel copyright credits exit help license quit
"""
_OF_HOSTS = "_ ngettext display get_ipython dbutils spark snakemake get_config reveal_type profile"
_GIVEN = {*vars(builtins), *_OF_OTHER_VERSIONS.split(), *_OF_HOSTS.split()}
_OPEN_NAMESPACE = FastPattern(
    r"(?m)import \*|\bglobals\(\)|\b(?:locals|vars)\(\)(?:\[|\.(?:update|setdefault))"
    r"|(?<![\w.])exec(?:file)?\(|sys\.modules\[__name__|\bpgzrun\b|^Import\(|global_enum"
)
_TEMPLATE = re.compile(r"\{%|<%|\{\{[ #/]*[\w.| ]+\}\}|\$\{?[A-Za-z_]|@[A-Z_]+@")
_PYTHON_2 = re.compile(
    r"""(?m)^#!.*python2|(?:^|:)[ \t]*(?:print|exec)(?:[ \t]+[\w"'\[>%]|["'])"""
    r"|^[ \t]*raise [\w.]+ *,|\b(?:xrange|raw_input|iteritems)\("
)
_OTHER_PYTHON = re.compile(
    r"^\s*(?:type \w|(?:async )?def \w+\[|class \w+\[|except\*? [^(].*,|lazy (?:import|from) )"
    r"""|\b(?i:r?t|tr|ur)["']|[\[({]\*.* for |\b\d+L\b|\b0\d|<>|`\w.*`(?!`)"""
    r"|^\s*(?:\w+ = )?[%!]\w|^\s*(?:cdef|cimport) ",
)
_F_STRING = re.compile(r"""\b(?i:r?f|fr)["']""")
# Every Python refuses these, though our grammar lets them pass.
_ALWAYS_WRONG = re.compile(
    r"indent|follows|expected 'except'|global declaration|nonlocal|duplicate argument"
    r"|never closed|unmatched|unterminated|does not match"
)


@once_per_file
def read(project: Project, path: str) -> Reading:
    """The file's first sure error, or its unbound names."""
    early = prepared_reading(project, path)
    return early or read_text(project.read(path) or "", project.outlines[path])


def read_text(text: str, outline: Outline) -> Reading:
    """As `read`, with no project."""
    try:
        with warnings.catch_warnings(action="ignore"):  # A warning would print the source line.
            suspects = _never_bound(symtable.symtable(text, "<source>", "exec"))
            is_closed = suspects and not _OPEN_NAMESPACE.search(text)
            return Reading(unbound=_uses(text, suspects) if is_closed else ())
    except SyntaxError as error:
        return Reading(_fault(error, text, grammar_agrees=bool(outline.error_line)))
    except (ValueError, RecursionError, MemoryError):
        return Reading()  # A null byte, or nesting that only this interpreter may refuse.


def _fault(error: SyntaxError, text: str, *, grammar_agrees: bool) -> Fault | None:
    number = error.lineno or 1
    line = "".join(text.split("\n")[number - 1 : number])
    is_indent = isinstance(error, IndentationError)
    if "REDACTED" in line or _TEMPLATE.search(line) or _PYTHON_2.search(text):
        return None
    if isinstance(error, TabError) and not _F_STRING.search(text):
        return None  # Python 2 allowed the mixture.
    if not is_indent and _OTHER_PYTHON.search(line):
        return None
    # Python 3.12 freed f-strings, and our grammar knows that, whatever Python runs the scan.
    may_be_newer = "f-string" in error.msg or _F_STRING.search(line)
    is_certain = is_indent or (_ALWAYS_WRONG.search(error.msg) and not may_be_newer)
    if not is_certain and not grammar_agrees:
        return None
    return Fault(number, re.split(r"\. | \(|; ", error.msg)[0].rstrip(".?"))


def _never_bound(module: symtable.SymbolTable) -> set[str]:
    # Looking a name up costs as much as its scope has functions, so theirs are settled first.
    settled = _GIVEN | {child.get_name() for child in module.get_children()}
    wanted, tables = set(), [module]
    for table in tables:
        tables += table.get_children()
        for name in set(table.get_identifiers()) - settled:
            symbol = table.lookup(name)
            if not symbol.is_global() or name.startswith("__"):
                continue
            if symbol.is_assigned() or symbol.is_imported():
                settled.add(name)
            elif symbol.is_referenced():
                wanted.add(name)
    return wanted - settled


def _uses(text: str, suspects: set[str]) -> tuple[Use, ...]:
    """pyflakes has the last word. It is slow, so it sees only the files that have a suspect."""
    from pyflakes.checker import Checker
    from pyflakes.messages import UndefinedName

    tree = ast.parse(text)
    messages = Checker(tree, withDoctest=False).messages
    undefined = {(each.lineno, each.col) for each in messages if isinstance(each, UndefinedName)}
    return tuple(
        Use(node.id, node.lineno, at_load)
        for node, at_load in _evaluated_names(tree)
        if node.id in suspects and (node.lineno, node.col_offset) in undefined
    )


def _evaluated_names(tree: ast.Module) -> Iterator[tuple[ast.Name, bool]]:
    """Each name that running the code looks up, and whether it does so as the module loads."""
    pending: list[tuple[ast.AST, bool]] = [(tree, True)]
    while pending:
        node, at_load = pending.pop()
        if isinstance(node, ast.Name):
            yield node, at_load
        is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
        for field, value in ast.iter_fields(node):
            if isinstance(node, ast.AnnAssign) and field == "annotation" and not at_load:
                continue
            is_deferred = field == "handlers" or (is_function and field == "body")
            children = value if isinstance(value, list) else [value]
            pending += (
                (child, at_load and not is_deferred)
                for child in children
                if isinstance(child, ast.AST)
            )
