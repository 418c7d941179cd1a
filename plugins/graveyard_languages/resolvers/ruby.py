"""Ruby."""

import re
from collections.abc import Iterable

from graveyard.api import Import, Resolution
from graveyard_languages.resolvers.by_name import NameResolver
from graveyard_languages.resolvers.common import STANDARD, ancestors, folder_of, join, local

_STANDARD = re.compile(
    r"benchmark|cgi|csv|date|digest|erb|fileutils|forwardable|io|json|logger|net|open3|open-uri"
    r"|openssl|optparse|ostruct|pathname|pp|securerandom|set|singleton|socket|stringio|tempfile"
    r"|time|timeout|tmpdir|uri|yaml|zlib"
)


class RubyResolver(NameResolver):
    """Constants are global, and frameworks load them by name."""

    suffixes = (".rb",)
    mains = (r"\nif (?:__FILE__ == \$|\$\w+ == __FILE__)", r"< Rails::Application")

    def resolve(self, path: str, imported: Import) -> Resolution:
        name = imported.module.removesuffix(".rb")
        roots = [join(folder, lib) for folder in ancestors(path) for lib in ("lib", "", "spec")]
        if name.startswith("."):
            # `require "./x"` starts from the working folder, and looks the same here.
            places = [join(folder, name) for folder in ancestors(path)]
            found = self.first_file(p + end for p in places for end in (".rb", "", ".so", ".c"))
            expected = (join(folder_of(path), f"{name}.rb"),)
            return local(found) if found else Resolution("missing", expected=expected)
        top = name.partition("/")[0]
        if _STANDARD.fullmatch(top):
            return STANDARD
        found = self.first_file(join(root, f"{name}.rb") for root in roots)
        return local(found) if found and found != path else Resolution("external", package=top)

    def scopes_of(self, path: str) -> Iterable[str]:
        return ("",)


resolver = RubyResolver
