"""Warnings about ids in the configuration that no finding has."""

from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches

from graveyard_fusion.settings import WeightedSettings

# Each id of an earlier release that is gone, with what now does its job.
RETIRED: dict[str, str | None] = {
    "architecture/god-files": "architecture/god-file",
    "architecture/giant-functions": "architecture/giant-function",
    "architecture/dead-code": "architecture/unreached-module",
    "code-health/copied-code": "health/copied-block",
    "code-health/faked": "ai-smells/mock-data",
    "code-health/rival-versions": "health/versioned-copy",
    "code-health/stubs": "ai-smells/stub",
    "code-health/licensed": None,
    "code-health/no-loose-ends": None,
    "git-forensics/ended-on-polish": "git-forensics/settled",
    "git-forensics/maintained": "git-forensics/settled",
    "git-forensics/lessons": "category/course-commits",
    "git-forensics/work-on-branch": "git-forensics/unmerged-work",
    "intent-drift/tutorial": "category/practice-said",
}


def review(ids: Mapping[str, Collection[str] | None], settings: WeightedSettings) -> Iterator[str]:
    """A name that may belong to an agent that declares no ids is let pass."""
    known = {*ids, *(name for names in ids.values() for name in names or ())}
    checked = {name.partition("/")[0] for names in ids.values() for name in names or ()}
    is_all_declared = None not in ids.values()
    for table in ("weights", "vetoes"):
        defaults = WeightedSettings.model_fields[table].default
        for name in getattr(settings, table):
            if name in known or name in checked or name in defaults:
                continue
            if name in RETIRED:
                heir = (
                    f"Its job is now done by '{RETIRED[name]}'." if RETIRED[name] else "Remove it."
                )
                yield f"{table} names '{name}', which is no longer a finding. {heir}"
            elif is_all_declared or name.partition("/")[0] in checked:
                near = get_close_matches(name, known, n=1, cutoff=0.5)
                hint = f"Did you mean '{near[0]}'?" if near else "See `graveyard config show`."
                yield f"{table} names '{name}', which no finding has. {hint}"
