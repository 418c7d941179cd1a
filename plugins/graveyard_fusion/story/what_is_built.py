"""What a project has to show, in names that stand in the files cited."""

import re

from graveyard.api import ArchitectureFacts, listing, plural, quote
from graveyard_fusion.story.known_facts import Known, Said

SIZE = ("architecture/substantial", "architecture/small", "architecture/too-little")
_MOST = 3
# What a user meets comes first.
_KINDS = {
    "command": "commands such as",
    "page": "pages such as",
    "route": "routes such as",
    "part": "parts such as",
    "function": "code such as",
}
_AFTER_TITLE = re.compile(r": | [-\u2013\u2014] | \(")
_LONGEST_TITLE = 40


def what_is_built(known: Known) -> Said:
    """A phrase, such as `routes such as /rooms and /votes (server.go)`."""
    return _listed_features(known) or in_the_code(known)


def in_the_code(known: Known) -> Said:
    """The same, whatever the README says."""
    layout = known.evidence.facts.architecture
    own = {file.path for file in known.worked_on if not known.is_unused(file.path)}
    # What is called unfinished is not also called built.
    faults = (smell for smell in known.evidence.smells if smell.rule.startswith("ai-smells/"))
    own -= {smell.citations[0].path or "" for smell in faults}
    offers = [each for each in (layout.offers if layout else ()) if each.citation.path in own]
    for kind, wording in _KINDS.items():
        found = [each for each in offers if each.kind == kind][:_MOST]
        if found[1:]:
            return Said(f"{wording} {_named(found)}", [each.citation for each in found], SIZE)
    files = known.worked_on[:_MOST]
    text = listing([_name(file.path) for file in files])
    if known.sources[len(files) :]:
        text = f"{plural(len(known.sources), 'source file')}, such as {text}"
    return Said(text, [known.evidence.cite(file.path) for file in files], SIZE)


def _named(offers: list[ArchitectureFacts.Offer]) -> str:
    """Each with its file. Those that need none come last, so as not to seem to share another's."""
    paths = {each.citation.path or "" for each in offers}
    if len(paths) == 1:
        return f"{listing([each.name for each in offers])} ({_name(paths.pop())})"
    placed, plain = [], []
    for each in offers:
        file = _name(each.citation.path or "")
        if each.kind == "page" or file.startswith(f"{each.name}."):
            plain.append(each.name)
        else:
            placed.append(f"{each.name} ({file})")
    return listing(placed + plain)


def _listed_features(known: Known) -> Said | None:
    """The owner's own words for it, where code is named for them."""
    if not (traced := known.finding("intent-drift/features-present")):
        return None
    titles = {
        claim.evidence[0].path or "": (title, claim.evidence[0])
        for claim in reversed(known.intent.claims)
        if claim.kind == "feature" and claim.status == "supported" and claim.evidence
        if len(title := re.sub(r"^\W+", "", _AFTER_TITLE.split(claim.text)[0])) <= _LONGEST_TITLE
    }
    first = list(reversed(titles.items()))[:2]
    if len(first) < 2:
        return None
    named = listing([f"{quote(title)} ({_name(path)})" for path, (title, _) in first])
    places = [place for _, (_, place) in first]
    return Said(f"code for the README's features {named}", places, (*SIZE, traced.id))


def _name(path: str) -> str:
    return path.rpartition("/")[2]
