"""The commits that took files away."""

from typing import NamedTuple

from graveyard.api import Citation, Project


class Removal(NamedTuple):
    """The commit that took a file away."""

    commit: str
    path: str
    moved_to: str | None

    @property
    def citation(self) -> Citation:
        """The commit."""
        return Citation(commit=self.commit)

    @property
    def story(self) -> str:
        """What happened, to follow `which`."""
        action = f"moved to {self.moved_to}" if self.moved_to else "deleted"
        return f"commit {self.commit[:7]} {action}" if self.commit else f"this change {action}"

    @property
    def fix(self) -> str:
        """How to undo it."""
        if self.moved_to:
            return f"Change the old path to {self.moved_to}."
        source = f"the parent of {self.commit[:7]}" if self.commit else "the last commit"
        return f"Remove what still uses {self.path}, or restore it from {source}."


def find_removals(project: Project) -> dict[str, Removal]:
    """For each path that the audited commit no longer has, the last commit to remove it."""
    return {
        path: Removal(commit, path, successor if successor in project.files else None)
        for path, (commit, successor) in project.history.removals.items()
        if path not in project.files
    }
