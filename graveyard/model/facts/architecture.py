"""How the own code is laid out."""

from pydantic import Field

from graveyard.model.base import Citation, Model


class ExtractCandidate(Model):
    """A piece that could be lifted out. `path` is a file or a folder."""

    path: str
    files: tuple[str, ...] = ()
    public_names: tuple[str, ...] = ()
    lines: int = 0
    tests: tuple[str, ...] = ()
    ties: tuple[Citation, ...] = Field(default=(), description="Its imports of the rest.")
    score: float = Field(default=0, description="From 0 to 1: how well it stands alone.")
    needs: tuple[str, ...] = Field(default=(), description="What it imports, at any depth.")
    needed_lines: int = Field(default=0, description="The size of what it needs.")


class ArchitectureFacts(Model):
    """How the code is laid out, in `facts.architecture`. Totals count own code alone."""

    class Folder(Model):
        """How much own code a folder holds."""

        path: str
        files: int
        lines: int

    class EntryPoint(Model):
        """A place where a program of the project starts."""

        citation: Citation
        kind: str = Field(description="declared, main, page, library or script.")

    class Offer(Model):
        """Something that the code offers, under the name that stands at `citation`."""

        kind: str = Field(description="Such as route, command, option, page or function.")
        name: str
        citation: Citation

    structure: tuple[Folder, ...] = ()
    source_files: int = 0
    source_lines: int = 0
    test_lines: int = 0
    code_lines: int = Field(default=0, description="Source less markup, blanks and comments.")
    largest_files: tuple[str, ...] = ()
    imports: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """For each file, the project's files that it imports."""
    entry_points: tuple[EntryPoint, ...] = ()
    extract_candidates: tuple[ExtractCandidate, ...] = ()
    offers: tuple[Offer, ...] = Field(default=(), description="A few of each kind, not all.")
