"""What a project has to show, in names that stand in the files cited."""

import re
from collections import Counter
from pathlib import PurePosixPath

from graveyard.api import ArchitectureFacts, IntentFacts, listing, plural, quote
from graveyard_fusion.story.entry_point import Start, find_start
from graveyard_fusion.story.known_facts import STYLES, Known, Said
from graveyard_fusion.story.shared_clauses import series, stems

SIZE = ("architecture/substantial", "architecture/small", "architecture/too-little")
SLIGHT = 1_000
_MOST = 3
# What a user meets comes first.
_KINDS = {
    "command": "commands such as",
    "page": "pages such as",
    "route": "routes such as",
    "option": "options such as",
    "part": "parts such as",
    "function": "code such as",
}
_STARTS = {"page": "a site that opens at", "library": "a library that starts at"}
_FILLER = stems("the and for with that from your this app project code simple using into")
_AFTER_TITLE = re.compile(r": | [-\u2013\u2014] | \(")
_LONGEST_TITLE = 40


def round_size(known: Known) -> Said:
    """A bound, which holds even if some of the lines were copied in."""
    lines = int(1.1 * sum(file.lines for file in known.sources))
    step = 100 if lines < SLIGHT else 500
    text = f"under {(lines // step + 1) * step:,} lines"
    return Said(text, (known.evidence.cite(known.worked_on[0].path),), SIZE)


def what_is_built(known: Known, but: str | None = None) -> Said:
    """A phrase, such as `routes such as /rooms and /votes (server.go)`."""
    return _listed_features(known) or in_the_code(known, but)


def from_its_start(known: Known) -> Said:
    """The same, led by where it starts."""
    built = what_is_built(known)
    paths = {each.path or "" for each in built.citations}
    manifests = (each.citation for each in known.offers("extension"))
    if place := next((each for each in manifests if _are_beside(each.path or "", paths)), None):
        text = f"a browser extension, declared in {place.path}, with {built.text}"
    elif (start := find_start(known)) and _belong_together(start, paths):
        place, opening = start.place, _STARTS.get(start.kind, "a program that starts at")
        built = what_is_built(known, but=place.path)
        text = f"{opening} {place.path}{f', with {built.text}' if built.citations else ''}"
    elif any(each.is_library and each.is_publishable for each in known.health.manifests[:1]):
        return built._replace(text=f"a package for others to import, with {built.text}")
    else:
        return built
    places = (*built.citations[:1], place, *built.citations[1:])
    return Said(text, places, built.covers)


def _belong_together(start: Start, paths: set[str]) -> bool:
    """A front end's start does not lead a sentence on the back end."""
    path = start.place.path or ""
    is_alike = PurePosixPath(path).suffix in {PurePosixPath(each).suffix for each in paths}
    return bool(start.reached & paths) or (is_alike and (start.is_sole or _are_beside(path, paths)))


def _are_beside(path: str, others: set[str]) -> bool:
    """Whether they are all in its folder, or under it."""
    return all(PurePosixPath(each).is_relative_to(PurePosixPath(path).parent) for each in others)


def in_the_code(known: Known, but: str | None = None) -> Said:
    """The same, whatever the README says. `but` is a file that has been named already."""
    own, about = _sound_files(known), known.intent.about
    purpose = (
        stems(f"{known.evidence.profile.name} {about.text if about and about.is_described else ''}")
        - _FILLER
    )
    for kind, wording in _KINDS.items():
        found = [each for each in known.offers(kind) if each.citation.path in own]
        # What is named for its purpose comes first.
        found = sorted(found, key=lambda each: not purpose & stems(each.name))[:_MOST]
        if found[1:]:
            return Said(f"{wording} {_named(found)}", [each.citation for each in found], SIZE)
    paths = sorted((file.path for file in known.worked_on), key=lambda p: p.endswith(STYLES))
    paths = [path for path in paths if path != but][:_MOST]
    text = listing(list(_labels(paths).values()))
    if paths and known.sources[len(paths) + bool(but) :]:
        text = f"{plural(len(known.sources), 'source file')}, such as {text}"
    return Said(text, [known.evidence.cite(path) for path in paths], SIZE)


def _sound_files(known: Known) -> set[str]:
    """What is called unfinished is not also called built."""
    faults = (smell for smell in known.evidence.smells if smell.rule.startswith("ai-smells/"))
    return {file.path for file in known.worked_on} - {e.citations[0].path or "" for e in faults}


def _named(offers: list[ArchitectureFacts.Offer]) -> str:
    """Each file is named once. Those that need none come last, so as not to seem to share one."""
    placed, plain = [], []
    for path, file in _labels([each.citation.path or "" for each in offers]).items():
        names = [each.name for each in offers if each.citation.path == path]
        if offers[0].kind == "page" or (file.startswith(f"{names[0]}.") and not names[1:]):
            plain += names
        else:
            placed.append(f"{listing(names)} ({file})")
    return (listing if len(placed + plain) == len(offers) else series)(placed + plain)


def _labels(paths: list[str]) -> dict[str, str]:
    """A file's name, or its path if another of these has that name."""
    names = {path: path.rpartition("/")[2] for path in paths}
    counts = Counter(names.values())
    return {path: name if counts[name] == 1 else path for path, name in names.items()}


def _is_named_for(title: str, claim: IntentFacts.Claim) -> bool:
    """One word in common ties a title to code only if it is all of it, and the file's name."""
    words, file = stems(title) - _FILLER, PurePosixPath(claim.evidence[0].path or "")
    return len(words & stems(claim.explanation)) > 1 or set() < words <= stems(file.stem)


def _listed_features(known: Known) -> Said | None:
    """The owner's own words for it, where code is named for them."""
    if not (traced := known.finding("intent-drift/features-present")):
        return None
    own = _sound_files(known)
    titles = {
        claim.evidence[0].path or "": (title, claim.evidence[0])
        for claim in reversed(known.intent.claims)
        if claim.kind == "feature" and claim.status == "supported" and claim.evidence
        if claim.evidence[0].path in own
        if known.readme and claim.citation.path == known.readme.path
        if len(title := re.sub(r"^\W+", "", _AFTER_TITLE.split(claim.text)[0])) <= _LONGEST_TITLE
        # A README may list its files under the same heading.
        if _is_named_for(title, claim) and not re.search(r"\w[./]\w", title)
    }
    first = list(reversed(titles.items()))[:2]
    if len(first) < 2:
        return None
    labels = _labels([path for path, _ in first])
    named = listing([f"{quote(title)} ({labels[path]})" for path, (title, _) in first])
    places = [place for _, (_, place) in first]
    return Said(f"code for the README's features {named}", places, (*SIZE, traced.id))
