"""The import graph. What an import means is left to each language's resolver."""

from graveyard.code.languages import LanguageTable
from graveyard.model.component import Ref, load
from graveyard.model.ignores import Untracked
from graveyard.model.links import Link
from graveyard.model.project import ImportGraph, Project, Resolver


def build_graph(project: Project, languages: LanguageTable) -> ImportGraph:
    """Resolve every import of the own files."""
    resolvers = _resolvers_by_path(project, languages)
    untracked = Untracked(project)
    links: list[Link] = []
    imports: dict[str, frozenset[str]] = {}
    importers: dict[str, set[str]] = {path: set() for path in resolvers}
    for path, resolver in resolvers.items():
        own_links = _links(project, path, resolver, untracked)
        links += own_links
        used = {target for link in own_links for target in link.targets}
        used.update(resolver.neighbours(path))
        imports[path] = frozenset(target for target in used - {path} if target in resolvers)
        for target in imports[path]:
            importers[target].add(path)
    frozen = {path: frozenset(paths) for path, paths in importers.items()}
    return ImportGraph(links, imports, frozen, resolvers)


def _resolvers_by_path(project: Project, languages: LanguageTable) -> dict[str, Resolver]:
    """Languages that name the same resolver share one, as TypeScript and JavaScript do."""
    refs = {name: item.resolver for item in languages for name in (item.name, item.display)}
    made: dict[Ref | None, Resolver] = {None: Resolver(project)}
    resolvers = {}
    for file in project.own_files:
        outline = project.outlines.get(file.path)
        ref = refs.get(outline.language) if outline else None
        if ref is not None and ref not in made:
            made[ref] = load(ref)(project)
        resolvers[file.path] = made[ref]
    return resolvers


def _links(project: Project, path: str, resolver: Resolver, untracked: Untracked) -> list[Link]:
    outline = project.outlines.get(path)
    links = []
    for item in outline.imports if outline else ():
        found = resolver.resolve(path, item)
        if found.status == "missing" and any(map(untracked.may_hold, found.expected)):
            found = found._replace(status="unknown")
        links.append(Link(path, item.line, item.module, item.names, item.kind, *found))
    return links
