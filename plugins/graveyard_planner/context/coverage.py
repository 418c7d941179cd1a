"""Which code reached the model, and which did not."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from graveyard.api import listing, plural
from graveyard_planner.context.briefing import Briefing
from graveyard_planner.context.selection import Ranges
from graveyard_planner.context.source import Span
from graveyard_planner.context.work_history import unmerged
from graveyard_planner.writing.markup import code, text

MOST_FILES, MOST_NAMES = 40, 12


class Coverage:
    def __init__(self, briefing: Briefing, sent: Iterable[Ranges]) -> None:
        self._briefing, self._source = briefing, briefing.source
        self._read: dict[str, set[int]] = defaultdict(set)
        for ranges in sent:
            for path, runs in ranges.items():
                self._read[path].update(n for first, last in runs for n in range(first, last + 1))

    def named_but_unread(self) -> list[str]:
        """What the task or the verdict points at, and the model never saw whole."""
        named = self._briefing.named
        spans = [span for span in named.spans if self._unread(span)]
        files = [path for path in named.files if self._unread(self._source.whole(path))]
        own = {file.path for file in self._source.project.own_files}
        places = [span.name or f"{span.path}:{span.first}" for span in spans]
        return list(dict.fromkeys([*places, *(path for path in files if path in own)]))

    def overlaps(self, planned: Collection[str]) -> list[str]:
        """A line of Markdown for each unmerged branch that changes files of the plan."""
        branches = unmerged(self._source.project.history).items()
        shared = ((name, [code(p) for p in paths if p in planned]) for name, paths in branches)
        return [
            f"{code(name)} also changes {listing(paths, 5)}." for name, paths in shared if paths
        ]

    def account(self) -> list[str]:
        """Lines of Markdown."""
        project, whole, partly, unread = self._source.project, [], [], []
        own = [file.path for file in project.own_files]
        for path in dict.fromkeys([*(path for path in self._briefing.files if path in own), *own]):
            span = self._source.whole(path)
            if project.read(path) is None or (span.last and not self._read[path]):
                unread.append(code(path))
            elif missed := self._unread(span):
                partly.append(self._partly(span, missed))
            elif span.last:
                whole.append(code(path))
        others = Counter(file.reason or file.role for file in project.files.values())
        others -= Counter(file.reason or file.role for file in project.own_files)
        kinds = [f"{text(kind)} ({count:,})" for kind, count in others.most_common()]
        groups = (
            (f"**Read whole ({len(whole)}):** {listing(whole, MOST_FILES)}.", whole),
            *((f"**Read in part:** {line}", line) for line in partly[:MOST_FILES]),
            (f"**Read in part:** {len(partly) - MOST_FILES} more files.", partly[MOST_FILES:]),
            (f"**Not read ({len(unread)}):** {listing(unread, MOST_FILES)}.", unread),
            (f"**Other files, most of them not read:** {listing(kinds, 8)}.", kinds),
        )
        return [line for line, content in groups if content]

    def _partly(self, whole: Span, missed: int) -> str:
        hidden = (span for span in self._source.definitions(whole.path) if not span.is_class)
        names = list(dict.fromkeys(code(span.name) for span in hidden if self._unread(span)))
        among = f", in {listing(names, MOST_NAMES)}" if names else ""
        return f"{code(whole.path)}. Not read: {missed:,} of {plural(whole.last, 'line')}{among}."

    def _unread(self, span: Span) -> int:
        lines, read = self._source.lines(span.path), self._read[span.path]
        return sum(number not in read and bool(lines[number - 1]) for number in span.numbers)
