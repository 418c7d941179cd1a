"""Files in which a fault does no harm: nothing runs them, or they are not the product."""

import re
from collections.abc import Sequence

from graveyard.api import Project, Smell, is_archive_or_exercise
from graveyard_architecture.entry_points import reached_from

SLIGHT, PARKED = "slight", "in demos and drafts"
HARMFUL_ANYWHERE = ("hygiene/committed-database", "hygiene/committed-dependencies")
_UNREACHED, _COPY = "architecture/unreached-module", "health/versioned-copy"
_SIDE = re.compile(
    r"(?i)(?:^|/)[._]*(?:(?:\w+[-_ ])?(?:demos?|examples?|experiments?|mockups?|playgrounds?"
    r"|prototypes?|refer[ae]nces?|samples?|sandbox|scratch|spikes?)(?:[-_ ][^/]+)?"
    r"|artifacts|drafts?|misc|poc|recycle[-_ ]?bin|te?mp|trash|(?:new|untitled) folder[^/]*"
    r"|(?<!src/)(?<!scripts/)play)/"
    r"|[-_.](?:deprecated|obsolete|unused|deleted)\.\w+$"
)
_PARKING = re.compile(r"(?i)(?:^|/)[._]*(?:backups?|bak|te?mp)/")
# A script that was written to try one thing by hand.
_TRIAL = re.compile(r"(?:^|/)(?:debug|scratch|te?mp|test|try)(?:[-_][^/]+|[A-Z\d]\w*)?\.\w+$")
# Below these, a folder is a package or a feature, as in `com/example/` or `app/samples/`.
_IN_PRODUCT = re.compile(r"(?:^|/)(?:app|components|features|java|kotlin|pages|routes|scala)/.*")


def _is_on_the_side(path: str) -> bool:
    return is_archive_or_exercise(path) or bool(_SIDE.search(_IN_PRODUCT.sub("/", path)))


def files_of(smell: Smell) -> list[str]:
    files = smell.details.get("files")
    return [str(each) for each in files] if isinstance(files, list) else []


class Places:
    """One cause gets one smell: code that should be deleted has no other faults."""

    def __init__(self, project: Project, smells: Sequence[Smell]) -> None:
        self._unused = {path for s in smells if s.rule == _UNREACHED for path in files_of(s)}
        sources = [file for file in project.own_files if file.role == "source"]
        total = sum(file.lines for file in sources)
        main = [file for file in sources if not _is_on_the_side(file.path)]
        # Where nearly everything is a demo, the demos are the project.
        if 5 * sum(file.lines for file in main) < total:
            main = sources
        self._trials = {
            file.path
            for file in sources
            if _TRIAL.search(_IN_PRODUCT.sub("/", file.path))
            and not project.graph.importers.get(file.path)
            and 5 * file.lines < total
        }
        self._product = reached_from(project.graph, (file.path for file in main))

    def is_parked(self, smell: Smell) -> bool:
        """Whether all its files lie in a backup or temporary folder, and nothing loads them."""
        paths = [each.path for each in smell.citations if each.path]
        if smell.rule == _UNREACHED:
            paths += files_of(smell)
        if not paths or smell.rule in (_COPY, *HARMFUL_ANYWHERE):
            return False
        return all(
            _PARKING.search(_IN_PRODUCT.sub("/", each)) and each not in self._product
            for each in paths
        )

    def reason(self, smell: Smell) -> str | None:
        path = smell.citations[0].path
        if path is None or smell.rule in (_UNREACHED, *HARMFUL_ANYWHERE):
            return None
        paths = [path, *files_of(smell)[:1]] if smell.rule == "health/copied-block" else [path]
        if smell.rule != _COPY and not self._unused.isdisjoint(paths):
            return "in unused code"
        if any(_is_on_the_side(each) and each not in self._product for each in paths):
            return PARKED
        cited = (each.path for each in smell.citations if each.line)
        is_in_trials = path in self._trials and self._trials.issuperset(cited)
        return "in a side script" if is_in_trials else None
