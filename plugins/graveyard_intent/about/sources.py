"""The places in which a project may say what it is, and how far each is trusted."""

import html
import re
from collections.abc import Iterator

from graveyard.api import Citation, Project
from graveyard_intent.about.lines import clean, is_unfit, started_thing, subject_words
from graveyard_intent.about.own_code import own_code
from graveyard_intent.about.readme import Offer, definitions, opening_lines, title_of
from graveyard_intent.documents import Document, read_document
from graveyard_intent.markdown import line_at, parse
from graveyard_intent.purpose import whole_sentences

_HEAD = 4_000
_SMALL = 10
_MOST_COMMITS = 300
_SIDE = re.compile(
    r"(?i)(?:^|/)(?:\.|_|examples?/|samples?/|demos?/|templates?/|(?:[^/]*[_-])?doc(?:s|umentation)?/|tests?/|scripts/|tools/|lib/)"
)
# Such a title often outlives the starter that it came with.
_STARTER = re.compile(r"(?i)\b(?:template|starter|boilerplate)\b")
_PAGE_TITLE = re.compile(
    r"(?i)<title>([^<>{}%]{3,120})</title>|\btitle: *[\"']([^\"'\n]{3,120})[\"']"
)
_WINDOW_TITLE = re.compile(
    r"(?m)(?:set_?caption|set_?(?:window_?)?title|(?<!plt)(?<!pyplot)\.title|(?:create|init)_?window|JFrame)"
    r"""\([^()"'\n]{,60}["']([^"'\n{}%]{3,60})["'] ?[,)]|^\W*(?:Plugin|Theme) Name: *(.{3,60})"""
    r"|<h1[^<>]{,200}>\s*([^<>{}%$@]{3,60})</h1>",
    re.IGNORECASE,
)
_MAIN_FILE = re.compile(r"(?i)(?:^|/)(?:main|app|index|home|game)\.\w+$")
_SITE_NAME = re.compile(
    r"""(?m)(?:^site_name:|^PROJECT_NAME *=|^config/name=|name="app_name">)"""
    r"""[ "']*([^\n"'<@$]{3,70})"""
)
_NAMING = re.compile(
    r"mkdocs\.ya?ml|Doxyfile|project\.godot|(?:android/)?app/src/main/res/values/strings\.xml"
)
_PAGE_DESCRIPTION = re.compile(
    r"""(?ix)<meta\s+name="description"\s+content="([^"<>]{9,400})"
      | name:\s*["']description["'],\s*content:\s*["']([^"'\n]{9,400})
      | (?:^\W{,8}(?:site_|config/|\w{1,4}\.)?(?:description|synopsis|summary|pkgdesc|sentence)
          | ^project_brief | \bAssemblyDescription | ^\.Nd
        )[^\w\n#]{1,20}([^\W_][^"<\n]{9,400})""",
    re.MULTILINE,
)
_PAGE = re.compile(r"(?:[^/]+/){,2}index\.html|(?:[^/]+/){,2}app/layout\.[jt]sx")
_METADATA = re.compile(
    r"(?:public/)?(?:manifest|metadata|plugin)\.json|_config\.yml|action\.ya?ml|PKGBUILD|DESCRIPTION"
    r"|project\.clj|package\.yaml|shard\.yml|SKILL\.md|[^/]+\.(?:cabal|nimble|opam|asd|rockspec)"
    r"|mkdocs\.ya?ml|(?:docs?/)?Doxyfile|project\.godot|library\.properties|dune-project|dub\.(?:json|sdl)"
    r"|META6?\.json|info\.rkt|app\.json|nuxt\.config\.[jt]s|(?:snap/)?snapcraft\.yaml|[^/]+\.1"
    r"|(?:[^/]+/)?src/[^/]+\.app\.src|src/main/resources/(?:plugin\.yml|fabric\.mod\.json)"
    r"|[^/]+\.(?:gemspec|podspec|(?:appdata|metainfo)\.xml)|(?:[^/]+/)?Properties/AssemblyInfo\.cs"
)
_OVERVIEW = re.compile(
    r"(?i)(?:\.planning/project|\.claude/claude|replit|gemini|docs?/(?:index|intro)"
    r"|(?:docs?/|memory-bank/)?(?:prd|spec|overview|design|vision|project[_-]?(?:plan|brief)))\.md"
)
_ASIDE_BUT_WHOLE = re.compile(r"(?:\.planning|\.claude|docs?)/(?:[^/]+\.md|Doxyfile)")
_INNER_README = re.compile(r"(?i)[^/]+/readme\.(?:md|rst|txt)")
_FRONT_FILE = re.compile(r"(?:src/)?(?:[^/]+/)?(?:__init__\.py|lib\.rs|doc\.go|(?:main|app)\.\w+)")
_HEADER = re.compile(
    r"(?:#!.*\n|#.*coding.*\n|<\?php|\s)*+"
    r'(?:r?"""([^"]{9,})|/\*([^/]{9,})|((?:(?://|#(?= )|--|;;).*\n)+))'
)
_HELP = re.compile(
    r"""(?:ArgumentParser\([^()]{,80}description=|#\[(?:command|clap)\([^()]{,80}about = )"""
    r"""["']([^"'\n]{9,300})"""
)


def own_readme(project: Project, documents: list[Document]) -> Document | None:
    """None if it is that of a starter which the project has outgrown."""
    readme = next((document for document in documents if document.kind == "readme"), None)
    title = title_of(readme) if readme else None
    is_left = readme and title and _STARTER.search(title.text) and _is_outlived(project, readme)
    return None if is_left else readme


def find_offers(
    project: Project, readme: Document | None, documents: list[Document], names: set[str]
) -> Iterator[Offer]:
    if readme:
        place = ("outlived",) if _is_outlived(project, readme) else ()
        yield from opening_lines(readme, names, *place)
        yield from definitions(readme, names, *place)
    yield from _from_manifests(project)
    for path in _shallowest(project, _METADATA) + _shallowest(project, _PAGE)[:1]:
        yield from _found_in(project, path, _PAGE_DESCRIPTION)
    others = [each for each in documents if each.kind == "agent-notes"]
    others += filter(
        None, (read_document(project, p, "plan") for p in _shallowest(project, _OVERVIEW))
    )
    for document in others:
        yield from opening_lines(document, names, "side_document")
    # With several, each is about a part.
    if len(inner := _shallowest(project, _INNER_README)) == 1 and _holds_most(project, inner[0]):
        part = read_document(project, inner[0], "readme")
        yield from opening_lines(part, names, "side_document") if part else ()
    yield from _from_header(project)
    yield from _from_first_commits(project)


def find_title(project: Project, readme: Document | None) -> Offer | None:
    """A name in words. One written as a folder's would only repeat that."""
    titles = [title_of(readme)] if readme else []
    for path in _shallowest(project, _PAGE)[:1]:
        titles += _found_in(project, path, _PAGE_TITLE)
    for path in _shallowest(project, _NAMING):
        titles += _found_in(project, path, _SITE_NAME)
    for path in _front_code(project):
        titles += _found_in(project, path, _WINDOW_TITLE)
    worded = (each for each in titles if each and " " in each.text and len(each.text) < 70)
    own = (each for each in worded if not (is_unfit(each.text) or _STARTER.search(each.text)))
    return next((each for each in own if subject_words(each.text)), None)


def _is_outlived(project: Project, readme: Document) -> bool:
    """Whether nearly all the work was done after its last change."""
    history = project.history
    later = history.commits[: len(history.commits) * 3 // 4][:_MOST_COMMITS]
    changed = {each.path for commit in later for each in history.changes.get(commit.id, ())}
    return len(later) > _SMALL and readme.path not in changed


def _front_code(project: Project) -> list[str]:
    """The main file, and the rest too if they are few. In a large app, a heading is a page's."""
    paths = sorted((file.path for file in own_code(project)), key=lambda path: path.count("/"))
    main = list(filter(_MAIN_FILE.search, paths))[:1]
    return main if paths[_SMALL:] else main + paths


def _from_manifests(project: Project) -> Iterator[Offer]:
    health = project.facts.health
    for manifest in health.manifests[:20] if health else ():
        is_root = "/" not in manifest.path
        if manifest.description and (is_root or _holds_most(project, manifest.path)):
            text = _first_sentence(manifest.description)
            yield Offer(text, project.cite(manifest.path), ("label",))


def _from_header(project: Project) -> Iterator[Offer]:
    """The opening comment of a package, or of the file that is most of the project."""
    sources = [file for file in project.own_files if file.role == "source"]
    total = sum(file.lines for file in sources)
    fronts = [p for p in _shallowest(project, _FRONT_FILE) if _holds_most(project, p)]
    for path in [*(file.path for file in sources if file.lines > total / 2), *fronts]:
        yield from _found_in(project, path, _HELP, "comment")
        if header := _HEADER.match((project.read(path) or "")[:_HEAD]):
            words = re.sub(r"(?m)^[\s/*#;!=-]+?(?=\w|$)", "", header[header.lastindex or 0])
            line = line_at(header.string, header.start(header.lastindex or 0))
            # Emacs Lisp opens with `tides.el --- Shows the tides  -*- settings -*-`.
            summary = re.match(r"\S+\.el --- (.+?)(?:-\*-|\n)", words)
            text = _first_sentence(summary[1] if summary else words)
            if path.rpartition("/")[2] not in text:
                place = ("comment", "label") if summary else ("comment",)
                yield Offer(text, project.cite(path, line), place)


def _from_first_commits(project: Project) -> Iterator[Offer]:
    """`Initial commit: a planner for deliveries`."""
    history = project.history
    for commit in [each for each in history.commits if each.id in history.audited][-3:]:
        if thing := started_thing(clean(commit.subject)):
            yield Offer(thing, Citation(commit=commit.id), ("commit",))


def _first_sentence(text: str) -> str:
    sentences = (said for block in parse(text[:_HEAD]) for _, said in whole_sentences(block))
    return clean(next(sentences, ""))


def _found_in(project: Project, path: str, pattern: re.Pattern[str], *place: str) -> list[Offer]:
    found = pattern.search((project.read(path) or "")[:_HEAD])
    if not found:
        return []
    text = _first_sentence(html.unescape(found[found.lastindex or 0]).rstrip("',"))
    line = line_at(found.string, found.start(found.lastindex or 0))
    return [Offer(text, project.cite(path, line), ("label", *place))]


def _shallowest(project: Project, pattern: re.Pattern[str]) -> list[str]:
    paths = [
        path
        for path, file in project.files.items()
        if file.role not in ("vendored", "generated") and pattern.fullmatch(path)
        if not _SIDE.search(path[: path.rfind("/") + 1]) or _ASIDE_BUT_WHOLE.fullmatch(path)
    ]
    return sorted(paths, key=lambda path: path.count("/"))[:3]


def _holds_most(project: Project, path: str) -> bool:
    """Whether most of the own code is in or under this file's folder."""
    folder = path[: path.rfind("/") + 1]
    inside = sum(file.lines for file in project.own_files if file.path.startswith(folder))
    is_own = any(file.path.startswith(folder) for file in own_code(project))
    return is_own and inside > 0.6 * sum(file.lines for file in project.own_files)
