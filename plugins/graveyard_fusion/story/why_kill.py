"""Why KILL: why nothing is lost."""

from graveyard.api import Citation, Finding, plural
from graveyard_fusion.story.known_facts import FICTION, FIRM, Known, Said
from graveyard_fusion.story.shared_clauses import is_untagged
from graveyard_fusion.story.what_is_built import SLIGHT, in_the_code, round_size

# Each of these is a whole answer.
_RETIRED = (
    "git-forensics/superseded",
    "intent-drift/deprecated",
    "github/archived",
    "intent-drift/moved",
    "git-forensics/succeeded",
)
_HOLLOW = (
    "git-forensics/succeeded",
    "intent-drift/throwaway",
    "category/trial-name",
    FICTION,
    "architecture/mostly-scaffold",
)
_UNBEGUN = ("intent-drift/scaffold", "intent-drift/barely-begun")


def why_nothing_is_lost(known: Known) -> Said | None:
    """What was not judged, on another branch, is not passed over."""
    said, branch = _of_this_branch(known), known.side_branch
    if said is None or branch is None or known.finding(*_RETIRED, least=FIRM):
        return said
    rest = f"The unmerged work on the branch {branch.name} was not judged."
    return Said.joined(f"{said.text} {rest}", (said, Said("", (Citation(commit=branch.commit),))))


def _of_this_branch(known: Known) -> Said | None:
    """Only what is slight is called so."""
    if answer := known.finding(*_RETIRED, *_UNBEGUN, least=FIRM):
        return Said.of(answer)
    if not known.sources:
        return None
    hollow = [each for each in known.putting_forward("KILL") if _shows_it_is_hollow(known, each)]
    first, extent = [Said.of(each) for each in hollow[:1]], _extent(known)
    if known.evidence.code_lines < SLIGHT:
        # What is only on this disk was not judged, and may be a great deal.
        is_all = not known.evidence.unsaved_work.summary
        opening = "Little would be lost" if is_all else "Little is committed"
        text = " ".join((f"{opening}: {extent.text}.", *(each.text for each in first)))
        return Said.joined(text, (extent, *first))
    if first and (hollow[0].id in known.rules or hollow[0].id == FICTION):
        return Said.joined(f"There is less to it than it seems: {first[0].clause}.", first)
    if known.finding("git-forensics/brief-work"):
        text = f"Little work is on record: {extent.text}."
    elif is_untagged(known):
        text = f"No sign was found that anyone relies on it: {extent.text}."
    else:
        return first[0] if first else None
    return Said.joined(" ".join((text, *(each.text for each in first))), (extent, *first))


def _extent(known: Known) -> Said:
    """How much there is, from how much work, and what it consists of."""
    size, effort, content = round_size(known), _effort(known), in_the_code(known)
    text = f"{size.text} of source{effort.text if effort else ''}"
    if known.finding("git-forensics/dormant") and known.days:
        text += f", left since {known.last_month}"
    has_readme = any(each.kind == "readme" for each in known.intent.documents)
    undescribed = None if has_readme else known.finding("intent-drift/undescribed")
    lacks = ("top-level README" * bool(undescribed), "tagged release" * is_untagged(known))
    if any(lacks):
        text += f", with no {' or '.join(filter(None, lacks))}"
    covers = ("git-forensics/dormant", *([undescribed.id] if undescribed else []))
    parts = (size, effort, content, Said("", (), covers))
    return Said.joined(f"{text}. It holds {content.text}", filter(None, parts))


def _shows_it_is_hollow(known: Known, finding: Finding) -> bool:
    return finding.id in _HOLLOW or finding.id in known.rules


def _effort(known: Known) -> Said | None:
    """Only where it was small, and the whole history was read."""
    if not (brief := known.finding("git-forensics/brief-work")) or not known.days:
        return None
    commits = sum(day.commits for day in known.git.activity_until(known.as_of))
    text = f" from only {plural(commits, 'commit')}"
    if known.git.unmerged_branches:
        text = f" on this branch, and only {plural(commits, 'commit')} on all its branches"
    return Said(text, brief.citations, (brief.id,))
