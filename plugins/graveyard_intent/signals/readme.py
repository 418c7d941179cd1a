"""Whether the README presents something that can be used."""

import re

from graveyard.api import Observation, Signal, listing, plural, quote, ramp
from graveyard_intent.signals.papers import Papers

_UNDERTAKING = re.compile(
    r"(?i)\b(?:(?:game|voxel|physics|rendering|[23]d|browser|storage) engine|emulator|compiler"
    r"|operating system|virtual machine|programming language|rogue-?like|mud|mmo\w*|rpg"
    r"|metroidvania|platformer|(?:text|level|map|code) editor|social network|game)"
    r"(?=\s*$|[.,;:!]| (?:in|for|with|that|where|written|built|made|using|about|based)\b)"
)
_GAME_ENGINE = re.compile(r"(?i)(?:bevy|pygame|phaser|ggez|macroquad|monogame|raylib|ebiten)\b")
_GAME_SCENES = (".tscn", ".tres", ".unity", ".prefab", ".asset", ".anim", ".mat", ".yy")


@Signal.define("intent-drift/stock-readme", supports=("KILL",), opposes=("SHIP",))
def stock_readme(papers: Papers) -> Observation | None:
    """The README is still a generator's."""
    if not (papers.lines and papers.readme and papers.readme.is_stock):
        return None
    return Observation(
        "Its README is still the generator's.",
        (papers.evidence.cite(papers.readme.path),),
        action=f"Replace the generator's text in {papers.readme.path} with what it does and how to "
        "run it.",
    )


@Signal.define("intent-drift/undescribed", opposes=("SHIP",))
def undescribed(papers: Papers) -> Observation | None:
    """It has no README, or one of a few lines."""
    readme, evidence = papers.readme, papers.evidence
    is_unread = any("readme" in (problem.path or "").lower() for problem in evidence.problems)
    if not papers.lines or is_unread or (readme and (readme.is_stock or readme.lines >= 4)):
        return None
    path = readme.path if readme else None
    what = "It has no README at its root"
    if readme:
        what = f"Its README is {plural(readme.lines, 'line')} long"
    return Observation(
        f"{what}.",
        (evidence.cite(path),),
        action=f"Add how to use it, with an example, to {path}."
        if path
        else "Write a short README.md: what it is, and how to use it.",
    )


@Signal.define("intent-drift/unexplained-upload", opposes=("SHIP",))
def unexplained_upload(papers: Papers) -> Observation | None:
    """Thousands of lines came in a few commits, with hardly a word on what they do."""
    git, words = papers.evidence.facts.git, papers.readme.words if papers.readme else 0
    if git is None or git.is_shallow or not 0 < git.human_commit_count <= 6:
        return None
    if papers.lines < 2_000 or words >= 100:
        return None
    return Observation(
        f"Its {papers.lines:,} lines of code came in {plural(git.human_commit_count, 'commit')}, "
        "with little or no README.",
        (papers.evidence.cite(),),
    )


@Signal.define("intent-drift/presented", supports=("SHIP", "REFACTOR"))
def presented(papers: Papers) -> Observation | None:
    """The README says how to use it, or shows it running."""
    shown = {"usage": "instructions", "demo": "a picture or video"}
    said = [notice for kind in shown if (notice := papers.intent.declared(kind))]
    if not (said and papers.is_believed):
        return None
    return Observation(
        f"Its README has {listing([shown[notice.kind] for notice in said])}.",
        [notice.citation for notice in said],
        1 if len(said) > 1 else 0.7 if said[0].kind == "usage" else 0.5,
    )


@Signal.define("intent-drift/published", supports=("SHIP",), opposes=("KILL",))
def published(papers: Papers) -> Observation | None:
    """The README links to it in a store, or to where it runs."""
    offer = papers.intent.declared("released")
    if not (offer and papers.is_believed):
        return None
    return Observation(
        f"Its README presents it as published, at {quote(offer.text)}.",
        (offer.citation,),
        ramp(offer.certainty, 0.5, 1),
        f"There is nothing to do, if {quote(offer.text)} still leads to this project.",
    )


@Signal.define("intent-drift/small-on-purpose", supports=("SHIP",), opposes=("KILL",))
def small_on_purpose(papers: Papers) -> Observation | None:
    """It is a small library, script or command, with a README that explains its use."""
    readme, usage = papers.readme, papers.intent.declared("usage")
    kind, health = papers.intent.kind, papers.evidence.facts.health
    starts = (key for each in (health.manifests if health else ()) for key in each.entries.values())
    is_command = any(key.endswith(("bin", "scripts")) for key in starts)
    # An app or a game of this size is as often only the start of one.
    if not (is_command or (kind and kind.name in ("library", "personal-tool"))):
        return None
    if not (readme and usage and papers.is_believed) or papers.intent.declared("unfinished"):
        return None
    return Observation(
        f"It is small, and a README of {plural(readme.lines, 'line')} explains its use.",
        (usage.citation,),
        ramp(papers.lines, 2_500, 1_000) * ramp(readme.words, 20, 120),
    )


@Signal.define("intent-drift/library", opposes=("KILL",))
def library(papers: Papers) -> Observation | None:
    """It is packaged as a library, which may be small and unexplained and yet in use elsewhere."""
    kind, health = papers.intent.kind, papers.evidence.facts.health
    if not (kind and kind.name == "library" and health):
        return None
    if kind.citation.path not in {each.path for each in health.manifests}:
        return None
    return Observation(f"It is a library: {kind.reason}.", (kind.citation,))


@Signal.define("intent-drift/features-present", supports=("SHIP", "REFACTOR"))
def features_present(papers: Papers) -> Observation | None:
    """The README's features can be traced to code, and none of that code fakes its results."""
    readmes = {d.path for d in papers.intent.documents if d.kind == "readme" and not d.is_stock}
    claims = papers.intent.claims
    features = [each for each in claims if each.kind == "feature" and each.citation.path in readmes]
    found = [claim for claim in features if claim.status == "supported"]
    is_faked = any("KILL" in smell.bears_on.supports for smell in papers.evidence.smells)
    if len(found) < 2 or is_faked or not papers.is_believed:
        return None
    return Observation(
        f"{len(found)} of the {len(features)} features in its README can be traced to code.",
        (found[0].citation, *found[0].evidence[:1]),
        ramp(len(found), 0, 4) * ramp(len(found) / len(features), 0, 0.6),
    )


@Signal.define("intent-drift/undertaking", supports=("REVIVE", "EXTRACT", "KILL"))
def undertaking(papers: Papers) -> Observation | None:
    """It is a game, an engine or the like, which has no natural end, and was never released."""
    evidence, purpose = papers.evidence, papers.intent.purpose
    if papers.is_tagged or papers.intent.declared("released") or not papers.lines:
        return None
    ending = "which is a long road, and no release is tagged."
    if purpose and (found := _UNDERTAKING.search(purpose.text)):
        text = f"Its README calls it {quote(found[0])}, {ending}"
        return Observation(text, (purpose.citation,))
    dependencies = evidence.facts.health.dependencies if evidence.facts.health else ()
    places = [
        *(each.manifest for each in dependencies if _GAME_ENGINE.match(each.name)),
        *(e.example for e in evidence.coverage.left_out if e.example.endswith(_GAME_SCENES)),
    ]
    return Observation(f"It is a game, {ending}", (evidence.cite(places[0]),)) if places else None
