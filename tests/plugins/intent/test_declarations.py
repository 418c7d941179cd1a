import pytest

PACKAGE = {"package.json": '{"name": "tea-shop", "version": "1.0.0"}', "shot.png": b"\0"}
CASES = [
    ("# Shop (deprecated)", "deprecated"),
    ("# Shop\n> **Deprecated:** use the other one.", "deprecated"),
    ("# Shop\n## More\nThis repository has moved to https://git.test/shop.", "moved"),
    ("# Shop\nThis project is archived, and has moved [here](https://codeberg.org/a/b).", "moved"),
    ("# Shop\nThis repository is archived. It has moved to GitLab.", "moved"),
    ("# Shop\n## Why\nKettle was good. It is no longer maintained.", None),
    ("# Shop\n## Deprecated\n- `-x`", None),
    ("# Shop\n## More\ntea-shop is no longer maintained.", "deprecated"),
    ("# Shop\n## Features\n- Production-ready\n- Work in progress", "boast"),
    ("# Shop\n## Export\nThis is a work in progress.", None),
    ("# Shop\n> Depricated, please use the new shop.", "deprecated"),
    ("# Shop\nDeprecated, unused and dead calls are what it finds.", None),
    ("# Shop\nExample theme by a friend.", None),
    ("# Shop\nFinds deprecated calls. Moves archived mail.", None),
    ("# Shop\n## Options\nThis option is deprecated.\n### Deprecated\n- `-x`", None),
    ("# Shop\nA shop (work in progress)", "unfinished"),
    ("# Shop\n## Status\nIt doesn't work yet.", "unfinished"),
    ("# Shop\n## Export\nWork in progress.", None),
    ("# Shop\n~~Work in progress~~", None),
    ("# Shop\nBuilt following the Flask tutorial.", "tutorial"),
    ("# Shop\nA platform for course management, with a tutorial.", None),
    ("# Shop\nA proof of concept for tea.", "throwaway"),
    ("# Shop\nExample output is below.", None),
    ("# Shop\nA script for my own use.", "personal"),
    ("# Shop\nInstall it with `npm i -g tea-shop`.", "released"),
    ("# Shop\nInstall it with `npm i -g typescript`.", None),
    ("# Shop\nLive at https://tea.test", "released"),
    ("# Shop\nVisit http://localhost:3000", None),
    ('# Shop\nScripts for [Kettle](https://kettle.test "The Kettle website").', None),
    ("# Shop\nSee https://sam.github.io/tea-shop/coverage", None),
    ("# Shop\nAdd a code from https://codes.test to your website.", None),
    ("# Shop\n## Maintenance\nNot actively maintained.", "deprecated"),
    ("# Shop\nNeeds [Other](https://apps.apple.com/app/other/id1).", None),
    ("# Shop\n[![Get it](badge.svg)](https://apps.apple.com/app/id1)", "released"),
    (
        "# Shop\n## Download\n[Get it on Google Play](https://play.google.com/store/apps/x)",
        "released",
    ),
    ("# Shop\nSells tea. Play it [on itch.io](https://sam.itch.io/brew).", "released"),
    ("# Shop\n## Install\nGet Xcode from the [App Store](https://apps.apple.com/app/id2).", None),
    ("# Shop\n## Credits\n[itch.io](https://sam.itch.io/tiles)", None),
    (
        "# Shop\n## Enjoy\n[Download now on the App Store](https://apps.apple.com/app/id1)",
        "released",
    ),
    ("# Shop\n**Tea for all!**\n\nWork in progress.", "unfinished"),
    ("# Shop\nBuilt on [Kettle](https://kettle.test), with live-reloading.", None),
    ("# Shop\nIt uses Kettle; visit its website: https://kettle.test", None),
    ("# Shop\nSoon on the [App Store](https://apps.apple.com/app/id1).", None),
    ("# Shop\n![The till](shot.png)", "demo"),
    ("# Shop\n![The till](gone.png) ![ci](https://img.shields.io/x.png)", None),
    ("# Shop\n![Get it](https://img.example.invalid/app-store.png)", None),
    ("# Shop\n## Usage\n```\nshop --open\n```", "usage"),
    ("# Shop\n## Usage\nTBD", None),
    ("# Shop\n## Usage\n- TODO: say how", None),
    ("# Shop\n## Install\ntodo\n### Settings\nThey are in `shop.ini`.", None),
    ("# Shop\n## Usage\n```\ntodo\n```", "usage"),
    ("# Shop\n`This project is in progress`\nA till for tea shops", "unfinished"),
    ("# Shop\nThe app is a work in progress.", "unfinished"),
    ("# Shop\n## Export\nThe library is deprecated.", None),
    ("# Shop\n![State](https://img.shields.io/badge/Maintained%3F-no-red.svg)", "deprecated"),
]


@pytest.mark.parametrize(("readme", "kind"), CASES)
def test_declarations(intent, readme, kind):
    found = intent(readme, PACKAGE).declarations
    assert [each.kind for each in found] == ([kind] if kind else [])


def test_a_notice_file_can_declare_the_end(intent):
    said = intent("# Shop\n", {"note.md": "Hello.\n\nThis bot has been discontinued.\n"})
    assert said.declared("deprecated").citation.label == "note.md:3"


def certainty(facts, kind):
    return facts.declared(kind).certainty


def test_the_surest_statement_is_kept(intent):
    said = intent("# Shop\nWritten to learn Go.\n\n## About\nThis is a university project.\n")
    assert said.declared("tutorial").citation.line == 5


def test_subject_place_and_wording_each_count(intent):
    def of(text):
        return certainty(intent(f"# Shop\nSells tea.\n\n{text}"), "deprecated")

    plain = of("This project is deprecated.")
    assert plain == 1
    assert of("It is deprecated.") < plain
    assert of("## More\nThis project is deprecated.") < plain
    assert of("This project is not maintained.") < plain


def test_a_long_sentence_is_quoted_at_its_phrase(intent):
    said = intent("# Shop\nA " + "very " * 40 + "good and production-ready shop.")
    assert "production-ready" in said.declared("boast").text


RETIRED = "# Shop\nThis project is deprecated. This project is a fork of Kettle.\n"


def test_later_work_on_the_code_casts_doubt_on_a_notice(intent, repo):
    intent(RETIRED)
    assert certainty(intent(files={"app.py": "x = 0\n"}), "deprecated") == 1
    for day in range(1, 7):
        repo.commit("Add a feature", {"app.py": f"x = {day}\n"})
    said = intent(files={"app.py": "x = 6\n"})
    assert (certainty(said, "deprecated"), certainty(said, "fork")) == (0.25, 1)
    assert certainty(intent(RETIRED + "Still so.\n"), "deprecated") == 1


def test_later_releases_cast_doubt_on_a_notice_but_paperwork_does_not(intent, repo):
    intent(RETIRED)
    for day in range(4):
        repo.commit("Tidy", {"LICENSE": f"{day}\n"})
    repo.git("tag", "v1.0")
    assert certainty(intent(), "deprecated") == 1
    repo.git("tag", "v1.1")
    assert certainty(intent(), "deprecated") == 0.5


EDITOR = "".join(
    f"void {name}(void) {{}}\n"
    for name in ("abAppend", "editorDrawRows", "editorReadKey", "enableRawMode")
)
RAILS = {"config/application.rb": "# Set up\n" * 30, "app.py": None}
KINDS = {
    "stock": (RAILS, "scaffold", "Rails"),
    "built on": ({**RAILS, "app/models/tea.rb": "brew(1)\n" * 200}, "app", "Rails"),
    "book": ({"edit.c": EDITOR}, "tutorial", None),
    "outgrown book": (
        {"edit.c": EDITOR + "int f(void);\n" * 3000 + "int main() {}\n"},
        "app",
        None,
    ),
    "lessons": ({f"lesson{n}/a.py": "x = 1\n" for n in range(3)}, "tutorial", None),
    "notes": ({f"notes/{n}-topic.md": "x\n" for n in range(10)}, "tutorial", None),
    "decisions": ({f"adr/{n}-topic.md": "x\n" for n in range(10)}, "personal-tool", None),
    "package": ({"tea.go": "package tea\n\nfunc Brew() {}\n", "app.py": None}, "library", None),
    "command": (
        {"package.json": '{"name": "t", "bin": "t.js", "exports": "./t.js"}', "t.js": "go()\n"},
        "app",
        None,
    ),
    "builder": ({".bolt/config.json": "{}", "index.html": "<p>Tea</p>\n"}, "app", "Bolt"),
}


@pytest.mark.parametrize(("files", "name", "generator"), KINDS.values(), ids=KINDS)
def test_kind(intent, repo, files, name, generator):
    repo.write({"app.py": ""})
    kind = intent(files=files).kind
    assert (kind.name, kind.generator) == (name, generator)


def test_a_badge_is_quoted_by_where_it_leads(intent):
    page = "https://www.npmjs.com/package/tea-shop"
    readme = f"# Shop\n[![npm](https://img.shields.io/npm/v/tea-shop.svg)]({page})"
    assert intent(readme, PACKAGE).declared("released").text == page


def test_a_few_chapters_in_a_long_history_are_no_course(intent, repo):
    for number in range(1, 4):
        repo.commit(f"Chapter {number}")
    assert intent().declared("tutorial")
    for number in range(90):
        repo.git("commit", "--allow-empty", "--message", f"Tune level {number}")
    assert not intent("# Quest").declared("tutorial")
