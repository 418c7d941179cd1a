"""Files that a document names: in links, in inline code and in drawings of the folder tree."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from graveyard.api import Citation
from graveyard_intent.claims.codebase import Codebase
from graveyard_intent.claims.wording import Claim, Outcome, is_hypothetical, is_placeholder
from graveyard_intent.documents import Document
from graveyard_intent.markdown import Block

_FILE = re.compile(r"(?:\.?/)?((?:[\w.@()\[\]-]+/)*[\w\[\].-]*[\w\]]\.[A-Za-z]\w{,6})(?::[\d-]+)?")
_LINK = re.compile(r"\]\((?!\w+:|#|//|www\.)([^()\s#?]+\.\w{1,5})[)#?]")
_TREE_LINE = re.compile(
    r"([\s│├└─┣┗┃━┬|`+\\-]*)(?:[^\w\s./]{1,2} )?(\w[\w ]{,40}/(?!\S)|[\w.@()\[\]/-]+)(.*)"
)
_BRANCH = re.compile(r"[├└┣┗]|[|`+]--")
_LAYOUT = re.compile(r"structure|layout|architecture|files|organi[sz]ation|modules|components")
_BUILT = re.compile(r"(?:^|/)(?:dist|build|out|output|target|bin|node_modules|vendor|\.?venv|tmp)/")
_PRIVATE = re.compile(r"(?i)secret|credential|local|config\.|settings\.|keys?\.|env\b")
_MAY_BE_EMPTY = ("__init__.py", "mod.rs", "py.typed")


def check_file(code: Codebase, path: str, *, is_certain: bool) -> Outcome | None:
    """Whether a file is there. `is_certain` says that the document means one of this project's."""
    cite = code.project.cite
    if found := code.locate(path):
        file = code.project.files[found]
        if file.size == 0 and file.role == "source" and not found.endswith(_MAY_BE_EMPTY):
            return Outcome("contradicted", f"{found} is empty.", cite(found))
        return Outcome("supported", f"{found} exists.", cite(found))
    if is_placeholder(path) or _BUILT.search(path) or _PRIVATE.search(path):
        return None
    name = path.rpartition("/")[2]
    if name in _MAY_BE_EMPTY:
        return None
    if code.named(path) and not name.lower().startswith(("readme.", "index.")):
        other = code.named(path)[0]
        return Outcome("unverifiable", f"{path} is not there, but {other} may be it.", cite(other))
    removals = code.project.history.removals
    removed = next((old for old in removals if f"/{old}".endswith(f"/{path}")), None)
    if not is_certain and not removed:
        return None
    if code.untracked.may_hold(removed or path) or _is_written_by_code(code, path, removed):
        return Outcome("unverifiable", f"{path} is not committed, but may be made or ignored.")
    if removed:
        commit, successor = removals[removed]
        fate = f"renamed to {successor}" if successor else "deleted"
        return Outcome(
            "contradicted", f"{removed} was {fate} in {commit[:7]}.", Citation(commit=commit)
        )
    return Outcome("contradicted", f"{path} is not in the repository.", cite())


def _is_written_by_code(code: Codebase, path: str, removed: str | None) -> bool:
    """A program that names a missing file may be the one that makes it."""
    name = path.rpartition("/")[2].lower()
    return not removed and any(f"{name}{quote}" in code.code for quote in "\"'")


def check_paths(code: Codebase, document: Document, blocks: Sequence[Block]) -> Iterator[Claim]:
    for block in blocks:
        named = _in_tree(code, block) if block.kind == "code" else _in_text(code, document, block)
        for line, path, is_certain in named:
            if outcome := check_file(code, path, is_certain=is_certain):
                yield outcome.despite(f"{document.path} describes {path.rpartition('/')[2]}").of(
                    "path", path, document.cite(line)
                )


def _in_text(code: Codebase, document: Document, block: Block) -> Iterator[tuple[int, str, bool]]:
    if "](" in block.raw:
        for line, text in block.lines():
            for target in _LINK.findall(text):
                joined = posixpath.join(posixpath.dirname(document.path), unquote(target))
                path = posixpath.normpath(joined).lstrip("/")
                # A missing licence or picture is untidy, and says nothing about the code.
                is_page = path.endswith(".md") and not re.search(
                    "(?i)licen|contribut|conduct", path
                )
                if is_page or _is_code(code, path):
                    yield line, path, True
    for line, span in block.spans():
        if (file := _FILE.fullmatch(span)) and (
            code.locate(file[1]) or _is_meant(code, block, file[1])
        ):
            is_listed = block.kind != "prose" and _LAYOUT.search(block.section)
            yield line, file[1], bool(is_listed) or file[1].partition("/")[0] in code.folders


def _is_meant(code: Codebase, block: Block, path: str) -> bool:
    return (
        _is_code(code, path) and not is_hypothetical(block.raw) and not is_hypothetical(block.lead)
    )


def _is_code(code: Codebase, path: str) -> bool:
    """Data and settings come and go at run time, so only code can be called missing."""
    return path.rpartition(".")[2] in code.extensions


def _in_tree(code: Codebase, block: Block) -> Iterator[tuple[int, str, bool]]:
    if not _BRANCH.search(block.raw) and (block.language or not _LAYOUT.search(block.section)):
        return
    entries = list(_tree_entries(block))
    present = sum(bool(code.named(path)) for _, path, _ in entries)
    # Otherwise it may be a drawing of the reader's project, or of what the program writes.
    is_this_project = present >= 2 and (_LAYOUT.search(block.section) or 2 * present > len(entries))
    if is_this_project and not re.search(r"(?i)\b(?:your|will|should|generat|example)", block.lead):
        for line, path, remark in entries:
            is_promise = re.search(
                r"(?i)planned|todo|future|optional|generated|soon|to be|phase", remark
            )
            if code.locate(path) or (_is_code(code, path) and not is_promise):
                yield line, path, True


def _tree_entries(block: Block) -> Iterator[tuple[int, str, str]]:
    """Each file of a drawing, with its line and its remark."""
    parents: list[tuple[int, str]] = []
    rows = [(line, row) for line, text in block.lines() if (row := _TREE_LINE.fullmatch(text))]
    for line, row in rows:
        depth, name = row.start(2), row[2].strip("/")
        parents = [parent for parent in parents if parent[0] < depth]
        if _FILE.fullmatch(name) and not row[2].endswith("/"):
            yield line, "/".join([*(folder for _, folder in parents if folder), name]), row[3]
        else:
            # The top line is usually the clone's own folder, whose name is not a part of any path.
            is_root = line == rows[0][0] and depth == 0 and name not in ("src", "app", "lib")
            parents.append((depth, "" if is_root else name))
