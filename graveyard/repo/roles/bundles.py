"""Scripts and style sheets that a build step joins together from the project's other files."""

import re
from functools import cached_property

from graveyard.repo.roles.tree import Tree

_JOINABLE = (".js", ".css")
_STEP = re.compile(r"(?i)(?:gulp|grunt)file\.[\w.]+|makefile|package\.json|.+\.sh")
# The output of gulp's `concat`, of a Grunt task, or of `cat`.
_OUTPUT = re.compile(
    r"""(?:\bconcat\(\s*|\bdest["']?: *|\bcat [^\n>|;&]{1,2000}> *)["']?([\w./-]+\.(?:js|css))\b"""
)


class Bundles:
    """It takes both a step that writes the file and the parts inside it.

    Without the step it is a copy made by hand, and without the parts it is the only source.
    """

    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    def is_joined(self, path: str, text: str) -> bool:
        if not path.endswith(_JOINABLE):
            return False
        return any(
            path.startswith(home) and f"/{path}".endswith(tail) and self._is_parts(path, text, home)
            for home, tail in self._outputs
        )

    @cached_property
    def _outputs(self) -> set[tuple[str, str]]:
        """The folder of each step, and how the path that it writes ends."""
        return {
            (folder, "/" + output.lstrip("./"))
            for folder, names in self._tree.files.items()
            if "node_modules/" not in folder and "bower_components/" not in folder
            for name in filter(_STEP.fullmatch, names)
            for output in _OUTPUT.findall(self._tree.read(folder + name))
        }

    def _is_parts(self, path: str, text: str, home: str) -> bool:
        """Whether most of it is two or more other files, each one whole."""
        sizes, ending = self._tree.sizes, path[path.rfind(".") :]
        near = (p for p in sizes if p.startswith(home) and p.endswith(ending))
        smaller = (p for p in near if sizes[p] < sizes[path] and "node_modules/" not in p)
        parts = {part for p in smaller if (part := self._tree.read(p).strip()) and part in text}
        return len(parts) > 1 and 2 * sum(map(len, parts)) > len(text)
