"""The two files that a public repository is expected to have."""

import re
from collections.abc import Iterator

from graveyard.api import Hit, Project
from graveyard_health.delivery import license_file

# The places where forges look for one.
_README = re.compile(r"(?:\.github/|docs/)?read[-_ ]?me(?:[._-][^/]*)?", re.IGNORECASE)
_LICENCES = re.compile(r"licen[cs]es/|(?:\.github/|docs/)?licen[cs]e\b[^/]*\Z", re.IGNORECASE)


def no_licence(project: Project) -> Iterator[Hit]:
    if not (license_file(project) or any(map(_LICENCES.match, project.files))):
        yield Hit(message="It has no licence file, so nobody may reuse it.")


def no_readme(project: Project) -> Iterator[Hit]:
    if not any(map(_README.fullmatch, project.files)):
        yield Hit(message="It has no README, so a visitor cannot tell what it is.")
