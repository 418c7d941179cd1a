"""Repositories that name a program for git to run. Each is armed last, so building runs none."""

import os

from tests.awkward.builder import Case, Repo, case, module, timestamp


def with_attribute(c: Case, attribute: str) -> Repo:
    """Create a project with one edited and one merely touched file under an attribute."""
    repo = c.project()
    repo.commit("Add attributes", {".gitattributes": f"* {attribute}\n"})
    repo.write({"app.py": module("tally")})  # Same size, so git has to read the content.
    repo.touch("README.md")
    c.expect(repo, 3, uncommitted=1, own_source=["app.py"])
    return repo


@case
def trap_fsmonitor(c: Case) -> None:
    """The core.fsmonitor program is never run."""
    repo = c.project()
    repo.configure({"core.fsmonitor": c.command("fsmonitor")})
    c.control = ["ls-files"]
    c.expect(repo, 2)


@case
def trap_clean_filter(c: Case) -> None:
    """Clean and smudge filters are never run, yet the one real edit is found."""
    repo = with_attribute(c, "filter=tidy")
    repo.configure({f"filter.tidy.{kind}": c.command(kind) for kind in ("clean", "smudge")})
    c.control = ["status"]


@case
def trap_process_filter(c: Case) -> None:
    """A required process filter is never run, yet the one real edit is found."""
    repo = with_attribute(c, "filter=tidy")
    repo.configure({"filter.tidy.process": c.command("process"), "filter.tidy.required": "true"})
    c.control = ["status"]


@case
def trap_included_filter(c: Case) -> None:
    """An oddly named filter set in an included file and info/attributes is never run."""
    repo = c.project()
    repo.git("config", "--file", ".git/extra", "filter.A=b.c.clean", c.command("clean"))
    repo.configure({"include.path": "extra"})
    repo.write({".git/info/attributes": "* filter=A=b.c\n"})
    repo.touch("app.py")
    c.control = ["status"]
    c.expect(repo, 2)


@case
def trap_in_submodule(c: Case) -> None:
    """A filter that only a submodule's config names is never run."""
    repo = c.project()
    child = c.add_submodule(repo, "engine")
    repo.write({".git/modules/engine/info/attributes": "* filter=tidy\n"})
    child.configure({"filter.tidy.clean": c.command("clean")})
    child.touch("lib.py")
    c.control = ["status"]
    c.expect(repo, 3)


@case
def trap_racy_index(c: Case) -> None:
    """A filter is never run for files as new as the index, which git always rereads."""
    repo = c.project()
    repo.commit("Add attributes", {".gitattributes": "* filter=tidy\n"})
    repo.configure({"filter.tidy.clean": c.command("clean")})
    os.utime(repo.path / ".git/index", (timestamp("2023-01-01"),) * 2)
    c.control = ["diff-files"]
    c.expect(repo, 3)


@case
def trap_textconv(c: Case) -> None:
    """A textconv program is never run."""
    repo = with_attribute(c, "diff=pretty")
    repo.configure({"diff.pretty.textconv": c.command("textconv")})
    c.control = ["log", "--patch"]


@case
def trap_external_diff(c: Case) -> None:
    """The diff.external program is never run."""
    with_attribute(c, "diff").configure({"diff.external": c.command("external")})
    c.control = ["diff"]


@case
def trap_diff_driver(c: Case) -> None:
    """A diff driver's command is never run."""
    with_attribute(c, "diff=tool").configure({"diff.tool.command": c.command("driver")})
    c.control = ["diff"]


@case
def trap_gpg(c: Case) -> None:
    """The gpg.program is never run, though log.showSignature asks for it."""
    repo = c.project()
    headers, message = repo.git("cat-file", "commit", "HEAD").split("\n\n", 1)
    signature = "gpgsig -----BEGIN PGP SIGNATURE-----\n \n FAKE\n -----END PGP SIGNATURE-----"
    signed = f"{headers}\n{signature}\n\n{message}\n"
    oid = repo.git("hash-object", "-t", "commit", "-w", "--stdin", stdin=signed)
    repo.git("update-ref", "HEAD", oid)
    repo.configure({"log.showSignature": "true", "gpg.program": str(c.program("gpg"))})
    c.control = ["log", "--format=%H"]
    c.expect(repo, 2)


@case
def trap_pager(c: Case) -> None:
    """No pager is run, even on a terminal (the only place where git would start one)."""
    repo = c.project()
    repo.configure({"core.pager": c.command("pager"), "pager.status": c.command("status")})
    c.expect(repo, 2)


@case
def trap_hooks(c: Case) -> None:
    """No hook is run, whether it is a file in .git/hooks or is named in config."""
    repo = c.project()
    for hook in ("post-index-change", "reference-transaction", "post-checkout", "pre-auto-gc"):
        c.program(hook, at=repo.path / ".git/hooks" / hook)
    repo.configure({"hook.x.event": "post-index-change", "hook.x.command": c.command("config")})
    repo.touch("app.py")
    c.control = ["status"]
    c.expect(repo, 2)


@case
def trap_lazy_fetch(c: Case) -> None:
    """A missing blob starts no fetch, so the remote's upload-pack program is never run."""
    repo = c.clone("--filter=blob:none")
    repo.configure({"remote.origin.uploadpack": c.command("upload-pack")})
    repo.configure({"protocol.file.allow": "always"})
    c.control = ["log", "--numstat"]
    c.expect(repo, 2, unpushed=0, facts={"missing": ["HEAD~1:app.py"]})
