"""Imports of packages that a fresh install would lack."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from graveyard.api import HealthFacts, Hit, Link, Project, listing
from graveyard_architecture.links.extensions import is_extension
from graveyard_architecture.links.module_folders import is_in_module_folder
from graveyard_architecture.links.reach import Reach
from graveyard_architecture.startup.readings import once_per_project

_ASSET = re.compile(r"\A@.*\.(?:png|jpe?g|svg|webp|gif|mp[34]|json)\Z|\A(?:uno|windi)\.css\Z")
_SETTINGS = re.compile(r"(?:config|babelrc|webpack)[^/]*\Z")
_SCOPE = re.compile(r"""(?:["'](?=@[\w/*-]+["']\s*:)|\bfind: *["'])(@[\w-]+)(?:/\*?)?["']""")

Homes = dict[tuple[str | None, str], list[HealthFacts.Manifest]]
"""Manifests, by ecosystem and folder."""


def undeclared_imports(project: Project) -> Iterator[Hit]:
    """One hit for each manifest, naming all that it lacks."""
    health = project.facts.health or HealthFacts()
    declared, homes = _declared(health), _homes(health)
    reach = Reach(project)
    lacking: dict[str, dict[str, Link]] = {}
    for link in project.graph.links:
        is_needed = link.kind == "static" and project.files[link.path].role == "source"
        if link.status != "external" or not link.package or not is_needed:
            continue
        resolver = project.graph.resolvers[link.path]
        names = declared.get(resolver.ecosystem)
        if "electron-prebuilt" in (names or ()):
            continue  # Before 1.0, Electron's own modules had bare names.
        if names and resolver.undeclared(link, names) and reach.is_live(link.path):
            path = _manifest_of(link.path, resolver.ecosystem, homes)
            if path is not None and not _is_excused(project, link):
                lacking.setdefault(path, {}).setdefault(link.package, link)
    for path, links in lacking.items():
        yield _hit(project, path, list(links.values()))


def _is_excused(project: Project, link: Link) -> bool:
    """An own folder or style sheet is no package, and a module for another platform isn't built."""
    if is_extension(project, link):
        return True
    if not link.path.endswith(".rs"):
        beside = f"{link.path[: link.path.rfind('/') + 1]}{link.module}"
        return link.package == "src" or beside in project.files or _is_a_bundlers(project, link)
    name = re.escape(link.path.removesuffix("/mod.rs").removesuffix(".rs").rpartition("/")[2])
    gate = re.compile(rf"#\[cfg\(.*target_.*\s+(?:pub\S* )?mod {name};")
    return any(gate.search(project.read(path) or "") for path in project.graph.importers[link.path])


def _is_a_bundlers(project: Project, link: Link) -> bool:
    """An asset is no package, and nor is a name that a tool's settings lead to a folder."""
    if _ASSET.search(link.package or "") or is_in_module_folder(project, link):
        return True
    scope = link.module.partition("/")[0]
    return scope.startswith("@") and scope in _aliased_scopes(project)


@once_per_project
def _aliased_scopes(project: Project) -> set[str]:
    settings = (project.read(path) or "" for path in project.files if _SETTINGS.search(path))
    return {scope for text in settings for scope in _SCOPE.findall(text)}


def _declared(health: HealthFacts) -> dict[str | None, frozenset[str]]:
    """Any manifest of the ecosystem will do, because workspaces and shared environments abound."""
    names = defaultdict(set)
    for dependency in health.dependencies:
        names[dependency.ecosystem].add(dependency.name)
    for manifest in health.manifests:
        names[manifest.ecosystem].update(filter(None, [manifest.name]))
    return {ecosystem: frozenset(each) for ecosystem, each in names.items()}


def _homes(health: HealthFacts) -> Homes:
    """Within a folder, a manifest that lists dependencies comes first."""
    listing_some = {item.manifest for item in health.dependencies if not item.is_dev}
    homes: Homes = {}
    for item in sorted(health.manifests, key=lambda m: (m.path not in listing_some, len(m.path))):
        homes.setdefault((item.ecosystem, item.path.rpartition("/")[0]), []).append(item)
    return homes


def _manifest_of(path: str, ecosystem: str | None, homes: Homes) -> str | None:
    """The nearest manifest. None if one above could not all be read."""
    above = []
    while path:
        path = path.rpartition("/")[0]
        above += homes.get((ecosystem, path), [])
    return above[0].path if above and all(item.is_whole for item in above) else None


def _hit(project: Project, manifest: str, links: Sequence[Link]) -> Hit:
    packages = [link.package or "" for link in links]
    first, *others = links
    importer = "The code" if others else first.path
    return Hit(
        message=f"{importer} imports {listing(packages, 5)}, which {manifest} does not declare.",
        path=first.path,
        line=first.line,
        related=(*(project.cite(link.path, link.line) for link in others), project.cite(manifest)),
        key=manifest,
        fix=f"Add {listing(packages, 5)} to {manifest}.",
        details={"manifest": manifest, "packages": list(packages)},
    )
