"""Names that a usage example imports from the project itself."""

import re
from collections.abc import Iterator, Sequence

from graveyard_intent.claims.codebase import Codebase
from graveyard_intent.claims.wording import Claim, Outcome, is_placeholder
from graveyard_intent.documents import Document
from graveyard_intent.markdown import Block, line_at

_IMPORTS = {
    "python": re.compile(r"(?m)^[ >]*from (?P<module>\w[\w.]*) import (?P<names>\([^()]*\)|.+)"),
    "script": re.compile(
        r"""(?m)^ *(?:import|const) (?:type |\w+, )?\{(?P<names>[^{}]*)\} (?:from |= require\()"""
        r"""["'](?P<module>[^"'\n]+)"""
    ),
    "rust": re.compile(r"(?m)^ *use (?P<module>\w+)::(?:\w+::)*(?P<names>\w+|\{[^{}]*\});"),
}
_NAME = re.compile(r"(?:^|[,({])\s*(?:type |(?:\w+::)+)?(\w+)")


def check_examples(code: Codebase, document: Document, blocks: Sequence[Block]) -> Iterator[Claim]:
    for block in (block for block in blocks if block.kind == "code"):
        for family, pattern in _IMPORTS.items():
            for found in pattern.finditer(block.raw):
                if not _is_own(code, family, found["module"]):
                    continue
                line = block.line_at(found.start())
                for name in _NAME.findall(re.sub(r"(?:#|//).*", "", found["names"])):
                    if name != "self" and not is_placeholder(name):
                        outcome = _check_name(code, family, found["module"], name)
                        yield outcome.of(
                            "import", f"{name} from {found['module']}", document.cite(line)
                        )


def _is_own(code: Codebase, family: str, module: str) -> bool:
    if family != "python":
        packages = {(manifest.name or "").replace("-", "_") for manifest in code.health.manifests}
        return any(
            f"{module}/".replace("-", "_").startswith(f"{name}/") for name in packages if name
        )
    top = module.partition(".")[0]
    is_installed = any(
        top == each.name.lower().replace("-", "_") for each in code.health.dependencies
    )
    starts = tuple(f"{root}{top}{end}" for root in ("", "src/") for end in ("/", ".py"))
    return not is_installed and any(
        file.path.startswith(starts) and file.path.endswith(".py") for file in code.sources
    )


def _check_name(code: Codebase, family: str, module: str, name: str) -> Outcome:
    project = code.project
    for file in code.sources:
        outline = project.outlines.get(file.path)
        for definition in outline.definitions if outline else ():
            if definition.name == name:
                place = project.cite(file.path, definition.line)
                return Outcome("supported", f"{file.path} defines {name}.", place)
    path = code.locate(f"{name}.py") or code.locate(f"{name}/__init__.py")
    if path and name in path:
        return Outcome("supported", f"{path} is that module.", project.cite(path))
    # A Python package often lists names that it then fails to import, so a mention is not enough.
    binding = rf"(?:\b(?:class|def|as) {name}\b|\b{name}(?:, \w+)* ?[=:])"
    pattern = re.compile(binding if family == "python" else rf"\b{name}\b")
    for file in code.sources:
        text = project.read(file.path) or ""
        if name in text and (found := pattern.search(text)):
            place = project.cite(file.path, line_at(text, found.start()))
            return Outcome("supported", f"{file.path} has {name}.", place)
    if not code.is_all_here or _may_come_from_outside(code, name):
        return Outcome("unverifiable", f"{name} may come from code that is not the project's.")
    explanation = f"A README example imports {name} from {module}, and nothing defines it."
    return Outcome("contradicted", explanation, project.cite())


def _may_come_from_outside(code: Codebase, name: str) -> bool:
    """It may be made at run time, lie in code that is not the owner's, or be passed on."""
    project = code.project
    if "def __getattr__(name" in code.code:
        return True
    for file in project.files.values():
        is_other_code = file.language and file.role in ("data", "generated", "vendored")
        if is_other_code and file.lines and name in (project.read(file.path) or ""):
            return True
    return any(
        link.status not in ("local", "missing") and (name in link.names or "*" in link.names)
        for link in project.graph.links
        if link.path.endswith(("__init__.py", "index.ts", "index.js", "lib.rs"))
    )
