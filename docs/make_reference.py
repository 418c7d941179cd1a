"""Write the pages of docs/reference that come from the code.

python docs/make_reference.py            # all of them
python docs/make_reference.py settings   # only this one
"""

import argparse
import tempfile
from importlib import import_module
from pathlib import Path

from graveyard.pipeline.host import Graveyard, Options
from graveyard.registry.plugins import Registry

PAGES = ("commands", "settings", "rules", "signals", "api")
FOLDER = Path(__file__).with_name("reference")
_NOTICE = "<!-- Written by `python docs/make_reference.py`. Change the code, not this page. -->"


def render(name: str) -> str:
    """One page, as the bundled plugins give it under an empty configuration."""
    others = tuple(p.name for p in Registry().plugins if p.distribution != "graveyard-audit")
    with tempfile.TemporaryDirectory() as home:
        config = Path(home, "config.toml")
        config.touch()
        host = Graveyard(Options(home=Path(home), config=config, disabled_plugins=others))
        for problem in host.registry.problems():
            raise SystemExit(problem.message)
        blocks = import_module(f"reference_pages.{name}").page(host)
        return "\n\n".join(filter(None, [_NOTICE, *blocks])) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("page", nargs="?", choices=PAGES)
    chosen = parser.parse_args().page
    for name in [chosen] if chosen else PAGES:
        (FOLDER / f"{name}.md").write_text(render(name), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
