"""Starting a pack or a plugin from the files in `templates`."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path

import click

from graveyard import __version__
from graveyard.model.disk import draft_of, move, real_path, write_atomically
from graveyard.model.errors import GraveyardError, UsageError
from graveyard.model.specs import Agent, Extractor, RulePack
from graveyard.model.text import printable, shell_word
from graveyard.pipeline.host import Graveyard

_TEMPLATES = Path(__file__).parent / "templates"


def start(host: Graveyard, kind: str, folder: Path, extra: Mapping[str, str] | None = None) -> str:
    """Write a working `pack` or `plugin`, named after its folder. Returns the folder, quoted."""
    target = real_path(folder)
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
    _write(target, files)
    click.echo(printable(f"Wrote the {kind} {name} in {folder}:"))
    click.echo("".join(f"  {path}\n" for path in sorted(files)))
    # pip would take a bare name for a package to download.
    is_explicit = folder.is_absolute() or str(folder).startswith(".")
    return shell_word(str(folder) if is_explicit else f"./{folder}", "DIR")


def _write(target: Path, files: Mapping[str, str]) -> None:
    """All of the files or none, so that the command can be run again."""
    # A folder that is there may be a clone or the current one, so it is filled and not replaced.
    is_there = target.is_dir()
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with draft_of(target / "files" if is_there else target) as draft:
            for path, text in files.items():
                write_atomically(draft / path, text)
            if is_there:
                for entry in list(draft.iterdir()):
                    move(entry, target / entry.name)
            else:
                move(draft, target)
    except OSError as error:
        raise GraveyardError(
            f"Cannot write {target}: {error.strerror}. Mend that, or give another folder."
        ) from error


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
