"""Which repositories a model is asked about, and in what order."""

from functools import cached_property

from graveyard.api import Case, EngineJob, GraveyardError, Problem, plural
from graveyard_llm.privacy import Scrubber
from graveyard_llm.questions import Subject
from graveyard_llm.source.reading import Reading, read_project
from graveyard_llm.verdicts import kept_offline

_WERE_SURE = "the rules were sure, so the model was not asked"
_NOTHING_TO_SHOW = "there was nothing to show a model"


class Selection:
    def __init__(self, job: EngineJob, *, only_unsure: bool, read_code: bool) -> None:
        self.problems: list[Problem] = []
        self._job = job
        self._read_code = read_code
        run, verdicts = job.run, job.run.report.verdicts
        self._asked = run.unsure() if only_unsure else list(filter(run.can_be_judged, verdicts))
        asked = {each.id for each in self._asked}
        self.passed_over = [
            kept_offline(each, _WERE_SURE if run.can_be_judged(each) else _NOTHING_TO_SHOW)
            for each in verdicts
            if each.id not in asked
        ]
        if only_unsure:
            total = plural(len(verdicts), "verdict")
            job.notify(f"Unsure: {len(asked):,} of {total}. The least sure go first.")

    @cached_property
    def subjects(self) -> list[Subject]:
        job, subjects = self._job, []
        if self._read_code and self._asked:
            count = plural(len(self._asked), "repository", "repositories")
            job.notify(f"Choosing excerpts of the source of {count} (--read-code).")
        for offline in self._asked:
            audit = job.run.audits[offline.id]
            case = Case(audit.evidence, job.run.report.as_of, offline.relatives)
            scrubber = Scrubber(audit.evidence, job.host.mask)
            subjects.append(Subject(offline, audit, case, scrubber, self._read(case)))
        return subjects

    def _read(self, case: Case) -> Reading:
        try:
            return read_project(self._job.host, case, self._read_code)
        except GraveyardError as error:
            problem = Problem(
                stage="engine",
                source=self._job.engine,
                path=case.evidence.profile.path,
                message=f"The model was shown nothing from inside its source files: {error}",
                failure=self._read_code,
            )
            self.problems.append(problem)
            return {}
