"""Counting what was read, and what was left out."""

from collections import Counter, defaultdict

from graveyard.code.languages import LanguageTable
from graveyard.model.base import Role
from graveyard.model.evidence import Coverage
from graveyard.model.project import TreeFile
from graveyard.pipeline.s2_files.reader import OWN_ROLES, FileSet

UNKNOWN_LANGUAGE = "Other"
_BYTES_PER_LINE = 40


def measure_coverage(
    file_set: FileSet, languages: LanguageTable, silenced: int, rules: tuple[str, ...]
) -> Coverage:
    """Own code by language, most lines first, and every other file by its reason."""
    own: defaultdict[str, list[TreeFile]] = defaultdict(list)
    left_out: defaultdict[tuple[Role, str], list[str]] = defaultdict(list)
    for file in file_set.files.values():
        if file.role in OWN_ROLES:
            own[file.language or UNKNOWN_LANGUAGE].append(file)
        else:
            left_out[file.role, file.reason or file.role].append(file.path)
    markup = {language.display for language in languages if language.is_markup}
    by_language = [
        Coverage.ByLanguage(
            language=language,
            files=len(files),
            lines=sum(file.lines for file in files),
            unread_lines=sum(file.lines for file in files if file.path in file_set.unread),
            is_markup=language in markup,
        )
        for language, files in own.items()
    ]
    parsed = sum(file_set.files[path].lines for path in file_set.outlines)
    lost = file_set.lost_bytes / _BYTES_PER_LINE
    unread = sum(each.unread_lines for each in by_language) + lost
    return Coverage(
        tracked_files=len(file_set.files),
        languages=tuple(sorted(by_language, key=lambda each: (-each.lines, each.language))),
        left_out=tuple(
            Coverage.LeftOut(role=role, reason=reason, files=len(paths), example=paths[0])
            for (role, reason), paths in sorted(left_out.items(), key=lambda i: (-len(i[1]), i[0]))
        ),
        rules=rules,
        silenced_smells=silenced,
        read_share=round(parsed / (parsed + unread), 3) if unread else 1,
        counted_share=round(1 - lost / (parsed + unread), 3) if lost else 1,
    )


def rank_languages(file_set: FileSet, languages: LanguageTable) -> tuple[str, ...]:
    """Most own code first. A page's scripts count as their own language, and markup comes last."""
    markup = {language.display for language in languages if language.is_markup}
    lines: Counter[str] = Counter()
    for file in file_set.files.values():
        if file.role in OWN_ROLES and file.language:
            outline = file_set.outlines.get(file.path)
            lines[file.language] += file.lines
            if outline:
                lines[file.language] -= outline.code_lines
                lines[languages.by_name[outline.language].display] += outline.code_lines
    return tuple(sorted(lines, key=lambda name: (name in markup, -lines[name], name)))
