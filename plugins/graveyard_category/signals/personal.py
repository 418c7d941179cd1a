"""Signs that it is kept rather than shipped."""

import re

from graveyard.api import Observation, Signal, ramp
from graveyard_category.signals.repository import Repository

_OPENING = "It looks personal"


@Signal.define("category/personal-name", category="personal")
def personal_name(repository: Repository) -> Observation | None:
    """Its name is that of dotfiles, notes, a CV, a home page or its owner's account."""
    for remote in repository.remotes:
        if remote.name.lower() == remote.account.lower() and not repository.evidence.files:
            text = "It is a profile page: it has its account's name, and no code."
            return Observation(text, (repository.evidence.cite(),))
        if re.fullmatch(rf"(?i)(?:www\.)?{re.escape(remote.account)}\.[a-z.]{{2,6}}", remote.name):
            text = f"{_OPENING}: it is a site named after its owner, {remote.name}."
            return Observation(text, (repository.evidence.cite(),), 0.7)
    name = re.sub(r"\W|_", "", repository.folder).casefold()
    git = repository.evidence.facts.git
    if git and any(
        " " in a.name and a.name.replace(" ", "").casefold() == name for a in git.authors
    ):
        text = f"{_OPENING}: it is named after its author."
        return Observation(text, (repository.evidence.cite(),), 0.6)
    return repository.named("personal", _OPENING)


@Signal.define("category/personal-said", category="personal")
def personal_said(repository: Repository) -> Observation | None:
    """Its README calls it the owner's configuration, notes, blog, CV or scripts."""
    said = repository.said("personal", _OPENING)
    found = (
        said and said._replace(strength=ramp(said.strength, 0.3, 0.9)),
        repository.traced("personal-words", _OPENING),
    )
    return max(filter(None, found), key=lambda each: each.strength, default=None)


@Signal.define("category/personal-layout", category="personal")
def personal_layout(repository: Repository) -> Observation | None:
    """It is laid out as dotfiles, set-up scripts, a blog or a CV, or is only documents and data."""
    found = (
        repository.traced("dotfiles", _OPENING, (0.2, 1)),
        repository.traced("machine-setup", _OPENING, (0.25, 1)),
        repository.traced("personal-site", _OPENING, (0.1, 0.6)),
        repository.traced("writing", _OPENING, (0, 1.5)),
    )
    return max(filter(None, found), key=lambda each: each.strength, default=None)
