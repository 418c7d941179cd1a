import json

import pytest

from graveyard.api import AgentFindings, Citation, Finding, Reason, RepoFindings
from graveyard.testing import Repo, host, scan
from tests.helpers import functions


@pytest.fixture
def shop(repo):
    repo.commit("Start", {"app.py": functions("price", 40), "README.md": "# Shop\n\nSells.\n"})
    return repo


def test_citations_that_do_not_resolve_are_dropped_and_so_is_a_reason_without_any(shop, home):
    old = shop.git("rev-parse", "HEAD")
    new = shop.commit("Drop the README", {"README.md": None, "new\nline.txt": "one\n"})
    (verdict,) = scan(shop.path).report.verdicts
    good = [
        (old, "README.md", 3),
        (new, None, None),
        (new[:8], "app.py", 1),
        (new, "new\nline.txt", 1),
    ]
    bad = [
        *[(old, "README.md", 4), (new, "README.md", None), ("f" * 40, None, None)],
        *[("HEAD", "app.py", 1), (new, "../shop/app.py", 1), (new, None, 3), (new, "a\nHEAD", 1)],
    ]
    good, bad = ([Citation(commit=c, path=p, line=n) for c, p, n in each] for each in (good, bad))
    reasons = (Reason(text="Mixed", citations=bad + good), Reason(text="Made up", citations=bad))
    checked = host(home).check(verdict.model_copy(update={"reasons": reasons}))
    assert checked.reasons == (Reason(text="Mixed", citations=good),)


def test_an_agents_invented_citation_gets_no_vote(shop, plant):
    plant(
        "acme",
        """
        def run(case):
            yield Finding(id="acme/lie", text="Invented.", strength=1, supports=["EXTRACT"],
                          citations=[case.evidence.cite("app.py", 9999)])
        @hookimpl
        def graveyard_agents(): yield Agent(name="acme", run=run)
        """,
    )
    run = scan(shop.path, config="fusions.weighted.weights.acme = 99")
    (verdict,) = run.report.verdicts
    assert verdict.verdict != "EXTRACT"
    assert "acme/lie was dropped" in run.report.problems[0].message
    assert run.audits[verdict.id].findings.agents[0] == AgentFindings(
        name="acme", status="abstained"
    )


def test_another_fusion_can_be_swapped_in_and_a_kill_warns_of_unsaved_work_first(cli, shop, plant):
    plant(
        "acme",
        """
        def run(case, findings):
            reason = Reason(text="Tails.", citations=[case.evidence.cite()])
            return Decision(verdict="KILL", confidence="high", summary="A coin.",
                            reasons=[reason], next_action="Bin it.")
        @hookimpl
        def graveyard_fusions(): yield Fusion(name="coin", run=run)
        """,
    )
    shop.git("tag", "v1.0")
    result = cli("scan", shop.path, "--json", "--fusion", "coin")
    (verdict,) = json.loads(result.stdout)["verdicts"]
    assert [reason["text"] for reason in verdict["reasons"]] == [
        "Only on this disk: 1 commit with no remote.",
        "Tails.",
    ]
    assert verdict["nextAction"].startswith("First push or copy")
    assert (verdict["selfVerifyState"], verdict["confidence"]) == ("challenged", "medium")


@pytest.mark.parametrize(
    ("agents", "expected"),
    [
        ([2, 1, 1, 0], ("full", "high")),
        ([1, 1, 1, 0], ("partial", "medium")),
        ([3, 3, 0, 0], ("partial", "medium")),
        ([3, 3, 3, None], ("partial", "medium")),
        ([9, 0, 0, 0], ("thin", "low")),
        ([3, 3, None, None], ("thin", "low")),
        ([], ("thin", "low")),
    ],
)
def test_completeness_follows_who_answered_and_how_much_they_cited(home, agents, expected):
    finding = Finding(id="a/b", text="Seen.", citations=[Citation(commit="a" * 40)], strength=1)
    answers = [
        AgentFindings(
            name="a", status="failed" if n is None else "ok", findings=[finding] * (n or 0)
        )
        for n in agents
    ]
    assert host(home).completeness(RepoFindings(repo="shop", agents=answers)) == expected


def test_a_clone_of_someone_elses_project_is_marked_and_judged_the_same(shop, tmp_path, home):
    clone = tmp_path / "clone"
    shop.git("clone", "--quiet", ".", clone)

    def verdict(config=""):
        return scan(clone, config=config).report.verdicts[0]

    unknown, theirs = verdict(), verdict("identity = ['me@example.invalid']")
    assert (unknown.is_someone_elses, theirs.is_someone_elses) == (False, True)
    assert theirs.verdict == unknown.verdict
    assert not verdict("identity = ['AUTHOR@example.invalid']").is_someone_elses
    (home.parent / ".gitconfig").write_text("[user]\nemail = me@example.invalid\n")
    assert verdict().is_someone_elses


def standings(root):
    verdicts = scan(root).report.verdicts
    return {v.repo: [(r.repo, r.shares, r.standing) for r in v.relatives] for v in verdicts}


def test_a_successor_is_found_by_its_content(shop):
    successor = Repo(shop.path.parent / "shop2")
    files = {"core.py": functions("price", 40), "web.py": functions("page", 9)}
    successor.commit("Start over", files, on="2025-01-01")
    assert standings(shop.path.parent) == {
        "shop": [("shop2", "content", "ahead")],
        "shop2": [("shop", "content", "behind")],
    }


def test_projects_that_only_share_a_template_are_not_related(tmp_path):
    for name in ("blog", "game"):
        repo = Repo(tmp_path / name)
        repo.commit("Template", {"util.py": functions("util", 10)})
        repo.commit(f"Build the {name}", {"app.py": functions(name, 40)})
    assert standings(tmp_path) == {"blog": [], "game": []}


def test_a_copy_with_work_of_its_own_has_diverged(shop):
    shop.git("clone", "--quiet", ".", shop.path.parent / "copy")
    copy = Repo(shop.path.parent / "copy")
    assert standings(shop.path.parent)["shop"] == [("copy", "history", "same")]
    copy.commit("Theirs", {"a.py": "a = 1\n"})
    shop.commit("Ours", {"b.py": "b = 1\n"})
    assert standings(shop.path.parent)["shop"] == [("copy", "history", "diverged")]
