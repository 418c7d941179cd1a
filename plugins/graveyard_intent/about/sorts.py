"""What sort of program a project is, by its frameworks and its files."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from graveyard.api import Project, TreeFile, split_words
from graveyard_intent.about.names import file_name
from graveyard_intent.about.uses import heads
from graveyard_intent.data_files import load

PAGES = ("HTML", "CSS", "SCSS", "Sass", "Less", "Template")
_OF_NODE = (*PAGES, "JavaScript", "TypeScript", "Vue", "Svelte", "Astro")
# One long borrowed file must not decide the language.
_LONG_FILE = 300
_MOST_PACKAGES = 50
_FRAMEWORK = re.compile(r"([A-Z]\S+(?: Native)?) (?:app|server|service)\b")
_EXTENSION = re.compile(r"(?:(?:src|public|app|extension)/)?manifest\.json")


def main_languages(code: Sequence[TreeFile]) -> list[str]:
    """The largest, and the next too unless the largest is most of the code."""
    sizes: Counter[str] = Counter()
    for file in code:
        sizes[file.language or "code"] += _size([file])
    return [
        name for name, _ in sizes.most_common(1 if max(sizes.values()) * 2 >= _size(code) else 2)
    ]


def find_sort(project: Project, sources: Sequence[TreeFile]) -> Mapping[str, Any]:
    """That of its largest package. A front end and its server are named together."""
    health = project.facts.health
    folders = {_folder(each.path) for each in (health.manifests if health else ())}
    nearest_first = sorted(folders, key=len, reverse=True)[:_MOST_PACKAGES]
    packages = defaultdict(list)
    for file in sources:
        packages[next(filter(file.path.startswith, nearest_first), "")].append(file)
    largest = sorted(packages, key=lambda folder: -_size(packages[folder]))[:2]
    large = [folder for folder in largest if _size(packages[folder]) > _size(sources) / 6]
    fits = (_first_fit(project, packages[each], each) for each in large if len(packages) > 1)
    if not (rows := list(filter(None, fits))):
        return _first_fit(project, sources, None) or _site(project, sources)
    frameworks = {found[1]: row for row in rows if (found := _FRAMEWORK.match(row["is"]))}
    if len(frameworks) < 2:
        return rows[0]
    parts = sorted({part for row in rows for part in row.get("parts", ())}, reverse=True)
    return {"is": f"{' and '.join(frameworks)} app", "parts": parts}


def _folder(path: str) -> str:
    return path[: path.rfind("/") + 1]


def _size(files: Sequence[TreeFile]) -> int:
    return sum(min(file.lines, _LONG_FILE) for file in files)


def _first_fit(
    project: Project, sources: Sequence[TreeFile], folder: str | None
) -> Mapping[str, Any]:
    """The first row of the table that fits the package in a folder, or else the whole project."""
    health, language = project.facts.health, main_languages(sources)[0]
    outlines = (project.outlines.get(file.path) for file in sources if file.language == language)
    imports = {
        each.module.partition("::")[0]
        for outline in outlines
        if outline
        for each in outline.imports
    }
    needed = [each for each in (health.dependencies if health else ()) if not each.is_dev]
    if language not in _OF_NODE:
        needed = [each for each in needed if not each.manifest.endswith("package.json")]
    needs = {each.name for each in needed if folder in (None, _folder(each.manifest))}
    paths = [path for path, file in project.files.items() if file.role != "vendored"]
    basenames = {path.rpartition("/")[2] for path in paths}
    words = {word.lower() for file in sources for word in split_words(file_name(file))}
    manifests = (path for path in paths if _EXTENSION.fullmatch(path))
    if any('"manifest_version"' in (project.read(path) or "") for path in manifests):
        return {"is": "browser extension"}
    texts = list(heads(project, [file for file in sources if file.language == language]))
    for row in load("about")["sort"]:
        if language not in row.get("languages", [language]):
            continue
        # A dependency may be of a part in another language.
        used = imports if "{}" in row["is"] else imports | needs
        if (
            ("uses" in row and any(map(re.compile(row["uses"]).fullmatch, used)))
            or ("has" in row and any(map(re.compile(row["has"]).fullmatch, basenames)))
            or ("at" in row and any(map(re.compile(row["at"]).fullmatch, paths)))
            or ("says" in row and all(any(map(re.compile(x).search, texts)) for x in row["says"]))
            or len(words.intersection(row.get("stems", "").split())) > 2
        ):
            return dict(row)
    return {}


def _site(project: Project, sources: Sequence[TreeFile]) -> Mapping[str, Any]:
    if main_languages(sources)[0] not in (*PAGES, "JavaScript"):
        return {}
    if "mkdocs.yml" in project.files:
        return {"is": "documentation site"}
    pages = (file for file in project.files.values() if file.path.endswith(".html"))
    is_a_site = any(file.role != "vendored" for file in pages)
    return {"is": "website", "parts": ["pages"]} if is_a_site else {}
