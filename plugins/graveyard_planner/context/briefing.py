"""The context document: a project at a glance, and the chosen files with their real signatures."""

import posixpath
from collections import Counter

from pydantic import BaseModel

from graveyard.api import Definition, Project, listing, plural
from graveyard_planner.context.keywords import bm25
from graveyard_planner.context.navigation import navigate
from graveyard_planner.fitting import Block
from graveyard_planner.jobs import Task

MOST_SIGNATURES = 40
MOST_HUBS, FEWEST_HUB_USERS = 3, 3
EXCERPT_CHARACTERS = 6000
_PASSAGE_LINES = 30


class FileBrief(BaseModel):
    path: str
    structure: str
    excerpt: str
    summary: str = ""

    def block(self, weight: float) -> Block:
        return Block(f"File {self.path}", f"{self.summary}\n{self.structure}".strip(), weight)


class Briefing(BaseModel):
    overview: str = ""
    readme: str = ""
    files: list[FileBrief] = []
    hubs: str = ""
    other_paths: list[str] = []

    def blocks(self) -> list[Block]:
        return [
            Block("The project", self.overview, 2),
            Block("Its README, which may be out of date", self.readme),
            *(file.block(2 if rank < 5 else 1) for rank, file in enumerate(self.files)),
            Block("Other files that much of the code imports", self.hubs, 2),
            Block("Other files that exist", "\n".join(self.other_paths), 2),
        ]


def brief(project: Project, task: Task, most_files: int) -> Briefing:
    query = " ".join((task.description, task.context, *task.integration_points, *task.evidence))
    ranked = navigate(project, project.history, query, most_files, task.cited_files)
    files = [
        FileBrief(
            path=path,
            structure=structure(project, path, query),
            excerpt=excerpt(project.read(path) or "", query),
        )
        for path in ranked
    ]
    others = [file.path for file in project.own_files if file.path not in ranked]
    # A change seldom touches the hubs, but it nearly always calls them.
    users = Counter({path: len(project.graph.importers.get(path, ())) for path in others})
    hubs = [path for path, count in users.most_common(MOST_HUBS) if count >= FEWEST_HUB_USERS]
    readme = next((path for path in project.files if path.lower().startswith("readme")), None)
    return Briefing(
        overview=_overview(project),
        readme=((readme and project.read(readme)) or "")[:1500],
        files=files,
        hubs="\n\n".join(f"{path}: {structure(project, path, query)}" for path in hubs),
        other_paths=sorted(others, key=lambda path: (path.count("/"), path))[:300],
    )


def structure(project: Project, path: str, query: str) -> str:
    """A file's signatures, those nearest the task first, and its place among the imports."""
    lines = [plural(project.files[path].lines, "line")]
    for verb, edges in (("Imports", project.graph.imports), ("Used by", project.graph.importers)):
        if neighbours := sorted(edges.get(path, ())):
            lines.append(f"{verb} {listing(neighbours, 4)}")
    outline = project.outlines.get(path)
    signatures = [signature(each) for each in (outline.definitions if outline else ())]
    scores = bm25(query, {text: text for text in signatures})
    signatures.sort(key=lambda text: -scores.get(text, 0))
    if len(signatures) > MOST_SIGNATURES:
        signatures[MOST_SIGNATURES:] = [f"and {len(signatures) - MOST_SIGNATURES} more"]
    # A small window cuts this short, and the best signatures are worth more than the imports.
    return "\n".join((*signatures[:10], *lines, *signatures[10:]))


def signature(definition: Definition) -> str:
    text = definition.signature or definition.name
    return f"in {definition.parent}: {text}" if definition.parent else text


def excerpt(text: str, query: str) -> str:
    """A short file whole. Of a long one, its opening and the passages nearest the task."""
    if len(text) <= EXCERPT_CHARACTERS:
        return text
    lines = [line[:200] for line in text.split("\n")]
    passages = {
        str(start): "\n".join(lines[start : start + _PASSAGE_LINES])[: EXCERPT_CHARACTERS // 3]
        for start in range(0, len(lines), _PASSAGE_LINES)
    }
    scores = bm25(query, passages)
    chosen, room = [], EXCERPT_CHARACTERS
    for start in sorted(passages, key=lambda start: (start != "0", -scores.get(start, 0))):
        room -= len(passages[start])
        if room < 0:
            break
        chosen.append(int(start))
    return "\n".join(f"[from line {start + 1}]\n{passages[str(start)]}" for start in sorted(chosen))


def _overview(project: Project) -> str:
    own = project.own_files
    links = project.graph.links
    counts = {
        "Languages": Counter(file.language or "other" for file in own),
        "Folders": Counter(posixpath.dirname(file.path) or "." for file in own),
        "Folders with tests": Counter(
            posixpath.dirname(file.path) or "." for file in own if file.role == "test"
        ),
        "Libraries": Counter(link.package for link in links if link.package),
        "Files at the top": Counter(path for path in project.files if "/" not in path),
    }
    lines = [
        f"{title}: {', '.join(name for name, _ in found.most_common(20)) or 'none'}"
        for title, found in counts.items()
    ]
    return "\n".join((f"{plural(len(own), 'file')} of source and tests", *lines))
