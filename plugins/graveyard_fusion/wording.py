"""A verdict in a sentence, and what to do when no finding suggests a step."""

from graveyard.api import Case, VerdictName, plural

_KINDS = {
    "scaffold": "scaffold",
    "tutorial": "course project",
    "library": "library",
    "app": "app",
    "personal-tool": "tool",
}
_CONCLUSIONS: dict[VerdictName, str] = {
    "SHIP": "It is fit to show.",
    "REVIVE": "It is unfinished, and restarting beats rewriting.",
    "REFACTOR": "Its structure is what holds it back.",
    "EXTRACT": "One piece of it is worth more than the whole.",
    "KILL": "There is little here to carry on with.",
    "INSUFFICIENT_DATA": "That is too little to judge.",
}


def summarise(case: Case, verdict: VerdictName, *, has_blockers: bool) -> str:
    """What the project is, when it was last touched, and the conclusion."""
    evidence, facts = case.evidence, case.evidence.facts
    lines = sum(file.lines for file in evidence.files if file.role == "source")
    kind = _KINDS[facts.intent.kind.name] if facts.intent and facts.intent.kind else "project"
    what = " ".join([*evidence.profile.languages[:1], kind])
    size = f"of {plural(lines, 'line')}" if lines else "with no code of its own"
    days = facts.git.activity_until(case.as_of) if facts.git else []
    when = f", last worked on in {days[-1].date:%B %Y}" if days else ""
    conclusion = _CONCLUSIONS[verdict]
    if verdict == "SHIP" and has_blockers:
        conclusion = "Little stands between it and a release."
    return f"{what[0].upper()}{what[1:]} {size}{when}. {conclusion}"


def default_action(case: Case, verdict: VerdictName) -> str:
    """The plainest first step for a verdict."""
    evidence = case.evidence
    sources = [file for file in evidence.files if file.role == "source"]
    largest = max(sources, key=lambda file: file.complexity or 0).path if sources else "the code"
    match verdict:
        case "SHIP":
            return f"Tag {(evidence.profile.commit or '')[:7]} as a release and show it to someone."
        case "REVIVE":
            return f"Run it, open {largest}, and write down the first thing that is missing."
        case "REFACTOR":
            return f"Start with {largest}, the most complex file, and give each job its own module."
        case "EXTRACT":
            return f"Copy {largest} into a repository of its own, and archive the rest."
        case "KILL":
            where = (
                "on its forge, and delete this clone" if evidence.unsaved_work.has_remote else ""
            )
            return f"Archive it {where or 'with your backups'}."
    return "Write one sentence in a README on what it is meant to do, or delete it."
