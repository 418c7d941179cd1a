"""Reading a repository's own settings, from `.graveyard.toml`."""

from graveyard.model.errors import UsageError, did_you_mean
from graveyard.pipeline.s2_files.texts import Texts
from graveyard.pipeline.shared.guard import Guard, Step
from graveyard.pipeline.shared.toolkit import Toolkit, names_rule
from graveyard.registry.schema import RepoSettings
from graveyard.registry.toml import parse_toml, validate

REPO_SETTINGS_FILE = ".graveyard.toml"


def read_repo_settings(toolkit: Toolkit, guard: Guard, texts: Texts) -> RepoSettings:
    """The repository's own file. A mistake in it is a note, and never stops the scan."""
    name = next((p for p in texts.snapshot.entries if p.lower() == REPO_SETTINGS_FILE), None)
    if name is None:
        return RepoSettings()
    step = Step("settings", "host", name)
    try:
        settings = validate(RepoSettings, parse_toml(texts.get(name) or "", name), name)
    except UsageError as error:
        guard.note(step, f"{error} The file was not used.")
        return RepoSettings()
    for ignore in settings.ignore:
        if not any(names_rule(ignore.rule, rule) for rule in toolkit.rule_info):
            hint = did_you_mean(ignore.rule, toolkit.rule_info)
            guard.note(step, f"There is no rule '{ignore.rule}' to ignore. {hint}")
    return settings
