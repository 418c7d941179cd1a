"""The table of a scan, `explain`, and what they leave to each other."""

import io
from datetime import date

import pytest
from rich.cells import cell_len
from rich.console import Console

from graveyard.api import VERDICTS
from graveyard.cli.scan_output import print_verdicts
from graveyard.store.runs import RunStore
from tests.helpers import functions, remove_folder
from tests.plugins.reports.samples import HOSTILE, portfolio, reason, run, saturated, verdict


def table(shown, width=100, leaking=()):
    out = Console(file=io.StringIO(), width=width, markup=False)
    print_verdicts(out, shown.report, leaking)
    return out.file.getvalue()


def crowd(**fields):
    usual = {"about": "A long account of what it is, " * 5, "last_worked": date(2024, 11, 1)}
    return run([verdict(f"app-{n}", VERDICTS[n % 6], **usual | fields) for n in range(60)])


def test_one_of_everything(snapshot):
    assert table(portfolio(), 80) == snapshot


@pytest.mark.parametrize("width", [80, 100])
@pytest.mark.parametrize("about", ["Words, and more words. " * 7, "一个很长的项目说明" * 12, None])
def test_sixty_projects_take_two_lines_each(width, about):
    lines = table(crowd(about=about), width).splitlines()
    assert len(lines) <= 60 * 2 + 6 * 2 + 2
    assert max(map(cell_len, lines)) <= width
    assert sum("14 months ago" in line for line in lines) == 60


@pytest.mark.parametrize(
    ("action", "shown"),
    [
        ("Tag it. Then " + "wait " * 30, "Next: Tag it. ..."),
        ("Mend " + "the stub " * 9 + "now. Start at a.py:3. Then rest.", "Start at a.py:3."),
        ('Finish "Save. ' + "Load " * 20 + 'it". Then rest.', 'it".'),
    ],
)
def test_a_long_step_is_cut_between_sentences_and_keeps_its_place(action, shown):
    assert shown in " ".join(table(crowd(next_action=action)).split())


def test_the_name_is_not_said_twice():
    text = table(run([verdict("tea-timer", about="Tea timer: a Flask app.")]))
    assert "tea-timer  A Flask app." in text


def test_a_credential_leads_its_row_though_it_is_the_second_reason():
    reasons = (reason("It is small."), reason("A key is in app.py."))
    text = table(run([verdict("shop", "KILL", reasons=reasons)]), leaking=["shop"])
    assert text.index("Urgent: A key is in app.py.") < text.index("Why: It is small.")


def test_a_credential_leads_even_where_the_reason_usually_would():
    text = table(crowd(), leaking=["app-4"])
    assert "The next step for app-4." in text
    assert "The next step for app-10." not in text
    assert "The reason for app-10." in text


def test_a_name_is_never_cut_and_a_narrow_window_loses_nothing():
    name = "a-name-" * 12
    text = table(run([verdict(name, about="A shop.")]), 40)
    assert name in text
    assert all(words in " ".join(text.split()) for words in ("A shop.", "The reason", "next step"))


def test_a_repositorys_text_is_neither_markup_nor_control_codes():
    text = table(saturated(f"[bold]{HOSTILE}"))
    assert "[bold]<img" in text
    assert not set(text) & set("\x1b\x9b\r\u202e")


def test_explain_tells_the_story_before_the_weights(cli, repo):
    about = "A till for a second-hand record shop."
    repo.commit("Start", {"README.md": f"# Shop\n\n{about}\n", "app.py": functions("f", 60)})
    cli("scan", repo.path, "--as-of", "2024-04-01")
    text = cli("explain", "shop").stdout
    parts = (about, "Last worked on 3 months ago", "\nWhy\n", "\nNext\n", "\nScores\n", "x weight")
    starts = [text.index(part) for part in parts]
    assert starts == sorted(starts)


def test_explain_files_names_what_was_left_out_and_why(cli, repo):
    packages = {f"node_modules/pad/{n}.js": "1" for n in range(30)}
    pictures = {"art/a.png": b"\0", "art/b.png": b"\0\0"}
    repo.commit("Start", {"app.py": functions("f", 5), **packages, **pictures})
    cli("scan", repo.path)
    repo.commit("Later than the run", {"art/c.png": b"\0"})
    text = cli("explain", "shop", "--files").stdout
    assert "1 file of its own code and 32 left out" in text
    vendored, binary = text.split("\n\n")[1:3]
    assert vendored.startswith("Vendored: ")
    assert vendored.endswith("(30)\n  node_modules/ (30 files)")
    assert binary.endswith("(2)\n  art/a.png\n  art/b.png")

    remove_folder(repo.path)
    result = cli("explain", "shop", "--files")
    assert "art/a.png and 1 more" in result.stdout
    assert "only an example" in result.stderr


def test_explain_files_needs_evidence(cli, home):
    RunStore(home).save(run([verdict("a")]), {})
    result = cli("explain", "a", "--files")
    assert (result.exit_code, "has no evidence" in result.stderr) == (1, True)


def test_a_filter_that_matches_nothing_is_noted(cli, repo):
    (attic := repo.path.parent / "attic").mkdir()
    repo.path.rename(attic / "shop")
    result = cli("scan", attic.parent, "--exclude", "attic", "--include", "SHO", "--include", "zz")
    assert result.exit_code == 0
    assert "--exclude 'attic' matches no repository's name. It is not tried on" in result.stderr
    assert "--include 'zz' matches no repository's name.\n" in result.stderr
    assert "SHO" not in result.stderr
