"""Why SHIP: what shows that it is done. Each sign is told as it was seen, and where."""

import re
from collections.abc import Iterator

from graveyard.api import Citation, Finding, GitFacts, IntentFacts, listing, quote
from graveyard_fusion.story.known_facts import FIRM, Known, Said
from graveyard_fusion.story.last_commits import finishing
from graveyard_fusion.story.shared_clauses import code_of, series, tests_of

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
_CALM = 0.4  # Three small commits in a row.
_POLISH = re.compile(r"(?i)readme|\bdocs?\b|documentation|licen[sc]e|screenshot|\btypos?\b|\bicon")
_MENDS = re.compile(r"(?i)\W*(?:\w+ )?(?:bug|hot)?fix(?:e[sd])?\b")
_RUNS_IT = re.compile(
    r"(?m)(?:^[ \t]*(?:\$ )?|`)((?:(?:npm|yarn|pnpm|bun) (?:run )?(?:start|dev|serve)"
    r"|(?:cargo|go|dotnet|lein|flutter|stack|uv|swift) run|docker[ -]compose up|streamlit run"
    r"|(?:python3?|node|ruby|lua) (?!setup)[\w./-]+\.(?:py|m?js|rb|lua)|java -jar)\b[^#`\n]{,30}?)"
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
    signs, code = list(_signs_of_being_done(known)), code_of(known)
    said = [*signs, *_ending(known)][:_MOST_CLAUSES]
    if len(signs) > 2:
        return Said.joined(f"Signs that it is done: {series([e.clause for e in said])}.", said)
    said += list(_lesser_signs(known))[: max(3 - len(said), 0)]
    # A quiet ending and a lack of faults are no signs of being done, and are not called so.
    opening = "Signs that it is done:" if signs else "Nothing says that it is done, but"
    text = f"{opening} {series([each.clause for each in said])}." if said else ""
    return Said.joined(f"{code.text}. {text}".strip(), (*said, code))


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
    if packaged := known.finding("code-health/packaged"):
        yield Said.of(packaged)._replace(text=packaged.text.partition(", with ")[0])
    if hosting := known.finding("code-health/deployed"):
        yield Said.of(hosting)
    if tests := tests_of(known):
        yield tests._replace(text=f"it has {tests.text}")


def _lesser_signs(known: Known) -> Iterator[Said]:
    cite, last = known.evidence.cite, known.recent[:4]
    if len(fixes := [each for each in last if _MENDS.match(each.subject)]) > 1:
        text = f"several of its last commits are fixes, such as {quote(fixes[0].subject, 40)}"
        yield Said(text, (Citation(commit=fixes[0].commit),))
    if licence := known.health.license_file:
        yield Said("it has a licence", (cite(licence),))
    if checks := [each for each in known.health.ci_files if each not in known.health.deploy_files]:
        yield Said(f"it has CI ({checks[0]})", (cite(checks[0]),))
    if whole := known.finding("code-health/no-loose-ends"):
        yield Said("no stub or broken import was found", (), (whole.id,))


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
    return f"has an example or instructions at line {place.line}"


def _tag(known: Known, release: Finding) -> GitFacts.Tag | None:
    return next(
        (each for each in known.git.tags if each.commit == release.citations[0].commit), None
    )


def _release(known: Known) -> Said | None:
    covers = (known.release.id,) if known.release else ()
    if known.release and (tag := _tag(known, known.release)):
        text = f"a commit of {tag.date:%B %Y} is tagged {tag.name}"
        return Said(text, (Citation(commit=tag.commit),), covers)
    bumps = [each for each in known.git.releases if each.date <= known.as_of]
    if known.release and bumps:
        which = "its commits speak of versions, such as" if bumps[1:] else "a commit says"
        text = f"{which} {quote(bumps[0].subject, 40)}"
        return Said(text, (Citation(commit=bumps[0].commit),), covers)
    if offer := known.intent.declared("released"):
        return Said(f"its README offers it as {quote(offer.text)}", (offer.citation,), covers)
    return None


def _ending(known: Known) -> Iterator[Said]:
    """Only what the history shows. Why the work stopped is not in it."""
    calm = known.finding("git-forensics/settled", least=_CALM)
    written = known.finding("git-forensics/written-up")
    last = next((each for each in known.git.recent if each.date <= known.as_of), None)
    if calm:
        yield Said(calm.text.partition(", and ")[0], calm.citations, (calm.id,))
    is_polish = last and " " in last.subject and _POLISH.search(last.subject)
    if (calm or written) and last and is_polish and last.own_files_changed < 2:
        text = f"the work ends on {quote(last.subject, 40)}"
        yield Said(text, (Citation(commit=last.commit),), (written.id,) if written else ())
