"""The small print of a run: what went wrong, and what made the verdicts."""

from graveyard.api import Problem, ScanReport, listing, plural
from graveyard_reports.portfolio import Portfolio


def problem_lines(report: ScanReport, portfolio: Portfolio) -> list[str]:
    """One line for each kind of problem, however many places it came up in. Failures first."""
    located = [(entry.name, problem) for entry in portfolio.entries for problem in entry.problems]
    known = {problem for _, problem in located}
    located += [("", problem) for problem in report.problems if problem not in known]
    places: dict[tuple[str, str], list[str]] = {}
    for repo, problem in sorted(located, key=lambda pair: not pair[1].failure):
        place = "/".join(filter(None, (repo, problem.path)))
        places.setdefault(_kind(problem), []).extend([place] if place else [])
    return [f"{listing(where) or source}: {message}" for (source, message), where in places.items()]


def _kind(problem: Problem) -> tuple[str, str]:
    return problem.source, problem.message


def provenance_line(report: ScanReport) -> str:
    usage = report.usage
    made = f"Judged by Graveyard {report.tool_version} with the {report.engine} engine"
    if models := sorted(set(report.provenance.models.values())):
        made += f" ({', '.join(models)})"
    if not (usage.input_tokens or usage.output_tokens):
        return f"{made}. It used no tokens and cost nothing."
    cost = "under $0.01" if 0 < usage.cost_usd < 0.005 else f"${usage.cost_usd:,.2f}"
    return f"{made}: {plural(usage.input_tokens, 'token')} in, {usage.output_tokens:,} out, {cost}."
