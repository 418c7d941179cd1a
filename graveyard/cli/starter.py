"""Starting a pack or a plugin from the files in `templates`."""

import re
import shlex
import unicodedata
from collections.abc import Mapping
from pathlib import Path

import click

from graveyard import __version__
from graveyard.model.errors import UsageError
from graveyard.model.specs import Agent, Extractor, RulePack
from graveyard.model.text import printable
from graveyard.pipeline.host import Graveyard
from graveyard.registry.config import absolute

_TEMPLATES = Path(__file__).parent / "templates"


def start(host: Graveyard, kind: str, folder: Path, extra: Mapping[str, str] | None = None) -> str:
    """Write a working `pack` or `plugin`, named after its folder. Returns the folder, quoted."""
    target = absolute(folder)
    # A fresh clone has only hidden files, and no template does.
    if target.exists() and (
        not target.is_dir() or any(not path.name.startswith(".") for path in target.iterdir())
    ):
        raise UsageError(f"{folder} already exists and is not empty. Give a new folder.")
    name = _name(host, target.name)
    module = f"graveyard_{name.replace('-', '_')}"
    words = {"@NAME@": name, "@MODULE@": module, "@VERSION@": __version__}
    files = dict(extra or {})
    for template in (_TEMPLATES / kind).rglob("*.tmpl"):
        path = template.relative_to(_TEMPLATES / kind).with_suffix("").as_posix()
        text = template.read_text(encoding="utf-8")
        files[path.replace("MODULE", module)] = re.sub(r"@[A-Z]+@", lambda m: words[m[0]], text)
    for path, text in files.items():
        (target / path).parent.mkdir(parents=True, exist_ok=True)
        (target / path).write_text(text, encoding="utf-8")
    click.echo(printable(f"Wrote the {kind} {name} in {folder}:"))
    click.echo("".join(f"  {path}\n" for path in sorted(files)))
    # pip would take a bare name for a package to download.
    is_explicit = folder.is_absolute() or str(folder).startswith(".")
    return printable(shlex.quote(str(folder) if is_explicit else f"./{folder}"))


def _name(host: Graveyard, folder_name: str) -> str:
    letters = unicodedata.normalize("NFKD", folder_name).encode("ascii", "ignore").decode()
    name = "-".join(re.findall(r"[a-z0-9]+", letters.lower())).removeprefix("graveyard-")
    if not name[:1].isalpha():
        raise UsageError(
            f"The name comes from the folder, and '{folder_name}' does not start with a letter "
            "from a to z. Give a folder such as house-style."
        )
    taken = {"audit", *(plugin.name for plugin in host.registry.plugins)}
    taken |= {spec.name for kind in (RulePack, Extractor, Agent) for spec in host.components(kind)}
    # YAML reads these words as something other than text.
    if name in taken | {"yes", "no", "on", "off", "true", "false", "null"}:
        raise UsageError(f"The name '{name}' is taken. Give the folder another name.")
    return name
