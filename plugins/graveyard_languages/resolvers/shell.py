"""Shell."""

import re

from graveyard.api import Import, Resolution
from graveyard_languages.resolvers.common import UNKNOWN, FileResolver, local

_COMPUTED_FOLDER = re.compile(r".*[$)}`][^/]*/")


class ShellResolver(FileResolver):
    """A sourced path depends on variables and the working folder, so none is called missing."""

    def resolve(self, path: str, imported: Import) -> Resolution:
        if imported.module.startswith(("/", "~", "$HOME", "${HOME")):
            return UNKNOWN
        found = self.find_file(path, _COMPUTED_FOLDER.sub("", imported.module, count=1))
        return local(found) if found else UNKNOWN


resolver = ShellResolver
