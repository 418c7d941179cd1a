"""What a project is made of, for one that does not say what it is."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any

from graveyard.api import IntentFacts, Project, TreeFile, listing, plural, split_words
from graveyard_intent.about.lines import is_among
from graveyard_intent.about.sources import Offer
from graveyard_intent.about.subject import find_subject
from graveyard_intent.data_files import load

_MOST = 4
# One long borrowed file must not decide the language.
_LONG_FILE = 300
_PAGES = ("HTML", "CSS", "SCSS", "Sass", "Less")
# The parts that are named after what a user sees, the most telling first.
_PARTS = {
    "routes": re.compile(r"(?i)(?:^|/)(?:routes?|routers|controllers?)/|controller\."),
    "screens": re.compile(r"(?i)(?:^|/)screens?/|(?:screen|activity|viewcontroller)\.\w+$"),
    "pages": re.compile(r"(?i)(?:^|/)pages/|page\.\w+$"),
    "commands": re.compile(r"(?i)(?:^|/)(?:commands|cogs)/"),
}
_SETTINGS = re.compile(
    r"(?:^|/)(?:\.|dot[_-])config/([\w-]+)|(?:^|/)(?:\.|dot[_-])(bash|zsh|vim|tmux|emacs|git(?=config))"
    r"|^(nvim|hypr|i3|sway|kitty|alacritty|fish|waybar|polybar|tmux|zsh|vim)/"
)
_NUMBERED = re.compile(
    r"(?i)(?:^|/)(day|week|lab|lesson|chapter|exercise|problem|task|assignment)[ _-]?0*(\d+)"
)
_PAPERWORK = re.compile(r"(?i)(?:^|/)(?:\.|readme|licen[sc]e|copying)")


def describe_contents(
    project: Project, kind: IntentFacts.Kind | None, features: Offer | None
) -> Offer | None:
    """`A Flask app with routes for posts and comments.`"""
    if not project.files:
        return None
    sources = _sources(project)
    if kind and kind.name == "scaffold":
        starter = f"{kind.generator} starter project" if kind.generator else "generated project"
        return Offer(f"{_a(starter)}, barely changed.", kind.citation)
    if features and sources:
        sort = describe_subject(project) or _named_sort(project, sources, kind)
        return features._replace(text=f"{sort}. Features: {features.text}.")
    text = _settings(project) or (_code(project, sources, kind) if sources else _papers(project))
    return Offer(f"{text}.", project.cite(sources[0].path if sources else None))


def _a(thing: str) -> str:
    has_vowel = re.match(r"(?i)(?!uni)[aeiou]|html|sql|r |nes ", thing)
    return f"{'An' if has_vowel else 'A'} {thing}"


def _settings(project: Project) -> str | None:
    found = Counter(m[m.lastindex or 0] for path in project.files if (m := _SETTINGS.search(path)))
    # One program's settings are enough where all the code is what installs them.
    rest = {file.language for file in project.own_files if not _SETTINGS.search(file.path)}
    least = 1 if rest <= {"Shell"} else 2
    if len(found) < least or found.total() < len(project.files) / 5:
        return None
    return (
        f"Dotfiles, with settings for {listing([name for name, _ in found.most_common()], _MOST)}"
    )


def describe_subject(project: Project) -> str | None:
    """`A habit tracker`. None unless its code's words say that much."""
    code = _without_pages(_sources(project))
    subject = find_subject(project, code)
    # A mod speaks in the words of the game that it changes.
    return _a(subject) if subject and _built_with(project, code) != "for Minecraft" else None


def _built_with(project: Project, code: Sequence[TreeFile]) -> str:
    """`for Android`, `made with Flask` or `in Go`."""
    sort = _sort(project, code).get("is", "")
    if platform := re.match("Android|iOS|Arduino|Discord|Telegram|Minecraft", sort):
        return f"for {platform[0]}"
    if framework := re.match(r"(?:set of )?([A-Z]\S+(?: Native)?)", sort):
        return f"made with {framework[1]}"
    return f"in {_language(code)}"


def _seen_parts(project: Project, code: Sequence[TreeFile]) -> str | None:
    for part in _sort(project, code).get("parts", ()) if code else ():
        if len(topics := _topics(_stem(f) for f in code if _PARTS[part].search(f.path))) > 1:
            return f"{part} for {listing(topics, _MOST)}"
    return None


def describe_parts(project: Project) -> str | None:
    """`routes for posts and comments`. None unless its files' names say that much."""
    code = _without_pages(_sources(project))
    if parts := _seen_parts(project, code):
        return parts
    # The names of files are a poor guide, so it takes a few, and the longest files.
    topics = _topics(map(_stem, code[:12]))
    return f"code for {listing(topics, _MOST)}" if len(topics) > 2 else None


def _sources(project: Project) -> list[TreeFile]:
    """The longest first."""
    sources = [file for file in project.own_files if file.role == "source"] or project.own_files
    if any(file.path.startswith("src/") for file in sources):
        # Beside src/, lib/ is what the project stands on, and not what it is.
        sources = [file for file in sources if not file.path.startswith(("lib/", "libs/"))]
    # In a Unity project, the rest of Assets/ is mostly bought.
    scripts = [file for file in sources if re.search(r"Assets/_?Scripts/", file.path)]
    return sorted(scripts or sources, key=lambda file: -file.lines)


def _without_pages(sources: list[TreeFile]) -> list[TreeFile]:
    return [file for file in sources if file.language not in _PAGES] or sources


def _language(code: Sequence[TreeFile]) -> str:
    sizes: Counter[str] = Counter()
    for file in code:
        sizes[file.language or "code"] += min(file.lines, _LONG_FILE)
    return sizes.most_common(1)[0][0]


def _named_sort(project: Project, sources: list[TreeFile], kind: IntentFacts.Kind | None) -> str:
    code = _without_pages(sources)
    noun = "library" if kind and kind.name == "library" else "project" if code[1:] else "program"
    return _a(_sort(project, code).get("is", f"{{}} {noun}").format(_language(code)))


def _code(project: Project, sources: list[TreeFile], kind: IntentFacts.Kind | None) -> str:
    code = _without_pages(sources)
    numbered = [found for file in code if (found := _NUMBERED.search(file.path))]
    if len(numbers := {found[2] for found in numbered}) > 1 and len(numbered) > len(code) / 2:
        unit = f"numbered {numbered[0][1].lower()}"
        return f"Solutions in {_language(code)}, for {plural(len(numbers), unit)}"
    if subject := describe_subject(project):
        parts = _seen_parts(project, code)
        return f"{subject} {_built_with(project, code)}{f', with {parts}' if parts else ''}"
    sort = _named_sort(project, sources, kind)
    return f"{sort} with {parts}" if (parts := describe_parts(project)) else sort


def _sort(project: Project, sources: Sequence[TreeFile]) -> Mapping[str, Any]:
    """The first row of the table that fits, if any does."""
    health, language = project.facts.health, _language(sources)
    outlines = (project.outlines.get(file.path) for file in sources if file.language == language)
    imports = {
        each.module.partition("::")[0]
        for outline in outlines
        if outline
        for each in outline.imports
    }
    needs = {each.name for each in (health.dependencies if health else ()) if not each.is_dev}
    paths = [path for path, file in project.files.items() if file.role != "vendored"]
    basenames = {path.rpartition("/")[2] for path in paths}
    words = {word.lower() for file in sources for word in _words(_stem(file))}
    for row in load("about")["sort"]:
        # A dependency may be of a part in another language.
        used = imports if "{}" in row["is"] else imports | needs
        if (
            ("uses" in row and any(map(re.compile(row["uses"]).fullmatch, used)))
            or ("has" in row and any(map(re.compile(row["has"]).fullmatch, basenames)))
            or len(words.intersection(row.get("stems", "").split())) > 2
        ):
            return dict(row)
    if "manifest_version" in (project.read("manifest.json") or ""):
        return {"is": "browser extension"}
    if language in (*_PAGES, "JavaScript") and "mkdocs.yml" in paths:
        return {"is": "documentation site"}
    if language in (*_PAGES, "JavaScript") and any(path.endswith(".html") for path in paths):
        return {"is": "website"}
    return {}


def _words(name: str) -> list[str]:
    return [
        word
        for word in split_words(name)
        if word.isalpha() and (len(word) > 1 or not word.isupper())
    ]


def _stem(file: TreeFile) -> str:
    """Its name, or its folder's if it is called `index` or the like."""
    path = PurePosixPath(file.path)
    stem = path.name.partition(".")[0]
    return path.parent.name if stem in ("index", "page", "route", "mod", "main", "views") else stem


def _topics(names: Iterable[str]) -> list[str]:
    """The first few names that mean something, in words."""
    topics: list[str] = []
    seen: set[str] = set()
    for name in names:
        words = [word if word.isupper() else word.lower() for word in _words(name)]
        while words and is_among(words[-1].lower(), "plumbing"):
            words.pop()
        while words and words[0] in ("use", "get", "my", "I"):
            del words[0]
        keys = {word.lower().removesuffix("s") for word in words}
        is_word = all(re.search("[aeiouy]|[^a-z]", word) for word in words)
        if is_word and len("".join(words)) > 3 and len(words) < 4 and not keys & seen:
            seen |= keys
            topics.append(" ".join(words))
        if len(topics) == _MOST:
            break
    return topics


def _papers(project: Project) -> str:
    kept = [file for file in project.files.values() if not _PAPERWORK.search(file.path)]
    if not kept:
        return f"Nothing but {listing(list(project.files))}"
    kept.sort(key=lambda file: -file.size)
    role = Counter(file.role for file in kept).most_common(1)[0][0]
    names = [file.path.rpartition("/")[2] for file in kept if file.role == role]
    noun = {"docs": "document", "data": "data file"}.get(role, "file")
    return (
        f"{plural(len(names), noun)}: {listing(names)}" if names[1:] else f"One {noun}, {names[0]}"
    )
