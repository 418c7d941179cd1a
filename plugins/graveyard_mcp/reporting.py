"""The one tool that writes: it makes a run of a client's verdicts."""

from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import Annotated

from pydantic import Field

from graveyard.api import (
    GraveyardError,
    Host,
    Model,
    Problem,
    Reporter,
    Run,
    ScanReport,
    Verdict,
    did_you_mean,
    listing,
)
from graveyard_mcp import paths
from graveyard_mcp.client_verdicts import ENGINE, ClientVerdict, ClientVerdicts, adopt

RUN_STORE = ""
_OUTPUT_DIR = (
    "Leave it out to save in Graveyard's run store. Give null to write nothing, or a folder under "
    "the home or temporary folder to save there."
)
_KEEP_OTHERS = "Whether a repository that you gave no verdict keeps its offline one."


class Report(Model):
    """The morning brief."""

    markdown: str
    file_path: str | None = Field(description="Where it is saved whole, beside dashboard.html.")
    dropped: tuple[str, ...] = Field(description="What was handed in, and did not stand.")


def generate_report(
    host: Host,
    verdicts: ClientVerdicts,
    scannedPath: Annotated[str, Field(description="The folder that was audited.")],  # noqa: N803
    startedAt: datetime,  # noqa: N803
    completedAt: datetime,  # noqa: N803
    outputDir: Annotated[str | None, Field(description=_OUTPUT_DIR)] = RUN_STORE,  # noqa: N803
    keepOthers: Annotated[bool, Field(description=_KEEP_OTHERS)] = False,  # noqa: N803
) -> Report:
    """Write the morning brief and the dashboard for your verdicts.

    Every citation is checked against git. One that does not resolve is dropped, as is a reason left
    with none, and `dropped` lists them. Credentials, unsaved work, the owner's pins and the offline
    verdicts are filled in for you, and so are a category and a citation's commit, if left out.
    """
    scanned = paths.folder(scannedPath)
    root = paths.output_folder(outputDir, host.discover(scanned)) if outputDir else None
    offline = host.scan(scanned)
    adopted = [adopt(host, *pair, offline) for pair in _paired(verdicts, offline)]
    engines = {verdict.engine for verdict, _ in adopted}
    judged = {verdict.id: verdict for verdict, _ in adopted}
    if keepOthers:
        note = {"engine_note": "Offline verdict: the client's model did not judge it."}
        judged = {v.id: v.model_copy(update=note) for v in offline.report.verdicts} | judged
    report = offline.report.model_copy(
        update={
            "verdicts": tuple(judged.values()),
            "engine": engines.pop() if len(engines) == 1 else ENGINE,
            "started_at": _in_utc(startedAt, "startedAt"),
            "completed_at": _in_utc(completedAt, "completedAt"),
        }
    )
    audits = {verdict.id: offline.audits[verdict.id] for verdict in report.verdicts}
    unjudged = [verdict for verdict in offline.report.verdicts if verdict.id not in audits]
    run = Run(_leaving_out(report, unjudged) if unjudged else report, audits)
    if outputDir is not None:
        run = host.save(run, root)
    markdown = host.render(run, "markdown")
    brief = next(one.filename for one in host.components(Reporter) if one.name == "markdown")
    return Report(
        markdown=markdown,
        file_path=str(run.folder / brief) if run.folder else None,
        dropped=tuple(loss for _, losses in adopted for loss in losses),
    )


def _leaving_out(report: ScanReport, unjudged: list[Verdict]) -> ScanReport:
    """The report names them, and they count as filtered out, not as removed from the folder."""
    gone = {verdict.repo for verdict in unjudged} - {verdict.repo for verdict in report.verdicts}
    theirs = tuple(f"{repo}: " for repo in gone)
    message = f"No verdict was handed in for {listing([each.path for each in unjudged], 10)}."
    problems = (
        *(problem for problem in report.problems if not problem.message.startswith(theirs)),
        Problem(stage="engine", source=ENGINE, message=message, failure=False),
    )
    selection = sha256(" ".join(sorted(v.id for v in report.verdicts)).encode()).hexdigest()[:16]
    provenance = report.provenance.model_copy(update={"selection": selection})
    return report.model_copy(update={"problems": problems, "provenance": provenance})


def _in_utc(moment: datetime, name: str) -> datetime:
    if not 1970 < moment.year < 3000:  # Beyond these, some systems cannot convert a time.
        raise GraveyardError(f"{name} is in the year {moment.year}. Give the time of the audit.")
    return moment.astimezone(UTC)


def _paired(verdicts: list[ClientVerdict], offline: Run) -> list[tuple[ClientVerdict, Verdict]]:
    known = {Path(verdict.path): verdict for verdict in offline.report.verdicts}
    pairs: dict[Path, tuple[ClientVerdict, Verdict]] = {}
    for submitted in verdicts:
        path = paths.resolved(submitted.path)
        if path not in known:
            raise GraveyardError(
                f"{path} is not a repository under {offline.report.scanned_path}, so its "
                f"citations cannot be checked. {did_you_mean(str(path), map(str, known))}"
            )
        if path in pairs:
            raise GraveyardError(f"There are two verdicts for {path}. Give one.")
        pairs[path] = submitted, known[path]
    return list(pairs.values())
