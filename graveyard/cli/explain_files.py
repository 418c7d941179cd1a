"""`graveyard explain --files`: what was not judged as the owner's code, and why."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from rich.console import Console

from graveyard.cli.terminal import console, named, plain, print_heading, print_wrapped
from graveyard.model.errors import GraveyardError, UsageError
from graveyard.model.evidence import Evidence
from graveyard.model.project import TreeFile
from graveyard.model.text import plural
from graveyard.pipeline.host import Graveyard
from graveyard.pipeline.s2_files.reader import OWN_ROLES

_MOST_OF_A_FOLDER = 20
_Section = tuple[str, int, Sequence[str]]
"""A reason, how many files it covers, and the lines that name them."""


def print_files(out: Console, host: Graveyard, evidence: Evidence) -> None:
    """A run keeps only counts, so the files are sorted again from the commit that it judged."""
    profile = evidence.profile
    if profile.commit is None:
        print_wrapped(out, named(profile.name, plain("no commit was read, so no file was.")))
    else:
        own, sections = _sorted_files(host, evidence)
        left_out = sum(count for _, count, _ in sections)
        counts = f"{plural(own, 'file')} of its own code and {left_out:,} left out"
        print_wrapped(out, named(profile.name, plain(f"{counts}, at commit {profile.commit[:7]}.")))
        for reason, count, lines in (*sections, *_unparsed(evidence)):
            print_heading(out, f"{reason} ({count:,})")
            for line in lines:
                out.print(plain(f"  {line}"), soft_wrap=True)
    if evidence.problems:
        print_heading(out, "Problems")
    for problem in evidence.problems:
        print_wrapped(out, plain(": ".join(filter(None, (problem.path, problem.message)))), 2)
    out.print()
    hint = "A scan reads committed files. To give one another role, use [paths] in .graveyard.toml."
    print_wrapped(out, plain(hint, "dim"))


def _sorted_files(host: Graveyard, evidence: Evidence) -> tuple[int, list[_Section]]:
    """How many files are its own, and the rest."""
    try:
        with host.open(Path(evidence.profile.path), evidence.profile.commit) as project:
            return len(project.own_files), list(_by_reason(project.files))
    except UsageError:
        raise
    except GraveyardError as error:
        note = f"{str(error).rstrip('.')}. The run has only an example of each kind."
        console(stderr=True).print(plain(note, "yellow"), soft_wrap=True)
    return len(evidence.files), [
        (
            _title(each.role, each.reason),
            each.files,
            [each.example + (f" and {each.files - 1:,} more" if each.files > 1 else "")],
        )
        for each in evidence.coverage.left_out
    ]


def _title(role: str, reason: str) -> str:
    return role.capitalize() + ("" if reason in ("", role) else f": {reason}")


def _by_reason(files: Mapping[str, TreeFile]) -> Iterator[_Section]:
    groups: defaultdict[str, list[str]] = defaultdict(list)
    for file in files.values():
        if file.role not in OWN_ROLES:
            groups[_title(file.role, file.reason)].append(file.path)
    everything = Counter(folder for path in files for folder in _folders(path))
    for reason, paths in sorted(groups.items(), key=lambda item: (-len(item[1]), item[0])):
        here = Counter(folder for path in paths for folder in _folders(path))
        # A large folder that is left out whole, for one reason, is named in place of its files.
        whole = {
            folder: f"{folder} ({count:,} files)"
            for folder, count in here.items()
            if count == everything[folder] > _MOST_OF_A_FOLDER
        }
        lines = (next((whole[f] for f in _folders(path) if f in whole), path) for path in paths)
        yield reason, len(paths), list(dict.fromkeys(lines))


def _folders(path: str) -> list[str]:
    """Outermost first."""
    return [path[: end + 1] for end, letter in enumerate(path) if letter == "/"]


def _unparsed(evidence: Evidence) -> Iterator[_Section]:
    for language in evidence.coverage.languages:
        if language.unread_lines:
            files = (each for each in evidence.files if each.language == language.language)
            paths = [each.path for each in files if each.complexity is None]
            yield f"Own code, counted but not parsed: {language.language}", len(paths), paths
