"""`graveyard rules run`."""

import json
from pathlib import Path

import click

from graveyard.cli.main import with_flags
from graveyard.cli.rules_common import find_rule, loading_options, report_problems
from graveyard.cli.terminal import console, plain, source_row
from graveyard.model.disk import real_path
from graveyard.model.errors import UsageError
from graveyard.model.smell import Hit
from graveyard.model.text import plural
from graveyard.pipeline.host import Graveyard
from graveyard.pipeline.s3_facts.project import LoadedProject
from graveyard.repo.secrets.masking import MASK

_LINES_AROUND = 2
_MASKED = "Credentials there were masked first. Only a `secret:` pattern can match one."


@click.command("run")
@click.argument("path", type=click.Path(path_type=Path, readable=False))
@click.option("--rule", "names", multiple=True, metavar="ID", help="Only this rule. Repeatable.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@loading_options
def command(path: Path, names: tuple[str, ...], as_json: bool, **flags: object) -> None:
    """Show every match in a folder or a file, as it is on disk. It needs no git."""
    host = with_flags(**flags)
    wanted = _wanted(host, names)
    with host.open(path) as project:
        hits = [
            (rule, hit)
            for rule, hit in (*project.hits, *host.toolkit.rules.match_project(project))
            # What a project lacks cannot be told from one file.
            if rule in wanted and (hit.path or real_path(path).is_dir())
        ]
        hits.sort(key=lambda each: (each[1].path or "", each[1].line or 0, each[0]))
        silencer = project.silencer
        heard = [(r, hit) for r, hit in hits if not silencer.is_silenced(r, hit.path, hit.line)]
        if as_json:
            fields = {"path", "line", "message", "details"}
            rows = [{"rule": rule, **hit.model_dump(include=fields)} for rule, hit in heard]
            click.echo(json.dumps(rows, indent=2))
        else:
            for rule, hit in heard:
                _print_hit(rule, hit, silencer.lines(hit.path) if hit.path and hit.line else [])
            click.echo(_summary(project, len(heard), len(hits) - len(heard)))
            if names and not hits and _has_masked_text(project):
                click.echo(_MASKED)
        report_problems(host, project.guard.problems)


def _has_masked_text(project: LoadedProject) -> bool:
    """More is masked than is reported as a credential."""
    return any(MASK.decode() in (project.read(path) or "") for path in project.files)


def _wanted(host: Graveyard, names: tuple[str, ...]) -> list[str]:
    toolkit = host.toolkit
    possible = [*toolkit.rules.info, *(detector.name for detector in toolkit.detectors("file"))]
    wanted = [find_rule(host, name) for name in names]
    for rule in wanted:
        if (override := host.config.host.rules.get(rule)) and not override.enabled:
            raise UsageError(f"{rule} is turned off in {host.config_path}.")
        if rule not in possible:
            raise UsageError(f"{rule} is a detector that needs a whole scan: run `graveyard scan`.")
    return wanted or list(toolkit.rules.info)


def _print_hit(rule: str, hit: Hit, lines: list[str]) -> None:
    out = console()
    place = f"{hit.path}:{hit.line}" if hit.line else hit.path or "."
    out.print(plain(place, "bold") + plain(f"  {rule}", "yellow"), soft_wrap=True)
    out.print(plain(f"  {hit.message}"), soft_wrap=True)
    at, last = hit.line or 0, len(lines) - (lines[-1:] == [""])
    numbers = range(max(1, at - _LINES_AROUND), min(last, at + _LINES_AROUND) + 1)
    for number in numbers:
        label = f"{number:>{len(str(numbers[-1]))}}"
        out.print(source_row(label, lines[number - 1], is_marked=number == at), soft_wrap=True)
    out.print()


def _summary(project: LoadedProject, matches: int, silenced: int) -> str:
    """What was searched, so that no match is not mistaken for nothing read."""
    own = len(project.own_files)
    others = [file for file in project.files.values() if file.role not in ("source", "test")]
    parts = [f"{plural(matches, 'match', 'matches')} in {plural(own, 'source or test file')}"]
    if others:
        roles = ", ".join(sorted({file.role for file in others}))
        parts.append(f" and {plural(len(others), 'other file')} ({roles})")
    return "".join(parts) + (f"; {silenced:,} more silenced." if silenced else ".")
