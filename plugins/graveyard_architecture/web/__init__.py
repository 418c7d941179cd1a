"""Detectors that read a web application's routes and its database's rules."""

from graveyard.api import Detector


def _hole(name: str, run: str, summary: str, why: str, fix: str) -> Detector:
    return Detector(
        name=f"security/{name}",
        summary=summary,
        run=f"{__name__}.{run}",
        needs=("architecture", "health"),
        why=why,
        fix=fix,
        severity="high",
        opposes=("SHIP",),
    )


DETECTORS = (
    _hole(
        "open-route",
        "open_routes:open_routes",
        summary="A Python or JavaScript route changes data, or is for administrators, and does "
        "not check who calls.",
        why="Hiding the button does not stop a request, so whoever finds the address can use it.",
        fix="Check the caller on the server, in the route or in middleware before it.",
    ),
    _hole(
        "open-paid-route",
        "open_routes:open_paid_routes",
        summary="A public Python or JavaScript route calls a paid service, with no login and no "
        "limit.",
        why="A script that calls it in a loop spends your money until the account is empty.",
        fix="Require a login or limit the rate, and cap the spending at the provider.",
    ),
    _hole(
        "fetches-any-address",
        "open_fetches:open_fetches",
        summary="A Python or JavaScript route fetches whatever address its caller names.",
        why="A stranger can make the server call services that are not open to the internet.",
        fix="Allow only the hosts that you need, or refuse private addresses.",
    ),
    _hole(
        "open-table",
        "open_tables:open_tables",
        summary="A Supabase policy lets anyone change rows, or lets users set their own role.",
        why="The browser can call the database directly, so its policies are all that guards it.",
        fix="Narrow the policy to the rows and columns that a user may change.",
    ),
    _hole(
        "vulnerable-framework",
        "vulnerable_framework:vulnerable_framework",
        summary="A release of Next.js in which one request runs a stranger's code.",
        why="It needs no login, and public servers are searched for it.",
        fix="Upgrade it. If it was online, replace its secrets.",
    ),
    Detector(
        name="security/raw-markdown",
        summary="JavaScript puts rendered Markdown into the page, and nothing sanitises it.",
        run=f"{__name__}.raw_markdown:raw_markdown",
        why="Markdown lets HTML through, so a note, a fetched page or a model can run a script.",
        fix="Pass the HTML through a sanitiser such as DOMPurify first.",
    ),
    Detector(
        name="security/logged-secret",
        summary="Python or JavaScript writes a secret from the environment to the log.",
        run=f"{__name__}.logged_secrets:logged_secrets",
        why="Logs are kept, shared and pasted with far less care than secrets are.",
        fix="Log only whether it is set. If the logs have left your machine, replace it.",
    ),
    Detector(
        name="architecture/twin-servers",
        summary="The same API is written in two Python or JavaScript frameworks.",
        run=f"{__name__}.twin_servers:twin_servers",
        why="Each change must be made twice, or it lands in the one that does not run.",
        fix="Finish the move to one of them, and delete the other.",
    ),
    Detector(
        name="architecture/missing-table",
        summary="Python or JavaScript queries a Supabase table that the repository's SQL does not "
        "create.",
        run=f"{__name__}.missing_tables:missing_tables",
        needs=("architecture", "health"),
        why="On a database built from the repository, those queries fail.",
        fix="Commit the SQL that creates each table. `supabase db pull` writes it from the live "
        "database.",
        confidence="high",
    ),
    Detector(
        name="architecture/missing-route",
        summary="A JavaScript app links to, or requests, an address that it does not serve.",
        run=f"{__name__}.missing_routes:missing_routes",
        needs=("architecture", "health"),
        why="The button looks finished, and leads nowhere.",
        fix="Add the page or the route, or remove what leads there.",
        opposes=("SHIP",),
    ),
)
