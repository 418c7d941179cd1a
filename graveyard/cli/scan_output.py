"""What `graveyard scan` shows."""

from collections import Counter
from collections.abc import Collection, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from graveyard.cli.terminal import coloured, named, plain, print_wrapped
from graveyard.cli.verdict_table import Groups, VerdictTable
from graveyard.model.base import Problem
from graveyard.model.changes import RunChanges
from graveyard.model.evidence import Evidence, EvidenceReport
from graveyard.model.run import ScanReport
from graveyard.model.text import listing, path_from, plural

_PROBLEMS_SHOWN = 10
_NAMED = 10
_UNCHECKED = "Unsaved work could not be checked"


def print_verdicts(out: Console, report: ScanReport, leaking: Collection[str] = ()) -> None:
    """The projects by verdict, then the rest in brief. `leaking` are the ids with a credential."""
    names = _names(report)
    groups = {group: each for group, each in report.by_group().items() if each}
    VerdictTable(out, groups, names, leaking, report.as_of).print()
    print_wrapped(out, coloured(_totals(groups)))
    if exposed := [names[verdict.id] for verdict in report.verdicts if verdict.id in leaking]:
        warning = f"Before any push, revoke the credentials in {listing(exposed, len(exposed))}."
        print_wrapped(out, plain(warning, "red"))
    for is_checked, words in ((True, "Some work exists only on this disk"), (False, _UNCHECKED)):
        if unsaved := [
            names[each.id]
            for each in report.verdicts
            if each.unsaved_work.summary and each.unsaved_work.is_checked == is_checked
        ]:
            print_wrapped(out, plain(f"{words} in {listing(unsaved, _NAMED)}.", "yellow"))
    _print_loose_folders(out, report.scanned_path, report.folders_without_git)
    if report.since_last_run:
        _print_changes(out, report.since_last_run)
    if report.usage.input_tokens:
        usage = report.usage
        tokens = f"{usage.input_tokens:,} tokens in, {usage.output_tokens:,} out"
        out.print(f"Models: {tokens}, ${usage.cost_usd:.2f}.")


def _print_changes(out: Console, changes: RunChanges) -> None:
    print_wrapped(out, plain(f"Since last time: {changes.summary}"))
    told = changes.by_repo("->")
    for each in told[:_NAMED]:
        print_wrapped(out, named(each.repo, coloured(each.text)), 2, "- ")
    if more := len(told[_NAMED:]):
        print_wrapped(out, Text(f"and {more:,} more, in `graveyard diff`"), 2, "- ")


def _totals(groups: Groups) -> str:
    """`3 projects: 2 SHIP, 1 KILL. Set apart: 1 fork.`"""
    apart = [group.counted(len(each)) for group, each in groups.items() if group.is_apart]
    projects = {group: len(each) for group, each in groups.items() if not group.is_apart}
    counts = ", ".join(group.counted(count) for group, count in projects.items())
    if not apart:
        return f"{plural(sum(projects.values()), 'repository', 'repositories')}: {counts}."
    if not projects:
        return f"No projects here, only {listing(apart)}."
    return f"{plural(sum(projects.values()), 'project')}: {counts}. Set apart: {listing(apart)}."


def _names(report: ScanReport) -> dict[str, str]:
    """By id. Where two share a name, their paths tell them apart."""
    counts = Counter(verdict.repo.casefold() for verdict in report.verdicts)
    return {
        each.id: each.repo
        if counts[each.repo.casefold()] == 1
        else path_from(report.scanned_path, each.path)
        for each in report.verdicts
    }


def print_evidence(out: Console, report: EvidenceReport) -> None:
    """One row of totals for each repository."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column("Repository", overflow="fold")
    table.add_column("Language")
    for heading in ("Commits", "Own files", "Own lines", "Smells"):
        table.add_column(heading, justify="right")
    for evidence in report.evidence:
        git, files = evidence.facts.git, evidence.files
        counts = (len(files), sum(file.lines for file in files), len(evidence.smells))
        table.add_row(
            plain(evidence.profile.name, "bold"),
            plain(next(iter(evidence.profile.languages), "-")),
            f"{git.commit_count:,}" if git else "-",
            *(f"{count:,}" if evidence.profile.commit else "-" for count in counts),
        )
    out.print(table)
    _print_loose_folders(out, report.scanned_path, report.folders_without_git)


def _print_loose_folders(out: Console, root: str, folders: Sequence[str]) -> None:
    if names := [path_from(root, folder) for folder in folders]:
        print_wrapped(out, plain(f"Not git repositories, so not judged: {listing(names, 5)}."))


def print_problems(err: Console, problems: Sequence[Problem]) -> None:
    """Failures first, then what was skipped on purpose."""
    for problem in sorted(problems, key=lambda each: not each.failure)[:_PROBLEMS_SHOWN]:
        label = Text("Problem: ", "red") if problem.failure else Text("Note: ", "yellow")
        where = f" [{problem.path}]" if problem.path else ""
        err.print(label + plain(problem.message + where), soft_wrap=True)
    if len(problems) > _PROBLEMS_SHOWN:
        err.print(f"... and {len(problems) - _PROBLEMS_SHOWN} more. --json lists them all.")


def timing_line(evidence: Evidence, seconds: float) -> Text:
    """What `--verbose` says of one repository."""
    counts = (
        plural(evidence.facts.git.commit_count if evidence.facts.git else 0, "commit"),
        plural(len(evidence.files), "own file"),
        f"{evidence.coverage.tracked_files - len(evidence.files):,} left out",
        plural(len(evidence.smells), "smell"),
        plural(len(evidence.problems), "problem"),
    )
    return plain(f"{seconds:6.2f} s  {evidence.profile.name}: {', '.join(counts)}", "dim")
