"""Takes out of a text what may not leave the machine, or would differ tomorrow."""

import re
from collections.abc import Callable, Iterator
from pathlib import PurePath

from graveyard.api import Evidence, GitFacts

# Names that tell nothing about anybody, and are everyday words in a repository.
_COMMON_BRANCH = re.compile(
    r"HEAD|main|master|trunk|dev(elop(ment)?)?|next|staging|prod(uction)?|release|stable|origin"
    r"|upstream|tests?|docs|fix|feature|wip|source|code|\d+|.?"
)
_COMMON_NAME = re.compile(
    r"root|admin|users?|test(s|er)?|dev(eloper)?|unknown|author|your?|name|the|team|bot|git(hub)?"
    r"|code|e?mail|info|hello|contact|noreply|example|ubuntu|and|for|\d+|[ -~]{0,2}|.",
    re.IGNORECASE,
)
_BRANCH_FOLDERS = (
    "origin|upstream|refs|feature|feat|fix|bugfix|hotfix|chore|release|wip|claude|codex|cursor"
    "|copilot|dependabot|renovate"
)
_REPLACEMENTS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?i)\bfile://\S+", "[path]"),
        (r"(?i)\b[a-z][a-z+]{1,9}://(?:[^\s/]*@)?([\w.-]+)[^\s\"'`<>)\]]*", r"[link to \1]"),
        (r"(?<![\w.+-])[\w.+%\[\]-]+(?:@|%40)[^\W\d][\w-]*(?:\.[\w-]+)*(?::\S+)?", "[e-mail]"),
        (r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[^\W\d]{2,}", "[e-mail]"),
        (r"(?:(?<!\w)[A-Za-z]:[\\/]|\\\\\w)[^\s\"'`]*", "[path]"),
        (r"(?<![\w.*)\]}/-])(?:~\w*|/(?!api/)[\w.@+-]+)/[^\s\"'`)]*", "[path]"),
        # The branches that a merge names are often long deleted, so no list holds them.
        (r"(?i)\bmerged? (?:remote-tracking |pull request |branch|in |PR )[^\"”]*", "(a merge)"),
        (r"(?i)\bmerged? \S+ (?:into|to|with) [^\s\"”]+", "(a merge)"),
        (r"(?i)\b(branch|(?:WIP|index) on) (?:['`]\S+['`]|[^\s\[]+:)", r"\1 [branch]"),
        (r"\b\d[\d,.]* (?:day|week|month|year)s? ago\b", "some time ago"),
        (r"`[^`]*(?:[;{]|=>| = )[^`]*`", "[code]"),
    )
]
_BRANCH_LIKE = re.compile(rf"(?i)(?<![\w./-])(?:{_BRANCH_FOLDERS})/[\w./-]*\w")
_PLACEHOLDER = re.compile(r"\[(?:name|branch)-\d+\]")


class Scrubber:
    """Known names become numbered placeholders, so that a reply can have them put back."""

    def __init__(self, evidence: Evidence, mask: Callable[[str], str]) -> None:
        self._mask = mask
        self._folder = evidence.profile.path
        self._paths = "\n".join(f"/{file.path}" for file in evidence.files)
        health = evidence.facts.health
        self._comments = [todo.text for todo in health.todos if todo.text] if health else []
        branches = [name for name in _branches(evidence) if not self._names_own_code(name)]
        git = evidence.facts.git
        people = [name for name in _people(git) if not _COMMON_NAME.fullmatch(name)] if git else []
        self._names = {
            f"[{kind}-{number}]": name
            for kind, names in (("branch", branches), ("name", people))
            for number, name in enumerate(sorted(set(names)), 1)
        }
        self._placeholders = {name.lower(): holder for holder, name in self._names.items()}
        longest_first = sorted(self._placeholders, key=lambda name: (-len(name), name))
        self._known = re.compile(
            "|".join([r"\[[\w-]+\]", *map(_whole_word, longest_first)]), re.IGNORECASE
        )

    def clean(self, text: str) -> str:
        """The text on one line, fit to send."""
        for comment in self._comments:
            text = text.replace(f'"{comment}"', "[comment]")
        text = " ".join(self._mask(text).split())
        for folder in (self._folder, str(PurePath(self._folder).parent)):
            if " " in folder:  # A pattern cannot tell where such a path ends.
                text = text.replace(folder, "/a/folder")
        for pattern, replacement in _REPLACEMENTS:
            text = pattern.sub(replacement, text)
        text = self._known.sub(self._hide_name, text)
        return _BRANCH_LIKE.sub(self._hide_branch, text)

    def restore(self, text: str) -> str:
        """A model's words, with the names that it was not told."""
        return _PLACEHOLDER.sub(lambda found: self._names.get(found[0], found[0]), text)

    def _names_own_code(self, word: str) -> bool:
        """A branch called `login`, beside `login.py`, is a word that is sent in any case."""
        return re.search(rf"/{re.escape(word)}[./]", self._paths) is not None

    def _hide_name(self, found: re.Match[str]) -> str:
        bare = found[0].strip("[]")
        is_name = bare.lower() in self._placeholders or not found[0].startswith("[")
        return self._placeholders.get(bare.lower(), "[name]") if is_name else found[0]

    def _hide_branch(self, found: re.Match[str]) -> str:
        is_path = f"/{found[0]}" in self._paths or re.search(r"\.[a-z]{1,5}$", found[0])
        return found[0] if is_path else "[branch]"


def _whole_word(name: str) -> str:
    """In scripts that are written without spaces, a name has no edges."""
    return rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])"


def _branches(evidence: Evidence) -> Iterator[str]:
    git = evidence.facts.git
    names = [evidence.profile.judged_branch or ""]
    if git:
        names += [*git.branch_names, *(branch.name for branch in git.unmerged_branches)]
    for name in names:
        short = re.sub(r"^(?:origin|upstream)/", "", name)
        if not _COMMON_BRANCH.fullmatch(short):
            yield short


def _people(git: GitFacts) -> Iterator[str]:
    """Each way in which an author, or the account that hosts the project, may be written."""
    for author in git.authors:
        for alias in (author.name, *author.aliases):
            # GitHub's private addresses are `123+account@...`.
            words = re.sub(r"^\d+\+|@.*", "", alias).split()
            yield from (glue.join(words) for glue in (" ", "", "-", "_", "."))
            yield from (word.strip(",.()\"'") for word in words)
    for remote in git.remotes:
        if owner := re.search(r"(?:://[^/]+/|@[^/:]+:)([^/]+)/", remote):
            yield owner[1]
