"""What `graveyard scan` shows."""

import os
from collections import Counter
from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from graveyard.cli.terminal import VERDICT_STYLES, places, plain
from graveyard.model.base import VERDICTS, Problem
from graveyard.model.evidence import Evidence, EvidenceReport
from graveyard.model.run import ScanReport
from graveyard.model.text import listing, plural
from graveyard.model.verdict import Verdict

_PROBLEMS_SHOWN = 10


def print_verdicts(out: Console, report: ScanReport) -> None:
    """One row for each repository, grouped by verdict."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, leading=1)
    table.add_column("Repository", overflow="fold", max_width=max(12, out.width // 4))
    table.add_column("Verdict,\nconfidence", no_wrap=True)
    table.add_column("Top reason and next action", overflow="fold")
    names = _names(report)
    for verdict in sorted(report.verdicts, key=lambda each: VERDICTS.index(each.verdict)):
        table.add_row(
            plain(names[verdict.id], "bold"), _verdict_cell(verdict), _reason_cell(verdict)
        )
    out.print(table)
    counts = Counter(verdict.verdict for verdict in report.verdicts)
    totals = ", ".join(f"{counts[name]} {name}" for name in VERDICTS if counts[name])
    out.print(f"\n{plural(len(report.verdicts), 'repository', 'repositories')}: {totals}.")
    if unsaved := [
        names[verdict.id] for verdict in report.verdicts if verdict.unsaved_work.summary
    ]:
        out.print(plain(f"Some work exists only on this disk in {listing(unsaved)}.", "yellow"))
    _print_loose_folders(out, report.scanned_path, report.folders_without_git)
    if report.since_last_run:
        out.print(plain(f"Since last time: {report.since_last_run.summary}"))
    if report.usage.input_tokens:
        usage = report.usage
        tokens = f"{usage.input_tokens:,} tokens in, {usage.output_tokens:,} out"
        out.print(f"Models: {tokens}, ${usage.cost_usd:.2f}.")


def _names(report: ScanReport) -> dict[str, str]:
    """By id. Where two share a name, their paths tell them apart."""
    counts = Counter(verdict.repo.casefold() for verdict in report.verdicts)
    return {
        each.id: each.repo
        if counts[each.repo.casefold()] == 1
        else _relative(each.path, report.scanned_path)
        for each in report.verdicts
    }


def _verdict_cell(verdict: Verdict) -> Text:
    lines = [
        Text(verdict.verdict, VERDICT_STYLES[verdict.verdict]),
        Text(verdict.confidence, "dim"),
    ]
    if verdict.pinned:
        lines.append(Text(f"pinned:\n{verdict.pinned.verdict}"))
    return Text("\n").join(lines)


def _reason_cell(verdict: Verdict) -> Text:
    top = verdict.reasons[0] if verdict.reasons else None
    cell = plain(top.text if top else verdict.summary)
    if top and top.citations:
        cell += plain(f" [{places(top.citations, 1)}]", "dim")
    return Text.assemble(cell, ("\nNext: ", "bold"), plain(verdict.next_action))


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
    if names := [_relative(folder, root) for folder in folders]:
        out.print(plain(f"Not git repositories, so not judged: {listing(names, 5)}."))


def print_problems(err: Console, problems: Sequence[Problem]) -> None:
    """Failures first, then what was skipped on purpose."""
    for problem in sorted(problems, key=lambda each: not each.failure)[:_PROBLEMS_SHOWN]:
        label = Text("Problem: ", "red") if problem.failure else Text("Note: ", "yellow")
        where = f" [{problem.path}]" if problem.path else ""
        err.print(label + plain(problem.message + where), soft_wrap=True)
    if len(problems) > _PROBLEMS_SHOWN:
        err.print(f"... and {len(problems) - _PROBLEMS_SHOWN} more. --json lists them all.")


def _relative(path: str, root: str) -> str:
    return path.removeprefix(root + os.sep)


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
