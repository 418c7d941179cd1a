"""Opens a repository for what its evidence does not hold."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path

from graveyard.api import Case, Evidence, GraveyardError, Host, Project
from graveyard_llm.numbered_evidence import Section
from graveyard_llm.source import excerpts
from graveyard_llm.source.surface import surface

Reading = Mapping[str, Sequence[Section]]
"""More for each agent's evidence, by its name."""

_WORDS_OF_A_README = 40
_LAST_COMMITS = 3
_CHANGED_FILES = 5
_LONGEST_COMPARED = 5000


def read_project(host: Host, case: Case, read_code: bool) -> Reading:
    """Raises `GraveyardError` if the repository cannot be opened."""
    evidence = case.evidence
    needs_purpose = not _has_readme(evidence)
    if not (evidence.files and (read_code or needs_purpose)):
        return {}
    with host.open(Path(evidence.profile.path), evidence.profile.commit) as project:
        purpose = [surface(project)] if needs_purpose else []
        if not read_code:
            return {"intent-drift": purpose}
        return {
            "git-forensics": excerpts.for_git(project, _last_changes(host, case, project)),
            "code-health": excerpts.for_health(project, evidence),
            "intent-drift": [*purpose, *excerpts.for_intent(project, evidence)],
            "architecture": excerpts.for_architecture(project, evidence),
        }


def _has_readme(evidence: Evidence) -> bool:
    documents = evidence.facts.intent.documents if evidence.facts.intent else ()
    return any(
        each.kind == "readme" and not each.is_stock and each.words >= _WORDS_OF_A_README
        for each in documents
    )


def _last_changes(host: Host, case: Case, project: Project) -> dict[str, list[int]]:
    """The lines that differ from what stood before the last few commits to the code."""
    git = case.evidence.facts.git
    recent = git.recent if git else ()
    # Nothing stood before a first commit, so it does not show where work stopped.
    last = [at for at, commit in enumerate(recent[:-1]) if commit.paths][:_LAST_COMMITS]
    if not last:
        return {}
    paths = list(dict.fromkeys(path for at in last for path in recent[at].paths))[:_CHANGED_FILES]
    folder, earlier = Path(case.evidence.profile.path), recent[last[-1] + 1].commit
    # A partial clone may lack the older files. The commits' subjects then speak alone.
    with suppress(GraveyardError), host.open(folder, earlier) as before:
        old = {path: before.read(path) if path in before.files else "" for path in paths}
        return {
            path: _changed(text, project.read(path) or "")
            for path, text in old.items()
            if text is not None
        }
    return {}


def _changed(before: str, after: str) -> list[int]:
    old, new = (
        [line.strip() for line in text.split("\n")[:_LONGEST_COMPARED]] for text in (before, after)
    )
    return [
        number + 1
        for kind, _, _, first, end in SequenceMatcher(None, old, new).get_opcodes()
        if kind != "equal"
        for number in range(first, max(end, first + 1))
    ]
