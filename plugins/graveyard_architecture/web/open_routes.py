"""Routes that destroy data or spend the owner's money for whoever calls them."""

import re
from collections.abc import Iterator, Sequence

from graveyard.api import Hit, Project, listing
from graveyard_architecture.entry_points import reached_from
from graveyard_architecture.startup.readings import once_per_file
from graveyard_architecture.web.calls import MOST_CALLS_DEEP, functions_behind
from graveyard_architecture.web.guards import Guards, has_login, is_public
from graveyard_architecture.web.routes import Route, code_of, find_routes

_MOST_RELATED = 10
_FOR_ADMINS = re.compile(
    r"(?i)/(?:admin|debug)\b|\bmigrat|/seed\b|/(?:reset|init|setup)[-_]?d(?:b|atabase)"
)
_PRIVATE = re.compile(
    r"(?i)environ|env\b|secret|token|passw|user|session|e-?mail|config|settings|headers"
    r"|query|exec|eval|\.(?:find|all)"
)
_DELETES = re.compile(r"(?i)\b(?:delete|remove|purge|wipe)")
_OF_PEOPLE = re.compile(r"(?i)/(?:user|member|account|customer|patient|student|employee)s?\b")
_MEANT_FOR_ALL = re.compile(
    r"(?i)log-?(?:in|out)|sign-?(?:in|up|out)|regist|passw|verify|health|cache"
    r"|auth(?!or(?!i[sz]))|/(?:token|session)\Z"
)
_PAID_KEY = re.compile(
    r"\b(?:OPENAI|ANTHROPIC|CLAUDE|GEMINI|GOOGLE_(?:GENERATIVE_|GEN)?AI|GROQ|MISTRAL|DEEPSEEK"
    r"|XAI|FAL|OPENROUTER|TOGETHER|PERPLEXITY|REPLICATE|ELEVEN_?LABS|STABILITY|AI_GATEWAY"
    r"|APIFY|FIRECRAWL|SERP_?API|SERPER|TAVILY|DEEPGRAM|ASSEMBLY_?AI|DEEPL|REMOVE_?BG)"
    r"_(?:API_)?(?:KEY|TOKEN)\b"
    r"""|\b(?:Async)?(?:OpenAI|Anthropic)\(\)|from ["'](?:@ai-sdk/(?!react)[\w-]+|ai)["']"""
)
_PAID_CALL = re.compile(
    r"\.(?:completions|messages|responses|speech|transcriptions)\.(?:create|stream|parse)\("
    r"|\bimages\.(?:generate|edit)\(|[gG]enerate_?[cC]ontent\w*\("
    r"|\b(?:generate|stream)(?:Text|Object)\("
    r"|\b(?:fal|replicate)\.(?:subscribe|run)\(|/chat/completions|/v1/messages|:generateContent"
    r"|api\.elevenlabs\.io|api\.apify\.com/v2/acts|api\.(?:firecrawl|tavily|deepgram|deepl)\."
    r"|api\.(?:assemblyai\.com|remove\.bg)|serpapi\.com|serper\.dev"
)
_OWN_KEY = re.compile(r"(?i)(?:body|data|headers|request|req)\W.{0,20}api[-_]?key|apiKey\b.*\} = ")


def open_routes(project: Project) -> Iterator[Hit]:
    """One hit for all the routes that change stored data, or are for admins, and check nobody."""
    routes, guards = find_routes(project), Guards(project)
    has_users = has_login(project)
    found = [
        route
        for route in routes
        if _is_sensitive(project, route) and not guards.covers(route)
        if has_users or is_public(project, route) or _OF_PEOPLE.search(route.address)
    ]
    if found:
        found.sort(key=lambda route: (route.method != "DELETE", not _changes(route)))
        effect = "change or delete its data" if _changes(found[0]) else "act as its administrator"
        yield _hit(project, found, f"so anyone who can reach the server can {effect}")


def open_paid_routes(project: Project) -> Iterator[Hit]:
    """One hit for all the public routes that spend on the owner's key, with no limit."""
    guards = Guards(project)
    found = [
        route
        for route in find_routes(project)
        if route.method == "POST" and is_public(project, route) and not guards.covers(route)
        if _spends(project, route) and not guards.limits(route)
    ]
    if found:
        yield _hit(
            project, found, "nor how often, so anyone can run up your bill for a paid service"
        )


def _changes(route: Route) -> bool:
    return route.method in ("DELETE", "PUT", "PATCH") or bool(_DELETES.search(route.address))


def _is_sensitive(project: Project, route: Route) -> bool:
    if _MEANT_FOR_ALL.search(route.address):
        return False
    is_page = "render_template" in route.code or "sendFile" in route.code
    is_status = route.method == "GET" and route.address.endswith("/debug")
    is_harmless = is_page or (is_status and not _PRIVATE.search(route.code))
    is_for_admins = _FOR_ADMINS.search(route.address) and not is_harmless
    if not (_changes(route) or is_for_admins):
        return False
    return not _database_decides(project, route.path)


@once_per_file
def _database_decides(project: Project, path: str) -> bool:
    """With the caller's own cookies or the public key, Supabase's policies are the check."""
    code = code_of(project, path)
    return bool(re.search(r"(?i)supabase(?!_?admin)", code)) and "SERVICE_ROLE" not in code


def _spends(project: Project, route: Route) -> bool:
    """The handler calls a service on the server's key, itself or through other functions."""
    if _OWN_KEY.search(route.code) or not _holds_key(project, route.path):
        return False
    code, uncalled = route.code, functions_behind(project, route.path)
    for _ in range(MOST_CALLS_DEEP):
        if _PAID_CALL.search(code):
            return True
        names = set(re.findall(r"\b(\w+)\(", code))
        code = "\n".join(each.code for each in uncalled if each.name in names)
        uncalled = [each for each in uncalled if each.name not in names]
    return False


@once_per_file
def _holds_key(project: Project, start: str) -> bool:
    texts = (project.read(path) or "" for path in reached_from(project.graph, [start]))
    return any(map(_PAID_KEY.search, texts))


def _hit(project: Project, routes: Sequence[Route], effect: str) -> Hit:
    first, *others = routes
    labels = list(dict.fromkeys(route.label for route in routes))
    return Hit(
        message=f"Nothing checks who calls {listing(labels, 2)}, {effect}.",
        path=first.path,
        line=first.line,
        related=tuple(project.cite(route.path, route.line) for route in others[:_MOST_RELATED]),
        key="open",
        details={"routes": list(labels)},
    )
