"""Why SHIP: what is built, and what shows that it is done."""

import re
from collections.abc import Iterator

from graveyard.api import Citation, GitFacts, IntentFacts, listing, quote
from graveyard_fusion.story.known_facts import FIRM, Known, Said
from graveyard_fusion.story.last_commits import finishing
from graveyard_fusion.story.shared_clauses import BADGE, series, tests_of
from graveyard_fusion.story.what_is_built import what_is_built

# Each of these is a whole answer.
_DONE = (
    "git-forensics/released",
    "github/released",
    "git-forensics/mature",
    "intent-drift/declared-finished",
    "intent-drift/plan-done",
)
_ENOUGH_SIGNS = 2
_RUNS_IT = re.compile(
    r"(?m)(?:^[ \t]*(?:\$ )?|`)((?:(?:npm|yarn|pnpm|bun) (?:run )?(?:start|dev|serve)"
    r"|(?:cargo|go|dotnet|lein|flutter|stack|uv|swift) run|docker[ -]compose up|streamlit run"
    r"|(?:python3?|node|ruby|lua) (?![\w./-]*(?:setup|seed|migrat))([\w./-]+\.(?:py|m?js|rb|lua))"
    r"|java -jar)\b[^#`\n]{,30}?)"
    r"[ \t]*(?:[#`]|$)"
)
# A heading with more than a promise under it.
_ON_USE = re.compile(
    r"(?im)^#{1,6} +\W*?((?:basic )?(?:usage|how to|getting started|quick ?start|example|install"
    r"|running)[\w ]*).*\n(?=\W*+(?!to ?do|tb[ad]|coming|wip)\w)"
)
_VERSION = re.compile(r"(?i)(?:release|version|\bv)\W*(?:to )?v?\d")


def why_done(known: Known) -> Said | None:
    """With few signs, it says that the verdict is inferred, and from what."""
    answer = known.finding(*_DONE, least=FIRM)
    # A version in a commit's subject is a sign among others.
    if answer and (answer.id != "git-forensics/released" or _tag(known)):
        return Said.of(answer)
    if not known.sources:
        return None
    signs, built = list(_signs_of_being_done(known))[:_ENOUGH_SIGNS], what_is_built(known)
    opening = "Signs that it is done:" if signs else "It is taken for done because"
    hints = (None if signs else _quiet_end(known), _no_gap(known))
    signs += filter(None, () if signs[1:] else hints)
    clauses = series([each.clause for each in signs])
    if clauses.startswith("its README"):
        clauses = clauses.replace(", and its README", ", and")
    state = (
        f"{opening} {clauses}"
        if signs
        else "No direct sign was found, so that it is done is a guess"
    )
    return Said.joined(f"Built: {built.text}. {state}.", (built, *signs))


def is_unsure(known: Known) -> bool:
    """Whether it should be tried before anyone calls it finished."""
    signs = list(_signs_of_being_done(known))
    return known.outcome.confidence == "low" or len(signs) < _ENOUGH_SIGNS


def _signs_of_being_done(known: Known) -> Iterator[Said]:
    """Those that say most about a finished thing come first."""
    if release := _release(known):
        yield release
    if last := finishing(known):
        text = f"one of its last commits says {quote(last.subject, 40)}"
        yield Said(text, (Citation(commit=last.commit),))
    packaged = known.finding("code-health/packaged")
    if packaged and " at version " in packaged.text and "SNAPSHOT" not in packaged.text:
        yield Said.of(packaged)._replace(text=packaged.text.partition(", with ")[0])
    if shown := known.finding("intent-drift/presented"):
        usage = known.intent.declared("usage")
        parts = (
            _instructions(known, usage) if usage else None,
            "has a picture or video" if known.intent.declared("demo") else None,
        )
        if told := " and ".join(filter(None, parts)).replace('" and has a', '" and a'):
            covers = (shown.id, "intent-drift/small-on-purpose")
            yield Said(f"its README {told}", shown.citations, covers)
    if tests := tests_of(known):
        yield tests._replace(text=f"it has {tests.text}")
    hosting = known.finding("code-health/deployed")
    if hosting and hosting.citations[0].path not in known.health.ci_files:
        yield Said.of(hosting)


def _quiet_end(known: Known) -> Said | None:
    settled = known.finding("git-forensics/settled")
    return Said.of(settled)._replace(text=settled.text.partition(", and ")[0]) if settled else None


def _no_gap(known: Known) -> Said | None:
    """Only what was looked for, and not found."""
    evidence = known.evidence
    is_faulted = any("SHIP" in smell.bears_on.opposes for smell in evidence.smells)
    if is_faulted or not evidence.is_free_of("ai-smells/stub", "ai-smells/placeholder-comment"):
        return None
    is_clear = {
        "stub": True,
        "broken import": evidence.is_free_of("architecture/missing-import"),
        "TODO comment": evidence.facts.health and not known.health.todo_count,
    }
    none = listing([name for name, is_so in is_clear.items() if is_so]).replace(" and ", " or ")
    return Said(f"no {none} was found in its own code")


def _instructions(known: Known, usage: IntentFacts.Declaration) -> str | None:
    """The README's own words, since what passes for instructions may be only a table."""
    path = usage.citation.path
    text = next((each.excerpt for each in known.intent.documents if each.path == path), "")
    names = {file.path.rpartition("/")[2] for file in known.sources}
    for command, script in _RUNS_IT.findall(text):
        if not script or script.rpartition("/")[2] in names:
            return f"says how to run it ({quote(command)})"
    section = _ON_USE.search(text)
    return f"has a section {quote(section[1], 40)}" if section else None


def _tag(known: Known) -> GitFacts.Tag | None:
    released = known.finding("git-forensics/released")
    commit = released and released.citations[0].commit
    return next((each for each in known.git.tags if each.commit == commit), None)


def _release(known: Known) -> Said | None:
    covers = (known.release.id,) if known.release else ()
    offer = known.intent.declared("released")
    released = known.release and known.finding("git-forensics/released")
    if released and (tag := _tag(known)):
        text = f"a commit of {tag.date:%B %Y} is tagged {tag.name}"
        return Said(text, (Citation(commit=tag.commit),), (released.id,))
    bumps = (each for each in known.git.releases if each.date <= known.as_of)
    if released and (bump := next((e for e in bumps if _VERSION.search(e.subject[:40])), None)):
        text = f"a commit says {quote(bump.subject, 40)}"
        return Said(text, (Citation(commit=bump.commit),), (released.id,))
    if offer and BADGE.search(offer.text):
        return Said("its README has a package registry's badge for it", (offer.citation,), covers)
    if offer:
        # Whose address it is, and whether it still answers, is not known.
        how = "points to" if offer.text.startswith("http") else "offers it as"
        return Said(f"its README {how} {quote(offer.text)}", (offer.citation,), covers)
    return None
