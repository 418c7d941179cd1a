"""Making a task, from the user's words or from a verdict."""

import os
from collections.abc import Sequence
from pathlib import Path

from graveyard.api import GraveyardError, Host, Reason, UsageError, printable, real_path
from graveyard_planner.jobs import Task
from graveyard_planner.settings import PlannerSettings

MAX_CHARACTERS = 20_000

_AIMS = {
    "SHIP": "Do what is left before {repo} can be released.",
    "in progress": "Carry on with {repo}, and build what is still missing.",
    "REVIVE": "Restart {repo} and finish it.",
    "REFACTOR": "Restructure {repo} without changing what it does.",
    "EXTRACT": "Move the reusable part of {repo} into a project of its own.",
}


def new_task(
    host: Host,
    description: str,
    *,
    repo: str | None = None,
    from_verdict: str | None = None,
    timeline: str = "",
    context: str = "",
    integration_points: Sequence[str] = (),
    api_review: bool = False,
) -> Task:
    def clean(text: str) -> str:
        # A shell can pass bytes that are not text, which JSON cannot hold.
        return host.mask(text.encode(errors="replace").decode()).strip()

    if sum(map(len, (description, timeline, context, *integration_points))) > MAX_CHARACTERS:
        raise UsageError(f"The task is over {MAX_CHARACTERS:,} characters long. Shorten it.")
    task = Task(
        description=clean(description),
        timeline=clean(timeline),
        context=clean(context),
        integration_points=[clean(point) for point in integration_points],
        api_review=api_review,
    )
    if from_verdict is not None:
        _add_verdict(host, task, from_verdict)
    if repo:
        task.repo, task.commit = repo, None
    if not task.description:
        raise UsageError("Describe what to plan, or name a repository with --from-verdict.")
    task.repo = task.repo or _default_folder(host)
    if task.repo:
        task.repo = existing_folder(task.repo)
        if _is_bare(Path(task.repo)):
            task.commit = task.commit or "HEAD"
    return task


def existing_folder(given: str) -> str:
    try:
        given.encode()
        folder = real_path(Path(given).expanduser())
        if folder.is_dir():
            return str(folder)
    except (OSError, ValueError, RuntimeError):
        pass
    raise GraveyardError(f"'{printable(given)}' is not a folder. Check the repository's path.")


def _default_folder(host: Host) -> str | None:
    settings = host.settings(PlannerSettings)
    if not (settings.source_dir and settings.read_code):
        return None
    folder = os.path.expanduser(settings.source_dir)
    if not (Path(folder).is_absolute() and os.path.isdir(folder)):
        raise UsageError(
            f"`source_dir` under [planner] is '{printable(settings.source_dir)}'. "
            "Set it to a folder that exists, by its absolute path or from `~`."
        )
    return folder


def is_repository(folder: Path) -> bool:
    return os.path.exists(folder / ".git") or _is_bare(folder)


def _is_bare(folder: Path) -> bool:
    return all(os.path.exists(folder / name) for name in ("HEAD", "objects", "refs"))


def _add_verdict(host: Host, task: Task, repo: str) -> None:
    """Fill in the task from the latest verdict."""
    found = host.last_verdict(repo)
    if found is None:
        raise GraveyardError(
            f"No saved run has a verdict on '{printable(repo)}'. Run `graveyard scan` on it first."
        )
    run, verdict = found
    words = verdict.label
    name = verdict.pinned.verdict if verdict.pinned else words
    if not task.description:
        if name not in _AIMS:
            raise GraveyardError(
                f"The verdict on {printable(verdict.repo)} is {name}, which calls for no plan. "
                "To plan some work all the same, add a description."
            )
        task.description = _AIMS[name].format(repo=verdict.repo)
        task.is_the_verdicts_aim = True
    own_step = () if verdict.is_overruled else verdict.next_action_citations
    steps = (*verdict.blockers, Reason(text=f"Next action: {verdict.advice}", citations=own_step))
    *repairs, next_action = map(_with_its_place, steps)
    pieces = [candidate.path for candidate in verdict.extract_candidates]
    task.evidence = [
        f"The audit's verdict is {words}. {verdict.summary}",
        *dict.fromkeys((*map(_with_places, verdict.reasons), *repairs)),
        *(f"Worth extracting: {path}" for path in pieces),
        next_action,
    ]
    cited = [place for reason in (*steps[::-1], *verdict.reasons) for place in reason.citations]
    task.cited_files = list(dict.fromkeys(pieces + [each.path for each in cited if each.path]))
    task.cited_lines = list(dict.fromkeys((c.path, c.line) for c in cited if c.path and c.line))
    task.repo, audit = verdict.path, run.audits.get(verdict.id)
    if audit and audit.evidence.profile.judged_branch:
        task.commit = verdict.commit  # The work that was judged is not what is checked out.


def _with_its_place(step: Reason) -> str:
    """A finding cites every instance of its fault, and its step mends only one of them."""
    if any(citation.path and citation.path in step.text for citation in step.citations):
        return step.text
    return _with_places(Reason(text=step.text, citations=step.citations[:1]))


def _with_places(reason: Reason) -> str:
    labels = (citation.label for citation in reason.citations[:3])
    places = ", ".join(label for label in labels if label not in reason.text)
    return f"{reason.text} ({places})" if places else reason.text
