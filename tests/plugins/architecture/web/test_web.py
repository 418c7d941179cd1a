import json

import pytest

HOSTED = {"Procfile": "web: start\n"}
FASTAPI = "from fastapi import Depends, FastAPI\n\napp = FastAPI()\n\n"
DELETE = '@app.delete("/notes/{key}")\ndef remove(key, db=Depends(get_db)):\n    db.drop(key)\n'
EXPRESS = 'const express = require("express");\nconst app = express();\n'
PAGE = "export default function Page() {\n  return <p>Hello</p>;\n}\n"
CHAT = """import OpenAI from "openai";
const client = new OpenAI({ apiKey: process.env.OPENAI_API_KEY });
export async function POST(request) {
  const { messages } = await request.json();
  return Response.json(await client.chat.completions.create({ messages }));
}
"""
SCHEMA = "create table profiles (\n  id uuid,\n  role text check (role in ('admin', 'user'))\n);\n"
OWN_ROW = 'create policy "own" on public.profiles for update using (auth.uid() = id);\n'


def cases(table):
    return pytest.mark.parametrize("files", table.values(), ids=table)


def needs(**packages):
    return {"package.json": json.dumps({"dependencies": packages}, indent=1)}


def next_app(version="15.5.7"):
    return needs(next=version) | {"app/layout.jsx": PAGE, "app/page.jsx": PAGE}


def express(code):
    return HOSTED | needs(express="4") | {"server.js": EXPRESS + code}


def supabase(sql):
    return needs(**{"@supabase/supabase-js": "2"}) | {"supabase/migrations/1.sql": sql}


def test_a_route_that_deletes_for_anyone(smells):
    [smell] = smells("security/open-route", HOSTED | {"main.py": FASTAPI + DELETE})
    assert smell.message == (
        "Nothing checks who calls DELETE /notes/{key}, so anyone who can reach the server can "
        "change or delete its data."
    )
    assert smell.citations[0].label == "main.py:5"


@cases(
    {
        "beside a login": {"main.py": FASTAPI + DELETE + '@app.post("/login")\ndef go():\n  ...\n'},
        "a check in a comment": express(
            'app.delete("/notes/:id", (req, res) => {\n  // TODO: auth\n  drop(req);\n});\n'
        ),
        "beside mounted login routes": express(
            'app.use("/auth", authRoutes);\napp.put("/notes/:id", (req, res) => save(req));\n'
        ),
        "started on every interface by another file": {
            "main.py": FASTAPI + DELETE,
            "run.py": 'import uvicorn\n\nuvicorn.run("main:app", host="0.0.0.0")\n',
        },
        "a debugging tool": express('app.get("/debug/reset", (req, res) => wipe(res));\n'),
        "debugging data": express('app.get("/debug", (req, res) => res.json(Order.all()));\n'),
        "about authors": express('app.delete("/authors/:id", (req, res) => drop(req));\n'),
        "in a controller": express(
            'const notes = require("./notes");\napp.delete("/notes/:id", notes.remove);\n'
        )
        | {"notes.js": "exports.remove = (req, res) => {\n  drop(req.params.id);\n};\n"},
        "past middleware for pages": next_app()
        | {
            "app/api/admin/users/route.js": "export async function GET() {\n  return all();\n}\n",
            "middleware.js": 'export default auth;\nexport const config = { matcher: ["/admin"] };',
        },
    }
)
def test_open_routes(smells, files):
    assert len(smells("security/open-route", files)) == 1


@cases(
    {
        "a local tool": {"main.py": FASTAPI + DELETE, "Dockerfile": "FROM python\n"},
        "beside another server on every interface": {
            "main.py": FASTAPI + DELETE,
            "docs_server.py": 'from waitress import serve\n\nserve(None, host="0.0.0.0")\n',
        },
        "a shared check that also sets CORS headers": express(
            "app.use((req, res, next) => {\n  setCors(res);\n"
            "  return knows(req) ? next() : res.sendStatus(401);\n});\n"
            'app.put("/a/:id", (req, res) => save(req));\n'
        ),
        "a dependency": HOSTED | {"main.py": FASTAPI + DELETE.replace("get_db", "member")},
        "a decorator": HOSTED | {"main.py": FASTAPI + DELETE.replace("def", "@staff\ndef")},
        "for the whole app": HOSTED
        | {"main.py": FASTAPI.replace("I()", "I(dependencies=[Depends(staff)])") + DELETE},
        "middleware": express('app.delete("/notes/:id", staff, (req, res) => drop(req));\n'),
        "shared": express('app.use(requireAuth);\napp.put("/a/:id", (req, res) => save(req));\n'),
        "a handler that is not found": express('app.delete("/notes/:id", notes.remove);\n'),
        "harmless facts": express('app.get("/api/debug", (req, res) => res.json({ up: 1 }));\n'),
        "signing out": express('app.delete("/session", (req, res) => res.end());\n'),
        "a front door": next_app()
        | {
            "app/api/notes/route.js": "export async function DELETE() {\n  return drop();\n}\n",
            "middleware.js": "export default auth;\n",
        },
    }
)
def test_routes_that_are_not_open(smells, files):
    assert not smells("security/open-route", files)


def test_a_paid_model_for_anyone(smells):
    [smell] = smells("security/open-paid-route", next_app() | {"app/api/chat/route.js": CHAT})
    assert smell.message.startswith("Nothing checks who calls POST /api/chat, nor how often")


def test_a_paid_model_behind_a_helper(smells):
    route = '@app.post("/ask")\ndef ask(text):\n    return answer_to(text)\n'
    files = HOSTED | {
        "main.py": "from brain import answer_to\n" + FASTAPI + route,
        "brain.py": "def answer_to(text):\n    return OpenAI().responses.create(input=text)\n",
    }
    assert len(smells("security/open-paid-route", files)) == 1


def test_a_paid_scraper_with_its_token_in_the_address(smells):
    code = (
        "export default async function handler(request) {\n"
        '  if (request.method !== "POST") return;\n  const key = process.env.APIFY_TOKEN;\n'
        "  return fetch(`https://api.apify.com/v2/acts/shop/runs?token=${key}`);\n}\n"
    )
    assert len(smells("security/open-paid-route", {"api/scrape.js": code})) == 1


@pytest.mark.parametrize("check", ["await auth();", "await limiter.check(request);"])
def test_a_paid_model_with_a_check(smells, check):
    code = CHAT.replace("  const { m", f"  {check}\n  const {{ m")
    assert not smells("security/open-paid-route", next_app() | {"app/api/chat/route.js": code})


@pytest.mark.parametrize(
    ("check", "lines"), [("", [8]), ("if (new URL(address).hostname !== HOST) return;", [])]
)
def test_fetching_the_callers_address(smells, check, lines):
    code = (
        'app.post("/peek", async (req, res) => {\n  const { url } = req.body;\n'
        "  res.send(await titleOf(url));\n});\n"
        f"function titleOf(address) {{ {check}\n  return fetch(address);\n}}\n"
    )
    found = smells("security/fetches-any-address", express(code))
    assert [smell.citations[0].line for smell in found] == lines


@pytest.mark.parametrize(
    ("sql", "said"),
    [
        ("create policy p on notes for all using (true);", "Anyone can change rows of notes"),
        (SCHEMA + OWN_ROW, "A policy lets users update their own row of profiles, role included"),
    ],
)
def test_open_tables(smells, sql, said):
    [smell] = smells("security/open-table", supabase(sql))
    assert smell.message.startswith(said)


@cases(
    {
        "reading": supabase("create policy p on notes for select using (true);"),
        "the server's": supabase("create policy p on notes for all to service_role using (true);"),
        "a checked update": supabase(
            "create policy p on notes for update using (true) with check (auth.uid() = owner);"
        ),
        "dropped": supabase("create policy p on notes using (true);\ndrop policy p on notes;"),
        "revoked": supabase(SCHEMA + OWN_ROW + "revoke update on profiles from authenticated;"),
    }
)
def test_tables_that_are_not_open(smells, files):
    assert not smells("security/open-table", files)


NOTES = "create table if not exists public.notes (id int);\n"
QUERIES = {"db.js": 'db.from("notes").select();\ndb.from("tags")\n  .insert(tag);\n'}


def test_a_table_that_no_sql_creates(smells):
    [smell] = smells("missing-table", supabase(NOTES) | QUERIES)
    assert smell.message == "The code queries tags, which none of the repository's SQL creates."
    assert smell.citations[0].label == "db.js:2"


@cases(
    {
        "a view": supabase(NOTES + 'CREATE OR REPLACE VIEW "public"."tags" AS SELECT 1;'),
        "below a comment": supabase(NOTES + "-- Create tags table\ncreate table tags ();"),
        "renamed": supabase(NOTES + "alter table labels rename to tags;"),
        "in the instructions": supabase(NOTES) | {"README.md": "Run `create table tags ();`\n"},
        "a schema kept elsewhere": supabase("create index on notes (id);"),
        "a bucket": supabase(NOTES + "create table tags ();")
        | {"upload.js": 'db.storage\n  .from("photos").update(name, file);\n'},
    }
)
def test_tables_that_are_not_missing(smells, files):
    assert not smells("missing-table", QUERIES | files)


def locked(version):
    packages = {"packages": {"node_modules/next": {"version": version}}}
    return next_app("^15.1.0") | {"package-lock.json": json.dumps(packages, indent=1)}


@cases({"pinned": next_app("15.1.8"), "locked": locked("15.1.8")})
def test_a_flawed_release(smells, files):
    [smell] = smells("security/vulnerable-framework", files)
    assert "installs Next.js 15.1.8" in smell.message
    assert "at least 15.1.9" in smell.fix


@cases(
    {
        "fixed": next_app("15.1.9"),
        "older": next_app("14.2.3"),
        "a range": next_app("^15.1.0"),
        "locked to a fix": locked("15.5.7"),
        "static": next_app("15.1.0") | {"next.config.js": 'export default { output: "export" };'},
        "the Pages Router": needs(next="15.1.0") | {"pages/index.jsx": PAGE},
    }
)
def test_releases_that_are_not_flawed(smells, files):
    assert not smells("security/vulnerable-framework", files)


def linking(*addresses):
    links = "".join(f"<a href={{`{address}`}} />" for address in addresses)
    return {"app/page.jsx": PAGE.replace("Hello", links)}


def test_links_to_pages_that_are_not_there(smells):
    there = {"app/(shop)/items/[id]/page.jsx": PAGE, "app/help/[...rest]/page.jsx": PAGE}
    links = linking("/items/${id}", "/help/a/b", "/items/${id}/edit", "/logo.png", "/terms")
    [smell] = smells("missing-route", next_app() | there | links)
    assert smell.details["addresses"] == ["/items/${…}/edit", "/terms"]


def test_rewrites_may_answer_any_address(smells):
    settings = {"next.config.js": "export default { rewrites };\n"}
    assert not smells("missing-route", next_app() | linking("/terms") | settings)


def test_links_of_a_router_in_the_browser(smells):
    app = """export const App = () => (
  <Route path="/shop">
    <Route path="cart" element={<Link to="/shop/cart" />} />
    <Route path="*" element={<Link to="/forgot" />} />
    {/* <Link to="/later" /> */}
  </Route>
);
"""
    [smell] = smells("missing-route", needs(**{"react-router-dom": "6"}) | {"src/App.jsx": app})
    assert smell.message == (
        "src/App.jsx links to /forgot, which no page answers, so visitors reach a dead end."
    )


def test_a_request_that_no_route_answers(smells):
    server = 'app.use("/api/notes", router);\nrouter.get("/:id", (req, res) => res.end());\n'
    page = "<script>\nfetch(`/api/notes/${id}`);\nfetch('/api/tags');\n</script>\n"
    [smell] = smells("missing-route", express(server) | {"public/index.html": page})
    assert smell.details["addresses"] == ["/api/tags"]


def test_a_number_in_a_request_is_a_parameter(smells):
    server = 'app.get("/api/tags", (req, res) => res.end());\napp.route("/api/notes/:id");\n'
    page = "<script>\nfetch('/api/tags');\nfetch('/api/notes/1');\n</script>\n"
    assert not smells("missing-route", express(server) | {"public/index.html": page})


def test_requests_to_a_server_that_is_not_read(smells):
    server = 'app.get("/health", (req, res) => res.end());\n'
    page = "<script>\nfetch('/api/tags');\n</script>\n"
    assert not smells("missing-route", express(server) | {"public/index.html": page})


@pytest.mark.parametrize(("alias", "is_open"), [("Editor", False), ("Staff", False), ("Db", True)])
def test_a_dependency_behind_an_alias(smells, alias, is_open):
    aliases = (
        "Db = Annotated[Store, Depends(get_db)]\n"
        "Editor = Annotated[Person, Depends(find_editor)]\n"
        "Staff = Annotated[\n    Person,\n    Security(find_staff),\n]\n"
    )
    route = f'@app.delete("/notes/{{key}}")\ndef remove(key, given: {alias}):\n    drop(key)\n'
    files = HOSTED | {"needs.py": aliases, "main.py": FASTAPI + route}
    assert bool(smells("security/open-route", files)) is is_open
