"""What shows that a project is done. Each is something that was seen, and none is an absence."""

import re
from collections.abc import Iterator

from graveyard.api import Citation, quote
from graveyard_fusion.story.known_facts import Known, Said
from graveyard_fusion.story.last_commits import closing_fix, finishing, putting_out
from graveyard_fusion.story.shared_clauses import BADGE, tests_of

_SETTLED = "git-forensics/settled"
_RUNS_IT = re.compile(
    r"(?m)(?:^[ \t]*(?:\$ )?|`)((?:(?:npm|yarn|pnpm|bun) (?:run )?(start|dev|serve)"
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
# What generators write, and what is only on its way.
_NOT_CHOSEN = re.compile(r"0\.0\..*|0\.1(?:\.0)?|1\.0(?:\.0)*|.*[+-].*|\D.*")


def direct_signs(known: Known) -> list[Said]:
    """Those that say most about a finished thing come first."""
    last = finishing(known)
    said = last and Said(
        f"one of its last commits says {quote(last.subject, 40)}", (Citation(commit=last.commit),)
    )
    signs = (_release(known), said, _version(known), _readme(known), _tests(known))
    return [each for each in (*signs, _schedule(known), _hosting(known)) if each]


def lesser_signs(known: Known) -> Iterator[Said]:
    """What owners do to a thing that works."""
    if back := known.finding("git-forensics/returned-to"):
        yield Said.of(back)
    if tests := not _tests(known) and tests_of(known, least=2):
        yield tests._replace(text=f"it has {tests.text}")
    for path in known.health.release_files[:1]:
        yield Said(f"it has packaging settings in {path}", (known.evidence.cite(path),))
    if out := putting_out(known):
        text = f"a commit speaks of putting it out ({quote(out.subject, 50)})"
        yield Said(text, (Citation(commit=out.commit),))
    if not back and (fix := closing_fix(known)) and fix != out:
        text = f"its last change to the code was a touch-up ({quote(fix.subject, 50)})"
        yield Said(text, (Citation(commit=fix.commit),), (_SETTLED,))
    elif not back and (settled := known.finding(_SETTLED)):
        yield Said.of(settled)._replace(text=settled.text.partition(", and ")[0])
    if written := not _readme(known) and known.finding("git-forensics/written-up"):
        yield Said.of(written)


def run_command(known: Known) -> Said | None:
    """The README's own, quoted, if the script that it names is there."""
    files = {file.path.rpartition("/")[2] for file in known.sources}
    scripts = {name for each in known.health.manifests for name in each.scripts}
    for command, script, file in _RUNS_IT.findall(known.readme.excerpt if known.readme else ""):
        if (not script or script in scripts) and (not file or file.rpartition("/")[2] in files):
            usage = known.intent.declared("usage")
            return Said(quote(command), (usage.citation,)) if usage else None
    return None


def _release(known: Known) -> Said | None:
    released = known.finding("git-forensics/released")
    if released and (tag := known.release_tag):
        text = f"a commit of {tag.date:%B %Y} is tagged {tag.name}"
        return Said(text, (Citation(commit=tag.commit),), (released.id,))
    bumps = (each for each in known.git.releases if each.date <= known.as_of)
    if released and (bump := next((e for e in bumps if _VERSION.search(e.subject[:40])), None)):
        text = f"a commit says {quote(bump.subject, 40)}"
        return Said(text, (Citation(commit=bump.commit),), (released.id,))
    if not (offer := known.intent.declared("released")):
        return None
    covers = (known.release.id,) if known.release else ()
    if BADGE.search(offer.text):
        return Said("its README has a package registry's badge for it", (offer.citation,), covers)
    # Whose address it is, and whether it still answers, is not known.
    how = "points to" if offer.text.startswith("http") else "offers it as"
    return Said(f"its README {how} {quote(offer.text)}", (offer.citation,), covers)


def _version(known: Known) -> Said | None:
    if not (packaged := known.finding("code-health/packaged")):
        return None
    for each in known.health.manifests:
        is_chosen = each.version and not _NOT_CHOSEN.fullmatch(each.version)
        # Further down, it is as often the version of a template or of one part.
        if is_chosen and each.path == packaged.citations[0].path and each.path.count("/") < 2:
            return Said.of(packaged)._replace(text=f"{each.path} is at version {each.version}")
    return None


def _readme(known: Known) -> Said | None:
    """Its own words, since what passes for instructions may be only a table."""
    if not (shown := known.finding("intent-drift/presented")) or not known.readme:
        return None
    section = known.intent.declared("usage") and _ON_USE.search(known.readme.excerpt)
    picture = "a picture or video" if known.intent.declared("demo") else ""
    if command := run_command(known):
        parts = [f"says how to run it ({command.text})", picture and f"has {picture}"]
    elif section:
        parts = [f"has a section {quote(section[1], 40)}", picture]
    elif picture:
        parts = [f"has {picture}"]
    else:
        return None
    covers = (shown.id, "intent-drift/small-on-purpose")
    return Said(f"its README {' and '.join(filter(None, parts))}", shown.citations, covers)


def _tests(known: Known) -> Said | None:
    tests = tests_of(known)
    return tests and tests._replace(text=f"it has {tests.text}")


def _schedule(known: Known) -> Said | None:
    places = [each.citation for each in known.offers("schedule")][:1]
    return Said(f"{places[0].path} is set to run on a schedule", places) if places else None


def _hosting(known: Known) -> Said | None:
    hosting = known.finding("code-health/deployed")
    is_its_own = hosting and hosting.citations[0].path not in known.health.ci_files
    found = known.finding("git-forensics/put-online") or (hosting if is_its_own else None)
    return Said.of(found) if found else None
