"""The dashboard in real Chromium: `pytest -m browser`."""

import shutil

import pytest

from graveyard.api import Citation, Reason, UnsavedWork, printable
from graveyard.model.evidence import Remote
from graveyard.store.changes import compare
from graveyard_reports.dashboard.page import render
from tests.plugins.reports.samples import (
    COMMIT,
    HOSTILE,
    cite,
    evidence,
    own_file,
    portfolio,
    run,
    saturated,
    smell,
    verdict,
)

pytestmark = pytest.mark.browser
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a run's dashboard, and fails the test on any request, error or blocked script."""
    file, surprises, pages = tmp_path / "dashboard.html", [], []

    def opened(shown, fragment="", **options):
        file.write_text(render(shown), encoding="utf-8")
        page = browser.new_page(reduced_motion="reduce", **options)
        page.set_default_timeout(15_000)
        page.on("pageerror", surprises.append)
        page.on("console", surprises.append)
        page.on("request", lambda r: r.url.startswith(file.as_uri()) or surprises.append(r.url))
        page.goto(file.as_uri() + fragment)
        pages.append(page)
        return page

    yield opened
    for page in pages:
        page.close()
    assert not surprises


def names(page):
    return page.locator("tr[data-id]:visible a").all_inner_texts()


def sheet(page, title):
    page.locator("dialog[open] h2").get_by_text(title, exact=True).wait_for()
    return page.locator("dialog")


def test_sorting(visit):
    sizes = {"small": 9, "large": 1000, "medium": 80}
    evidences = [evidence(name, files=[own_file("a.py", size, 1)]) for name, size in sizes.items()]
    page = visit(run([verdict(name) for name in (*sizes, "unknown")], evidences))
    page.get_by_role("button", name="Lines").click()
    assert names(page) == ["large", "medium", "small", "unknown"]
    page.get_by_role("button", name="Lines").click()
    assert names(page) == ["small", "medium", "large", "unknown"]
    assert page.locator("[aria-sort]").get_attribute("aria-sort") == "ascending"


def test_filters_and_search_combine(visit):
    page = visit(portfolio())
    page.locator(".counts .SHIP").click()
    assert "scripts" in names(page), "it is a KILL that its owner pinned SHIP"
    page.locator(".counts .SHIP").click()
    page.locator(".counts .KILL").click()
    assert names(page) == ["old-shop", "todo-tutorial"]
    page.get_by_label("Only on this disk").check()
    assert names(page) == ["old-shop"]
    page.get_by_role("searchbox").fill("nowhere")
    assert page.get_by_text("No project matches.").is_visible()
    page.get_by_role("button", name="Clear").click()
    page.get_by_role("searchbox").fill("NO licence")
    assert names(page) == ["shop"]


def test_each_filter_shows_as_many_rows_as_it_counts(visit):
    page = visit(portfolio())
    shown = []
    for button in page.locator(".counts button").all():
        button.click()
        assert len(names(page)) == int(button.locator("b").inner_text())
        shown += names(page)
        button.click()
    assert set(names(page)) - set(shown) == {"dotfiles", "homework", "katas", "left-pad"}


def test_everything_by_keyboard(visit):
    page = visit(portfolio())
    page.keyboard.press("/")
    page.keyboard.type("shop")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    sheet(page, "shop")
    page.keyboard.press("ArrowRight")
    sheet(page, "old-shop")
    page.keyboard.press("Escape")
    page.locator("tbody a:focus", has_text="old-shop").wait_for()
    page.wait_for_url("**#q=shop")
    page.keyboard.press("ArrowUp")
    assert page.locator(":focus").inner_text() == "shop"


def test_back_closes_the_sheet(visit):
    page = visit(portfolio())
    page.locator("tr[data-id=bot] .when").click()
    assert "There is no such folder." in sheet(page, "bot").inner_text()
    page.go_back()
    page.locator("dialog").wait_for(state="hidden")


@pytest.mark.parametrize("key", ["Escape", None])
def test_closing_a_sheet_leaves_no_dead_step(visit, key):
    page = visit(portfolio())
    for name in ("bot", "chess"):
        page.locator(f"tr[data-id={name}] a").click()
        sheet(page, name)
        page.keyboard.press(key) if key else page.get_by_label("Close").click()
        page.wait_for_url("**/dashboard.html")
    page.go_back()
    assert page.url == "about:blank"


def test_a_reload_keeps_the_view_and_clear_drops_all_of_it(visit):
    page = visit(portfolio())
    usual = names(page)
    page.locator(".counts .SHIP").click()
    assert page.locator(":focus").get_attribute("id") == "projects"
    page.get_by_role("searchbox").fill("reason")
    for _ in range(2):
        page.get_by_role("button", name="Project").first.click()
    page.locator("tr[data-id=shop] a").click()
    page.reload()
    sheet(page, "shop")
    page.keyboard.press("Escape")
    page.locator("tbody a:focus", has_text="shop").wait_for()
    page.wait_for_url("**sort=-name")
    assert names(page) == ["timer", "shop", "scripts"]
    page.get_by_role("button", name="Clear").click()
    assert (names(page), "#" in page.url) == (usual, False)


def test_a_bookmark_follows_a_move_and_says_when_the_project_is_gone(visit):
    page = visit(run([verdict("shop", id="shop-0000aaaa")]), "#repo=shop-1111bbbb")
    sheet(page, "shop")
    page.goto(page.url.replace("shop-1111bbbb", "blog-1111bbbb"))
    page.locator("[role=alert]:focus", has_text='There is no "blog" in this scan').wait_for()


def test_an_address_with_nonsense_shows_everything(visit):
    page = visit(portfolio(), "#sort=-%&language=Cobol&verdict=MAYBE")
    assert len(names(page)) == len(portfolio().report.verdicts)


def test_whatever_says_and_more_can_be_opened(visit):
    dead = [verdict(f"app-{n}", "KILL") for n in range(8)]
    behind = [evidence("app-0", smells=[smell(path=f"f{n}.py") for n in range(31)])]
    page = visit(run(dead, behind, since_last_run=compare(run([]), run(dead))))
    for place, more in ((".steps", 6), ("#changes", 2)):
        page.locator(place).get_by_role("button", name=f"and {more} more").click()
        assert page.locator(f"{place} a:visible").count() == 8
        assert page.locator(f"{place} a:focus").count() == 1
    page.locator("tr[data-id=app-0] a").click()
    sheet(page, "app-0").locator("summary").click()
    page.get_by_role("button", name="and 6 more").click()
    assert page.locator("details li:visible").count() == 31


def test_each_citation_goes_where_its_commit_is(visit):
    pushed, local = "a" * 40, "b" * 40
    places = [Citation(commit=pushed), Citation(commit=local, path="it's.py"), cite("app.py", 3)]
    said = verdict("a", reasons=[Reason(text="Because.", citations=places)])
    origin = Remote(name="origin", address="github.com:ada/a", lacks=(local, COMMIT))
    shown = sheet(visit(run([said], [evidence("a", remotes=[origin])]), "#repo=a"), "a")
    assert shown.locator(".reasons a").evaluate_all("links => links.map(a => a.href)") == [
        f"https://github.com/ada/a/commit/{pushed}",
        "vscode://file/home/ada/projects/a/app.py:3",
    ]
    assert shown.locator(".reasons code").inner_text() == "git show 'bbbbbbb:it'\\''s.py'"
    assert shown.get_by_text(f"git show {COMMIT[:7]}").first.is_visible()


def test_a_next_action_links_to_the_lines_that_it_names(visit):
    said = {"next_action": "Split app.py:168-206.", "next_action_citations": [cite("app.py", 1)]}
    behind = evidence("a", remote="git@github.com:ada/a.git")
    shown = sheet(visit(run([verdict("a", **said)], [behind]), "#repo=a"), "a")
    assert shown.locator(".callout a").get_attribute("href").endswith("/app.py#L168-L206")


def test_a_phone_shows_the_meanings_and_names_small_files(visit):
    files = [own_file("big.py", 90_000, 9), own_file("lib/god.py", 900, 99)]
    god = smell("architecture/god-file", "lib/god.py", details={"lines": 700})
    page = visit(run([verdict("a")], [evidence("a", files=files, smells=[god])]), **PHONE)
    unused = page.locator(".counts .KILL")
    assert unused.get_by_text("Archive it and move on.").is_visible()
    assert unused.evaluate("button => getComputedStyle(button).opacity") == "1"
    page.locator("tbody a").tap()
    assert "God file: lib/god.py 700 lines of code" in sheet(page, "a").inner_text()
    page.locator(".tiles .god").tap()
    assert "lib/god.py: a god file, 700 lines of code" in page.locator("figcaption").inner_text()


def test_citations_open_on_the_forge_or_in_an_editor(visit):
    page = visit(portfolio(), "#repo=shop")
    line, commit = (
        sheet(page, "shop").get_by_text(text).first for text in ("app.py:3", COMMIT[:7])
    )
    assert line.get_attribute("href") == f"https://github.com/ada/shop/blob/{COMMIT}/app.py#L3"
    page.get_by_label("Open citations in").select_option("Cursor")
    assert line.get_attribute("href") == "cursor://file/home/ada/projects/shop/app.py:3"
    assert commit.get_attribute("href") == f"https://github.com/ada/shop/commit/{COMMIT}"


def test_unpushed_work_opens_in_an_editor(visit):
    ahead = verdict("a", unsaved_work=UnsavedWork(unpushed=1, has_remote=True))
    page = visit(run([ahead], [evidence("a", remote="git@github.com:ada/a.git")]), "#repo=a")
    assert sheet(page, "a").get_by_text("app.py:3").get_attribute("href").startswith("vscode://")


def test_the_map_is_to_scale_and_marks_god_files(visit):
    tiles = sheet(visit(portfolio(), "#repo=bot"), "bot").locator(".tiles a")
    god, other = (tile.bounding_box() for tile in tiles.all())
    ratio = god["width"] * god["height"] / (other["width"] * other["height"])
    assert ratio == pytest.approx(1200 / 300, rel=0.03)
    assert ["god file" in text for text in tiles.all_inner_texts()] == [True, False]


def test_hostile_text_stays_text(visit):
    page = visit(saturated(HOSTILE))
    page.locator("tbody a").click()
    page.locator("dialog[open] .tiles a").wait_for()
    assert page.locator("dialog h2").text_content() == printable(HOSTILE)
    assert page.locator("img").count() == 0
    links = page.locator("dialog a[href]").evaluate_all("links => links.map(a => a.protocol)")
    assert set(links) == {"vscode:"}


@pytest.mark.parametrize("shown", [portfolio(), saturated("x" * 200)], ids=["usual", "long"])
def test_nothing_overflows_a_phone(visit, shown):
    page = visit(shown, **PHONE)
    overflow = "box => box.scrollWidth - box.clientWidth"
    assert page.locator("html").evaluate(overflow) == 0
    page.locator("tbody a").first.tap()
    assert page.locator("dialog[open]").evaluate(overflow) == 0


@pytest.mark.parametrize(("scheme", "is_light"), [("light", True), ("dark", False)])
def test_light_and_dark_follow_the_system_until_switched(visit, scheme, is_light):
    page = visit(portfolio(), color_scheme=scheme)
    looks_light = "() => getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] > 128"
    assert page.evaluate(looks_light) is is_light
    page.get_by_label("Switch between light and dark").click()
    assert page.evaluate(looks_light) is not is_light


def test_five_hundred_repositories(visit):
    everyone = [f"app-{n}" for n in range(500)]
    page = visit(run([verdict(name) for name in everyone], [evidence(name) for name in everyone]))
    page.get_by_role("button", name="Project", exact=True).click()
    assert names(page) == everyone
    page.get_by_role("searchbox").fill("app-499")
    page.locator("tr[data-id]:visible a").click()
    assert "The reason for app-499." in sheet(page, "app-499").inner_text()
