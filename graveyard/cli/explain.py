"""`graveyard explain`."""

from collections.abc import Iterator, Sequence

import click
from rich.console import Console
from rich.text import Text

from graveyard.cli.explain_files import print_files
from graveyard.cli.explain_scores import print_weighing
from graveyard.cli.main import with_flags
from graveyard.cli.runs import output_dir_option
from graveyard.cli.terminal import (
    VERDICT_STYLES,
    cited,
    console,
    named,
    plain,
    print_heading,
    print_wrapped,
)
from graveyard.model.errors import GraveyardError, did_you_mean
from graveyard.model.evidence import Evidence, UnsavedWork
from graveyard.model.run import Run
from graveyard.model.text import how_long_ago, plural, shell_word
from graveyard.model.verdict import Reason, Verdict
from graveyard.pipeline.host import Graveyard, find_verdict


@click.command("explain")
@click.argument("repo")
@click.option("--run", "run_id", metavar="RUN", help="Use this run, not the last that has REPO.")
@click.option("--files", is_flag=True, help="List the files that were left out, and why.")
@output_dir_option
def command(repo: str, run_id: str | None, files: bool, **flags: object) -> None:
    """Show what REPO, a name or a path, is, and why it got its verdict."""
    host = with_flags(**flags)
    run, verdict = _find(host, repo, run_id)
    audit, out = run.audits.get(verdict.id), console()
    evidence = audit.evidence if audit else None
    if files:
        if evidence is None:
            raise GraveyardError(f"The run has no evidence for '{repo}'. Scan it again.")
        print_files(out, host, evidence)
        return
    _print_title(out, run, verdict, evidence)
    _print_story(out, verdict)
    print_weighing(out, verdict, audit)
    if evidence and (count := sum(each.files for each in evidence.coverage.left_out)):
        hint = f"`graveyard explain {shell_word(repo, 'REPO')} --files` says why."
        out.print()
        print_wrapped(
            out, plain(f"Not counted as its code: {plural(count, 'file')}. {hint}", "dim")
        )


def _find(host: Graveyard, repo: str, run_id: str | None) -> tuple[Run, Verdict]:
    if run_id is None and (found := host.last_verdict(repo)):
        return found
    run = host.run(run_id or "latest")
    if verdict := find_verdict(run, repo):
        return run, verdict
    hint = did_you_mean(repo, (each.repo for each in run.report.verdicts))
    raise GraveyardError(f"No repository '{repo}' is in {'that' if run_id else 'any'} run. {hint}")


def _print_title(out: Console, run: Run, verdict: Verdict, evidence: Evidence | None) -> None:
    words = verdict.label
    title = Text(f"{words}, {verdict.confidence} confidence", VERDICT_STYLES.get(words, "bold"))
    if verdict.pinned:
        pin = Text(f"you pinned {verdict.decision}", VERDICT_STYLES[verdict.decision])
        title = Text.assemble(pin, "; ours is ", title)
    print_wrapped(out, named(verdict.repo, title))
    if verdict.about:
        print_wrapped(out, plain(verdict.about))
    as_of = run.report.as_of
    commit = f"commit {verdict.commit[:7]}" if verdict.commit else "no commit"
    facts = [*_vitals(evidence)] if evidence else []
    if verdict.last_worked:
        when = how_long_ago(verdict.last_worked, as_of)
        facts.append(f"Last worked on {when} ({verdict.last_worked}).")
    if facts:
        print_wrapped(out, plain(" ".join(facts), "dim"))
    where = f"{verdict.path}, {commit}, as of {as_of}, on {verdict.evidence_completeness} evidence."
    print_wrapped(out, plain(where, "dim"))


def _vitals(evidence: Evidence) -> Iterator[str]:
    lines = sum(file.lines for file in evidence.files if file.role == "source")
    if lines and (languages := evidence.profile.languages[:2]):
        yield f"{plural(lines, 'line')} of {' and '.join(languages)}."
    if branch := evidence.profile.judged_branch:
        yield f"Judged on {branch}, which holds the work."


def _print_story(out: Console, verdict: Verdict) -> None:
    """What a friend would say, in the order that they would say it."""
    work, pin = verdict.unsaved_work, verdict.pinned
    reasons = [each for each in verdict.reasons if each.text != work.summary]
    is_repeated = any(each.text == verdict.outlook for each in reasons)
    _section(out, "Your pin", [plain(f"{pin.verdict}. {pin.remark}")] if pin else [])
    print_heading(out, "Our view" if verdict.is_overruled else "Why")
    if not is_repeated:
        print_wrapped(out, plain(verdict.outlook), 2)
    for reason in reasons:
        print_wrapped(out, cited(reason), 2, "- ")
    _section(out, "Next", [plain(verdict.advice)] if verdict.advice else [])
    _section(out, "Only on this disk", list(map(plain, _unsaved(work))))
    if later := [each for each in verdict.blockers if each.text not in verdict.advice]:
        print_heading(out, "Still to do")
        for n, blocker in enumerate(later, 1):
            print_wrapped(out, _step(blocker), 2, f"{n}. ")


def _step(step: Reason) -> Text:
    """With its place, unless it names that itself."""
    unsaid = [each for each in step.citations if (each.path or each.label) not in step.text]
    return cited(Reason(text=step.text, citations=tuple(unsaid)), 1)


def _section(out: Console, heading: str, lines: Sequence[Text]) -> None:
    if lines:
        print_heading(out, heading)
    for line in lines:
        print_wrapped(out, line, 2)


def _unsaved(work: UnsavedWork) -> list[str]:
    lines = [work.summary.removeprefix("Only on this disk: ")] if work.summary else []
    for label, items, more in work.named():
        names = ", ".join(name + remark for name, remark in items)
        lines.append(f"{label}: {names}" + (f" and {more:,} more" if more else ""))
    return lines
