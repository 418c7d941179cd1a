"""Gathers the category facts."""

from graveyard.api import Project
from graveyard_category import beginner_code, coursework, personal
from graveyard_category.authorship import contributions, side_work
from graveyard_category.cues import find_cues
from graveyard_category.facts import CategoryFacts, Trace, TraceKind
from graveyard_category.files import written_files


def extract(project: Project) -> CategoryFacts:
    """Record the facts."""
    files = written_files(project)
    traces: dict[TraceKind, Trace | None] = {
        "exercises": coursework.exercises(project, files),
        "course-papers": coursework.papers(project),
        "course-commits": coursework.commits(project),
        "sample-data": beginner_code.sample_data(project),
        "little-programs": beginner_code.little_programs(project),
        "typed-input": beginner_code.typed_input(project),
        "plain-pages": beginner_code.plain_pages(project),
        **find_cues(project),
        "dotfiles": personal.dotfiles(project),
        "machine-setup": personal.machine_setup(project),
        "writing": personal.writing(project, files),
        "personal-site": personal.site(project, files),
    }
    parts, founder = contributions(project)
    return CategoryFacts(
        traces={kind: trace for kind, trace in traces.items() if trace},
        contributions=parts,
        side_work=side_work(project),
        founder=founder,
        # A file that was too large to read has a size, but no count of lines.
        written_lines=sum(file.lines or file.size // 80 for file in files),
        has_upstream=project.history.has_upstream,
    )
