"""Every command and option, from the command line's own definitions."""

from collections.abc import Iterator

import click

from graveyard.cli.main import cli
from graveyard.pipeline.host import Graveyard
from reference_pages.markdown import code, link, paragraphs, prose, table


def page(host: Graveyard) -> Iterator[str]:
    root = click.Context(cli, info_name="graveyard", obj=host, **cli.context_settings)
    yield "# Commands"
    yield "Every command, with its options. `graveyard COMMAND --help` prints the same."
    yield from _command(root)


def _command(context: click.Context) -> Iterator[str]:
    command, inner = context.command, list(_subcommands(context))
    yield f"{'###' if context.parent and context.parent.parent else '##'} {_title(context)}"
    yield f"```\n{context.command_path} {' '.join(command.collect_usage_pieces(context))}\n```"
    yield paragraphs(command.help)
    yield table(("Option", "Meaning"), _options(context))
    yield table(
        ("Command", "Does"),
        ((link(_title(each)), prose(each.command.get_short_help_str(200))) for each in inner),
    )
    for each in inner:
        yield from _command(each)


def _options(context: click.Context) -> Iterator[tuple[str, str]]:
    for option in context.command.params:
        if isinstance(option, click.Option) and (record := option.get_help_record(context)):
            extra = option.get_help_extra(context)
            default = f" [default: {extra['default']}]" if "default" in extra else ""
            required = " [required]" if option.required else ""
            yield code(record[0]), prose(f"{option.help}{default}{required}")


def _title(context: click.Context) -> str:
    names = [context.info_name or ""]
    while context.parent:
        context = context.parent
        names.insert(0, context.info_name or "")
    return " ".join(names)


def _subcommands(context: click.Context) -> Iterator[click.Context]:
    if isinstance(group := context.command, click.Group):
        for name in group.list_commands(context):
            command = group.get_command(context, name)
            if command and not command.hidden:
                yield click.Context(command, parent=context, info_name=name)
