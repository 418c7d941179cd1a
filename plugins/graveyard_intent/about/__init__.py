"""One line on what a project is: its own best words, completed by what it is made of."""

from graveyard.api import IntentFacts, Project, word_stem
from graveyard_intent.about.contents import Contents
from graveyard_intent.about.lines import has_a_kind, is_unfit, subject_words, trim
from graveyard_intent.about.ranking import Line, rank
from graveyard_intent.about.readme import Offer, title_of
from graveyard_intent.about.sources import find_offers, find_title, own_readme
from graveyard_intent.documents import Document
from graveyard_intent.purpose import own_names

_ROOM = 160
# With fewer words of its own, and echoes of them in the code, a line could be of many projects.
_ENOUGH = 4


def find_about(
    project: Project, documents: list[Document], kind: IntentFacts.Kind | None
) -> IntentFacts.About | None:
    """None only if it has no files."""
    readme = own_readme(project, documents)
    names = own_names(project, readme)
    names |= {name.removeprefix("about") for name in names} - {""}
    contents = Contents(project, kind, names)
    lines = rank(find_offers(project, readme, documents, names), names, contents)
    if lines and lines[0].is_firm:
        text = _with_next(lines, contents, names)
        # An opening that names its kind needs fewer words to be the owner's own description.
        names_it = {"opening", "noun_phrase"} <= lines[0].signs and has_a_kind(text)
        support = 2 if names_it and text.split()[3:] else min(contents.echoes(text), 2)
        is_only_a_name = text.isascii() and not text.split()[2:]
        if len(subject_words(text)) + support >= _ENOUGH and not is_only_a_name:
            title = title_of(readme) if readme else None
            if title and title.citation != lines[0].citation:
                text = _under(title.text.rstrip(".!"), text, contents)
            return IntentFacts.About(text=text, citation=lines[0].citation)
    return _by_contents(lines, find_title(project, readme), contents)


def _by_contents(
    lines: list[Line], title: Offer | None, contents: Contents
) -> IntentFacts.About | None:
    """Its best line is added as a quotation, which is true whatever the line turns out to be."""
    name = title.text.rstrip(".!") if title else ""
    # A file's opening comment that cannot stand as the description is mostly a notice.
    line = next((each for each in lines if each.is_fair and "comment" not in each.signs), None)
    if not (made := contents.describe()):
        return None
    if line and _news(line.text, f"{name} {made.text}"):
        text, quotation = made.text, _quoted(line)
        is_telling = (
            line.signs & {"noun_phrase", "defines", "is_a_kind"}
            and len(subject_words(line.text)) > 1
        )
        if is_telling or len(f"{name:20}: {text} {quotation}") > _ROOM:
            text = contents.in_brief(with_topics=not line.is_borne_out)
        made = Offer(f"{text} {quotation}", line.citation)
    return IntentFacts.About(
        text=made.text, citation=(title or made).citation, is_described=False, title=name or None
    )


def _quoted(line: Line) -> str:
    file = (line.citation.path or "First commit").rpartition("/")[2]
    return f'{"README" if file.lower().startswith("readme") else file}: "{line.text}"'


def _with_next(lines: list[Line], contents: Contents, names: set[str]) -> str:
    """The best line. If it is short or the code does not echo it, the next that reads on too."""
    best, *rest = lines
    text = trim(best.text, names)
    if "title" not in best.signs and len(subject_words(text)) > _ENOUGH and contents.echoes(text):
        return text
    others = (trim(each.text, names) for each in rest if each.reads_on(best))
    is_slight = len(text) < _ROOM / 3 or "personal" in best.signs
    fitting = (each for each in others if is_slight or len(text + each) < _ROOM - 2)
    more = next((each for each in fitting if _news(each, text) >= _ENOUGH), None)
    return f"{text}{'' if text[-1] in '.!。' else '.'} {more}" if more else text


def _under(title: str, text: str, contents: Contents) -> str:
    """A first heading may be a section's or a notice, so it has to show that it is a name."""
    is_a_name = (has_a_kind(title) or contents.echoes(title)) and not is_unfit(title)
    adds = " " in title and _news(title, text) and len(title) + len(text) < _ROOM - 2
    if (is_a_name and adds) or text.startswith("It "):
        return f"{title}{'.' if ':' in title + text else ':'} {text}"
    return text


def _news(line: str, said: str) -> int:
    """How many words it would add."""
    return len(set(map(word_stem, subject_words(line))) - set(map(word_stem, subject_words(said))))
