"""The `graveyard` command. It imports a subcommand only when that one is run."""

from __future__ import annotations

import errno
import gc
import io
import logging
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

import click

from graveyard import __version__
from graveyard.model.errors import GraveyardError
from graveyard.model.text import printable

if TYPE_CHECKING:
    from graveyard.model.specs import Command
    from graveyard.pipeline.host import Graveyard

BUILT_IN = {
    "scan": "Give each repository in a folder a verdict.",
    "check": "Fail on smells in working files, or ask if a repository can be made public.",
    "explain": "Tell the story behind a verdict, and its scores.",
    "runs": "List the saved runs.",
    "report": "Render a saved run again.",
    "diff": "Show what changed between two runs, and why.",
    "rules": "List, write, test and try rules.",
    "plugins": "List the installed plugins, or start a new one.",
    "config": "Show or create the configuration.",
    "cache": "Clear the cache.",
}
INTERRUPTED = 130
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def _debug(context: click.Context, option: click.Parameter, is_on: bool) -> None:
    if is_on:
        logging.basicConfig()
        logging.getLogger("graveyard").setLevel(logging.DEBUG)


debug_option = click.option(
    "--debug", is_flag=True, expose_value=False, callback=_debug, help="Show tracebacks."
)
config_option = click.option(
    "--config",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Use this configuration file.",
)
disable_plugin_option = click.option(
    "--disable-plugin",
    "disabled_plugins",
    multiple=True,
    metavar="NAME",
    help="Do not load this plugin. Repeatable.",
)


def with_flags(**flags: Any) -> Graveyard:
    """The host, with a subcommand's flags added to those given before it."""
    host: Graveyard = click.get_current_context().obj
    disabled = (*host.options.disabled_plugins, *flags.pop("disabled_plugins", ()))
    return host.with_options(**flags, disabled_plugins=disabled)


def _host(context: click.Context) -> Graveyard:
    from graveyard.pipeline.host import Graveyard, Options

    if context.obj is None:
        context.obj = Graveyard(Options(may_fork=True))
    if not context.meta.get(__name__):
        context.meta[__name__] = True
        context.obj = context.obj.with_options(**context.params)
    host: Graveyard = context.obj
    return host


class _Root(click.Group):
    def _plugin_commands(self, context: click.Context) -> dict[str, Command]:
        from graveyard.model.specs import Command

        return {command.name: command for command in _host(context).components(Command)}

    def _summaries(self, context: click.Context) -> dict[str, str]:
        try:
            commands = self._plugin_commands(context)
        except GraveyardError:
            commands = {}  # Help must work while the configuration is broken.
        return BUILT_IN | {n: each.summary for n, each in commands.items() if n not in BUILT_IN}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._summaries(ctx))

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(self._summaries(ctx).items()))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command: click.Command | None = None
        if cmd_name in BUILT_IN:
            command = resolve_name(f"graveyard.cli.{cmd_name}:command")
        elif spec := self._plugin_commands(ctx).get(cmd_name):
            command = _load_plugin_command(_host(ctx), spec)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        from graveyard.model.errors import did_you_mean

        command = self.get_command(ctx, args[0])
        if command is None and not ctx.resilient_parsing:
            failed = "".join(f" {each.message}" for each in _host(ctx).registry.problems())
            hint = did_you_mean(args[0], self.list_commands(ctx))
            ctx.fail(printable(f"There is no command '{args[0]}'. {hint}{failed}"))
        return args[0], command, args[1:]

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit):
            raise
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            ctx.exit(INTERRUPTED)
        except Exception as error:
            if isinstance(error, OSError) and error.errno == errno.EPIPE:
                raise  # click ends quietly when the reader of a pipe has left.
            logging.getLogger(__name__).debug("The command failed:", exc_info=error)
            click.echo(f"Error: {_message(error)}", err=True)
            ctx.exit(getattr(error, "exit_status", 1))


def _load_plugin_command(host: Graveyard, spec: Command) -> click.Command:
    from graveyard.model.component import load
    from graveyard.registry.plugins import describe_error

    try:
        command = load(spec.run)
        if not isinstance(command, click.Command):
            raise TypeError("it must be a click command")
    except Exception as error:
        plugin = host.registry.owner(spec)
        raise GraveyardError(
            f"The command {spec.name} of {plugin} failed to load ({describe_error(error)}). "
            f"{plugin.way_out}"
        ) from error
    return command


def _message(error: Exception) -> str:
    if isinstance(error, GraveyardError):
        return "\n".join(map(printable, str(error).split("\n")))
    if isinstance(error, OSError) and error.strerror:
        advice = " Make room there, and try again." if error.errno in _NO_ROOM else ""
        return printable(f"{error.strerror}: {error.filename or 'the output'}.{advice}")
    return printable(f"Unexpected {type(error).__name__}: {error}. --debug shows where.")


@click.group(cls=_Root, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, "--version", prog_name="graveyard")
@config_option
@disable_plugin_option
@debug_option
@click.pass_context
def cli(context: click.Context, /, **_: object) -> None:
    """Give each stalled side project a verdict, with every reason cited."""
    _host(context)


def main(arguments: Sequence[str] | None = None) -> None:
    """The `graveyard` script."""
    # A scan makes many objects and few cycles, so the collector would search them in vain.
    gc.set_threshold(100_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=_encoding(stream), errors="backslashreplace")
    try:
        cli(arguments, prog_name="graveyard")
    finally:
        gc.freeze()  # Nor need it search them on the way out.


def _encoding(stream: io.TextIOWrapper) -> str:
    """Windows gives a file or a pipe a legacy code page, which cannot spell most names."""
    is_legacy = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
    return "utf-8" if is_legacy else stream.encoding


def mcp() -> None:
    """The `graveyard-mcp` script."""
    main(["mcp", *sys.argv[1:]])
