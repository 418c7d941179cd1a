"""Copies a piece of a repository into a new folder, in which it can work."""

import posixpath
from collections.abc import Iterator
from pathlib import Path

from graveyard.api import Evidence, GraveyardError, HealthFacts, Host, UsageError
from graveyard_actions.extraction import assets, go, javascript, python, rust
from graveyard_actions.extraction.bundle import Bundle, folders_above
from graveyard_actions.extraction.choice import choose_piece
from graveyard_actions.extraction.note import Extraction, write_note
from graveyard_actions.extraction.target import write_folder
from graveyard_actions.locate import Located
from graveyard_actions.page import literal

_PACKAGERS = {
    "pypi": python.package,
    "npm": javascript.package,
    "go": go.package,
    "cargo": rust.package,
}


def extract(host: Host, source: Located, piece: str | None, target: Path) -> Extraction:
    """Writes the whole of `target`, or none of it."""
    evidence = min(host.evidence(source.path).evidence, key=lambda each: len(each.profile.path))
    commit = evidence.profile.commit
    if commit is None:
        cause = next((each.message for each in evidence.problems), "It has no commit.")
        raise GraveyardError(f"Nothing can be copied from {source.path}. {cause}")
    with host.open(source.path, commit) as project, host.originals(source.path, commit) as files:
        name, members = choose_piece(project, evidence, source, piece)
        bundle = Bundle(project, files, evidence.facts.health or HealthFacts(), source.path)
        _fill(bundle, members)
        bundle.ties += _unread(bundle, evidence)
    done = Extraction(
        source=evidence.profile.path,
        commit=commit,
        piece=name,
        target=str(target).encode(errors="backslashreplace").decode(),
        note=bundle.free_name("EXTRACTED", ".md"),
        files=bundle.listed(),
        packages=tuple(bundle.packages.values()),
        test_commands=tuple(bundle.test_commands),
        ties=tuple(map(host.mask, dict.fromkeys(bundle.ties))),
        credentials=tuple(bundle.credentials(host.mask)),
    )
    bundle.write(done.note, write_note(done, evidence))
    write_folder(target, bundle.files.values())
    return done


def _fill(bundle: Bundle, members: list[str]) -> None:
    closure = bundle.closure.of(members)
    bundle.copy(members, "piece")
    if not bundle.files:
        raise UsageError(
            f"{members[0]} is a submodule, or a link that leads out of the repository."
        )
    bundle.copy(closure.needs, "needed")
    bundle.copy(closure.tests, "test")
    bundle.copy(closure.helpers, "helper")
    assets.add_named_files(bundle)
    for ecosystem, package in _PACKAGERS.items():
        if bundle.code(ecosystem):
            package(bundle)
    _package_others(bundle)
    assets.add_licences(bundle)


def _package_others(bundle: Bundle) -> None:
    """A language with no packager keeps its manifests, which may give the code its own name."""
    others = [path for path in bundle.code() if bundle.ecosystem(path) not in _PACKAGERS]
    for link in bundle.links(others):
        if link.status == "external" and link.package:
            bundle.needs_package(bundle.ecosystem(link.path) or "other", link.package, [link.path])
    parsed = [path for path in others if path in bundle.project.outlines]
    folders = {folder for path in parsed for folder in folders_above(path)}
    for manifest in bundle.health.manifests:
        if manifest.ecosystem not in _PACKAGERS and posixpath.dirname(manifest.path) in folders:
            bundle.copy([manifest.path], "settings")
            bundle.ties.append(f"{literal(manifest.path)} still describes the whole project.")


def _unread(bundle: Bundle, evidence: Evidence) -> Iterator[str]:
    """Where following the imports may have missed something."""
    project = bundle.project
    for link in bundle.links(bundle.code()):
        said = f"{literal(f'{link.path}:{link.line}')} imports {literal(link.module)}"
        if link.status == "missing":
            yield f"{said}, which is missing from the source too."
        elif link.status == "unknown" and bundle.ecosystem(link.path) in ("pypi", "npm", "go"):
            yield f"{said}, which could not be traced to a file or a package."
    markup = {each.language for each in evidence.coverage.languages if each.is_markup}
    for path in bundle.paths("piece", "needed", "test", "helper"):
        file = project.files[path]
        if path not in project.outlines and file.language and file.language not in markup:
            why = f"it is {file.role}" if file.reason else "it could not be parsed"
            if project.read(path) and file.role not in ("data", "docs"):
                yield f"The imports of {literal(path)} were not followed: {why}."
    work = evidence.unsaved_work
    if work.uncommitted or work.untracked:
        yield "The source has uncommitted or untracked files. Only what is committed was copied."
