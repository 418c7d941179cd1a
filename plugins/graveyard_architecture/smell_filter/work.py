"""Where the commits went."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from graveyard.api import Commit, Project

# With fewer commits to the code since it came, a file has had no time to change.
_LATER_COMMITS = 10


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
        is_in_hand = path in self._project.history.edited_since
        return len(commits) == 1 and commits[0].id in self._long_past and not is_in_hand

    @cached_property
    def _long_past(self) -> set[str]:
        """The commits after which the code has had time to change, if all of them are known."""
        history = self._project.history
        if history.is_shallow or history.lacks_changes or not history.is_complete:
            return set()
        sources = (file.path for file in self._project.own_files if file.role == "source")
        on_code = {each.id for path in sources for each in self.on(path)}
        recent = [n for n, each in enumerate(self.commits) if each.id in on_code][:_LATER_COMMITS]
        is_short = len(recent) < _LATER_COMMITS
        return set() if is_short else {each.id for each in self.commits[recent[-1] + 1 :]}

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
