"""Names and contents."""

import codecs
import contextlib
import hashlib
import json
import os

from tests.awkward.builder import Case, Repo, case, module


@case
def symlinks(c: Case) -> None:
    """Link loops end, and a tracked link out of the repository is never read through."""
    canary = "outside_the_repository_canary"
    Repo(c.support).write({"private.py": f"# TODO {canary}\n{module(canary)}"})
    repo = c.init("project")
    outside = os.path.relpath(c.support / "private.py", repo.path)
    links = {"linked.py": outside, "README.md": outside, "self.py": "self.py", "up": ".."}
    for name, target in links.items():
        (repo.path / name).symlink_to(target)
    repo.commit("Start", {"app.py": module("count")})
    (c.path / "loop").symlink_to(".")
    (c.path / "shortcut").symlink_to("project")
    c.never_output["any"] = [canary]
    c.expect(repo, 1, own_source=["app.py"], not_own_source=["linked.py", "self.py"])


@case
def odd_names(c: Case) -> None:
    """Odd folder and file names are listed, counted and printed without a crash."""
    names = ["two words", "caf\u00e9", "\u65e5\u672c\u8a9e", "new\nline", "--help", ":(top)*"]
    with contextlib.suppress(OSError):  # Some file systems refuse names that aren't UTF-8.
        names.append(Repo(c.path / os.fsdecode(b"latin\xe9")).path.name)
    sources = {f"{name}.py": module(f"f{n}") for n, name in enumerate(names)}
    for n, name in enumerate(names):
        repo = c.init(name)
        repo.commit(f"Start {n}", {**sources, "HEAD": "A file\n", "main": "Another\n"})
        repo.write({f"{name}.py": module("edited"), f"{name}.txt": "New\n"})
        c.expect(repo, 1, uncommitted=1, untracked=1, own_source=list(sources))


@case
def encodings(c: Case) -> None:
    """Source in any common encoding is code, with its TODO found on line 4."""
    text = module("count") + "# TODO caf\u00e9\n"
    files = {
        "crlf.py": text.replace("\n", "\r\n").encode(),
        "bom.py": codecs.BOM_UTF8 + text.encode(),
        "utf16le.py": codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
        "utf16be.py": codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        "appended.py": module("count").encode() + "# TODO tea\r\n".encode("utf-16-le"),
        "latin1.py": text.encode("latin-1"),
    }
    repo = c.init()
    repo.commit("Start", files)
    c.expect(repo, 1, own_source=list(files), facts={"lines_each": 4, "todo_line": 4})


@case
def autocrlf(c: Case) -> None:
    """Line endings that git itself converted on checkout are not an edit."""
    repo = c.clone("--config", "core.autocrlf=true")
    repo.touch("app.py")
    c.expect(repo, 2, unpushed=0)


@case
def binary_named_py(c: Case) -> None:
    """Binary data is not source, whatever its extension."""
    repo = c.project()
    repo.commit("Add weights", {"weights.py": bytes(range(256)) * 64})
    c.expect(repo, 3, own_source=["app.py"], not_own_source=["weights.py"])


@case
def minified(c: Case) -> None:
    """Five megabytes on one line are recognised as generated, quickly, by content."""
    line = "".join(f"function f{n:06}(a){{return a+1}};" for n in range(157_000))
    repo = c.project()
    repo.commit("Add charts", {"src/charts.js": line})
    c.expect(repo, 3, own_source=["app.py"], not_own_source=["src/charts.js"])


@case
def deep_nesting(c: Case) -> None:
    """Nesting 20,000 deep overflows no stack, in source or in a manifest."""
    nest = "[\n" * 20_000 + "]\n" * 20_000
    files = {
        "deep.py": f"x = {nest}",
        "deep.js": "if (x) {\n" * 20_000 + "}\n" * 20_000,
        "package.json": f'{{"x": {nest}}}',
        "pyproject.toml": f"x = {nest}",
    }
    repo = c.project()
    repo.commit("Add data", files)
    c.expect(repo, 3, own_source=["app.py"])


@case
def syntax_errors(c: Case) -> None:
    """Files that do not parse are still the owner's code, and the rest are still read."""
    files = {
        "broken.py": "def half(:\n    return [1, 2\n",
        "broken.ts": "export function half( {\n  const s = `never closed\n",
        "conflict.py": "<<<<<<< HEAD\nx = 1\n=======\nx = 2\n>>>>>>> other\n",
    }
    repo = c.project()
    repo.commit("WIP", files)
    c.expect(repo, 3, own_source=["app.py", *files], facts={"do_not_parse": list(files)})


@case
def committed_dependencies(c: Case) -> None:
    """Committed packages and build output add no code, tests or TODOs to the project."""
    script = "// TODO upstream\nmodule.exports = (s) => s;\n"
    theirs = {
        "node_modules/pad/index.js": script,
        "node_modules/pad/test/index.test.js": script,
        "dist/index.js": script,
        "venv/lib/python3.9/site-packages/six.py": module("six"),
        "blogenv/bin/activate_this.py": module("activate"),
    }
    config = dict.fromkeys(("venv/pyvenv.cfg", "blogenv/pyvenv.cfg"), "version = 3.9.2\n")
    repo = c.project()
    repo.commit("Add everything", {**theirs, **config, "distance/miles.py": module("miles")})
    own = ["app.py", "distance/miles.py"]
    facts = {"test_files": 0, "todos": 0}
    c.expect(repo, 3, own_source=own, not_own_source=list(theirs), facts=facts)


@case
def lfs_pointers(c: Case) -> None:
    """An LFS pointer is not source, and its downloaded content is not an edit."""
    content = b"\x00weights" * 100
    pointer = (
        "version https://git-lfs.github.com/spec/v1\n"
        f"oid sha256:{hashlib.sha256(content).hexdigest()}\nsize {len(content)}\n"
    )
    pointers = dict.fromkeys(("model.bin", "tables.py"), pointer)
    rules = "".join(f"{name} filter=lfs diff=lfs merge=lfs -text\n" for name in pointers)
    repo = c.project()
    repo.commit("Add model", {".gitattributes": rules, **pointers})
    repo.write({"model.bin": content})
    c.expect(repo, 3, own_source=["app.py"], not_own_source=list(pointers))


@case
def notebook(c: Case) -> None:
    """A notebook's code cells are code; its JSON wrapping and outputs are not."""
    image = {"output_type": "display_data", "metadata": {}, "data": {"image/png": "A" * 200_000}}
    code = {"source": module("count").splitlines(keepends=True), "outputs": [image]}
    cells = [
        {"cell_type": "markdown", "metadata": {}, "source": ["# Analysis"]},
        {"cell_type": "code", "metadata": {}, "execution_count": 1, **code},
    ]
    metadata = {"language_info": {"name": "python"}}
    book = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    repo = c.init()
    repo.commit("Start", {"analysis.ipynb": json.dumps(book, indent=1)})
    c.expect(repo, 1, own_source=["analysis.ipynb"], facts={"code_lines": 3})


@case
def malformed_manifests(c: Case) -> None:
    """Manifests that do not parse, or hold the wrong types, do not stop the scan."""
    variants = {
        "bad-syntax": ('{"name": "x", // note\n "scripts": {},}', '[project\nname = "x'),
        "bad-types": ('{"name": 7, "scripts": [], "dependencies": null}', "project = 3\n"),
        "bad-root": ("[]", ""),
    }
    for where, (package, pyproject) in variants.items():
        repo = c.project(where)
        repo.commit("Add manifests", {"package.json": package, "pyproject.toml": pyproject})
        c.expect(repo, 3, own_source=["app.py"])
