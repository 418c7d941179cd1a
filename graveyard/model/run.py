"""One scan of one folder."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from pydantic import Field

from graveyard.model.base import SCHEMA_VERSION, Model, Problem
from graveyard.model.changes import RunChanges
from graveyard.model.evidence import Evidence
from graveyard.model.groups import VerdictGroup, group_verdicts
from graveyard.model.smell import RuleInfo
from graveyard.model.verdict import RepoFindings, Scores, Verdict


class Usage(Model):
    """What models were used for, failed calls included."""

    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float = 0


class Provenance(Model):
    """What, beside the projects and the date, decided the verdicts."""

    plugins: dict[str, str] = Field(default_factory=dict, description="Name to version.")
    rules: str = Field(default="", description="A digest of the rules and the plugins' code.")
    settings: str = Field(default="", description="A digest of the settings.")
    selection: str = Field(default="", description="A digest of the filters, if any were given.")
    models: dict[str, str] = Field(default_factory=dict, description="Role to model id.")
    add_ons: tuple[str, ...] = Field(
        default=(), description="The agents, detectors and rules that are not Graveyard's own."
    )


class ScanReport(Model):
    """The output of `scan --json`."""

    schema_version: int = SCHEMA_VERSION
    tool_version: str
    scanned_path: str
    as_of: date
    started_at: datetime
    completed_at: datetime
    engine: str
    provenance: Provenance = Field(default_factory=Provenance)
    usage: Usage = Field(default_factory=Usage)
    verdicts: tuple[Verdict, ...]
    problems: tuple[Problem, ...] = ()
    folders_without_git: tuple[str, ...] = ()
    since_last_run: RunChanges | None = None
    rules: tuple[RuleInfo, ...] = Field(default=(), description="Those that found a smell.")

    def by_group(self) -> dict[VerdictGroup, list[Verdict]]:
        """The verdicts under every heading, even an empty one, in the order of the reports.

        A pinned repository is a project under its pin, whatever its category.
        """
        return group_verdicts(self.verdicts)


class Audit(Model):
    """What lies behind one verdict."""

    evidence: Evidence
    findings: RepoFindings
    scores: Scores = Field(default_factory=Scores)


@dataclass(frozen=True)
class Run:
    """A report, with the audits by verdict id. A verdict made elsewhere may have no audit."""

    report: ScanReport
    audits: Mapping[str, Audit]
    folder: Path | None = None
    """Where it is saved. The folder's name is the run's id."""

    def can_be_judged(self, verdict: Verdict) -> bool:
        """False for a repository that is damaged or has no commits. No agent was asked about it."""
        audit = self.audits.get(verdict.id)
        return bool(audit and audit.findings.agents)

    def unsure(self) -> list[Verdict]:
        """The verdicts that are worth a second opinion, the least sure first."""
        found = [
            v for v in self.report.verdicts if v.confidence != "high" and self.can_be_judged(v)
        ]
        return sorted(
            found, key=lambda v: (v.confidence != "low", self.audits[v.id].scores.probability or 0)
        )

    def safe_to_archive(self) -> list[Verdict]:
        """Those that need no second look: what `archive add --killed` takes.

        A pin of KILL puts a repository up, and any other pin keeps it off. Without a pin it must be
        a project with a KILL of medium or high confidence.

        Pinned or not, unsaved work, a likely credential or a failure to read it keeps it off.
        Ignored files do not, since an archive holds them: show `unsaved_work.ignored` with advice.
        """
        groups = self.report.by_group()
        killed = next(members for group, members in groups.items() if group.name == "KILL")
        return [
            verdict
            for verdict in killed
            if verdict.pinned or verdict.confidence != "low"
            if not verdict.unsaved_work.summary and not self._needs_a_look(verdict)
        ]

    def _needs_a_look(self, verdict: Verdict) -> bool:
        audit = self.audits.get(verdict.id)
        if audit and audit.evidence.credentials:
            return True
        named = [
            problem
            for problem in self.report.problems
            if problem.path == verdict.path or problem.message.startswith(f"{verdict.repo}: ")
        ]
        return any(each.failure for each in (*named, *(audit.evidence.problems if audit else ())))
