"""`graveyard rules test`."""

from pathlib import Path

import click

from graveyard.cli.main import config_option, disable_plugin_option, with_flags
from graveyard.cli.terminal import console, plain
from graveyard.model.specs import RulePack
from graveyard.model.text import plural
from graveyard.pipeline.host import Graveyard
from graveyard.pipeline.rule_examples import run_examples
from graveyard.rules.packs import MANIFEST


@click.command("test")
@click.argument("folder", metavar="[DIR]", type=click.Path(path_type=Path), required=False)
@config_option
@disable_plugin_option
def command(folder: Path | None, **flags: object) -> None:
    """Run the examples of a pack: by default the current folder, or else every loaded pack."""
    host, out = with_flags(**flags), console()
    rules = examples = failed = 0
    for pack in [folder] if folder else _default_packs(host):
        for result in run_examples(pack, host):
            status = plain("FAIL", "bold red") if result.failures else plain("ok  ", "green")
            out.print(status + plain(f"  {result.rule}"))
            for failure in result.failures:
                out.print(plain(f"      {failure}"), soft_wrap=True)
            rules += 1
            examples += result.examples
            failed += bool(result.failures)
    outcome = f"{plural(failed, 'rule')} failed" if failed else "all passed"
    out.print(f"{plural(rules, 'rule')}, {plural(examples, 'example')}: {outcome}.")
    if failed:
        click.get_current_context().exit(1)


def _default_packs(host: Graveyard) -> list[Path]:
    installed = [pack.path for pack in host.components(RulePack)]
    loaded = [*installed, *host.toolkit.setup.rule_packs]
    return [Path()] if Path(MANIFEST).is_file() or not loaded else loaded
