"""Imports of packages that a fresh install would lack."""

import re
from collections.abc import Iterator, Sequence

from graveyard.api import HealthFacts, Hit, Link, Project, listing

# Code that is kept, but is not installed or run with the project.
_ASIDE = re.compile(r"(?:^|/)_?(?:archived?|backups?|deprecated|docs|examples?|legacy|old)[/.]")


def undeclared_imports(project: Project) -> Iterator[Hit]:
    """One hit for each manifest, naming all that it lacks."""
    health = project.facts.health or HealthFacts()
    # Any manifest of the ecosystem will do, because workspaces and shared environments abound.
    declared: dict[str | None, set[str]] = {}
    for dependency in health.dependencies:
        declared.setdefault(dependency.ecosystem, set()).add(dependency.name)
    for manifest in health.manifests:
        declared.setdefault(manifest.ecosystem, set()).update(filter(None, [manifest.name]))
    lacking: dict[str, dict[str, Link]] = {}
    for link in project.graph.links:
        is_needed = link.kind == "static" and project.files[link.path].role == "source"
        if (
            link.status != "external"
            or not link.package
            or not is_needed
            or _ASIDE.search(link.path)
        ):
            continue
        resolver = project.graph.resolvers[link.path]
        names = declared.get(resolver.ecosystem)
        if names and resolver.undeclared(link, names):
            path = _manifest_of(link.path, resolver.ecosystem, health)
            if path is not None:
                lacking.setdefault(path, {}).setdefault(link.package, link)
    for path, links in lacking.items():
        yield _hit(project, path, list(links.values()))


def _manifest_of(path: str, ecosystem: str | None, health: HealthFacts) -> str | None:
    """The nearest manifest that lists dependencies. None if one above could not all be read."""
    above = [
        item
        for item in health.manifests
        if item.ecosystem == ecosystem and path.startswith(item.path[: item.path.rfind("/") + 1])
    ]
    listing_some = {item.manifest for item in health.dependencies if not item.is_dev}
    if not above or not all(item.is_whole for item in above):
        return None
    above.sort(key=lambda item: len(item.path))
    return max(above, key=lambda item: (item.path.count("/"), item.path in listing_some)).path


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
