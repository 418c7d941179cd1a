"""Who is waiting, as the brief, the dashboard and a model are told it."""

import re
import secrets
import shutil

import pytest
from markdown_it import MarkdownIt

from tests.helpers import latest_run
from tests.plugins.github.harness import AS_OF
from tests.verdicts.projects import revive

HOSTILE = (
    'Zebra" `x` <img src=x onerror=alert(1)> [a](http://evil.invalid) @all\n# \x1b[2J\u202e'
    "\U000e0041\u200b|"
)


@pytest.fixture
def hosted(github, clone):
    clone(build=revive)
    hosted = github.add("ada/depot", stargazers_count=3)
    hosted.open("issues", "2025-01-01", HOSTILE, by="mallory")
    hosted.open("pull", "2025-03-01", "Fix the route", by="ann")
    hosted.open("issues", "2025-01-01", "A note to myself", by="ada", author_association="OWNER")
    hosted.open("pull", "2025-01-01", "Bump a package", by="dependabot[bot]", type="Bot")
    return hosted


def saved(home, name):
    return (latest_run(home) / name).read_text("utf-8")


def test_the_brief_says_who_is_waiting_and_links_only_to_githubs_pages(hosted, scan, home):
    scan()
    brief = saved(home, "morning-brief.md")
    section = brief.partition("## Who is waiting")[2].partition("\n## ")[0]
    assert (
        f"[Pull request 2]({hosted.url}/pull/2) by `ann`, last touched 15 months ago: "
        '`"Fix the route"`' in section
    )
    assert "myself" not in brief and "Bump" not in brief
    assert "3 stars; 1 stale pull request and 2 stale issues; 1 stale item by bots." in brief
    page = MarkdownIt("commonmark").render(brief)
    assert set(re.findall(r'href="([^"]*)"', page)) == {
        f"{hosted.url}/pull/2",
        f"{hosted.url}/issues/1",
    }
    assert re.search(r"<code>&quot;Zebra[^<]*@all # \[2J\|&quot;</code>", page)
    assert "<img" not in page


def test_nobody_waits_without_github_or_on_an_archived_project(hosted, scan, home):
    hosted.fields["archived"] = True
    for ask in (None, "--github"):
        scan(ask=ask)
        assert "Who is waiting" not in saved(home, "morning-brief.md")
        assert "Who is waiting" not in saved(home, "dashboard.html")


def test_a_secret_in_a_title_is_masked_everywhere(hosted, scan, home):
    secret = "ghp_" + secrets.token_hex(18)
    hosted.open("issues", "2025-01-01", f"Fails with {secret[:9]}\u200b{secret[9:]}", by="bo")
    hosted.fields["description"] = f"Log in with {secret}"
    assert "Fails with" in str(scan().data)
    assert "Fails with" in saved(home, "dashboard.html")
    for file in filter(lambda path: path.is_file(), home.rglob("*")):
        assert secret[9:].encode() not in file.read_bytes(), file


def test_a_model_gets_the_findings_and_no_strangers_words(
    github, hosted, cli, tmp_path, monkeypatch
):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", github.url)
    flags = ("--github", "--as-of", AS_OF, "--engine", "anthropic", "--dry-run")
    sent = cli("scan", tmp_path / "projects", *flags).stdout
    assert "2 people are waiting on 1 pull request and 1 issue" in sent
    assert not re.search("Zebra|Fix the route|mallory|github.com/ada", sent)


@pytest.mark.browser
def test_the_dashboard_shows_titles_as_text_and_keeps_links_to_pages(hosted, scan, home):
    from playwright.sync_api import sync_playwright

    scan()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto((latest_run(home) / "dashboard.html").as_uri())
        assert "Pull request 2 by ann" in page.inner_text("#waiting")
        page.click("#waiting a.repo")
        sheet = page.locator("dialog article")
        assert "img src=x onerror" in sheet.inner_text()
        assert sheet.locator("img").count() == 0
        cited = sheet.locator("a.cite", has_text="/pull/2").first
        assert cited.get_attribute("href") == f"{hosted.url}/pull/2"
