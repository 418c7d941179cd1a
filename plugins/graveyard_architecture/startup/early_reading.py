"""Reading a file beside its parsing, where every core can help."""

from graveyard.api import ParsedFile
from graveyard_architecture.links.not_run import is_fixture_or_template, is_reference_only
from graveyard_architecture.startup import javascript_source, python_source
from graveyard_architecture.startup.readings import Reading


def read_early(file: ParsedFile) -> Reading | None:
    """Only files that will be asked about. For TypeScript, that depends on the manifests."""
    path, language = file.path, file.outline.language
    if file.role != "source" or is_fixture_or_template(path) or is_reference_only(path):
        return None
    if language == "python" and path.endswith(".py"):
        return python_source.read_text(file.text, file.outline)
    if language == "javascript" and path.endswith((".js", ".jsx", ".mjs", ".cjs")):
        return javascript_source.read_text(file.text, file.outline, file.tree)
    return None
