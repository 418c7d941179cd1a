"""A repository's shape and refs: all that decides its evidence, and cheap to read."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from graveyard.repo.git import Git, GitError, path_text

_CONFIG_KEYS = (
    r"^(remote\..*\.(url|promisor)|extensions\.partialclone|user\.(name|email)|core\.bare)$"
)


@dataclass(frozen=True)
class Refs:
    """`head` is None before the first commit. Branches and tags map a name to an object."""

    head: str | None
    algorithm: str
    git_dir: Path
    common_dir: Path
    is_bare: bool
    is_shallow: bool
    is_partial: bool
    has_stash: bool
    local_branches: dict[str, str]
    remote_branches: dict[str, str]
    tags: dict[str, str]
    remotes: tuple[str, ...]
    identity: tuple[str, ...]
    remote_folders: dict[str, list[str | None]] = field(default_factory=dict)
    """Each remote's addresses by its name: a path, or None for one on another machine."""
    remote_addresses: dict[str, list[str]] = field(default_factory=dict)
    """The same addresses as they are written, less any credentials."""

    @property
    def branches(self) -> dict[str, str]:
        """Local branches, then remote ones."""
        return self.local_branches | self.remote_branches

    @property
    def is_mirror(self) -> bool:
        """A bare clone keeps the remote's branches as its own, so all of it is pushed."""
        return self.is_bare and bool(self.remotes) and not self.remote_branches

    @property
    def downloads(self) -> list[str]:
        """The packs of a partial clone. There is one more whenever git fetches what it lacked."""
        packs = self.common_dir.glob("objects/pack/*.promisor") if self.is_partial else ()
        return sorted(pack.name for pack in packs)

    @property
    def tips(self) -> list[str]:
        """Where history starts: not the stash, notes or replacements."""
        return sorted({*filter(None, [self.head]), *self.branches.values(), *self.tags.values()})


def read_refs(git: Git) -> Refs:
    """Raises GitError if git refuses the repository."""
    shape = git.run(
        "rev-parse", "--show-object-format", "--is-shallow-repository", "--git-dir",
        *("-q", "--verify", "HEAD"), ok=(0, 1),
    )  # fmt: skip
    found = re.fullmatch(rb"(\w+)\n(\w+)\n(.*?)\n(?:([0-9a-f]{40,64})\n)?", shape, re.DOTALL)
    if found is None:
        raise GitError("git gave an answer that makes no sense; it needs to be 2.33 or later")
    git_dir = git.path / os.fsdecode(found[3])
    marker = git.path / ".git"
    if not marker.is_file() and git_dir.resolve() not in (marker.resolve(), git.path):
        raise GitError("its .git folder is incomplete")

    if not found[4] and (broken := _branch_file(git_dir)):
        raise GitError(f"the checked-out branch is damaged: {broken.name} names no commit")

    names = _list_refs(git)
    pairs = git.run("config", "-z", "--get-regexp", _CONFIG_KEYS, ok=(0, 1))
    config = [entry.partition("\n")[::2] for entry in path_text(pairs).split("\0")]
    addresses = _remote_addresses(config)
    return Refs(
        head=found[4].decode() if found[4] else None,
        algorithm=found[1].decode(),
        git_dir=git_dir,
        common_dir=common_dir(git_dir),
        is_bare=git.is_bare or (("core.bare", "true") in config and common_dir(git_dir) == git_dir),
        is_shallow=found[2] == b"true",
        is_partial=any(key.endswith(("promisor", "partialclone")) for key, _ in config),
        has_stash="refs/stash" in names,
        local_branches=_under("refs/heads/", names),
        remote_branches=_under("refs/remotes/", names),
        tags=_under("refs/tags/", names),
        remotes=tuple(url for urls in addresses.values() for url in urls),
        identity=tuple(value for key, value in config if key.startswith("user.")),
        remote_folders=_remote_folders(os.fsdecode(pairs)),
        remote_addresses=addresses,
    )


def _remote_addresses(config: list[tuple[str, str]]) -> dict[str, list[str]]:
    addresses: dict[str, list[str]] = {}
    for key, url in config:
        if key.endswith(".url"):
            name = key.removeprefix("remote.").removesuffix(".url")
            addresses.setdefault(name, []).append(without_credentials(url))
    # The owner's own comes first, whichever was added first.
    return dict(
        sorted(addresses.items(), key=lambda each: (each[0] != "origin", each[0] == "upstream"))
    )


def _remote_folders(config: str) -> dict[str, list[str | None]]:
    folders: dict[str, list[str | None]] = {}
    for name, url in re.findall(r"(?:^|\0)remote\.([^\n]*)\.url\n([^\0]*)", config):
        # As git has it, a colon before the first slash names a host.
        folder = None if re.match(r"[^/]*:", url) and not os.path.splitdrive(url)[0] else url
        if url.startswith("file://"):
            folder = unquote(re.sub(r"^file://[^/]*", "", url))
            folder = folder[1:] if os.path.splitdrive(folder[1:])[0] else folder  # /C:/backup
        folders.setdefault(name, []).append(folder)
    return folders


def find_commit(git: Git, name: str) -> str | None:
    """The commit that a branch, a tag or any other revision stands for."""
    found = git.run("rev-parse", "-q", "--verify", "--end-of-options", name, ok=(0, 1, 128))
    if not re.fullmatch(rb"[0-9a-f]+\n", found):
        return None
    revision = f"{found.decode().strip()}^{{commit}}"
    return git.run("rev-parse", "-q", "--verify", revision, ok=(0, 1)).decode().strip() or None


def fork_point(git: Git, one: str, other: str) -> str | None:
    """The newest commit that two commits both descend from."""
    lines = git.run("rev-parse", f"{one}...{other}", "--").decode().split()
    return next((line[1:] for line in lines if line.startswith("^")), None)


def _branch_file(git_dir: Path) -> Path | None:
    """The file of the branch that HEAD names. A branch with no commits has none."""
    head = (git_dir / "HEAD").read_bytes().strip().removeprefix(b"ref: ")
    file = common_dir(git_dir) / os.fsdecode(head)
    return file if file.is_file() else None


def _list_refs(git: Git) -> dict[str, str]:
    listing = git.run("for-each-ref", "--format=%(refname) %(objectname) %(*objectname) %(symref)")
    rows = (line.split(" ") for line in path_text(listing).split("\n") if line)
    return {name: peeled or target for name, target, peeled, symref in rows if not symref}


def _under(prefix: str, names: dict[str, str]) -> dict[str, str]:
    return {name.removeprefix(prefix): to for name, to in names.items() if name.startswith(prefix)}


def read_pointer(file: Path) -> Path | None:
    """The path in one of git's one-line files: `.git`, `commondir` or `gitdir`."""
    try:
        if not file.is_file():
            return None
        with file.open("rb") as opened:
            target = opened.read(4096).removeprefix(b"gitdir: ").rstrip(b"\r\n")
        return Path(os.path.realpath(file.parent / os.fsdecode(target)))
    except (OSError, ValueError):
        return None


def common_dir(git_dir: Path) -> Path:
    """The folder that a worktree shares with its main repository."""
    return read_pointer(git_dir / "commondir") or git_dir


def without_credentials(url: str) -> str:
    """A remote's address less its user, password, query and fragment."""
    address = re.split(r"[?#]\w+=", url)[0]
    return re.split(r"[?#]", re.sub(r"^(.*?://)?.*@", r"\1", address, flags=re.DOTALL))[0]
