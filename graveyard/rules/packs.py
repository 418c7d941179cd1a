"""Finding packs on disk and reading them, through a cache of those that proved valid."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from graveyard import __version__
from graveyard.model.disk import data_folder, write_atomically
from graveyard.model.errors import UsageError
from graveyard.rules.grammars import Grammars
from graveyard.rules.schema import Manifest, Rule

MANIFEST = "pack.yaml"
# The project's tests check these, so a scan need not compile all their queries to do so.
_SHIPPED = ("ai-smells", "hygiene", "secrets", "security")
_read_already: dict[tuple[Path, str], tuple[str, dict[str, Rule]]] = {}


@dataclass(frozen=True)
class Pack:
    """A valid pack. `rules` and `paths` are by full id, `pack/rule`."""

    name: str
    folder: Path
    digest: str
    rules: Mapping[str, Rule]
    paths: Mapping[str, Path]


def find_packs(folders: Sequence[Path]) -> list[Path]:
    """Each folder is a pack or holds packs. A pack that is given twice is listed once."""
    found: dict[Path, Path] = {}
    for folder in folders:
        if not folder.is_dir():
            raise UsageError(f"The rule pack {folder} is not a folder. Check the path.")
        inner = sorted(manifest.parent for manifest in folder.glob(f"*/{MANIFEST}"))
        packs = [folder] if (folder / MANIFEST).is_file() else inner
        if not packs:
            raise UsageError(
                f"{folder} is not a rule pack: it has no {MANIFEST}. "
                "Run `graveyard rules new DIR` to start one."
            )
        for pack in packs:
            found.setdefault(pack.resolve(), pack)
    return list(found.values())


def open_pack(folder: Path) -> PackFolder:
    """A user's pack is read each time, since it may be edited. A shipped one is read once."""
    return _open_shipped(folder) if _is_shipped(folder) else PackFolder(folder)


@cache
def _open_shipped(folder: Path) -> PackFolder:
    return PackFolder(folder)


def _is_shipped(folder: Path) -> bool:
    folder = folder.resolve()
    return folder.name in _SHIPPED and folder == (data_folder("rulepacks") / folder.name).resolve()


class PackFolder:
    """The files of one pack, as they were when it was opened."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        names = _yaml_files(folder, "rules/**/*")
        if not names:
            raise UsageError(f"{folder} has no rules. Put each in a file rules/<id>.yaml there.")
        try:
            for name in _yaml_files(folder, "*"):
                if name != MANIFEST and b"\nmatch:" in (folder / name).read_bytes():
                    raise UsageError(f"{folder / name} looks like a rule. Move it into rules/.")
            self._files = {name: (folder / name).read_bytes() for name in (MANIFEST, *names)}
        except OSError as error:
            raise UsageError(f"Cannot read {error.filename}: {error.strerror}.") from None

    @cached_property
    def _digest(self) -> str:
        parts = (name.encode(errors="replace") + b"\0" + data for name, data in self._files.items())
        return hashlib.sha256(b"\0".join(parts)).hexdigest()

    def load(self, grammars: Grammars, cache: Path | None = None) -> Pack:
        """The pack. With a cache, its rules come without their examples."""
        key = hashlib.sha256(f"{__version__} {self._digest} {grammars.digest}".encode()).hexdigest()
        if cache is None:
            return self._pack(*self._remembered(key, grammars))
        entry = cache / "rules" / f"{key[:32]}.json"
        with suppress(OSError, ValueError, TypeError, AttributeError, RecursionError):
            name, stored = json.loads(entry.read_bytes())
            return self._pack(name, {path: Rule.model_validate(r) for path, r in stored.items()})
        name, rules = self._remembered(key, grammars)
        stored = {
            path: rule.model_dump(mode="json", exclude={"examples"}, exclude_unset=True)
            for path, rule in rules.items()
        }
        with suppress(OSError):  # A cache that cannot be written only costs time.
            write_atomically(entry, json.dumps([name, stored]))
        return self._pack(name, rules)

    def _remembered(self, key: str, grammars: Grammars) -> tuple[str, dict[str, Rule]]:
        """A process that makes many hosts, as a test suite does, reads each pack once."""
        if (self._folder, key) not in _read_already:
            _read_already[self._folder, key] = self._validated(grammars)
        return _read_already[self._folder, key]

    def _validated(self, grammars: Grammars) -> tuple[str, dict[str, Rule]]:
        from graveyard.rules.checks import check_rule
        from graveyard.rules.document import Document

        is_shipped = _is_shipped(self._folder)
        documents = {
            name: Document(self._folder / name, data, is_shipped)
            for name, data in self._files.items()
        }
        manifest = documents.pop(MANIFEST).read(Manifest)
        rules: dict[str, Rule] = {}
        owners: dict[str, str] = {}
        for name, document in documents.items():
            rule = rules[name] = document.read(Rule)
            if owners.setdefault(rule.id, name) != name:
                raise document.error(["id"], f"{owners[rule.id]} has this id too. Rename one.")
            if not is_shipped:
                check_rule(rule, document, grammars)
        return manifest.name, rules

    def _pack(self, name: str, rules: Mapping[str, Rule]) -> Pack:
        return Pack(
            name=name,
            folder=self._folder,
            digest=self._digest,
            rules={f"{name}/{rule.id}": rule for rule in rules.values()},
            paths={f"{name}/{rule.id}": self._folder / path for path, rule in rules.items()},
        )


def _yaml_files(folder: Path, glob: str) -> list[str]:
    return sorted(
        path.relative_to(folder).as_posix()
        for path in folder.glob(glob)
        if path.suffix.lower() in (".yaml", ".yml") and not path.name.startswith(".")
    )
