"""Next actions that no finding suggests, and the places that an action names."""

import re
from collections.abc import Sequence

from graveyard.api import Citation, Finding, GitFacts, HealthFacts, plural, quote, shell_word
from graveyard_fusion.story.entry_point import find_start
from graveyard_fusion.story.known_facts import STYLES, Known, Said
from graveyard_fusion.story.last_commits import last_building, place_of
from graveyard_fusion.story.shared_clauses import BADGE
from graveyard_fusion.story.signs_of_done import run_command

_LINE = re.compile(r":(\d+)")
_VERSION = re.compile(r"(?i)^(?:v|r|rel(?:ease)?|version)?[-_. ]?\d|\d\.\d")


def step_of(finding: Finding) -> Said:
    """Its action, linked to the line that the action names if that is not the one it cites."""
    text = finding.action or ""
    return Said(text, _named(text, finding.citations) or finding.citations[:1])


def _named(text: str, citations: Sequence[Citation]) -> list[Citation]:
    found: dict[int, Citation] = {}
    for place in citations:
        if place.path and (at := text.find(place.path)) >= 0:
            line = _LINE.match(text, at + len(place.path))
            named = place.model_copy(update={"line": int(line[1])}) if line else place
            found.setdefault(at, named)
    return [found[at] for at in sorted(found)][:2]


def nothing_to_do(known: Known, rest: str) -> str:
    """A credential's step is put first, and "nothing to do" would then be untrue."""
    return rest if known.evidence.credentials else f"There is nothing to do. {rest}"


def if_still_wanted(known: Known, step: Said | None) -> Said | None:
    """Nobody mends what has been done for years until they need it again, unless it leaks."""
    if step is None or not known.is_long_done or known.evidence.credentials:
        return step
    opening = "There is nothing to do unless you use or show it again. If you do:"
    return step._replace(text=f"{opening} {step.text}")


def after_release(known: Known) -> Said | None:
    """Work that has lain unreleased for years is no longer waited for."""
    if not known.release:
        return None
    if known.is_long_done and known.release.id != "intent-drift/published":
        return Said("It is released, and there is nothing to do.", known.release.citations[:1])
    # A release on a forge leaves the step to the tag, if the clone has it.
    found = known.release if known.release.action else known.finding("git-forensics/released")
    return step_of(found) if found else None


def release(known: Known, *, is_unsure: bool) -> Said:
    """For what is done, with no release that is known of."""
    if offer := known.intent.declared("released"):
        where = "its registry" if BADGE.search(offer.text) else quote(offer.text)
        text = f"There is nothing to do, if {where} gives this version."
        return Said(text, (offer.citation,))
    roots = (each for each in known.health.manifests if "/" not in each.path)
    root = max(roots, key=lambda each: bool(each.version), default=None)
    tag = _tagging(known, root)
    if known.is_long_done:
        first = "see that it still works, and " if is_unsure else ""
        return Said(nothing_to_do(known, f"If you want to mark it as finished, {first}{tag}."))
    if hosting := known.finding("code-health/deployed"):
        place = hosting.citations[0]
        text = (
            f"Check that what {place.label} deploys is up. If it is, there is nothing more to do."
        )
        return Said(text, (place,))
    check = "`graveyard check --publish` there"
    if known.intent.kind and known.intent.kind.name == "personal-tool":
        return Said(f"There is nothing to do if it is only for you. To share it, run {check}.")
    if is_unsure:
        return _try_it(known, tag)
    if root and root.is_publishable and root.is_library:
        text = f"Publish the package in {root.path} if you have not yet, and {tag}."
        return Said(text, (known.evidence.cite(root.path),))
    return Said(f"Run {check}. If it is clean and you want others to use it, {tag}.")


def _tagging(known: Known, root: HealthFacts.Manifest | None) -> str:
    """A name is offered only for a first version."""
    if last := next((tag for tag in known.git.tags if _VERSION.search(tag.name)), None):
        return f"tag a new version if it has changed since the tag {last.name}"
    version = re.match(r"(?!0\.0)\d+(?:\.\d+)*", root.version or "") if root else None
    if known.git.releases and not version:
        return "tag it"
    return f"tag it (`git tag v{version[0] if version else '1.0.0'}`)"


def _try_it(known: Known, tag: str) -> Said:
    command = run_command(known)
    check = f"Try it as its README says ({command.text})" if command else _first_check(known)
    text = f"{check}. If it does all that you meant it to, {tag}. If not, list what it lacks."
    return Said(text, command.citations if command else ())


def finish(known: Known, commit: str) -> Said:
    """For a commit that says that its work is half done."""
    path = next((place_of(known, each) for each in known.recent if each.commit == commit), "")
    where = f", in {path}" if path else ""
    text = f"Read `git show {commit[:7]}`, and finish what is still missing of that work{where}."
    return Said(text, (Citation(commit=commit),))


def pick_up(known: Known) -> Said:
    """For what is unfinished, where nothing says what is missing."""
    plans = (each.path for each in known.intent.documents if each.kind == "plan")
    plan = known.intent.roadmap.citation.path if known.intent.roadmap else next(plans, None)
    # One may be kept where it is not looked for, so a new file is never asked for.
    note = f"{f'note in {plan}' if plan else 'list'} what it still lacks"
    places = [known.evidence.cite(plan)] if plan else []
    if known.outcome.in_progress:
        return Said(f"Try it as a user would, {note}, and carry on with that.", places)
    # The last work may well be complete, so it is offered as a reminder and not as a task.
    if last := last_building(known):
        show = f"`git show {last.commit.commit[:7]}`"
        then = f"{show} shows what you were building in {last.date:%B %Y}."
        places.insert(0, last.commit)
    else:
        then = f"{known.command('handoff')} sums it up."
    return Said(f"{_first_check(known)}, and {note}. {then}", places)


def log_of(branch: GitFacts.Branch) -> str:
    return f"`git log {shell_word(f'..{branch.name}', '..BRANCH')}`"


def _first_check(known: Known) -> str:
    root = [each for each in known.health.manifests if "/" not in each.path]
    is_library = known.intent.kind and known.intent.kind.name == "library"
    for manifest in root:
        script = next((name for name in ("dev", "start") if name in manifest.scripts), None)
        if manifest.path == "package.json" and script and not is_library:
            return f"See if `npm run {script}` still starts it"
        if manifest.path in ("Cargo.toml", "go.mod"):
            build = "cargo build" if manifest.path == "Cargo.toml" else "go build ./..."
            return f"See if `{build}` still passes"
    if any(file.path.endswith(".cs") and "Assets/" in file.path for file in known.sources):
        return "See if it still plays in Unity"
    if known.health.test_count > 1:
        return "See if its tests still pass"
    return "See if it still builds" if is_library else "See if it still runs"


def archive(known: Known, cause: Finding | None) -> Said:
    """Never "delete": files that git ignores, such as a database, may be in the folder."""
    away = known.command("archive add")
    is_retired = cause and cause.id.endswith(("superseded", "deprecated", "archived"))
    if (branch := known.side_branch) and not is_retired:
        log = log_of(branch)
        text = f"Look at {log}. Unless that work is worth going on with, archive it with {away}."
        return Said(text, (Citation(commit=branch.commit),))
    if cause and cause.action:
        how = "" if away in cause.action else f" {away} puts it away."
        return Said(cause.action + how, _named(cause.action, cause.citations))
    return Said(f"Archive it with {away}, unless you use it or mean to go on with it.")


def look_and_decide(known: Known) -> Said:
    """For what there is too little of to judge, or too little sign."""
    away = f"archive it with {known.command('archive add')}"
    if not known.sources:
        return Said(f"There is nothing to do if you use it or have plans for it. If not, {away}.")
    keep = f"Keep it if you use it or mean to go on, and if not, {away}."
    if known.outcome.verdict == "SHIP":
        return Said(f"{_first_check(known)}. {keep}")
    start = find_start(known)
    path = min((file.path for file in known.worked_on), key=lambda each: each.endswith(STYLES))
    place = start.place if start else known.evidence.cite(path)
    return Said(f"Glance at {place.path}. {keep}", (place,))


def untangle(known: Known) -> Said:
    if not known.sources:
        return Said(f"Start with the weightiest finding in {known.command('explain')}.")
    worst = max(known.sources, key=lambda file: (file.complexity or 0, file.lines))
    size = plural(worst.lines, "line")
    text = f"Open {worst.path} ({size}), and move one group of related functions to a new file."
    return Said(text, (known.evidence.cite(worst.path),))


def lift(known: Known) -> Said:
    command = f"graveyard extract {shell_word(known.evidence.profile.name, 'REPO')} --to DIR"
    return Said(f"Copy its piece out with `{command}`, and archive the rest.")
