"""One line on what a project is: its own best words, completed by what it is made of."""

import re
from itertools import takewhile

from graveyard.api import IntentFacts, Project, word_stem
from graveyard_intent.about.contents import Contents
from graveyard_intent.about.lines import (
    FAIR,
    has_a_kind,
    is_definition,
    merit,
    reads_on,
    subject_words,
    trim,
)
from graveyard_intent.about.names import telling_stems
from graveyard_intent.about.readme import Offer, find_features
from graveyard_intent.about.sources import find_offers, find_title
from graveyard_intent.documents import Document
from graveyard_intent.purpose import own_names

# With fewer words a line may be a slogan or an aside: for no, one and two signs that it is not.
_ENOUGH_WORDS = (7, 5, 2)
_SHORT = 40
_OPENING = 4_000
# It names a thing, and what the thing is for or of.
_DEFINITION = re.compile(r"(?:An?|My) .+ (?:for|of|from|that|which) \S+ \S")


def find_about(
    project: Project, documents: list[Document], kind: IntentFacts.Kind | None
) -> IntentFacts.About | None:
    """None only if it has no files."""
    readme = next((document for document in documents if document.kind == "readme"), None)
    names = own_names(project, readme)
    names |= {name.removeprefix("about") for name in names} - {""}
    title, contents = find_title(project, readme), Contents(project, kind, names)

    def score(offer: Offer) -> float:
        text, is_label, is_opening = offer.text, offer.is_label, offer.is_opening
        return offer.trust * merit(text, names, is_label=is_label, is_opening=is_opening)

    offers = sorted(find_offers(project, documents, names), key=score, reverse=True)
    if fair := list(takewhile(lambda offer: score(offer) >= FAIR, offers)):
        if readme and any(each.citation.path == readme.path for each in fair):
            fair = [each for each in fair if not _is_left_over(each, readme, contents)]
        text = _completed(fair, title, contents, names)
        return IntentFacts.About(text=text, citation=fair[0].citation)
    if not (made := contents.describe(find_features(readme))):
        return None
    return IntentFacts.About(
        text=made.text,
        citation=(title or made).citation,
        is_described=False,
        title=title.text.rstrip(".!") if title else None,
    )


def _is_left_over(offer: Offer, readme: Document, contents: Contents) -> bool:
    """A description that came with a copied manifest has no echo in the README or the code."""
    if not offer.is_label or offer.citation.path == readme.path or contents.echoes(offer.text):
        return False
    return telling_stems([offer.text]).isdisjoint(telling_stems([readme.text[:_OPENING]]))


def _completed(fair: list[Offer], title: Offer | None, contents: Contents, names: set[str]) -> str:
    """The best line. While it says little: its title, the next best line, and its contents."""
    best, text = fair[0], trim(fair[0].text, names)
    if title and title.citation != best.citation and _news(title.text, text):
        is_a_name = title.text.count(" ") < 4 and has_a_kind(title.text) and not has_a_kind(text)
        if is_a_name or len(subject_words(text)) < 3 or text.startswith("It "):
            text = f"{title.text.rstrip('.!')}: {text}"
    # A comment stays apart: the citation tells whether the line may be sent to a model.
    rest = [each.text for each in fair[1:] if not each.is_comment]
    if not _says_little(text, contents):
        rest = [each for each in rest if len(text) < _SHORT and is_definition(each, names)]
    others = (trim(each, names) for each in rest)
    more = (each for each in others if reads_on(each) and _news(each, text) > 2)
    text = _joined(text, next(more, ""))
    return _joined(text, _contents_after(text, contents))


def _contents_after(text: str, contents: Contents) -> str:
    """Empty unless they add something. A subject is worth more than the names of files."""
    if _DEFINITION.match(text):
        return ""
    is_vague, words = _says_little(text, contents), len(subject_words(text))
    if has_a_kind(text):
        is_vague = is_vague and (words < 3 or (words == 3 and bool(contents.subject)))
    elif not is_vague and contents.echoes(text) < 2:
        is_vague = bool(contents.subject)
    made = contents.summary() if is_vague else None
    return f"{made}." if made and _news(made, text) >= (1 if contents.subject else 2) else ""


def _says_little(text: str, contents: Contents) -> bool:
    """A short line must name a kind of thing, and something that the code has too."""
    words = subject_words(text)
    if len(words) >= max(_ENOUGH_WORDS):
        return False
    signs = has_a_kind(text) + min(contents.echoes(text), 2)
    return len(words) < _ENOUGH_WORDS[min(signs, 2)]


def _news(line: str, said: str) -> int:
    """How many words it would add."""
    return len(set(map(word_stem, subject_words(line))) - set(map(word_stem, subject_words(said))))


def _joined(first: str, second: str) -> str:
    return f"{first}{'' if first[-1] in '.!。' else '.'} {second}" if second else first
