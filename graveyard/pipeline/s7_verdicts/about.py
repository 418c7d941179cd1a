"""What a project is, and when it was last worked on, whoever judges it."""

import re
from collections.abc import Callable
from datetime import date

from graveyard.model.base import Category
from graveyard.model.text import listing, one_line
from graveyard.model.verdict import Case
from graveyard.model.words import split_words

_LONGEST = 160
_HOME_PAGE = re.compile(r"(?i)[\w-]+\.(?:git(?:hub|lab)\.io|com|net|org|me)")
_TOPICS = re.compile(r"(,? with code for )([^.]+)")
_SORT_IN_LANGUAGE = re.compile(r"An? (\S+) (in .+)")


def about(case: Case, category: Category, mask: Callable[[str], str]) -> str | None:
    """The project's own description, else GitHub's, else its name and what it is made of."""
    intent = case.evidence.facts.intent
    own = intent.about if intent else None
    line = case.github.description if case.github else None
    if category == "personal" and not case.evidence.files and _is_a_profile(case):
        line = "The README of your profile page."
    elif own and own.is_described:
        line = own.text
    elif own and not line:
        # The folder's name is not part of the commit, so no extractor knows it.
        name = _in_words(mask(case.evidence.profile.account_and_name[1]))
        made = _without_name(own.text, name)
        if category == "practice":
            made = re.sub(
                r"^(An? \S+) (?=(?:project|program)(?! in| made| for))", r"\1 practice ", made
            )
        elif category == "personal" and _HOME_PAGE.fullmatch(name):
            made = "A personal website."
        line = _named(_with_title(name, own.title), made)
    return one_line(mask(line), _LONGEST) if line else None


def _without_name(made: str, name: str) -> str:
    """Its name is not said again among the things that it has code for."""
    if found := _TOPICS.search(made.partition('"')[0]):
        said = "".join(split_words(name)).lower()
        rest = [x for x in re.split(", | and ", found[2]) if x.replace(" ", "").lower() != said]
        return made.replace(found[0], found[1] + listing(rest, len(rest)) if rest else "", 1)
    return made


def _in_words(name: str) -> str:
    """`Tea timer`, of `tea-timer`."""
    words = re.sub(r"[\s_-]+", " ", name).strip()
    return words[0].upper() + words[1:] if re.match(r"[a-z\d]+(?: |$)", words) else words


def _with_title(name: str, title: str | None) -> str:
    """A title may be that of one page or one chapter, so it does not replace an unlike name."""
    if not title:
        return name
    words = [word.lower() for word in split_words(title)]
    said = "".join(split_words(name)).lower()
    is_alike = said in "".join(words) or any(word in said for word in words if word[3:])
    return title if is_alike else f'{name} ("{title}")'


def _is_a_profile(case: Case) -> bool:
    """A forge shows the repository that is named after an account as that account's page."""
    account, name = case.evidence.profile.account_and_name
    git = case.evidence.facts.git
    addresses = (f"/{account}/{name}", *(git.remotes if git else ()))
    return any(re.search(r"(?i)[/:]([\w-]+)/\1(?:\.git)?$", each) for each in addresses)


def _named(name: str, made: str) -> str:
    """`Tea timer: a Flask app`, but `Tea bot in Go`."""
    if re.match(rf"(?i)an? {re.escape(name)} (?:in|made|for) ", made):
        return made
    if made.startswith("Dotfiles,") and "dotfiles" in name.lower():
        return name + made.removeprefix("Dotfiles")
    sort = _SORT_IN_LANGUAGE.fullmatch(made)
    if sort and name.lower().endswith(f" {sort[1]}"):
        return f"{name} {sort[2]}"
    return f"{name}: {made[0].lower()}{made[1:]}" if name else made


def last_worked(case: Case) -> date | None:
    git = case.evidence.facts.git
    days = git.work_until(case.as_of) if git else []
    return days[-1].date if days else None
