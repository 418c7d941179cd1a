"""What a commit's subject says about the kind of work."""

import re

FIX = re.compile(
    r"^\W*(\w+:\s*)?(hot|bug|quick |another |final |critical |(try|attempt)(ing)? to )?fix", re.I
)
RELEASE = re.compile(
    r"^\W*(\w+(\(\w+\))?:\s*)?(release[ds]?\b|publish(ed)?\b|prepare (for )?(the )?release"
    r"|(bump(ed)?|update[ds]?|new) (the )?(package )?version|version (bump|up|v?\d+\.\d)"
    r"|bump(ed)? to v?\d|v?\d+\.\d+(\.\d+)?([ :-]|$))",
    re.I,
)
LESSON = re.compile(
    r"\b(chapter|lesson|lecture|exercise|episode|cap[ií]tulo|lecci[oó]n|aula|tutorial part)"
    r"[ #-]*\d|^ch\.? ?\d",
    re.I,
)
UNFINISHED = re.compile(
    r"\bwip\b|in progress|\b(start(ed|ing|s)?|beg[aiu]n(ning)?) (on|to|of|work|with|\w+ing\b)"
    r"|^\W*(start(ed|ing)?|beg[aiu]n)\b|\bwork(ing|ed)? on\b|\bpartial(ly)?\b|\bhalf\b"
    r"|\b(not|n't) (yet |fully |quite )?(work|finish|done|complete)|\bunfinished|\bincomplete"
    r"|\bcheckpoint\b|\bprogress on|^\W*(some |more )?progress\b|^\W*sav(e|ing)( work| point)?$"
    r"|\bgroundwork|\bskeleton\b|\bstub(s|bed)?\b|\bstill (need|broken|missing)|\bfirst pass",
    re.I,
)
POLISH = re.compile(
    r"readme|\bdocs?\b|documentation|licen[sc]e|changelog|\bicons?\b|\blogo|screenshot|\bgif\b"
    r"|\bdemo\b|\btypos?\b|\bbadges?\b|\bpolish|\bclean ?up|\bdeploy|\bpackag(e|ing)\b|\bcredits",
    re.I,
)
_CHORE = re.compile(
    r"^\W*(chore|ci|build|style|perf)\b|\b(bump|upgrade|lint|format|dependenc(y|ies)|deps)\b", re.I
)


def is_upkeep(subject: str) -> bool:
    """Whether a commit keeps something working, as against adding to it."""
    return any(kind.search(subject) for kind in (FIX, RELEASE, POLISH, _CHORE))
