"""Supabase tables that the code queries, and that the repository's own SQL never creates."""

from collections.abc import Iterator

from graveyard.api import FastPattern, Hit, Project, listing
from graveyard_architecture.web.routes import SCRIPTS, code_of, product_files

_MOST_RELATED = 10
_QUERY = FastPattern(
    r"""\.(?:from|table)\(\s*["'](\w+)["']\s*\)\s*\.(?:select|insert|update|upsert|delete)\("""
)
# A comment above a statement often says "create table" too, so a match must not take in the name.
_CREATED = FastPattern(
    r"(?i)\b(?:create\s+(?:\w+ +){0,3}?(?:table|view)\s+(?:if\s+not\s+exists\s+)?|rename\s+to\s+)"
    r'(?=(?:"?\w+"?\.)?"?(\w+))'
)
# These make tables with no SQL of their own in the repository.
_MIGRATORS = {"alembic", "django", "drizzle-orm", "knex", "prisma", "sqlalchemy", "typeorm"}
# Setup instructions and scripts hold SQL too.
_MAY_HOLD_SQL = (".md", ".txt", ".py", *SCRIPTS)


def missing_tables(project: Project) -> Iterator[Hit]:
    """One hit, and only if the SQL creates at least half of the tables, and so is the schema."""
    health = project.facts.health
    packages = {item.name.lower() for item in (health.dependencies if health else ())}
    if not any("supabase" in name for name in packages) or packages & _MIGRATORS:
        return
    schema = [path for path in project.files if path.endswith(".sql")]
    if not schema or any(project.read(path) is None for path in schema):
        return
    queried = _queried(project)
    missing = queried.keys() - _created(project, (".sql",))
    if not missing or 2 * len(missing) > len(queried):
        return
    missing -= _created(project, _MAY_HOLD_SQL)
    if tables := [table for table in queried if table in missing]:
        path, line = queried[tables[0]]
        yield Hit(
            message=f"The code queries {listing(tables)}, which none of the repository's SQL "
            "creates.",
            path=path,
            line=line,
            related=tuple(project.cite(*queried[table]) for table in tables[1:_MOST_RELATED]),
            key="tables",
        )


def _queried(project: Project) -> dict[str, tuple[str, int]]:
    """By table, the first place that queries it. Buckets and other schemas are left out."""
    places: dict[str, tuple[str, int]] = {}
    for path in product_files(project, ".py", *SCRIPTS):
        if _QUERY.search(project.read(path) or ""):
            code = code_of(project, path)
            for found in _QUERY.finditer(code):
                if (table := found[1].lower()) in places:
                    continue
                before = code[: found.start()]
                if not before.rstrip().endswith("storage") and ".schema(" not in before[-80:]:
                    places[table] = (path, before.count("\n") + 1)
    return places


def _created(project: Project, endings: tuple[str, ...]) -> set[str]:
    texts = (
        project.read(path) or ""
        for path, file in project.files.items()
        if path.endswith(endings) and file.role != "vendored"
    )
    return {found[1].lower() for text in texts for found in _CREATED.finditer(text)}
