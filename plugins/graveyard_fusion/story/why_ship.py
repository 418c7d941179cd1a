"""Why SHIP: what shows that it is done."""

import re
from collections.abc import Iterator

from graveyard.api import Citation, quote
from graveyard_fusion.story.known_facts import FIRM, Known, Said
from graveyard_fusion.story.shared_clauses import series, size_of, tests_of

# Each of these is a whole answer.
_DONE = (
    "intent-drift/published",
    "git-forensics/released",
    "github/released",
    "git-forensics/mature",
    "intent-drift/declared-finished",
    "intent-drift/plan-done",
)
_MOST_CLAUSES = 4
_POLISH = re.compile(r"(?i)readme|\bdocs?\b|documentation|licen[sc]e|screenshot|\btypos?\b|\bicon")
_COMMAND = re.compile(
    r"(?:\$ )?((?:npm|npx|yarn|pnpm|bun|node|python3?|cargo|go|dotnet|lein|make|docker|java|mvn"
    r"|gradle|ruby|flutter|stack|uv)\b(?! i(?:nstall)?$)[^#]{,40}|\./[^#]{1,40})"
)
_ASIDE = re.compile(r"(?:^|/)(?:\.|(?:docs?|hooks|scripts|tools|examples?|samples?)/)")


def why_done(known: Known, *, has_blockers: bool) -> Said | None:
    """What is there to use, what offers it to a user, and how the work ended."""
    if answer := known.finding(*_DONE, least=FIRM):
        return Said.of(answer)
    if not known.sources:
        return None
    signs = list(_signs_of_being_done(known))
    if not signs:
        opening = "It may be done, though little shows it"
    elif is_unsure(known):
        opening = "It may well be done"
    else:
        opening = "It looks nearly done" if has_blockers else "It looks done"
    built = _what_is_built(known, is_needed=not signs)
    said = [*filter(None, (built, *signs, _ending(known)))][:_MOST_CLAUSES]
    return Said.joined(f"{opening}: {series([each.clause for each in said])}.", said)


def is_unsure(known: Known) -> bool:
    """Whether it should be tried before anyone calls it finished."""
    return known.outcome.confidence == "low" or len(list(_signs_of_being_done(known))) < 2


def _what_is_built(known: Known, *, is_needed: bool) -> Said | None:
    """Names of files say less than pages or commands do, so they are a last resort."""
    size, parts, kind = size_of(known), known.intent.parts, known.intent.kind
    things = [parts] if parts and (is_needed or not parts.startswith("code for")) else []
    start = kind.citation if kind and kind.reason.startswith("it starts at") else None
    path = start.path if start else None
    if start and path and not _ASIDE.search(path) and any(f.path == path for f in known.sources):
        text = " ".join((f"an entry point ({path})", *(f"and {each}" for each in things)))
        return Said(f"it has {text}", (start,), size.covers)
    if things:
        return size._replace(text=f"it has {things[0]}")
    return size._replace(text=f"it has code in {known.sources[0].path}") if is_needed else None


def _signs_of_being_done(known: Known) -> Iterator[Said]:
    """Those that say most about a finished thing come first."""
    if release := _release(known):
        yield release
    if features := known.finding("intent-drift/features-present"):
        claims = (each for each in known.intent.claims if each.citation == features.citations[0])
        example = next((f", such as {quote(each.text, 40)}," for each in claims), "")
        text = f"features that its README lists{example} can be traced to code"
        yield Said(text, features.citations, (features.id,))
    if shown := known.finding("intent-drift/presented"):
        usage = known.intent.declared("usage")
        command = _COMMAND.fullmatch(usage.text) if usage else None
        text = shown.text
        if command:
            text = text.replace("instructions", f"instructions ({quote(command[1])})")
        yield Said(text, shown.citations, (shown.id, "intent-drift/small-on-purpose"))
    if packaged := known.finding("code-health/packaged"):
        yield Said.of(packaged)._replace(text=packaged.text.partition(", with ")[0])
    if hosting := known.finding("code-health/deployed"):
        text = f"{hosting.citations[0].label} sets up its deployment"
        yield Said(text, hosting.citations, (hosting.id,))
    if tests := tests_of(known):
        yield tests._replace(text=f"it has {tests.text}")


def _release(known: Known) -> Said | None:
    covers = (known.release.id,) if known.release else ()
    released = known.release.citations[0].commit if known.release else None
    if tag := next((each for each in known.git.tags if each.commit == released), None):
        text = f"it was tagged {tag.name} in {tag.date:%B %Y}"
        return Said(text, (Citation(commit=tag.commit),), covers)
    if known.release and len(bumps := known.git.releases) > 1:
        text = f"several commits name a version, the last being {quote(bumps[0].subject, 40)}"
        return Said(text, (Citation(commit=bumps[0].commit),), covers)
    if offer := known.intent.declared("released"):
        return Said(f"its README offers it as {quote(offer.text)}", (offer.citation,), covers)
    return None


def _ending(known: Known) -> Said | None:
    """Only what the history shows. Why the work stopped is not in it."""
    calm = known.finding("git-forensics/settled")
    written = known.finding("git-forensics/written-up")
    covers = tuple(each.id for each in (calm, written) if each)
    last = next((each for each in known.git.recent if each.date <= known.as_of), None)
    if covers and last and _POLISH.search(last.subject) and last.own_files_changed < 2:
        text = f"the work ends on {quote(last.subject, 40)}"
        return Said(text, (Citation(commit=last.commit),), covers)
    return Said(calm.text.partition(", and ")[0], calm.citations, covers) if calm else None
