"""Telling a finished project from one that broke off, in any language."""

import pytest

from graveyard.testing import scan
from tests.helpers import functions
from tests.verdicts import projects

LATER = "2026-06-01"


def judge(repo, config="", as_of=LATER):
    (verdict,) = scan(repo.path, as_of, config).report.verdicts
    return verdict


@pytest.mark.parametrize(
    ("subject", "files"),
    [
        ("Ignore logs", {".gitignore": "*.log\n"}),
        ("Add a licence", {"LICENSE": "MIT License\n"}),
        ("Show the settings", {"api/.env.example": "PORT=\n"}),
        ("Pin requests", {"requirements.txt": "requests==2.0\n"}),
        ("Format with black", {"stock.py": functions("stock", 45) + "\n"}),
    ],
)
def test_a_lone_housekeeping_commit_does_not_end_dormancy(repo, subject, files):
    projects.revive(repo)
    before = judge(repo)
    repo.commit(subject, files, on="2026-05-30")
    after = judge(repo)
    assert (after.verdict, after.next_action) == ("REVIVE", before.next_action)
    repo.commit("Add returns", {"returns.py": functions("back", 3)})
    assert judge(repo).in_progress


def test_a_project_that_has_kept_shipping_is_ship_with_its_large_files_as_a_remark(repo):
    main = "\n\n".join(functions(topic, 70) for topic in projects.TOPICS)
    repo.commit("Build it", {"README.md": projects.README, "main.py": main})
    assert judge(repo).verdict == "REFACTOR"
    for month in range(1, 13):
        repo.commit("Improve it", {"VERSION": f"1.{month}"}, on=f"2025-{month:02}-01")
        repo.git("tag", f"v1.{month}")
    verdict = judge(repo)
    assert (verdict.verdict, verdict.in_progress) == ("SHIP", False)
    assert "main.py" in verdict.reasons[-1].text
    assert not any("main.py" in each.text for each in verdict.blockers)


def test_an_app_in_a_store_is_released_and_needs_nothing(repo):
    repo.commit("Describe it", {"README.md": projects.README})
    projects.core(repo)
    assert judge(repo).verdict == "REVIVE"
    link = "\n[Download on the App Store](https://apps.apple.com/app/id1)\n"
    repo.commit("Link to it", {"README.md": projects.README + link})
    verdict = judge(repo)
    assert (verdict.verdict, verdict.next_action) == (
        "SHIP",
        'There is nothing to do, if "https://apps.apple.com/app/id1" still leads to this project.',
    )


def test_a_release_followed_only_by_documents_needs_no_new_one(repo):
    projects.ship(repo)
    repo.commit("Reword it", {"README.md": projects.README + projects.USAGE + "\nEnjoy.\n"})
    assert "nothing to do" in judge(repo).next_action


def test_an_unreleased_ship_is_pointed_to_the_check_before_publishing(repo):
    readme = projects.README + "\nIt prices each order and prints the total.\n" * 9 + projects.USAGE
    repo.commit("Write it", {"main.py": functions("price", 25), "README.md": readme})
    repo.commit("Round up", {"main.py": functions("price", 26)})
    verdict = judge(repo, as_of="2024-06-01")
    assert verdict.verdict == "SHIP"
    assert "`graveyard check --publish`" in verdict.next_action


def test_an_import_cycle_that_raises_is_a_blocker(repo):
    projects.ship(repo)
    cycle = {
        "main.py": "import one\n",
        "one.py": "from two import b\n\na = 1\n",
        "two.py": "from one import a\n\nb = 2\n",
    }
    repo.commit("Split it", cycle)
    assert any(each.citations[0].path in cycle for each in judge(repo).blockers)


def test_code_without_a_grammar_is_judged_with_low_confidence_and_is_never_little_to_lose(repo):
    source = "".join(f"(defn price-{n} [items]\n  (take {n} (sort items)))\n" for n in range(200))
    repo.commit("Write it", {"src/depot.clj": source})
    (audit,) = scan(repo.path, LATER).audits.values()
    said = " ".join(finding.text for finding in audit.findings.findings)
    assert "the Clojure was counted, not parsed" in said
    assert "little to lose" not in said
    repo.commit("Release 1.0.0", {"README.md": projects.README + "\n## Usage\n\n    lein run\n"})
    repo.git("tag", "v1.0.0")
    verdict = judge(repo)
    assert (verdict.verdict, verdict.confidence) == ("SHIP", "low")


@pytest.mark.parametrize("off", ["health", "architecture", "intent", "git", "category"])
def test_a_rule_packs_smells_count_whichever_plugin_is_off(repo, off):
    projects.ship(repo)
    repo.commit("Merge", {"x.py": "<<<<<<< HEAD\na = 1\n=======\na = 2\n>>>>>>> other\n"})
    verdict = judge(repo, f"disable_plugins = ['{off}']")
    assert any(each.citations[0].path == "x.py" for each in verdict.blockers)


def test_a_branch_that_main_is_merged_into_is_no_unmerged_work(repo):
    repo.commit("Start", {"main.py": functions("price", 30)})
    repo.git("checkout", "-b", "server")
    repo.commit("Set the host", {"host.ini": "name = tea\n"})
    for count in (31, 32):
        repo.git("checkout", "main")
        repo.commit("Tune", {"main.py": functions("price", count)})
        repo.git("checkout", "server")
        repo.git("merge", "--no-commit", "main")
        repo.commit("Merge branch 'main' into server")

    def is_open():
        repo.git("checkout", "main")
        (audit,) = scan(repo.path, LATER).audits.values()
        return any(each.id == "git-forensics/unmerged-work" for each in audit.findings.findings)

    assert not is_open()
    repo.git("checkout", "server")
    repo.commit("Add returns", {"returns.py": functions("back", 3)})
    assert is_open()
    repo.git("tag", "returns-1.0", "server")
    assert not is_open()
