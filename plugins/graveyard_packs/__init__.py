"""The rule packs that ship with Graveyard."""

from collections.abc import Iterator

from graveyard.api import RulePack, data_folder, hookimpl


@hookimpl
def graveyard_rule_packs() -> Iterator[RulePack]:
    """Every folder under `rulepacks`."""
    for manifest in sorted(data_folder("rulepacks").glob("*/pack.yaml")):
        yield RulePack(name=manifest.parent.name, path=manifest.parent)
