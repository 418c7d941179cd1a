"""What the owner says of the project's state. Each counts by how surely it was meant."""

from graveyard.api import Citation, Observation, Signal, plural, quote, ramp
from graveyard_intent.articles import article
from graveyard_intent.signals.papers import Papers


def _said(papers: Papers, kind: str, opening: str, action: str = "") -> Observation | None:
    if not (notice := papers.intent.declared(kind)):
        return None
    return Observation(
        f"{opening.format(notice.citation.path)}: {quote(notice.text)}.",
        (notice.citation,),
        notice.certainty,
        action.format(notice.citation.label) or None,
    )


@Signal.define(
    "intent-drift/deprecated",
    supports=("KILL",),
    opposes=("SHIP", "REVIVE", "REFACTOR", "EXTRACT"),
    is_decisive=True,
)
def deprecated(papers: Papers) -> Observation | None:
    """A notice says that the whole project is retired, and no work came after it."""
    action = "Check that the notice at {} still holds, and archive it."
    seen = _said(papers, "deprecated", "A notice in {} retires it", action)
    return seen and seen._replace(strength=ramp(seen.strength, 0.5, 0.8))


@Signal.define("intent-drift/moved", supports=("KILL",), opposes=("REVIVE",))
def moved(papers: Papers) -> Observation | None:
    """A notice says that it has moved elsewhere."""
    action = "Check that the new home at {} has everything, and archive this copy."
    return _said(papers, "moved", "A notice in {} says that it lives on elsewhere", action)


@Signal.define(
    "intent-drift/scaffold",
    supports=("KILL",),
    opposes=("SHIP", "INSUFFICIENT_DATA"),
    is_decisive=True,
)
def scaffold(papers: Papers) -> Observation | None:
    """A generator wrote most of it, and the owner added one sitting's work at most."""
    kind = papers.intent.kind
    if kind is None or kind.name != "scaffold":
        return None
    generator = f"{kind.generator} " if kind.generator else ""
    return Observation(
        f"It is {article(generator)} {generator}scaffold, barely touched: {kind.reason}.",
        (kind.citation,),
        action="Archive it: the generator can make it again in a minute.",
    )


@Signal.define(
    "intent-drift/declared-unfinished", supports=("REVIVE", "EXTRACT"), opposes=("SHIP",)
)
def declared_unfinished(papers: Papers) -> Observation | None:
    """It says that it is a work in progress."""
    return _said(papers, "unfinished", "{} calls it unfinished")


@Signal.define("intent-drift/declared-finished", supports=("SHIP",))
def declared_finished(papers: Papers) -> Observation | None:
    """It says plainly that it is done or in daily use, and the code contradicts nothing."""
    is_credible = papers.is_believed and not papers.wrong
    return _said(papers, "finished", "{} calls it done") if is_credible else None


@Signal.define("intent-drift/throwaway", supports=("KILL", "EXTRACT"))
def throwaway(papers: Papers) -> Observation | None:
    """It says that it is an experiment, an example or a proof of concept."""
    return _said(papers, "throwaway", "{} presents it as a trial")


@Signal.define("intent-drift/empty-boast", opposes=("SHIP",))
def empty_boast(papers: Papers) -> Observation | None:
    """It calls itself production-ready or the like, and no release was tagged."""
    if papers.is_tagged or papers.is_believed or papers.is_fiction:
        return None
    action = "Tag a release, or tone down {}."
    return _said(papers, "boast", "No release backs what its README says", action)


@Signal.define("intent-drift/fiction", supports=("KILL",), opposes=("SHIP", "REVIVE"))
def fiction(papers: Papers) -> Observation | None:
    """The code contradicts the README's main claims, or they promise what nobody has built."""
    if papers.is_fiction:
        return _contradicted(papers)._replace(action=_make_true(papers.wrong[0].citation))
    claim = papers.intent.declared("impossible")
    if claim is None or papers.is_tagged:
        return None
    return Observation(
        f"Its README claims what nobody has built ({quote(claim.text)}), and offers "
        f"{plural(papers.lines, 'line')} of code.",
        (claim.citation,),
        claim.certainty,
        _make_true(claim.citation),
    )


def _make_true(claim: Citation) -> str:
    return f"Build what {claim.label} claims, or take the claim out."


@Signal.define("intent-drift/stale-docs", opposes=("SHIP",))
def stale_docs(papers: Papers) -> Observation | None:
    """The code contradicts a few small claims, such as a path or a command."""
    if papers.is_fiction or not papers.wrong:
        return None
    first = papers.wrong[0]
    action = f"Correct {first.citation.label}. {first.explanation}"
    return _contradicted(papers)._replace(action=action)


def _contradicted(papers: Papers) -> Observation:
    first, *others = papers.wrong
    count = f" The code contradicts {len(papers.wrong)} claims in all." if others else ""
    citations = (first.citation, *first.evidence[:1], *(each.citation for each in others[:1]))
    return Observation(first.explanation + count, citations, papers.gravity)
