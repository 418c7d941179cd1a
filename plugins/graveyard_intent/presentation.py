"""Whether a README shows the project as released, as running, and how to use it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from graveyard.api import IntentFacts, Project
from graveyard_intent.documents import Document
from graveyard_intent.markdown import Block, plain, shorten
from graveyard_intent.purpose import is_introduction, own_names, package_names
from graveyard_intent.sentences import squash

Declaration = IntentFacts.Declaration

_URL = re.compile(r"https?://[^\s<>()\"'`\]]+")
_INSTALL = re.compile(
    r"\b(?:(?:npm|pnpm|yarn|bun) (?:global )?(?:i|install|add)|npx|uvx|(?:pip[3x]?|uv tool|gem|brew"
    r"|cargo|luarocks) install|(?:cargo|uv|poetry|pub) add|composer require|dotnet add package)"
    r"(?: -[\w-]+)* [\"']?(?:[\w-]+/[\w-]+/)?(@?[\w./-]+)"
)
_REGISTRY = re.compile(
    r"shields\.io/(?:npm|pypi|crates|gem|nuget|pub|packagist|maven-central|hexpm)/|badge\.fury\.io"
    r"|npmjs\.(?:com|org)/package|pypi\.org/project|crates\.io/crates|rubygems\.org/gems"
)
_BADGE = re.compile(r"shields\.io|badge\.fury\.io/.*\.(?:svg|png)")
_TOOLTIP = re.compile(r' "[^"]*"\)')
_STORE = re.compile(
    r"chromewebstore\.google|chrome\.google\.com/webstore|addons\.mozilla\.org|apps\.apple\.com"
    r"|play\.google\.com/store/apps|marketplace\.visualstudio\.com/items|\w\.itch\.io/|f-droid\.org"
    r"|store\.steampowered\.com/app|flathub\.org/apps|itunes\.apple\.com/.*app/"
    r"|apps\.microsoft\.com|microsoft\.com/(?:store/apps|addons/detail)|snapcraft\.io/(?!docs|static)"
    r"|open-vsx\.org/extension|plugins\.jetbrains\.com/plugin|greasyfork\.org/.*scripts"
    r"|figma\.com/community/plugin|extensions\.gnome\.org/extension|addons\.opera\.com"
)
_DOWNLOADS = re.compile(r"github\.com/[^/]+/[^/]+/releases")
# The words of an offer that names no product: "Get it on Google Play".
_OFFER = re.compile(
    r"(?:\W|\b(?:download|get|install|play|try|find|available|published|released|live|now|out|free"
    r"|it|is|s|this|the|here|on|in|at|from|for|and|or|via|you|can|also|directly|link|page|latest"
    r"|version|app|game|extension|add|ons?|addons?|plugin|store|appstore|playstore|web|webstore"
    r"|google|apple|ios|iphone|ipad|mac|macos|android|chrome|firefox|mozilla|edge|microsoft|itch"
    r"|io|steam|f|droid|flathub|vs|code|marketplace|browser|itunes)\b)*"
)
_OFFER_SECTION = re.compile(r"download|install|\bget\b|\bplay\b|\btry\b|store|availab|links|demo")
_OTHERS = re.compile(
    r"\b(?:needs?|requir|prerequisite|depend|inspir|similar|alternative|clone of|credit|thank|asset"
    r"|related|recommend|used by|built with|made with)"
)
_LIVE = re.compile(
    r"\b(?:(?<!\.)live(?!-| (?!at|on|here|now|demo|site|app|version|link|url|web|preview|ex)\w)"
    r"|demo|try it|play (?:it|now|here|online|the)"
    r"|visit(?! (?:its|their))|(?<!self.)hosted|deployed|available (?:at|here|online)"
    r"|(?<!its )(?<!their )(?<!your )website|check it out)\b"
)
_BESIDE_IT = re.compile(r"(?i)\bdocumentation\b|\balso has\b|\binspired by\b")
_HOSTED = re.compile(
    r"\.(?:github\.io|vercel\.app|netlify\.(?:app|com)|herokuapp\.com|pages\.dev|web\.app|fly\.dev"
    r"|onrender\.com|streamlit\.app|surge\.sh)"
)
_NOT_LIVE = re.compile(
    r"localhost|//\d|your|example\.|user-?name|\.\.\.|github(?:usercontent)?\.com|gitlab\.com"
    r"|youtu|vimeo|loom\.|shields\.io|imgur|wikipedia|drive\.google|\.(?:png|gif|jpe?g|svg|mp4)"
    r"|\.(?:exe|msi|zip)$"
    r"|discord\.|t\.me/|twitter\.com|[{$]"
    r"|/(?:coverage|lcov|bench(?:marks?)?|javadocs?|apidocs?)\b|//(?:console|developers?)\."
    # A site is offered by its front page. What lies this deep is a report, a manual or a tool.
    r"|//[^/#?]+(?:/[^/#?]+){3}"
)
_PICTURE = re.compile(
    r"!\[([^\[\]]*)\]\(([^()\s]+)|<(?:img|video)\b[^<>]*?src ?= ?[\"']([^\"']+)|image:: (\S+)"
)
_NOT_A_SCREENSHOT = re.compile(
    r"logo|icon|badge|shields\.io|banner|\.svg|diagram|architecture|button|travis|avatar|coffee"
    r"|appveyor|circleci|codecov|ko-fi|placeholder|header|app.?store|google.?play|download|get.it.on"
)
_VIDEO = re.compile(r"youtu\.?be|asciinema\.org|loom\.com|vimeo\.com|user-attachments/assets")
_USAGE = re.compile(
    r"\b(?:usage|how to (?:use|run|play)|getting started|quick ?(?:start|reference)|running|run"
    r"|controls|commands|examples?|install\w*|set.?up|build\w*|uso|instala\w+)\b|使用|开始|安装"
)
# Getting a copy is not yet using it.
_ONLY_FETCHES = re.compile(
    r"(?i)[\W\d]{,12}(?:(?:git clone|gh repo clone|cd) [^&;]*(?:&& cd [^&;]*)?"
    r"|(?:clone|fork|download) (?:the|this) (?:repo|repository|project)\W*|bash|sh|shell)?"
)
_UNWRITTEN = re.compile(r"(?i)\W*(?:to-?do|tb[ad]|wip|fixme|coming soon)(?:\W*$|:)")
# "Reads prices from any Acme website" names what it works on, and not where it is.
_ITS_SUBJECT = re.compile(
    r"(?i)\b(?:from|any|scrap\w+|wrap\w+|(?:client|api|library|sdk|bot) (?:for|to|of))"
    r" (?:(?!our |my |project)\S+ ){,3}\W?website\b"
)


def find_presentation(project: Project, readme: Document) -> Iterator[Declaration]:
    """The `released`, `demo` and `usage` declarations."""
    packages = package_names(project)
    names = {name for name in own_names(project, readme) if len(name) > 3}
    unwritten = {
        block.section
        for heading, block in pairwise(readme.blocks)
        if heading.kind == "heading" and block.kind in ("prose", "bullet")
        if _UNWRITTEN.match(block.text)
    }
    for block in readme.blocks:
        for number, line in block.lines():
            if offer := _install_command(line, packages) or _release_link(block, line, names):
                yield Declaration(
                    kind="released",
                    text=shorten(offer.rstrip(".,;:!*")),
                    citation=readme.cite(number),
                    certainty=_how_surely_released(offer.lower()),
                )
            if shown := _screenshot(project, block, line):
                yield Declaration(kind="demo", text=shorten(shown), citation=readme.cite(number))
        is_written = not any(f"{block.section} / ".startswith(f"{each} / ") for each in unwritten)
        if block.kind != "heading" and is_written and _explains_use(block):
            text = shorten(block.raw.strip().partition("\n")[0])
            yield Declaration(kind="usage", text=text, citation=readme.cite(block.line))


def _how_surely_released(offer: str) -> float:
    """A store lists only what was published. Commands and badges are often written in advance."""
    if _STORE.search(offer):
        return 1
    return 0.5 if _REGISTRY.search(offer) or _DOWNLOADS.search(offer) or " " in offer else 0.8


def _install_command(line: str, packages: set[str]) -> str | None:
    if not any(verb in line for verb in (" i", " add", "npx", "uvx", " require")):
        return None
    return next((each[0] for each in _INSTALL.finditer(line) if squash(each[1]) in packages), None)


def _release_link(block: Block, line: str, names: set[str]) -> str | None:
    if (
        "http" not in line
        or block.kind == "code"
        or re.search("(?i)coming|soon|once|will be", line)
    ):
        return None
    found = (url for url in _URL.findall(line) if _is_release(block, line, url, names))
    # A badge's picture comes before the page that it leads to.
    return min(found, key=lambda url: bool(_BADGE.search(url)), default=None)


def _is_release(block: Block, line: str, url: str, names: set[str]) -> bool:
    """Whether a link leads to this project in a registry, in a store or running."""
    url = url.lower()
    is_own = any(name in squash(url) for name in names)
    if _REGISTRY.search(url) or _STORE.search(url) or _DOWNLOADS.search(url):
        is_offered = _STORE.search(url) and _is_offer(block, line, names)
        is_button = _DOWNLOADS.search(url) and not block.headings and "![" in line
        return bool(is_own or is_offered or is_button) and not re.search(r"your|/tag/|\.\.\.", url)
    if _NOT_LIVE.search(url):
        return False
    sentences = re.split(r"\. +(?=[A-Z])", line)
    sentence = next((each for each in sentences if url in each.lower()), line)
    if _BESIDE_IT.search(_URL.sub("", sentence)):
        return False
    words = _ITS_SUBJECT.sub("", _URL.sub("", _TOOLTIP.sub(")", sentence))).lower()
    says_live = _LIVE.search(" ".join((words, *block.headings[-1:])))
    is_up_front = is_introduction(block) or re.search("demo|live", block.section)
    return bool((is_own and _HOSTED.search(url)) or (says_live and is_up_front))


def _is_offer(block: Block, line: str, names: set[str]) -> bool:
    """Whether a store link is put forward as the project's own, by naming nothing else."""
    lead = block.lead if block.kind == "bullet" else ""
    if _OTHERS.search(_URL.sub("", f"{block.section} {lead} {block.text}").lower()):
        return False
    is_up_front = is_introduction(block) or _OFFER_SECTION.search(block.headings[-1])
    if not (is_up_front or re.search(r"(?i)download|get it|available|badge", line)):
        return False
    sentences = re.split(r"(?<=[.!?])\s+", line)
    said = plain(next((each for each in sentences if _STORE.search(each.lower())), line))
    words = _URL.sub("", said).lower().split()
    return bool(_OFFER.fullmatch(" ".join(word for word in words if squash(word) not in names)))


def _screenshot(project: Project, block: Block, line: str) -> str | None:
    if block.kind == "code" or not ("![" in line or "src" in line or "::" in line or "//" in line):
        return None
    for label, *sources in _PICTURE.findall(line):
        source = "".join(sources)
        path = re.sub(r"^\.?/|\?.*", "", source).replace("%20", " ")
        is_there = source.startswith("http") or path in project.files
        if is_there and not _NOT_A_SCREENSHOT.search(f"{label} {source}".lower()):
            return source
    is_demo = "demo" in f"{block.section} {line}".lower() or line.startswith("https://github.com/")
    return next((url for url in _URL.findall(line) if is_demo and _VIDEO.search(url)), None)


def _explains_use(block: Block) -> bool:
    if all(_ONLY_FETCHES.fullmatch(line.strip()) for line in block.raw.splitlines()):
        return False
    if not block.headings:
        return block.kind == "code"
    is_concrete = block.kind != "prose" or "`" in block.raw or len(block.raw) > 80
    return is_concrete and bool(_USAGE.search(block.section))
