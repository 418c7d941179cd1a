"""`check`, from its paths to its report."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from graveyard import __version__
from graveyard.code.pool import PoolClosed
from graveyard.model.base import Severity
from graveyard.model.check import Checked, CheckReport, Source
from graveyard.model.disk import real_path
from graveyard.model.errors import AbortRun, GraveyardError, UsageError
from graveyard.pipeline.check.files import answer
from graveyard.pipeline.check.question import Question
from graveyard.pipeline.check.targets import Targets, enclosing_repo, find_targets
from graveyard.pipeline.s1_repos.checkout import Checkout, git_at, unreadable
from graveyard.pipeline.shared.setup_check import check_setup
from graveyard.pipeline.shared.toolkit import Toolkit
from graveyard.pipeline.shared.workers import Workers
from graveyard.registry.config import environment
from graveyard.repo.git import Git, GitError, show_path
from graveyard.repo.refs import Refs, find_commit, fork_point, read_refs
from graveyard.repo.user import GitUser, read_git_user

_Plan = tuple[Checkout, Question] | Checked


@dataclass(frozen=True)
class Request:
    """What the flags ask for."""

    paths: Sequence[Path]
    source: Source = "working-files"
    since: str | None = None
    fail_on: Severity = "high"
    with_lesser: bool = False


def run_check(toolkit: Toolkit, request: Request, jobs: int) -> CheckReport:
    """Wrong paths and refs are refused before any file is read."""
    problems = check_setup(toolkit)
    targets = find_targets(request.paths, may_be_deleted=request.source == "index")
    _refuse_misfits(request, targets)
    user = read_git_user(toolkit.limits.git_seconds)
    plans = [_plan(toolkit, user, request, *each) for each in targets.repos.items()]
    whole = Question(request.source, with_lesser=request.with_lesser)
    plans += [
        (Checkout(git_at(toolkit, path, user), None, toolkit.config.for_repo(path)), whole)
        for path in targets.loose
    ]
    with Workers(toolkit, jobs) as workers:
        threads = ThreadPoolExecutor(max(1, jobs))
        try:
            projects = tuple(threads.map(partial(_ask, workers), plans))
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
    found = {smell.rule for project in projects for smell in project.smells}
    return CheckReport(
        tool_version=__version__,
        fail_on=request.fail_on,
        projects=projects,
        rules=tuple(toolkit.rule_info[rule] for rule in sorted(found)),
        problems=(*problems, *targets.problems),
    )


def _refuse_misfits(request: Request, targets: Targets) -> None:
    flags = {"index": "--staged", "history": "--publish"}
    flag = flags.get(request.source, "--since" if request.since else None)
    for path in targets.loose:
        if flag:
            raise UsageError(f"{flag} needs a git repository, and {show_path(path)} is in none.")
        if path.is_dir() and not any(path.iterdir()):
            raise GraveyardError(f"{show_path(path)} is empty, so there is nothing to check.")
    for repo, paths in targets.repos.items():
        if request.source == "history" and "" not in paths:
            raise UsageError(
                f"A repository is published whole, so --publish cannot check only {paths[0]}. "
                f"Give {show_path(repo)}."
            )


def _plan(
    toolkit: Toolkit, user: GitUser, request: Request, repo: Path, paths: Sequence[str]
) -> _Plan:
    """What to ask about a repository, or the reason why it cannot be read."""
    git, source = git_at(toolkit, repo, user), request.source
    # `git commit --all` and `git commit FILE` hand their hooks an index of their own.
    if (index := environment("GIT_INDEX_FILE")) and enclosing_repo(real_path(".")) == repo:
        git = replace(git, index_file=real_path(index))
    try:
        refs = read_refs(git)
        since = _base(git, refs, request.since) if request.since else None
    except GitError as error:
        return _placed(Checked(problems=(unreadable(toolkit, error),)), repo)
    if refs.is_bare and source == "index":
        raise UsageError(f"{show_path(repo)} is a bare repository, so nothing is staged there.")
    if refs.is_bare and source == "working-files":
        source = "commit"
    wanted = frozenset(() if "" in paths else paths)
    question = Question(source, wanted, since, user.ignore_file, request.with_lesser)
    return Checkout(git, refs, toolkit.config.for_repo(repo)), question


def _base(git: Git, refs: Refs, name: str) -> str | None:
    """Where HEAD left the ref: what the ref has mended since then is not new here."""
    if name == "HEAD" and refs.head is None:
        return None  # In the first commit, everything is new.
    commit = find_commit(git, name)
    if commit is None:
        advice = "Give a branch, a tag or a commit; `git fetch` first if it is a remote's."
        if refs.is_shallow:
            advice = "This is a shallow clone: run `git fetch --unshallow`, or fetch that ref."
        raise UsageError(f"--since: {show_path(git.path)} has no commit '{name}'. {advice}")
    return (refs.head and fork_point(git, commit, refs.head)) or commit


def _ask(workers: Workers, plan: _Plan) -> Checked:
    if isinstance(plan, Checked):
        return plan
    checkout, question = plan
    try:
        checked = workers.run(partial(answer, checkout, question))
    except (AbortRun, UsageError, PoolClosed):
        raise
    except Exception as error:
        checked = Checked(problems=(unreadable(workers.toolkit, error),))
    commits = {"commit": checkout.refs and checkout.refs.head, "since": question.since}
    return _placed(checked.model_copy(update=commits), checkout.git.path)


def _placed(checked: Checked, path: Path) -> Checked:
    folder = path if path.is_dir() else path.parent
    names = {"name": show_path(path.name or path), "path": show_path(folder)}
    return checked.model_copy(update=names)
