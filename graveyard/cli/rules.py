"""`graveyard rules`: the group, and the commands that describe rules."""

import json
from pathlib import Path

import click
from rich.table import Table

from graveyard.cli import rules_run, rules_test, rules_tree
from graveyard.cli.main import with_flags
from graveyard.cli.rules_common import find_rule, loading_options, report_problems
from graveyard.cli.starter import start
from graveyard.cli.terminal import console, plain
from graveyard.model.smell import RuleInfo
from graveyard.pipeline.host import Graveyard
from graveyard.rules.schema import Manifest, Rule, json_schema


@click.group("rules")
def command() -> None:
    """List, write, test and try rules."""


for subcommand in (rules_run.command, rules_test.command, rules_tree.command):
    command.add_command(subcommand)


@command.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@loading_options
def list_rules(as_json: bool, **flags: object) -> None:
    """List every rule and detector, as the configuration ranks them."""
    host = with_flags(**flags)
    rules = [_configured(host, info) for info in host.toolkit.rule_info.values()]
    if as_json:
        rows = [{**info.model_dump(mode="json"), "enabled": is_on} for info, is_on in rules]
        click.echo(json.dumps(rows, indent=2))
    else:
        table = Table(box=None, pad_edge=False)
        table.add_column("Rule", no_wrap=True)
        table.add_column("Severity", no_wrap=True)
        table.add_column("Finds")
        for info, is_on in rules:
            table.add_row(plain(info.id), info.severity if is_on else "off", plain(info.summary))
        console().print(table)
    report_problems(host)


@command.command()
@click.argument("name", metavar="ID")
@loading_options
def show(name: str, **flags: object) -> None:
    """Say what a rule finds, why that matters and how to fix it, with examples."""
    host = with_flags(**flags)
    info, is_on = _configured(host, host.toolkit.rule_info[find_rule(host, name)])
    fields = {
        "Finds": info.summary,
        "Why": info.why,
        "Fix": info.fix,
        "Severity": info.severity if is_on else "off in the configuration",
        "Confidence": info.confidence,
        "Supports": ", ".join(info.bears_on.supports),
        "Opposes": ", ".join(info.bears_on.opposes),
    }
    table = Table.grid(padding=(0, 2))
    for label, text in fields.items():
        if text:
            table.add_row(plain(label, "dim"), plain(text))
    console().print(plain(info.id, "bold"), table)
    for pack in host.toolkit.rules.packs:
        if path := pack.paths.get(info.id):
            _print_examples(path)


def _print_examples(path: Path) -> None:
    from graveyard.rules.document import Document

    out, examples = console(), Document.open(path).read(Rule).examples
    for title, some in (("Matches", examples.match), ("Does not match", examples.no_match)):
        for name, text in some[0].items() if some else ():
            out.print()
            out.print(plain(f"{title}: {name}", "bold"))
            for line in text.rstrip("\n").expandtabs(4).split("\n"):
                out.print(plain(f"  {line}".rstrip()), soft_wrap=True)
    out.print()
    out.print(plain(f"Its patterns and all of its examples are in {path}"), soft_wrap=True)


def _configured(host: Graveyard, info: RuleInfo) -> tuple[RuleInfo, bool]:
    """A rule as the user ranks it, and whether it is on."""
    if (override := host.config.host.rules.get(info.id)) is None:
        return info, True
    ranks = override.model_dump(exclude={"enabled"}, exclude_none=True)
    return info.model_copy(update=ranks), override.enabled


@command.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.pass_obj
def new(host: Graveyard, folder: Path) -> None:
    """Write a working pack, named after its folder, that pip can install."""
    place = start(host, "pack", folder, {"rule.schema.json": _schema(Rule)})
    click.echo(f"Next:\n  graveyard rules test {place}\n  graveyard rules run PATH --rules {place}")


@command.command()
@click.option("--manifest", is_flag=True, help="The schema of pack.yaml, and not of a rule.")
def schema(manifest: bool) -> None:
    """Print the JSON Schema of a rule file, for editors."""
    click.echo(_schema(Manifest if manifest else Rule), nl=False)


def _schema(model: type[Rule | Manifest]) -> str:
    return json.dumps(json_schema(model), indent=2) + "\n"
