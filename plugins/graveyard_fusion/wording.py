"""A verdict in a sentence, and what to do when no finding suggests a step."""

from graveyard.api import Case, VerdictName, quote

_CONCLUSIONS: dict[VerdictName, str] = {
    "SHIP": "It is fit to show.",
    "REVIVE": "It is unfinished, and restarting beats rewriting.",
    "REFACTOR": "Its structure is what holds it back.",
    "EXTRACT": "One piece of it is worth more than the whole.",
    "KILL": "It is not worth carrying on with here.",
    "INSUFFICIENT_DATA": "There is too little to judge.",
}


def summarise(case: Case, verdict: VerdictName, *, has_blockers: bool) -> str:
    """What the project says that it is, and the conclusion."""
    intent = case.evidence.facts.intent
    conclusion = _CONCLUSIONS[verdict]
    if verdict == "SHIP" and has_blockers:
        conclusion = "It does its job, with a few things to settle before a release."
    if intent and intent.purpose:
        return f"{quote(intent.purpose.text, 140)}. {conclusion}"
    return conclusion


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
            # Never "delete": files that git ignores, such as a database, may be in the folder.
            forge = (
                "mark it archived on its forge, and " if evidence.unsaved_work.has_remote else ""
            )
            return f"Archive it: {forge}move the folder out of your projects."
    return "Write one sentence in a README on what it is meant to do, or archive it."
