"""What a project is made of, for one that says too little of what it is."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any

from graveyard.api import IntentFacts, Project, TreeFile, listing, plural, word_stem
from graveyard_intent.about.names import (
    definition_names,
    file_name,
    main_names,
    telling_stems,
    topics,
)
from graveyard_intent.about.own_code import find_bulk, own_code, worked_on
from graveyard_intent.about.readme import Offer
from graveyard_intent.about.records import find_records
from graveyard_intent.about.sorts import PAGES, find_sort, main_languages
from graveyard_intent.about.subject import find_subject
from graveyard_intent.about.uses import find_addresses, find_deeds
from graveyard_intent.articles import article
from graveyard_intent.purpose import package_names
from graveyard_intent.sentences import squash

_MOST = 4
_SLIGHT = 400
_SCRIPTS = ("Python", "Shell", "PowerShell", "Perl", "Ruby")
_PLUGIN = re.compile(r"(?:^|/)(?:plugins|modules|cogs|commands|controllers)/")
# Such a name says that it serves programs of a subject, and is not one.
_SERVES = re.compile(r"(?:lib|library|engine|framework|editor|plugins?)$")
# The parts that are named after what a user sees, the most telling first.
_PARTS = {
    "routes": re.compile(r"(?i)(?:^|/)(?:routes?|routers|controllers?)/|controller\."),
    "screens": re.compile(
        r"(?i)(?:^|/)screens?/|(?:screen|activity|fragment|viewcontroller)\.\w+$"
    ),
    "pages": re.compile(r"(?i)(?:^|/)pages/|(?<!stories/)page\.\w+$|\.html$"),
    "commands": re.compile(r"(?i)(?:^|/)(?:commands|cogs)/"),
}
_DECLARES_A_ROUTE = re.compile(
    r"""@(?:Get|Post|\w+Mapping)\b|\[(?:Http[A-Z]|Route\()|@\w+\.(?:route|get|post)\("""
    r"""|(?:\.|::)(?i:get|post|route|handlefunc)\(\s*["'`]/"""
)
_SETTINGS = re.compile(
    r"(?:^|/)(?:\.|dot[_-])config/([\w-]+)|(?:^|/)(?:\.|dot[_-])(bash|zsh|vim|tmux|emacs|git(?=config))"
    r"|^(?:\w+/)?(bash|zsh|vim)rc$|^(nvim|hypr|i3|sway|kitty|alacritty|fish|waybar|polybar|tmux|zsh|vim)/(?!.*\.sh$)"
)
_CONTAINER = re.compile(r"(?i)(?:^|/)(?:docker\w*|\.?devcontainer|examples?|tests?)/")
_NUMBERED = re.compile(
    r"(?i)(?:^|/)(day|week|lab|lesson|lecture|chapter|exercise|problem|task|assignment|question)"
    r"[ _-]?0*(\d+)"
)
_PAPERWORK = re.compile(r"(?i)(?:^|/)(?:\.|readme|licen[sc]e|copying|flake\.|shell\.nix)")


class Contents:
    """`names` are the project's own, squashed."""

    def __init__(
        self, project: Project, kind: IntentFacts.Kind | None, names: Collection[str] = ()
    ) -> None:
        self._project, self._kind, self._names = project, kind, names
        sources = own_code(project)
        is_slight = len(sources) <= _MOST and sum(file.lines for file in sources) < _SLIGHT
        self._sources = [] if is_slight and find_bulk(project) else sources
        self._code = [file for file in self._sources if file.language not in PAGES] or self._sources

    def describe(self) -> Offer | None:
        """`A Flask app with routes for posts and comments.`"""
        project, kind, code = self._project, self._kind, self._code
        if not project.files:
            return None
        if kind and kind.name == "scaffold":
            return Offer(self.in_brief(), kind.citation)
        text = self._summary() or _papers(project)
        return Offer(f"{text}.", project.cite(code[0].path if code else None))

    def in_brief(self, *, with_topics: bool = False) -> str:
        """To go with other words."""
        if (kind := self._kind) and kind.name == "scaffold":
            starter = f"{kind.generator} starter project" if kind.generator else "generated project"
            return f"{_a(starter)}, barely changed."
        if not self._code:
            return f"{_settings(self._project) or _papers(self._project)}."
        if self._whole or self._subject:
            return f"{self._whole or self._thing}."
        if self._deeds:
            return f"{self._thing} that {self._deeds[0]}."
        if with_topics and (parts := self._parts()):
            return f"{self._thing} with {parts}."
        if with_topics and self._topics[1:]:
            return f"{self._thing} with code for {listing(self._topics[:2])}."
        return f"{self._thing}."

    def _summary(self) -> str | None:
        """None if it has neither code nor settings."""
        if self._whole or not self._code:
            return self._whole
        parts = self._parts()
        if self._subject:
            return f"{self._thing}, with {parts}" if parts else self._thing
        deeds = self._deeds[:2]
        if (records := self._records()) and (records[1:] or not deeds):
            return f"{self._thing} to manage {listing(records, _MOST)}"
        said = f"{self._thing} that {listing(deeds)}" if deeds else self._thing
        if not parts and len(self._topics) > bool(deeds):
            parts = f"code for {listing(self._topics, _MOST)}"
        return f"{said}{',' if deeds else ''} with {parts}" if parts else said

    @cached_property
    def _whole(self) -> str | None:
        """For what is no one program."""
        settings = _settings(self._project)
        return settings if settings or not self._code else self._solutions() or self._collection()

    @cached_property
    def _worked_on(self) -> list[TreeFile]:
        return worked_on(self._project, self._code)

    @cached_property
    def _deeds(self) -> list[str]:
        """But for those that go without saying, as that a scraper scrapes."""
        said = {word_stem(word) for word in self._thing.split() if word[3:]}
        deeds = find_deeds(self._project, self._worked_on)
        return [deed for deed in deeds if said.isdisjoint(map(word_stem, deed.split()))]

    @cached_property
    def _topics(self) -> list[str]:
        project, code = self._project, self._worked_on
        but = (*self._names, *self._thing.lower().split())
        found = topics(main_names(project, code), _MOST, but)
        if len(found) < 2:
            # Any function's name is better than none.
            found = topics([*found, *definition_names(project, code)], 3, but)
        is_its_name = len(found) == 1 and any(squash(found[0]) in name for name in self._names)
        return [] if is_its_name else found

    def _records(self) -> list[str]:
        # A game adds and removes things too, and so does a native app with its widgets.
        sort = self._sort.get("is", "")
        is_an_app = re.match(r"(?!desktop|iOS|Android|SwiftUI).*\b(?:app|server|service)\b", sort)
        if not is_an_app or self.echoes("player"):
            return []
        found = find_records(self._project, self._code, _MOST)
        is_a_server = "routes" in self._sort.get("parts", ())
        return found if found[1:] or (is_a_server and not self._parts()) else []

    def _parts(self) -> str | None:
        """`routes for posts and comments`: what a user sees of it."""
        sources = self._sources if self._sort.get("is") == "website" else self._code
        for part in self._sort.get("parts", ()):
            files = [file for file in sources if _PARTS[part].search(file.path)]
            if part == "routes":  # Models and helpers lie among controllers, and answer nothing.
                read = self._project.read
                files = [f for f in files if _DECLARES_A_ROUTE.search(read(f.path) or "")]
            names = list(map(file_name, files))
            if part == "routes":
                names += find_addresses(self._project, self._code)
            if len(found := topics(names, _MOST)) > 1:
                return f"{part} for {listing(found, _MOST)}"
        return None

    def echoes(self, text: str) -> int:
        """How many telling words of a line are in the name of a file or a definition."""
        return len(telling_stems([text]) & self._stems)

    @cached_property
    def _stems(self) -> set[str]:
        files = map(file_name, self._code)
        return telling_stems([*files, *definition_names(self._project, self._code)])

    @cached_property
    def _sort(self) -> Mapping[str, Any]:
        return find_sort(self._project, self._code) if self._code else {}

    @cached_property
    def _subject(self) -> str | None:
        """`habit tracker`, if the words of its code say that much."""
        # A mod speaks in the words of the game that it changes.
        if "Minecraft" in self._sort.get("is", "") or any(map(_SERVES.search, self._names)):
            return None
        return find_subject(self._project, self._code, self._names)

    @property
    def _thing(self) -> str:
        """`A habit tracker for Android`, or else `An Android app in Kotlin`."""
        sort, language = self._sort.get("is", ""), listing(main_languages(self._code))
        if self._subject:
            return f"{_a(self._subject)} {_built_with(sort, language)}"
        starts = any(file.path.rpartition("/")[2].startswith("main.") for file in self._code)
        is_library = self._kind and self._kind.name == "library" and not starts
        noun = "library" if is_library else "project" if self._code[1:] else "program"
        if language.startswith("Other"):
            return _a(noun)
        return _a(sort.format(language) or f"{language} {noun}")

    def _solutions(self) -> str | None:
        numbered = [found for file in self._code if (found := _NUMBERED.search(file.path))]
        numbers = {int(found[2]) for found in numbered}
        if len(numbers) < 2 or len(numbered) <= len(self._code) / 2:
            return None
        unit, sort = numbered[0][1].lower(), self._sort.get("is", "")
        languages = Counter(file.language or "code" for file in self._code).most_common(2)
        common = [name for name, count in languages if count > len(self._code) / 5]
        solved = f"Solutions {_built_with(sort, listing(common or [languages[0][0]]))}"
        named = topics(main_names(self._project, self._code), _MOST, but=(*self._names, unit))
        among = f", with code for {listing(named, _MOST)}" if named[1:] else ""
        return f"{solved}, numbered by {unit}{among}"

    def _collection(self) -> str | None:
        """Scripts that hardly import one another have no one subject."""
        # Plugins, the pages of a site and the files of a framework are loaded without an import.
        scripts = [f for f in self._code if f.language in _SCRIPTS and not _PLUGIN.search(f.path)]
        is_whole = package_names(self._project) or self._sort.get("parts") == ["routes"]
        if is_whole or len(scripts) < max(5, 0.7 * len(self._code)):
            return None
        graph = self._project.graph
        if sum(bool(graph.importers.get(file.path)) for file in scripts) > len(scripts) / 5:
            return None
        found = topics(map(file_name, scripts), _MOST)
        languages = [
            name for name, _ in Counter(file.language or "" for file in scripts).most_common(3)
        ]
        among = f", among them {listing(found, _MOST)}" if found[1:] else ""
        return f"A collection of separate {listing(languages)} scripts{among}"


def _built_with(sort: str, language: str) -> str:
    """`for Android`, `made with Flask` or `in Go`."""
    if platform := re.match("Android|iOS|Arduino|Discord|Telegram", sort):
        return f"for {platform[0]}"
    if framework := re.match(r"(?:set of )?([A-Z]\S+(?: Native)?(?: and \S+)?)", sort):
        return f"made with {framework[1]}"
    return f"in {language}"


def _a(thing: str) -> str:
    return f"{article(thing).capitalize()} {thing}"


def _settings(project: Project) -> str | None:
    paths = (path for path in project.files if not _CONTAINER.search(path))
    found = Counter(m[m.lastindex or 0] for path in paths if (m := _SETTINGS.search(path)))
    # One program's settings are enough where all the code is what installs them.
    rest = {file.language for file in project.own_files if not _SETTINGS.search(file.path)}
    least = 1 if rest <= {"Shell"} else 2
    is_much = found.total() >= len(project.files) / 5 or {"bash", "vim"} <= found.keys()
    if len(found) < least or not is_much:
        return None
    return (
        f"Dotfiles, with settings for {listing([name for name, _ in found.most_common()], _MOST)}"
    )


def _papers(project: Project) -> str:
    kept = [file for file in project.files.values() if not _PAPERWORK.search(file.path)]
    if not kept:
        return f"Nothing but {listing(list(project.files))}"
    if bulk := find_bulk(project):
        what, kept = bulk
        folders = Counter(file.path.partition("/")[0] for file in kept if "/" in file.path)
        if len(folders) > 1 or what.startswith("test"):
            where = f" in {listing([name for name, _ in folders.most_common()])}" if folders else ""
            return f"{len(kept):,} {what}{where}"
    kept = [file for file in kept if file.role in ("docs", "data")] or kept
    kept.sort(key=lambda file: -file.size)
    role = Counter(file.role for file in kept).most_common(1)[0][0]
    names = [file.path.rpartition("/")[2] for file in kept if file.role == role]
    noun = "document" if role == "docs" else "file"
    return (
        f"{plural(len(names), noun)}: {listing(names)}" if names[1:] else f"One {noun}, {names[0]}"
    )
