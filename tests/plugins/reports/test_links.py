"""Where citations lead, from real repositories, and what in a sentence is ours."""

import os
from pathlib import Path

import pytest

from graveyard import testing
from graveyard.api import Reason
from graveyard_reports import brief
from graveyard_reports.code_spans import split_spans
from graveyard_reports.dashboard import page
from graveyard_reports.forges import forges_of
from graveyard_reports.places import places_of
from tests.helpers import functions
from tests.plugins.reports.samples import ROOT, cite, evidence, own_file, run, verdict


def add_remote(repo, name, address, has="main"):
    repo.git("remote", "add", name, address)
    repo.git("update-ref", f"refs/remotes/{name}/main", has)


def test_a_fork_links_to_the_owners_copy_and_knows_what_it_lacks(repo):
    theirs = repo.commit("Start", {"app.py": "a = 1\n"})
    pushed = repo.commit("Mine", {"app.py": "a = 2\n"})
    unpushed = repo.commit("Not pushed", {"app.py": "a = 3\n"})
    add_remote(repo, "upstream", "https://github.com/them/shop.git", theirs)
    add_remote(repo, "origin", "git@github.com:ada/shop.git", pushed)
    found = testing.evidence(repo.path)
    assert [(forge.url, set(forge.lacks)) for forge in forges_of(found)] == [
        ("https://github.com/ada/shop", {unpushed}),
        ("https://github.com/them/shop", {pushed, unpushed}),
    ]
    assert found.facts.git.remotes[0] == "github.com:ada/shop.git"


@pytest.mark.parametrize(
    ("address", "url"),
    [
        ("git@work:ada/shop.git", "https://github.com/ada/shop"),
        ("ssh://git@work:22/ada/shop.git", "https://github.com/ada/shop"),
        ("lab_1:ada/shop.git", "https://gitlab.example.org/ada/shop"),
        ("cb:ada/shop", "https://codeberg.org/ada/shop"),
        ("git@github.com-home:ada/shop.git", "https://github.com/ada/shop"),
        ("git@github-office:ada/shop.git", None),
        ("git@lab_2:ada/shop.git", None),
        ("https://work/ada/shop.git", None),
    ],
)
def test_the_users_shorthands_are_spelt_out(repo, address, url):
    user = Path(os.environ["HOME"])
    (user / ".ssh/more").mkdir(parents=True)
    (user / ".ssh/config").write_text(
        "Include more/*\nHost other work # mine\n  User git\n  HostName ssh.github.com\n"
        "Host github-office\n  HostName git.example.org\nMatch all\n  HostName github.com\n"
    )
    (user / ".ssh/more/lab").write_text('Host lab_* !lab_2\nHostname="gitlab.example.org"\n')
    (user / ".gitconfig").write_text('[url "https://ada:pw@codeberg.org/"]\ninsteadOf = cb:\n')
    repo.commit("Start", {"app.py": "a = 1\n"})
    add_remote(repo, "origin", address)
    found = testing.evidence(repo.path)
    assert [forge.url for forge in forges_of(found)] == ([url] if url else [])
    assert "pw@" not in found.model_dump_json()


@pytest.mark.parametrize(
    ("text", "cited", "labels"),
    [
        ("Split it out of app.py:1688-2064.", [cite("app.py", 1)], ["app.py:1688-2064"]),
        ("See (lib/app.py:7), then app.py:9.", [], ["lib/app.py:7", "app.py:9"]),
        ("Mend app.py.", [cite("app.py", 4), cite()], ["app.py:4", cite().label]),
        ("Open localhost:3000.", [], []),
    ],
)
def test_a_step_leads_to_the_lines_that_it_names(text, cited, labels):
    behind = evidence("a", files=[own_file(path, 3000, 1) for path in ("app.py", "lib/app.py")])
    places = places_of(Reason(text=text, citations=cited), behind)
    assert [place.label for place in places] == labels


@pytest.mark.parametrize(
    ("text", "names", "code"),
    [
        ("Open a`b`.py, then run `make`.", ["a`b`.py"], ["make"]),
        ("Open a`.py, then run `make`.", ["a`.py"], ["make"]),
        ('Carry on from "run `make` first", with `git show`.', [], ["git show"]),
        ('Run `echo "a"` and `echo "b"`.', [], ['echo "a"', 'echo "b"']),
    ],
)
def test_only_our_own_backticks_make_code(text, names, code):
    assert split_spans(text, names)[1::2] == code


def test_backticks_in_the_names_of_files_and_branches_stay_text(repo):
    repo.commit("Start", {"README.md": "# Shop\n"})
    repo.git("switch", "-c", "x`id`")
    stub = "def charge():\n    raise NotImplementedError\n"
    repo.commit("Work", {"`make it`.py": stub + functions("f", 60)})
    repo.git("switch", "main")
    scanned = testing.scan(repo.path)
    text, html = brief.render(scanned), page.render(scanned)
    assert "x\\`id\\`" in text
    assert "`make it`" not in text
    assert "x`id`" in html
    assert not any(part in html for part in ("<code>id<", "<code>make it<", '"make it"'))


def test_a_nested_project_has_its_path():
    shown = run([verdict("api", path=f"{ROOT}/work/api"), verdict("shop")])
    assert brief.render(shown).count(" in `") == 1
    assert "in `work/api`" in brief.render(shown)
    assert "in <code>work/api</code>" in page.render(shown)


def test_a_third_partys_warnings_reach_the_brief_and_its_praise_does_not(repo, plant):
    plant(
        "acme",
        """
from graveyard.api import Agent, Detector, Finding, Hit, hookimpl

def assess(case):
    weak = {"citations": [case.evidence.cite("app.py", 1)], "strength": 0.01}
    yield Finding(id="acme/licence", text="A dependency forbids selling it.", **weak)
    yield Finding(id="acme/tidy", text="It is tidy.", supports=["SHIP"], **weak)

def detect(project):
    yield Hit(message="It phones home.", path="app.py", line=2)

@hookimpl
def graveyard_agents():
    yield Agent(name="acme", run=assess)

@hookimpl
def graveyard_detectors():
    yield Detector(name="acme/phone", summary="Phones home.", scope="repository", run=detect)
""",
    )
    repo.commit("Start", {"app.py": functions("f", 60)})
    scanned = testing.scan(repo.path)
    assert scanned.report.provenance.add_ons == ("acme", "acme/phone")
    text = brief.render(scanned)
    assert "**Also:** A dependency forbids selling it. (from acme/licence) (`app.py:1`)" in text
    assert "**Also:** It phones home." in text
    assert "It is tidy. (from" not in text
    assert "A dependency forbids selling it." in page.render(scanned)
