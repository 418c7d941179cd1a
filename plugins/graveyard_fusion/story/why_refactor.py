"""Why REFACTOR: which structure does what harm."""

from graveyard.api import Finding, plural
from graveyard_fusion.story.known_facts import Known, Said
from graveyard_fusion.story.shared_clauses import series

_TOO_LONG = (
    "architecture/god-file",
    "architecture/god-class",
    "architecture/heavy-files",
    "architecture/giant-function",
)
_HARMS = {
    **dict.fromkeys(_TOO_LONG, "that is a lot to read before each change there"),
    "architecture/unreached-module": "whoever changes it must first work out which code runs",
    "health/versioned-copy": "a fix to one version misses the other",
}


def harmful_structure(known: Known) -> Finding | None:
    """What is wrong with how the code is divided, as against what is broken or faked."""
    found = [each for each in known.putting_forward("REFACTOR") if "SHIP" not in each.opposes]
    found.sort(key=lambda each: not each.action)
    named = known.finding("architecture/god-file", "architecture/god-class", least=0.2)
    return named or next(iter(found), None)


def why_it_hurts(known: Known) -> Said | None:
    if not (finding := harmful_structure(known)):
        return None
    path, commits = finding.citations[0].path or "", known.git.human_commit_count
    churn = next((each for each in known.git.churn if each.path == path), None)
    name, costs = path.rpartition("/")[2], []
    if churn and churn.commits > max(4, commits / 4):
        fixes = f", at least {churn.fixes} of them fixes" if churn.fixes > 1 else ""
        costs.append(f"{churn.commits} of {plural(commits, 'commit')} changed {name}{fixes}")
    if not costs and finding.id in _HARMS:
        costs.append(_HARMS[finding.id])
    if known.has_no_tests:
        costs.append("no test was found that would catch a slip")
    cost = series(costs)
    said = Said.of(finding)._replace(
        covers=(finding.id, "code-health/untested", "architecture/heavy-files")
    )
    return said._replace(text=f"{said.text} {cost[0].upper()}{cost[1:]}.") if cost else said
