"""Where the commits went."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from graveyard.api import Commit, Project

# A shorter history is mostly one upload, in which no file has had time to change.
_TELLING_COMMITS = 15
_OWN_FOLDERS = ("app", "src")


class Work:
    """The commits that lead to the audited one, newest first."""

    def __init__(self, project: Project) -> None:
        self._project = project

    @cached_property
    def commits(self) -> Sequence[Commit]:
        history = self._project.history
        return [each for each in history.commits if each.id in history.audited]

    def on(self, path: str) -> Sequence[Commit]:
        """Those that wrote or changed a file, under any of its names."""
        return self._by_path.get(path, ())

    def is_untouched(self, path: str) -> bool:
        """Whether a file arrived whole, and the work went on elsewhere."""
        commits = self.on(path)
        return len(commits) == 1 and commits[0] not in self.commits[:_TELLING_COMMITS]

    def is_left_alone(self, folder: str) -> bool:
        """Whether hardly any commit edited a top folder, as with a library that was copied in."""
        edits = self._edits.get(folder, set())
        is_old = folder in self._old_folders and folder not in _OWN_FOLDERS
        return is_old and len(edits) <= min(len(self.commits) / 15, _TELLING_COMMITS)

    @cached_property
    def _edits(self) -> Mapping[str, set[str]]:
        found: defaultdict[str, set[str]] = defaultdict(set)
        for path, commits in self._by_path.items():
            found[path.partition("/")[0]].update(each.id for each in commits[:-1])
        return found

    @cached_property
    def _old_folders(self) -> set[str]:
        recent = {each.id for each in self.commits[:_TELLING_COMMITS]}
        old = (path for path, commits in self._by_path.items() if commits[-1].id not in recent)
        return {path.partition("/")[0] for path in old if "/" in path}

    @cached_property
    def _by_path(self) -> Mapping[str, Sequence[Commit]]:
        found = defaultdict(list)
        name_today: dict[str, str] = {}
        for commit in self.commits:
            for change in self._project.history.changes.get(commit.id, ()):
                path = name_today.get(change.path, change.path)
                if change.old_path:
                    name_today[change.old_path] = path
                else:
                    found[path].append(commit)
        return found
