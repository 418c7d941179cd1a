"""How to read each truth that a case states out of a scan."""

from datetime import date

from tests.awkward.builder import AS_OF


def git(found):
    return found.evidence.facts.git


def days(found):
    return [str(day.date) for day in git(found).activity_until(date.fromisoformat(AS_OF))]


def only(values):
    (value,) = set(values)
    return value


def is_reported_damaged(found):
    cause = next(each for each in found.evidence.problems if each.stage == "damage")
    verdict = found.verdict
    return verdict.verdict == "INSUFFICIENT_DATA" and cause.message in verdict.reasons[0].text


def ahead(found):
    return only(each.path for each in found.verdict.relatives if each.standing == "ahead")


OBSERVED = {
    "shallow": lambda f: git(f).is_shallow and "cut short" in f.evidence.problems[0].message,
    "uncommitted_in_other_worktrees": lambda f: f.work.uncommitted_in_other_worktrees,
    "damaged": is_reported_damaged,
    "object_id_length": lambda f: len(f.verdict.commit),
    "contained_in": lambda f: ahead(f).partition("/repos/")[2],
    "work_branch": lambda f: f.evidence.profile.judged_branch,
    "human_commits": lambda f: git(f).human_commit_count,
    "last_human_commit": lambda f: days(f)[-1],
    "people": lambda f: len(git(f).authors),
    "first_plausible": lambda f: days(f)[0],
    "last_plausible": lambda f: days(f)[-1],
    "remotes": lambda f: len(git(f).remotes) if f.work.has_remote else 0,
    "subjects": lambda f: [entry.subject for entry in git(f).recent],
    "lines_each": lambda f: only(file.lines for file in f.evidence.files),
    "code_lines": lambda f: only(file.lines for file in f.evidence.files),
    "todo_line": lambda f: only(todo.citation.line for todo in f.evidence.facts.health.todos),
    "test_files": lambda f: len(f.evidence.facts.health.test_files),
    "todos": lambda f: f.evidence.facts.health.todo_count,
}
HOLDS = {
    "conflicted": lambda f, paths: f.work.unfinished_operation == "merge",
    "must_remain": lambda f, paths: all((f.path / path).exists() for path in paths),
    "missing": lambda f, blobs: not any(each.failure for each in f.evidence.problems),
    "verdict_is_not": lambda f, verdict: f.verdict.verdict != verdict,
    "secrets_at": lambda f, places: (
        sorted(each.split()[0] for each in f.evidence.facts.health.secrets) == sorted(places)
    ),
}
# These describe how a case was built. Its counts and own files are what show the right behaviour.
DESCRIPTIVE = {"bare", "detached", "commits_on_head", "identities", "do_not_parse"}
