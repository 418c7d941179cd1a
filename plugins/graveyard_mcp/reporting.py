"""The one tool that writes: it makes a run of a client's verdicts."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from pydantic import Field

from graveyard.api import GraveyardError, Host, Model, Reporter, Run, Verdict, did_you_mean
from graveyard_mcp import paths
from graveyard_mcp.handed import ENGINE, HandedVerdict, HandedVerdicts, adopt

RUN_STORE = ""
_OUTPUT_DIR = (
    "Leave it out to save in Graveyard's run store. Give null to write nothing, or a folder under "
    "the home or temporary folder to save there."
)


class Report(Model):
    """The morning brief."""

    markdown: str
    file_path: str | None = Field(description="Where it is saved whole, beside dashboard.html.")
    dropped: tuple[str, ...] = Field(description="Citations and reasons that did not hold.")


def generate_report(
    host: Host,
    verdicts: HandedVerdicts,
    scannedPath: Annotated[str, Field(description="The folder that was audited.")],  # noqa: N803
    startedAt: datetime,  # noqa: N803
    completedAt: datetime,  # noqa: N803
    outputDir: Annotated[str | None, Field(description=_OUTPUT_DIR)] = RUN_STORE,  # noqa: N803
) -> Report:
    """Write the morning brief and the dashboard for your verdicts.

    Every citation is checked against git. One that does not resolve is dropped, as is a reason left
    with none, and `dropped` lists them. Unsaved work, the owner's pins and the offline verdicts are
    filled in for you.
    """
    scanned = paths.folder(scannedPath)
    root = paths.output_folder(outputDir, host.discover(scanned)) if outputDir else None
    offline = host.scan(scanned)
    adopted = [adopt(host, *pair) for pair in _paired(verdicts, offline)]
    engines = {verdict.engine for verdict, _ in adopted}
    report = offline.report.model_copy(
        update={
            "verdicts": tuple(verdict for verdict, _ in adopted),
            "engine": engines.pop() if len(engines) == 1 else ENGINE,
            "started_at": startedAt.astimezone(UTC),
            "completed_at": completedAt.astimezone(UTC),
        }
    )
    run = Run(report, {verdict.id: offline.audits[verdict.id] for verdict in report.verdicts})
    if outputDir is not None:
        run = host.save(run, root)
    markdown = host.render(run, "markdown")
    brief = next(one.filename for one in host.components(Reporter) if one.name == "markdown")
    return Report(
        markdown=markdown,
        file_path=str(run.folder / brief) if run.folder else None,
        dropped=tuple(loss for _, losses in adopted for loss in losses),
    )


def _paired(verdicts: list[HandedVerdict], offline: Run) -> list[tuple[HandedVerdict, Verdict]]:
    known = {Path(verdict.path): verdict for verdict in offline.report.verdicts}
    pairs: dict[Path, tuple[HandedVerdict, Verdict]] = {}
    for handed in verdicts:
        path = paths.resolved(handed.path)
        if path not in known:
            raise GraveyardError(
                f"{path} is not a repository under {offline.report.scanned_path}, so its "
                f"citations cannot be checked. {did_you_mean(str(path), map(str, known))}"
            )
        if path in pairs:
            raise GraveyardError(f"There are two verdicts for {path}. Give one.")
        pairs[path] = handed, known[path]
    return list(pairs.values())
