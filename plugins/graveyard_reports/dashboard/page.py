"""Fills the templates. Whatever they print is escaped, and has its control characters spelt out."""

import html
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from graveyard.api import Run, plural, printable
from graveyard_reports.code_spans import split_spans
from graveyard_reports.dashboard.compiled import Compiled
from graveyard_reports.dashboard.panels import sheet_data
from graveyard_reports.dashboard.timeline import Axis
from graveyard_reports.entry import long_date, shorten
from graveyard_reports.footnotes import problem_lines, provenance_line
from graveyard_reports.github import waited_on, waits
from graveyard_reports.places import places_of
from graveyard_reports.portfolio import Portfolio
from graveyard_reports.remarks import notes, piece_words

_HERE = Path(__file__).parent
_STYLES = ("base.css", "overview.css", "table.css", "sheet.css")
_SCRIPTS = (
    "helpers.js",
    "links.js",
    "filemap.js",
    "panels.js",
    "table.js",
    "sheet.js",
    "address.js",
    "theme.js",
)
_MOST_PLACES = 100


def render(run: Run) -> str:
    portfolio = Portfolio.of(run)
    own = [entry for entry in portfolio.entries if entry.group.name != "fork"]
    changes = run.report.since_last_run
    script = _joined("scripts", *_SCRIPTS)
    return (
        _environment()
        .get_template("page.html")
        .render(
            report=run.report,
            portfolio=portfolio,
            axis=Axis.over(own or portfolio.entries, run.report.as_of),
            problems=problem_lines(run.report, portfolio.entries, _MOST_PLACES),
            news=changes.by_repo() if changes else [],
            old_ids={move.id: move.old_id for move in changes.moved} if changes else {},
            provenance=provenance_line(run.report),
            style=_joined("styles", *_STYLES),
            script=script,
            script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        )
    )


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        optimized=False,  # It costs more than it saves.
        bytecode_cache=Compiled(Path(__file__)),
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters.update(
        long_date=long_date,
        notes=notes,
        number="{:,}".format,
        piece_words=piece_words,
        places=places_of,
        plural=plural,
        prose=_prose,
        sheet_data=sheet_data,
        shorten=shorten,
        waited_on=waited_on,
        waits=waits,
    )
    return environment


@pass_context
def _prose(context: Context, text: str) -> Markup:
    """A sentence in which only our own `code spans` take effect."""
    parts = (html.escape(printable(p)) for p in split_spans(text, context["portfolio"].names))
    return Markup(
        "".join(f"<code>{part}</code>" if n % 2 else part for n, part in enumerate(parts))
    )


def _joined(folder: str, *names: str) -> Markup:
    return Markup("".join((_HERE / folder / name).read_text(encoding="utf-8") for name in names))
