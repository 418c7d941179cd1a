"""Links to pages, and requests to an own API, that the project does not have."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from graveyard.api import Hit, Project, listing
from graveyard_architecture.entry_points import reached_from
from graveyard_architecture.web.addresses import Addresses, parts_of
from graveyard_architecture.web.routes import SCRIPTS, code_of, find_routes, product_files

_MOST_RELATED = 10
# A quoted path with no file ending, to which nothing is added.
_ADDRESS = re.compile(r"""["'`](/(?:[\w-]|\$\{[^{}]*\})(?:[\w/-]|\$\{[^{}]*\})*)["'`?#](?! ?\+)""")
_LINK = re.compile(
    r"\b(?:(?:href|to)=\{?|href: |(?:router\.(?:push|replace)|navigate|redirect)\()\Z"
)
_REQUEST = re.compile(r"(?:(?<![\w.])fetch|\baxios\.\w+)\(\s*\Z")
_OWN_API = re.compile(r"/api/(?!auth/)")  # Libraries bring the routes for signing in.
_LONGEST_LEAD = 40
_NEXT_FILE = re.compile(
    r"(?:src/)?(?:app(?P<app>(?:/[^/]+)*)/(?:page|route)|pages(?P<pages>(?:/[^/]+)*?)(?:/index)?)"
    r"\.(?:[jt]sx?|mdx?)"
)
_REROUTES = re.compile(r"(?i)rewrite|redirects|basePath|i18n|intl|pageExtensions|withPayload")
_SETTINGS = re.compile(r"(?:src/)?(?:next\.config|middleware|proxy|vercel|netlify|server)\.\w+")
_DECLARED = re.compile(r"""\bpath(?:=\{?|: )(?:["'`]([^"'`]*)["'`]|(\w))""")
_ROUTER = re.compile(r"<Route\b|create(?:Browser|Hash)Router|useRoutes\(")


class _Use(NamedTuple):
    path: str
    line: int
    address: str


def missing_routes(project: Project) -> Iterator[Hit]:
    """For each application, one hit for its links and one for its requests."""
    health = project.facts.health
    for item in health.dependencies if health else ():
        root = item.manifest.removesuffix("package.json")
        if item.name == "next":
            yield from _of_next(project, root)
        elif item.name == "react-router-dom":
            yield from _of_router(project, root)
    yield from _of_server(project)


def _of_next(project: Project, root: str) -> Iterator[Hit]:
    inside = [path.removeprefix(root) for path in project.files if path.startswith(root)]
    settings = (code_of(project, root + path) for path in filter(_SETTINGS.fullmatch, inside))
    matches = filter(None, map(_NEXT_FILE.fullmatch, inside))
    pages = {root + each[0]: each["app"] or each["pages"] or "" for each in matches}
    if not pages or any(map(_REROUTES.search, settings)):
        return
    files = (path for path in inside if path.startswith(("public/", "api/")))
    served = (path.removeprefix("public/").rpartition(".")[0] for path in files)
    known = Addresses((*pages.values(), *served))
    layouts = (root + path for path in inside if re.search(r"(?:^|/)app/.*layout\.", path))
    used = reached_from(project.graph, (*pages, *layouts)) & {*product_files(project, *SCRIPTS)}
    for lead in (_LINK, _REQUEST):
        uses = _uses(project, used, lead)
        absent = [use for use in uses if not known.answer(parts_of(use.address))]
        yield from _hits(project, absent, is_link=lead is _LINK)


def _of_router(project: Project, root: str) -> Iterator[Hit]:
    """Routes nest, so an address is absent only if its first word is in no route at all."""
    paths = {path for path in product_files(project, *SCRIPTS) if path.startswith(root)}
    routers = [path for path in paths if _ROUTER.search(project.read(path) or "")]
    declared = [found for path in routers for found in _DECLARED.findall(code_of(project, path))]
    if not declared or any(name or "${" in address for address, name in declared):
        return
    known = Addresses(address for address, _ in declared if address.strip("/") != "*")
    words = {word.lower() for address, _ in declared for word in address.split("/")}
    words |= {"api", "auth", *re.findall(r"public/([\w-]+)", "\n".join(project.files).lower())}
    words.update(word for route in find_routes(project) for word in parts_of(route.address))
    absent = [
        use
        for use in _uses(project, reached_from(project.graph, routers) & paths, _LINK)
        if (parts := parts_of(use.address))[0].lower() not in words
        if parts[0] != "*" and not known.answer(parts)
    ]
    yield from _hits(project, absent, is_link=True)


def _of_server(project: Project) -> Iterator[Hit]:
    """Routers are mounted under prefixes, so a word of the address must be nowhere in a server."""
    routes = find_routes(project)
    if not routes or any(route.is_by_file for route in routes):
        return
    clients = product_files(project, ".html", ".vue", ".svelte", *SCRIPTS)
    used = (path for path in clients if project.graph.importers[path] or path.endswith(".html"))
    uses = [use for use in _uses(project, used, _REQUEST) if _OWN_API.match(use.address)]
    servers = {route.path for route in routes if uses}
    servers |= {each for path in servers for each in project.graph.importers[path]}
    served = (code_of(project, path) for path in reached_from(project.graph, servers))
    words = {
        "*",
        "api",
        *(word for code in served for word in re.findall(r"[/'\"`]([\w-]+)", code)),
    }
    addresses = [route.address for route in routes if parts_of(route.address)[:1] != ["**"]]
    # `/:id` answers an unknown word only below the name of its router.
    mounted = Addresses(addresses)
    named = Addresses(each for each in addresses if parts_of(each)[:1] != ["*"])
    absent = [
        use
        for use in uses
        for parts in [parts_of(use.address)]
        if not all(part in words or part.isdigit() for part in parts)
        if not any(
            (mounted if start > 1 else named).answer(parts[start:])
            for start in range(len(parts))
            if words.issuperset(parts[:start])
        )
    ]
    # If nothing is answered, the API is in a framework whose routes are not read.
    if len(absent) < len(uses):
        yield from _hits(project, absent, is_link=False)


def _uses(project: Project, paths: Iterable[str], lead: re.Pattern[str]) -> Iterator[_Use]:
    for path in sorted(paths):
        if _ADDRESS.search(project.read(path) or ""):
            for number, line in enumerate(code_of(project, path).split("\n"), 1):
                for found in _ADDRESS.finditer(line):
                    start = found.start()
                    is_used = lead.search(line, max(start - _LONGEST_LEAD, 0), start)
                    if is_used and "REDACTED" not in found[1]:
                        yield _Use(path, number, re.sub(r"\$\{[^}]*\}", "${…}", found[1]))


def _hits(project: Project, uses: Sequence[_Use], *, is_link: bool) -> Iterator[Hit]:
    firsts: dict[str, _Use] = {}
    for use in uses:
        firsts.setdefault(use.address, use)
    if not firsts:
        return
    first, *others = firsts.values()
    names, where = listing(list(firsts)), "The app" if others else first.path
    if is_link:
        message = f"{where} links to {names}, which no page answers, so visitors reach a dead end."
    else:
        message = f"{where} calls {names}, which no route answers, so the request fails."
    yield Hit(
        message=message,
        path=first.path,
        line=first.line,
        related=tuple(project.cite(use.path, use.line) for use in others[:_MOST_RELATED]),
        key="links" if is_link else "requests",
        fix=f"Add the missing {'page' if is_link else 'route'}{'s' if others else ''}, or remove "
        "what leads there.",
        details={"addresses": list(firsts)},
    )
