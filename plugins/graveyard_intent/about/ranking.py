"""Which of a project's own lines says best what it is, by the signs that each shows."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from graveyard.api import Citation
from graveyard_intent.about.contents import Contents
from graveyard_intent.about.lines import could_describe, signs_of
from graveyard_intent.about.names import telling_stems
from graveyard_intent.about.readme import Offer
from graveyard_intent.data_files import load

_FAIR, _FAIR_AS_OPENING = 17, 13
_FIRM, _FIRM_IN_ANY_SHAPE = 22, 26
_LEAD = 10
# So many lines further down, a document is about one of the parts.
_NEAR = 40
_SUPPORT = {"echoes_code", "seconded"}
_SHAPES = ("defines", "is_a_kind", "noun_phrase", "does", "label")


class Line(NamedTuple):
    """An offer, with all that speaks for it and against it."""

    text: str
    citation: Citation
    signs: set[str]

    @property
    def merit(self) -> int:
        return sum(load("about")["signs"][sign] for sign in self.signs)

    @property
    def has_shape(self) -> bool:
        return not self.signs.isdisjoint(_SHAPES)

    @property
    def is_fair(self) -> bool:
        """Whether it is worth showing on its own."""
        return self.merit >= (_FAIR_AS_OPENING if "opening" in self.signs else _FAIR)

    @property
    def is_firm(self) -> bool:
        """Whether it can be given as the description. Any other may only be quoted."""
        if self.has_shape:
            return self.merit >= _FIRM
        return self.merit >= _FIRM_IN_ANY_SHAPE and "statement" not in self.signs

    @property
    def is_borne_out(self) -> bool:
        return self.has_shape or not self.signs.isdisjoint(("echoes_code", "echoes_name"))

    @property
    def leads(self) -> bool:
        """What the README opens with is preferred to a line that scores a little more."""
        is_its_own = self.signs.isdisjoint(("side_document", "quote", "statement", "outshone"))
        return "opening" in self.signs and self.is_firm and is_its_own

    def reads_on(self, first: "Line") -> bool:
        """Whether it could follow that line. A comment may not be cited as a document."""
        if not self.signs.isdisjoint(
            ("comment", "statement", "personal", "title", "quote", "outshone")
        ):
            return False
        below = (self.citation.line or 0) - (first.citation.line or 0)
        if self.citation.path == first.citation.path and below > _NEAR:
            return False
        if "title" in first.signs and "opening" in self.signs:
            return self.is_fair
        if "goes_on" in self.signs and first.signs.isdisjoint(("echoes_code", "label")):
            return self.is_fair or "personal" in first.signs or "echoes_code" in self.signs
        goes_on = "opening" in first.signs and self.text.startswith("It ")
        is_a_thing = not self.signs.isdisjoint(("is_a_kind", "noun_phrase"))
        return self.is_fair and (goes_on or is_a_thing)


def rank(offers: Iterable[Offer], names: Collection[str], contents: Contents) -> list[Line]:
    """The best first."""
    fit = {each: telling_stems([each.text]) for each in offers if could_describe(each.text, names)}
    lines = []
    for offer, own in fit.items():
        echoes = contents.echoes(offer.text)
        others = {each: fit[each] for each in fit if each.citation.path != offer.citation.path}
        openings = [stems for each, stems in others.items() if "opening" in each.place]
        support = {
            "echoes_code": echoes,
            "echoes_code_well": echoes > 1 and echoes >= len(own) / 3,
            "seconded": any(len(own & stems) > 1 for stems in others.values()),
            # A manifest often comes with a starter or with copied code.
            "at_odds": "label" in offer.place
            and any(len(stems) > 1 for stems in openings)
            and all(map(own.isdisjoint, others.values())),
        }
        signs = signs_of(offer.text, names, is_opening="opening" in offer.place)
        signs.update(offer.place, filter(support.get, support))
        lines.append(Line(offer.text, offer.citation, signs))
    borne_out = any(each.is_firm and each.signs >= _SUPPORT | {"label"} for each in lines)
    for line in lines:
        if borne_out and "outlived" in line.signs and line.signs.isdisjoint(_SUPPORT):
            line.signs.add("outshone")
    return sorted(lines, key=lambda x: (not x.is_firm, not x.is_fair, -x.merit - _LEAD * x.leads))
