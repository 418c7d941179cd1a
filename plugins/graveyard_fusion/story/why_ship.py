"""Why SHIP: what shows that it is done. Each sign is told as it was seen, and where."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from graveyard.api import Citation, Finding, GitFacts, IntentFacts, listing, quote
from graveyard_fusion.story.known_facts import FIRM, Known, Said
from graveyard_fusion.story.last_commits import MENDS, POLISH, finishing
from graveyard_fusion.story.shared_clauses import BADGE, series, tests_of
from graveyard_fusion.story.what_is_built import OTHER_FILES, what_is_built, wiring

# Each of these is a whole answer.
_DONE = (
    "git-forensics/released",
    "github/released",
    "git-forensics/mature",
    "intent-drift/declared-finished",
    "intent-drift/plan-done",
)
_MOST_CLAUSES = 3
_UPKEEP_DAYS = 60
_LONGEST_GAP_DAYS = 180
_RUNS_IT = re.compile(
    r"(?m)(?:^[ \t]*(?:\$ )?|`)((?:(?:npm|yarn|pnpm|bun) (?:run )?(?:start|dev|serve)"
    r"|(?:cargo|go|dotnet|lein|flutter|stack|uv|swift) run|docker[ -]compose up|streamlit run"
    r"|(?:python3?|node|ruby|lua) (?![\w./-]*(?:setup|seed|migrat))[\w./-]+\.(?:py|m?js|rb|lua)"
    r"|java -jar)\b[^#`\n]{,30}?)"
    r"[ \t]*(?:[#`]|$)"
)
_HEADING = re.compile(r"(?m)^[#=]{1,6} +(.+)|^(\w.*)\n[=~-]{3,}$")
_ON_USE = re.compile(
    r"(?i)(?:basic |local )?(?:usage|how to|getting started|quick ?start|run|controls|commands"
    r"|example|install|set.?up|build)"
)
_FENCED = re.compile(r"(?ms)^ *```.*?(?:^ *```|\Z)")


def why_done(known: Known) -> Said | None:
    """What offers it to a user, and how the work ended. With few such signs, what is built."""
    answer = known.finding(*_DONE, least=FIRM)
    # A version in a commit's subject is a sign among others.
    if answer and (answer.id != "git-forensics/released" or _tag(known, answer)):
        return Said.of(answer)
    if not known.sources:
        return None
    signs, built = list(_signs_of_being_done(known))[:_MOST_CLAUSES], what_is_built(known)
    wired = wiring(known)
    # Each clause is a way to be wrong, so hints only make up for a lack of signs.
    said = signs if signs[1:] else [*signs, *filter(None, [wired]), *_hints(known)][:_MOST_CLAUSES]
    if not said:
        though = ", though its history is not all here" if known.git.is_shallow else ""
        text = f"{built.text}. It is taken for done as no gap was found{though}."
        return built._replace(text=text)
    opening = "Signs that it is done" if signs else "It looks done, by its code and history alone"
    text = f"{opening}: {series([each.clause for each in said])}."
    if len(signs) == _MOST_CLAUSES or (wired in said and built.text.endswith(OTHER_FILES)):
        return Said.joined(text, said)
    return Said.joined(f"{built.text}. {text}", (*said, built))


def is_unsure(known: Known) -> bool:
    """Whether it should be tried before anyone calls it finished."""
    return known.outcome.confidence == "low" or len(list(_signs_of_being_done(known))) < 2


def _signs_of_being_done(known: Known) -> Iterator[Said]:
    """Those that say most about a finished thing come first."""
    if release := _release(known):
        yield release
    if last := finishing(known):
        text = f"one of its last commits says {quote(last.subject, 40)}"
        yield Said(text, (Citation(commit=last.commit),))
    if features := known.finding("intent-drift/features-present"):
        claims = (each for each in known.intent.claims if each.citation == features.citations[0])
        example = next((f", such as {quote(each.text, 40)}," for each in claims), "")
        text = f"features that its README lists{example} have matching code"
        yield Said(text, features.citations, (features.id,))
    if shown := known.finding("intent-drift/presented"):
        usage, demo = known.intent.declared("usage"), known.intent.declared("demo")
        parts = (
            _instructions(known, usage) if usage else "",
            "has a picture or video" * bool(demo),
        )
        text = f"its README {' and '.join(filter(None, parts))}"
        yield Said(text, shown.citations, (shown.id, "intent-drift/small-on-purpose"))
    if (packaged := known.finding("code-health/packaged")) and "SNAPSHOT" not in packaged.text:
        yield Said.of(packaged)._replace(text=packaged.text.partition(", with ")[0])
    if hosting := known.finding("code-health/deployed"):
        yield Said.of(hosting)
    if tests := tests_of(known):
        yield tests._replace(text=f"it has {tests.text}")


def _hints(known: Known) -> Iterator[Said]:
    cite, ending = known.evidence.cite, _ending(known)
    if ending:
        yield ending
    written = known.finding("git-forensics/written-up", least=FIRM)
    if written and not (ending and "readme" in ending.text.lower()):
        yield Said("its README was revised near the end", written.citations, (written.id,))
    checks = [each for each in known.health.ci_files if each not in known.health.deploy_files]
    if checks and known.health.test_files:
        yield Said(f"it has CI ({checks[0]})", (cite(checks[0]),))


def _instructions(known: Known, usage: IntentFacts.Declaration) -> str:
    """The README's own words, since what passes for instructions may be only a table."""
    place = usage.citation
    text = next((each.excerpt for each in known.intent.documents if each.path == place.path), "")
    if command := _RUNS_IT.search(text):
        return f"gives a command to run ({quote(command[1])})"
    found = _HEADING.findall(_FENCED.sub("", text))
    headings = (re.sub(r"^\W+|[\s:*#]+$", "", "".join(each)) for each in found)
    if named := [quote(each, 40) for each in dict.fromkeys(headings) if _ON_USE.match(each)][:2]:
        return f"has {'the sections' if named[1:] else 'a section'} {listing(named)}"
    return "goes into its use"


def _tag(known: Known, release: Finding) -> GitFacts.Tag | None:
    return next(
        (each for each in known.git.tags if each.commit == release.citations[0].commit), None
    )


def _release(known: Known) -> Said | None:
    covers = (known.release.id,) if known.release else ()
    offer = known.intent.declared("released")
    released = known.release and known.finding("git-forensics/released")
    if released and (tag := _tag(known, released)):
        text = f"a commit of {tag.date:%B %Y} is tagged {tag.name}"
        return Said(text, (Citation(commit=tag.commit),), (released.id,))
    bumps = [each for each in known.git.releases if each.date <= known.as_of]
    if released and bumps:
        which = "its commits speak of versions, such as" if bumps[1:] else "a commit says"
        text = f"{which} {quote(bumps[0].subject, 40)}"
        return Said(text, (Citation(commit=bumps[0].commit),), (released.id,))
    if offer and BADGE.search(offer.text):
        return Said("its README has a package registry's badge for it", (offer.citation,), covers)
    if offer:
        # Whose address it is, and whether it still answers, is not known.
        how = "points to" if offer.text.startswith("http") else "offers it as"
        return Said(f"its README {how} {quote(offer.text)}", (offer.citation,), covers)
    return None


def _ending(known: Known) -> Said | None:
    """Only what the history shows. Why the work stopped is not in it."""
    covers = ("git-forensics/settled",)
    small = list(
        takewhile(lambda e: e.own_files_changed < 3 and not e.own_files_added, known.recent)
    )
    kept_up = [each for each in small if each.own_files_changed]
    gaps = [(later.date - earlier.date).days for later, earlier in pairwise(kept_up)]
    if gaps[1:] and sum(gaps) >= _UPKEEP_DAYS and max(gaps) <= _LONGEST_GAP_DAYS:
        since, until = kept_up[-1].date, kept_up[0].date
        text = f"it was kept up from {since:%B %Y} to {until:%B %Y}, a source file or two at a time"
        return Said(text, (Citation(commit=kept_up[0].commit),), covers)
    if last := next((e for e in small[:3] if POLISH.search(quote(e.subject, 40))), None):
        text = f"its last commits include a finishing touch, {quote(last.subject, 40)}"
        return Said(text, (Citation(commit=last.commit),), covers)
    fixes = [each for each in known.recent[:4] if MENDS.match(each.subject)]
    if fixes[1:] and not known.finding("git-forensics/fix-loop"):
        text = f"it had come to the stage of fixes, such as {quote(fixes[0].subject, 40)}"
        return Said(text, (Citation(commit=fixes[0].commit),), covers)
    if kept_up[2:]:
        place = Citation(commit=kept_up[0].commit)
        return Said("the work winds down to a source file or two at a time", (place,), covers)
    return None
