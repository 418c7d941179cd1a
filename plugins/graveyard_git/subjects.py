"""What a commit's subject says about the kind of work."""

import re

FIX = re.compile(
    r"^\W*(\w+:\s*)?(hot|bug|quick |another |final |critical |(try|attempt)(ing)? to )?"
    r"fix(e[sd]|ing)?\b",
    re.I,
)
RELEASE = re.compile(
    r"^\W*(\w+(\(\w+\))?:\s*)?("
    r"(prepare (for )?(the )?)?(release[ds]?|publish(ed)?)"
    r"(\W*$|\W+(version )?v?\d| (to|on) (npm|pypi|crates|rubygems|the \w* ?store))"
    r"|(bump(ed)?|update[ds]?|new) (the )?(package )?version( number)?(\W*$|\W+(to )?v?\d)"
    r"|version ((bump|up)(\W*$|\W+(to|for)\b|\W+v?\d)|v?\d+\.\d)"
    r"|bump(ed)? to v?\d"
    r"|v\d+\.\d|\d+\.\d+\.\d|\d+\.\d+$)",
    re.I,
)
# A number changed to see a deployment happen, or that of something which the project uses.
_NO_RELEASE = re.compile(
    r"\b(to|for) (\w+ )?(verif|test|debug|trigger|force|bust|check)|\bcache.?bust"
    r"|^\w+\((?!release|version)\w+\):\s*bump(ed)? to\b",
    re.I,
)
PULL_REQUEST = re.compile(r"\(#\d+\)$")
_WIP = re.compile(r"\bwip\b|\bin progress\b|\bunfinished\b", re.I)
_HALF_DONE = re.compile(
    # "Jump to start of line" names a place, "/start" a command, and "start on boot" a feature.
    r"(?<!\bto )(?<!\bat )(?<!\bon )(?<!from )(?<!to the )(?<!at the )(?<!/)"
    r"\b(start(ed|ing)?|beg[aiu]n(ning)?) (on|to|of|work|with|\w+ing\b)"
    r"(?! (the )?(readme|(re)?boot|start-?up|launch|log-?in\W*$|windows\W*$))"
    # "Working on Windows" says where it now runs.
    r"|\b(?<!now )(?<!it )work(ing|ed) on\b(?! (an? |my |the )?(\w+ )?(machine|computer|laptop"
    r"|windows|linux|mac(os)?|ios|android|heroku)(\W*$|,| (with|now|again|too|and)\b))"
    r"|\bprogress on\b|\bgroundwork\b|\bfirst pass\b"
    r"|(\bnot|n't) (yet |fully |quite )?(work(ing)? yet|finished|done|complete)"
    r"|\bstill (need|broken|missing)|\bpartially\b|\bstub(bed)? out\b"
    r"|^\W*(started|starting|beg[aiu]n|work on|(some |more )?(work|progress) (on|towards?)"
    r"|partial|half|skeleton)\b|^\W*(sav(e|ing)( work| point)?|progress|checkpoint)\W*$",
    re.I,
)
_FINISHES = re.compile(r"\b(finish(ed|es)?|complete[ds]?|done|now.work(s|ing)|works now)\b", re.I)
_FILLER = re.compile(r"\b(add|start|work|commit|with|that|this|from|some|more|into)\w*", re.I)
POLISH = re.compile(
    r"readme|\bdocs?\b|documentation|licen[sc]e|changelog|\bicons?\b|\blogo|screenshot|\bgif\b"
    r"|\bdemo\b|\btypos?\b|\bbadges?\b|\bpolish|\bclean ?up|\bdeploy|\bpackag(e|ing)\b|\bcredits",
    re.I,
)
_CHORE = re.compile(
    r"^\W*(chore|ci|build|style|perf)\b|\b(bump|upgrade|lint|format|dependenc(y|ies)|deps)\b", re.I
)


def is_release(subject: str) -> bool:
    """Whether a commit names a version of the project that was meant for its users."""
    return bool(RELEASE.match(subject)) and not _NO_RELEASE.search(subject)


def is_upkeep(subject: str) -> bool:
    """Whether a commit keeps something working, as against adding to it."""
    return any(kind.search(subject) for kind in (FIX, RELEASE, POLISH, _CHORE))


def _topics(text: str) -> set[str]:
    """The first letters of each word, so that `lens` and `lenses` are one."""
    return {word[:4].lower() for word in re.findall(r"[A-Za-z][a-z]{3,}", _FILLER.sub("", text))}


def names(subject: str, path: str) -> bool:
    """Whether a subject speaks of what a file is named for."""
    return bool(_topics(subject) & _topics(path.rpartition("/")[2].partition(".")[0]))


def finishes(later: str, begun: str) -> bool:
    """Whether a later commit says that it finishes what an earlier one began."""
    is_done = _FINISHES.search(later) and not is_unfinished(later)
    return bool(is_done and _topics(later) & _topics(begun))


def is_unfinished(subject: str) -> bool:
    """Whether a commit says that it leaves something half done."""
    return bool(_WIP.search(subject) or (_HALF_DONE.search(subject) and not is_upkeep(subject)))
