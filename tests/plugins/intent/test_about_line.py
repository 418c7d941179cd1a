"""The line on what a project is."""

import json

import pytest

from graveyard.api import Citation
from graveyard.testing import evidence
from graveyard_intent.about.lines import could_describe, signs_of
from graveyard_intent.about.ranking import Line
from tests.helpers import functions

SHOP = "A shop that sells tea by the gram."
ROUTE = "import flask\n\n\n@bp.get('/')\ndef index():\n    return flask.jsonify([])\n"


def is_taken(line: str, *place: str) -> bool:
    """Whether it would be the description, at the top of a README."""
    signs = {"opening", "starts_paragraph", *place, *signs_of(line, {"depot"}, is_opening=True)}
    return (
        could_describe(line, {"depot"})
        and Line(line, Citation(commit="", path="README.md"), signs).is_firm
    )


@pytest.mark.parametrize(
    "line",
    [
        "add link: https://example.invalid/shop",
        "T-shirts, mugs, and stickers now available!",
        "The app is written in Swift",
        "A new Flutter project.",
        "Clone the repository and run the installer.",
        "If you like it, buy me a coffee.",
        "This will NOT work on your computer.",
        "This project is deprecated.",
        "Some engine changes may be back-ported.",
        "This file provides guidance to agents when working with code in this repository.",
        "Este archivo orienta a Claude Code (claude.ai/code) en este repositorio.",
        "python3 -m venv .venv",
        "Status: all phases completed",
        "While making my game, I found that entering numbers by hand is hard.",
        "The builder requires a section list: --sections.",
        "A React/TypeScript app, designed with Material UI.",
        "Depot",
        "Hello there, traveller!",
        "Students: Ana Pereira and Bo Lind",
        '"Tea is liquid wisdom" - Ana Pereira',
        "A work in progress.",
        "Root package for the shop and its server",
        "Inspired partly by the planner shown here.",
        "This document contains rules for changing the code.",
        "The above picture shows a few of the planner's screens.",
        "A wrapper for these tools:",
        "depot/app/src/main/vans/ holds vans.kt",
        "Linking... compiling vans.c... assembling boot.s...",
        "It may be hard to start on older machines, because the build assumes a lot.",
        "Written for my rowing club, because I felt like it.",
    ],
)
def test_these_do_not_say_what_it_is(line):
    assert not is_taken(line)


@pytest.mark.parametrize(
    "line",
    [
        SHOP,
        "Depot plans the deliveries of a small shop.",
        "Command-line tool to track initiative in combat",
        "The purpose of this app is to keep track of my spending.",
    ],
)
def test_these_do(line):
    assert is_taken(line)


@pytest.mark.parametrize(
    "line",
    [
        "Prints the week's tides for a harbour.",
        "Nags you about overdue library books.",
        "Tide tables, offline.",
        "Depot juggles crates between vans.",
        "A menu that lists pull requests for review.",
        "Converts coloured terminal output to web pages.",
        "Aplicación para gestionar las entregas de una tienda",
        "小さな店の配達を計画するツール",
        "Toont getijden per haven.",
        "Pokazuje rozklad jazdy tramwajow.",
    ],
)
def test_the_opening_sentence_is_shown_in_any_words(intent, line):
    about = intent(f"# Depot\n\nPlease star us!\n\n{line}\n").about
    assert about.text == (line if about.is_described else f'A Python program. README: "{line}"')


@pytest.mark.parametrize(
    "readme",
    [
        "# Depot\n\nVoer eerst `make all` uit.\n",
        "# Depot\n\nUruchom serwer poleceniem:\n\n```\nmake\n```\n",
        "# How to run it\n\nSame way as ever, really.\n",
        "# Depot\n\nTODO: Write a description here\n",
        "# Depot\n\n[Harbour demo](https://depot.invalid/)\n",
        "# Depot\n\nHarbour artwork by Ann\n",
        "# Depot\n\nSettings → Build → Paths → Add folder\n",
        "# Depot\n\n## Saved Games\n\nEach harbour keeps three slots.\n",
        "# Depot\n\n## Goals\n\n## What is a crate?\n\nA box for shipping tea.\n",
    ],
)
def test_an_opening_that_is_a_step_or_a_credit_is_not(intent, readme):
    assert not intent(readme).about.is_described


@pytest.mark.parametrize(
    ("files", "place"),
    [
        (
            {"README.md": f"# Depot\n\n![CI](ci.svg)\n\nPlease star us!\n\nDepot is a{SHOP[1:]}\n"},
            "README.md:7",
        ),
        ({"README.md": f"# Depot\n\n> 🍵 {SHOP[:12]}\n{SHOP[12:]}\n"}, "README.md:3"),
        ({"package.json": f'{{"name": "depot", "description": "{SHOP}"}}'}, "package.json"),
        ({"index.html": f'<head>\n<meta name="description" content="{SHOP}">'}, "index.html:2"),
        ({"app.py": f'"""{SHOP}\n\nMore."""\n\nprint(1)\n'}, "app.py:1"),
        (
            {"CLAUDE.md": f"# CLAUDE.md\n\n## Project overview\n\nThis is a{SHOP[1:]}\n"},
            "CLAUDE.md:5",
        ),
        ({".claude/CLAUDE.md": f"# Notes\n\n{SHOP}\n"}, ".claude/CLAUDE.md:3"),
        ({"docs/project_plan.md": f"# Plan\n\n{SHOP}\n"}, "docs/project_plan.md:3"),
        ({"depot.cabal": f"name: depot\nsynopsis: {SHOP}\n"}, "depot.cabal:2"),
        ({"docs/Doxyfile": f'PROJECT_BRIEF   = "{SHOP}"\n'}, "docs/Doxyfile:1"),
        ({"mkdocs.yml": f"site_name: Depot\nsite_description: {SHOP}\n"}, "mkdocs.yml:2"),
        (
            {"src/d.app.src": f'{{application, d,\n [{{description, "{SHOP}"}}]}}.'},
            "src/d.app.src:2",
        ),
        ({"README.md": f"# Depot\n\n## Usage\n\nDepot is a{SHOP[1:]}\n"}, "README.md:5"),
        ({"README.md": f"# Depot\n\nHi!\n\n## Descripción\n\n{SHOP}\n"}, "README.md:7"),
        (
            {
                "README.md": f"# Depot\n\nRun the installer.\n\n{SHOP}\n",
                "package.json": '{"description": "A starter project with linting and releases"}',
            },
            "README.md:5",
        ),
    ],
)
def test_its_own_words_are_found_wherever_they_are(intent, files, place):
    about = intent(files=files).about
    assert (about.text, about.citation.label, about.is_described) == (SHOP, place, True)


HABITS = (
    "def streak(habit, day):\n    return habit.completed(day) and habit.daily(habit.date)\n" * 3
)


def test_the_words_of_its_code_tell_its_subject(repo):
    repo.commit("Work", {"app.py": f"import flask\n{HABITS}"})
    assert evidence(repo.path).facts.intent.about.text == "A habit tracker made with Flask."


def test_one_program_in_a_collection_does_not_give_the_subject(repo):
    repo.commit("Work", {"a.py": HABITS} | {f"{name}.py": f"print('{name}')\n" for name in "bcde"})
    assert evidence(repo.path).facts.intent.about.text == "A collection of separate Python scripts."


def test_a_key_word_without_its_company_does_not_give_the_subject(repo):
    repo.commit("Work", {"a.py": "print(habit)\n" * 20})
    assert evidence(repo.path).facts.intent.about.text == "A Python program."


@pytest.mark.parametrize("slogan", ["Small steps, every morning.", "A nudge for slow mornings."])
def test_a_slogan_is_quoted_after_what_the_thing_is(repo, slogan):
    repo.commit("Work", {"app.py": HABITS, "README.md": f"# Dawn\n\n{slogan}\n"})
    about = evidence(repo.path).facts.intent.about
    assert about.text == f'A habit tracker in Python. README: "{slogan}"'
    assert (about.is_described, about.citation.label) == (False, "README.md:3")


def test_a_title_may_be_the_description(intent):
    about = intent("# Depot - delivery planner for small tea shops\n\nRun the installer.\n").about
    assert about.text == "Delivery planner for small tea shops"


@pytest.mark.parametrize(
    ("line", "address"),
    [
        ("A client for your self-hosted [server](https://server.invalid/).", None),
        ("It also has a glossary, hosted on [Words](https://words.invalid/).", None),
        ("For live captions, get [this](https://tools.invalid/runtime).", None),
        (
            "It is in [Elm](https://elm.invalid/). You can play the game [here](https://a.invalid/).",
            "https://a.invalid/",
        ),
    ],
)
def test_a_link_to_something_else_is_not_where_it_is_live(intent, line, address):
    offer = intent(f"# Depot\n\n{line}\n").declared("released")
    assert (offer and offer.text) == address


def test_a_header_of_many_lines_that_says_nothing_is_passed_over(intent):
    assert not intent(files={"app.py": "#!coding\n" * 400 + "print(1)\n"}).about.is_described


def test_controllers_that_answer_nothing_are_no_routes(intent):
    empty = "import '@nestjs/core';\n@Controller()\nexport class C {}\n"
    files = {f"src/{name}.controller.ts": empty for name in ("invoice", "customer")}
    assert "routes" not in intent(files=files).about.text
    files = {path: text.replace("{}", "{ @Get() all() {} }") for path, text in files.items()}
    assert "routes for" in intent(files=files).about.text


def test_a_charts_title_is_not_the_projects(intent):
    assert intent(files={"app.py": 'plt.title("Loss per epoch")\n'}).about.title is None


def test_an_example_does_not_speak_for_the_project(intent):
    files = {"examples/shop/package.json": f'{{"name": "shop", "description": "{SHOP}"}}'}
    assert not intent(files=files).about.is_described


@pytest.mark.parametrize(
    ("files", "line"),
    [
        (
            {"routes/posts.py": ROUTE + "\n# Posts\n", "routes/comments.py": ROUTE},
            "A Flask app with routes for posts and comments.",
        ),
        (
            {
                "README.md": "# Tea Timer\n",
                "t.py": "def brew():\n    print(1)\n\ndef pour():\n    print(2)\n",
            },
            "A Python program with code for brew and pour.",
        ),
        (
            {f"day{n}/main.py": f"print({n})\n" for n in range(1, 4)},
            "Solutions in Python, numbered by day.",
        ),
        (
            {".zshrc": "ls\n", ".config/kitty/kitty.conf": "a b\n"},
            "Dotfiles, with settings for kitty and zsh.",
        ),
        (
            {"tea.md": "Green, then black.\n", "jam.md": "Plum.\n"},
            "2 documents: tea.md and jam.md.",
        ),
        ({"LICENSE": "MIT\n"}, "Nothing but LICENSE."),
    ],
)
def test_without_words_it_is_told_by_what_it_is_made_of(repo, files, line):
    repo.commit("Work", files)
    about = evidence(repo.path).facts.intent.about
    assert (about.text, about.is_described) == (line, False)


@pytest.mark.parametrize(
    "line",
    [
        "Latest release: 4.2",
        "Link to the running shop!",
        "Por: Ana Pereira",
        "Elm · Postgres · Nix flakes",
        "Build number: 2021.3.1",
        "Step 1: démarrer la base",
        "A hobby project of mine, made in Lua",
        "A longer description",
        "Learn more about editor support in the guide.",
    ],
)
def test_a_version_a_step_an_aside_or_a_placeholder_is_no_description(line):
    assert not is_taken(line, "label")


@pytest.mark.parametrize("heading", ["Required Secrets", "Environment Variables", "Known Issues"])
def test_a_section_is_no_title(intent, heading):
    about = intent(f"## {heading}\n\n```\nPORT\n```\n").about
    assert not about.is_described
    assert about.title is None


def test_a_subtitle_that_names_no_kind_keeps_its_title(intent):
    about = intent("# Tide Clock\n\n## Project for the spring science fair\n").about
    assert about.title == "Tide Clock"
    assert about.text.endswith('"Project for the spring science fair"')


@pytest.mark.parametrize("marker", ["fabric.mod.json", "META-INF/mods.toml"])
def test_a_mod_is_known_by_its_manifest_and_not_by_the_words_of_its_game(repo, marker):
    code = "class Mod { int inventory, quest, weapon, armor, enemy, damage; }\n" * 9
    repo.commit("Work", {"src/main/java/Mod.java": code, f"src/main/resources/{marker}": "{}\n"})
    assert evidence(repo.path).facts.intent.about.text == "A Minecraft mod."


def test_one_programs_settings_and_their_installer_are_dotfiles(repo):
    repo.commit("Work", {".vimrc": "set number\n", "setup.sh": "#!/bin/sh\ncp .vimrc ~\n"})
    assert evidence(repo.path).facts.intent.about.text == "Dotfiles, with settings for vim."


def test_a_heading_under_a_section_is_no_subtitle(intent):
    assert not intent("# Depot\n\n## Step 1\n\n### Préparer la base locale\n").about.is_described


@pytest.mark.parametrize(
    ("readme", "line"),
    [
        (
            "A custom git command. It lists the files that change together.",
            "A custom git command. It lists the files that change together.",
        ),
        (f"Brew boldly, friends.\n\n{SHOP}", SHOP),
        (
            "A power tool for calm people.\n\nTerminal app with tabs, panes and previews.",
            "A power tool for calm people. Terminal app with tabs, panes and previews.",
        ),
        (
            "A custom git command. Paths are relative to the root.",
            'A Python program. README: "A custom git command."',
        ),
        (
            "A solver after Ada B. Quill's method for tides. Written in C. Enjoy.",
            "A solver after Ada B. Quill's method for tides.",
        ),
        (f"{SHOP[:-1]} donate: https://tips.invalid/", SHOP[:-1]),
        (f"{SHOP[:-1]} built with:\n\n- Elm", SHOP[:-1]),
        (
            "A tool I wrote for myself on slow days at the office. This plots daily tide charts.",
            "A tool I wrote for myself on slow days at the office. This plots daily tide charts.",
        ),
        (f"Project overview: {SHOP}", SHOP),
        (f"Welcome to Depot, this is a{SHOP[1:]}", SHOP),
        (f"\\*\\*{SHOP}", SHOP),
    ],
)
def test_a_line_is_completed_or_cut_to_what_describes(intent, readme, line):
    assert intent(f"# Depot\n\n{readme}\n").about.text == line


PARTS = {f"{name}.go": f"package {name}\n" for name in ("crates", "utils", "vans")}


def test_a_line_in_no_known_shape_follows_its_contents(repo):
    repo.commit("Work", {"README.md": "# Depot\n\nGetting the hang of branches.\n", **PARTS})
    assert evidence(repo.path).facts.intent.about.text == (
        'A Go library with code for crates and vans. README: "Getting the hang of branches."'
    )


def test_a_title_that_names_a_kind_goes_before_a_line_that_leaves_it_out(intent):
    line = "Self-contained solutions with timings and short proofs."
    about = intent(f"# Harbour Challenges\n\n{line}\n").about
    assert about.text == f"Harbour Challenges: {line}"


def test_a_title_is_preferred_to_a_quotation_about_something_else(intent):
    title = "Terminal viewer for Harbour tide logs"
    about = intent(f"# {title}\n\n> A distributed database for the busiest ports.\n").about
    assert about.text == title


def test_a_starters_description_is_not_even_quoted(intent):
    files = {"package.json": '{"description": "A tiny no-frills starter for blogs"}'}
    assert "starter" not in intent(files=files).about.text


def test_a_comment_is_never_joined_to_a_line_cited_elsewhere(intent):
    files = {"app.py": '"""A planner of routes between harbour warehouses."""\n\nprint(1)\n'}
    about = intent("# Depot\n\nA power tool for calm people.\n", files).about
    assert about.text == "A power tool for calm people."


@pytest.mark.parametrize(
    ("title", "line"),
    [("Habits", "A habit tracker in Python."), ("Habit Library", "A Python program.")],
)
def test_its_name_confirms_a_subject_unless_it_serves_such_programs(repo, title, line):
    repo.commit("Work", {"README.md": f"# {title}\n", "a.py": "print(streak, daily)\n"})
    assert evidence(repo.path).facts.intent.about.text == line


@pytest.mark.parametrize(
    ("first", "line"),
    [
        ("", "A collection of separate Python scripts, among them backup, moons, ping and tides."),
        ("import moons, ping\n", "A Python project with code for backup, moons, ping and tides."),
    ],
)
def test_scripts_that_do_not_import_one_another_are_a_collection(repo, first, line):
    files = {f"{name}.py": f"print('{name}')\n" for name in ("moons", "ping", "tides", "utils")}
    repo.commit("Work", {"backup.py": f"{first}print(1)\n", **files})
    assert evidence(repo.path).facts.intent.about.text == line


def test_one_file_is_told_by_the_words_that_recur_in_its_functions(repo):
    names = ("get_tides", "print_tides", "load_harbour", "save_harbour", "frobnicate", "main")
    repo.commit("Work", {"a.py": "".join(f"def {name}():\n    pass\n" for name in names)})
    about = evidence(repo.path).facts.intent.about
    assert about.text == "A Python program with code for tides and harbour."


def test_borrowed_code_is_not_named(repo):
    repo.commit("Work", {**PARTS, "Libs/zipper.go": "package zipper\n" + "var x = 1\n" * 99})
    assert "zipper" not in evidence(repo.path).facts.intent.about.text


def test_code_that_came_in_bulk_and_was_never_changed_is_not_named(repo):
    repo.commit("Copy", {f"zipper{n}.go": f"package z{n}\n" + "var x = 1\n" * 9 for n in range(21)})
    repo.commit("Work", PARTS)
    assert evidence(repo.path).facts.intent.about.text.endswith("code for crates and vans.")


def test_a_manifest_that_nothing_echoes_gives_way_to_the_readme(intent):
    files = {"package.json": '{"description": "A forum for keen gardeners"}'}
    assert intent(files=files).about.text.endswith('package.json: "A forum for keen gardeners"')
    assert intent("# Depot\n\nKart racing game.\n", files).about.text.endswith(
        '"Kart racing game."'
    )


def test_an_overview_counts_though_notices_stand_above_it(intent):
    readme = f"# Depot\n\nRough edges remain.\n\nParts are missing.\n\n## Overview\n\n{SHOP}\n"
    about = intent(readme, {"package.json": '{"description": "Binding for tea scales"}'}).about
    assert SHOP in about.text


def changes(*things: str, verbs: str = "add delete") -> str:
    return "".join(
        f"def {verb}_{thing}():\n    pass\n" for thing in things for verb in verbs.split()
    )


def package(*needs: str) -> str:
    return json.dumps({"dependencies": dict.fromkeys(needs, "1")})


SCRIPT = "export const total = 1;\n" * 20


@pytest.mark.parametrize(
    ("files", "line"),
    [
        (
            {"app.py": "import flask\n" + changes("crate", "delivery")},
            "A Flask app to manage crates and deliveries.",
        ),
        (
            {
                "app.py": "import flask\n" + changes("crate", "van", verbs="weigh list"),
                "schema.sql": "CREATE TABLE crates (id INT);\nCREATE TABLE vans (id INT);\n",
            },
            "A Flask app to manage vans and crates.",
        ),
        (
            {"app.py": "import pygame\n" + changes("crate", "pirate")},
            "A game in Python with code for crate and pirate.",
        ),
        (
            {
                "web/package.json": package("react"),
                "web/index.js": SCRIPT * 2,
                "api/package.json": package("express"),
                "api/index.js": SCRIPT,
            },
            "A React and Express app.",
        ),
        (
            {
                "web/package.json": package("react"),
                "web/index.js": SCRIPT * 9,
                "site/package.json": package("next"),
                "site/index.js": SCRIPT,
            },
            "A React app.",
        ),
        ({"a.py": "import sys\nprint(sys.argv[1])\n"}, "A command-line tool in Python."),
        ({"a.py": "class Game:\n    move = input()\n"}, "A terminal game in Python."),
        (
            {"a.go": "package main\nfunc main() {}\n", "package.json": package("react")},
            "A Go program.",
        ),
        (
            {"a.py": "x = 1\n" * 4, "b.php": "<?php\n" * 3, "c.rb": "x = 1\n" * 2},
            "A Python and PHP project.",
        ),
        (
            {
                "a.c": "int x;\n",
                **{f"{d}/{n}.tex": "x\n" for d in ("ropes", "sails") for n in "abc"},
            },
            "6 LaTeX documents in ropes and sails.",
        ),
        (
            {"bashrc": "ls\n", "vimrc": "set nu\n", **{f"wm/{n}.lua": "f()\n" for n in range(12)}},
            "Dotfiles, with settings for bash and vim.",
        ),
        (
            {"a.py": 'def weigh_crates():\n    """Weigh the crates on the pier."""\n'},
            "A Python program with code for weigh crates.",
        ),
        (
            {"a.sh": "ls\n", "saved/tool-docs/Sample.java": "class Sample {}\n" * 50},
            "A Shell program.",
        ),
        ({"a.py": "print(sigmoid(epochs))\n"}, "A Python program that trains a neural network."),
        ({"a.py": "print(epochs)\n"}, "A Python program."),
        (
            {"app.py": 'import flask\n@app.get("/crates")\n@app.get("/vans/1")\ndef f(): ...\n'},
            "A Flask app with routes for crates and vans.",
        ),
        (
            {"knots.html": "<p>Tied</p>\n" * 2, "ladders/index.html": "<p>Hung</p>\n"},
            "A website with pages for knots and ladders.",
        ),
        ({"lua/a/init.lua": "return {}\n", "plugin/a.lua": "print(1)\n"}, "A Neovim plugin."),
        ({"flake.nix": "{ outputs = _: { }; }\n", "cv.typ": "= Ann\n"}, "One document, cv.typ."),
        (
            {"tides.el": ";;; tides.el --- Shows weekly tides and moons for harbour towns\n(f)\n"},
            "Shows weekly tides and moons for harbour towns",
        ),
    ],
)
def test_its_code_tells_what_it_is(repo, files, line):
    repo.commit("Work", files)
    assert evidence(repo.path).facts.intent.about.text == line


def test_one_feature_of_a_large_app_is_not_its_subject(repo):
    files = {f"crate_{name}.py": "import crate_a\n" + HABITS for name in "abcdefghijkl"}
    repo.commit("Work", files)
    assert "habit tracker" not in evidence(repo.path).facts.intent.about.text


@pytest.mark.parametrize(
    ("readme", "line"),
    [
        (
            "# Harbour racing game for two players\n\nRun the installer.\n",
            "Harbour racing game for two players",
        ),
        ("# Depot: Tea Delivery Planner\n", "Depot: Tea Delivery Planner"),
        (
            "tides.el is a minor mode that shows the sea level.\n",
            "tides.el is a minor mode that shows the sea level.",
        ),
    ],
)
def test_a_long_title_or_a_definition_of_any_name_is_a_description(intent, readme, line):
    assert intent(readme).about.text == line


@pytest.mark.parametrize(
    ("title", "files", "later", "is_used"),
    [
        ("Forum Starter", {}, 0, True),
        ("Forum Starter", {}, 16, False),
        ("Forum", {}, 16, True),
        (
            "Forum",
            {
                "package.json": '{"description": "A planner for crates and vans in harbours"}',
                "index.html": '<meta name="description" content="Crates and vans, planned">',
            },
            16,
            False,
        ),
    ],
)
def test_a_readme_that_the_work_has_left_behind_gives_way(repo, title, files, later, is_used):
    readme = f"# {title}\n\nA message board for keen gardeners and growers.\n"
    repo.commit("Start", {"README.md": readme, **files, **PARTS})
    for n in range(later):
        repo.commit("Work", {"vans.go": f"package vans\nvar x = {n}\n"})
    assert ("gardeners" in evidence(repo.path).facts.intent.about.text) == is_used


def test_models_among_controllers_are_no_routes(intent):
    model = "import flask\n\n\ndef get_weight():\n    return 1\n"
    files = {f"controllers/{name}.py": model for name in ("crate", "barrel")}
    assert "routes" not in intent(files=files).about.text


def test_a_description_is_found_below_a_list_of_changes(intent):
    changes = "".join(
        f"* Added support for {each} labels\n" for each in ("red", "tall", "wet", "old")
    )
    line = "A delivery planner application that routes tea vans across harbour towns."
    readme = f"# Depot\n## Changes Made In Version 2:\n{changes}\n## Description:\n{line}\n"
    assert intent(readme).about.text == line


def test_a_native_apps_widgets_are_not_its_records(repo):
    verbs = ("add", "update", "delete")
    code = "".join(f"func {v}{t}() {{\n  x()\n}}\n" for v in verbs for t in ("Crate", "Ribbon"))
    repo.commit("Work", {"App.swift": f"import UIKit\n{code}"})
    text = evidence(repo.path).facts.intent.about.text
    assert text.startswith("An iOS app")
    assert "to manage" not in text


@pytest.mark.parametrize(
    ("files", "untrue"),
    [
        ({"docker/.bashrc": "set -e\n", "docker/.vimrc": "set number\n"}, "Dotfiles"),
        ({f"notes/c{n}.tex": "A line.\n" for n in range(5)}, "documents"),
        ({"slot.py": "# A hash collision, in a bullet list.\nsize = 1\n"}, "game"),
    ],
)
def test_what_lies_beside_a_program_does_not_describe_it(repo, files, untrue):
    repo.commit("Work", {"main.py": functions("price", 90), **files})
    assert untrue not in evidence(repo.path).facts.intent.about.text


@pytest.mark.parametrize(
    ("subject", "line"),
    [
        (
            "Initial commit: tea delivery planner",
            'A Python program. First commit: "tea delivery planner"',
        ),
        (
            "Getting started with a tea delivery planner",
            'A Python program. First commit: "a tea delivery planner"',
        ),
        ("Initial commit: project setup with a linter", "A Python program."),
        ("Add a tea delivery planner", "A Python program."),
    ],
)
def test_a_first_commit_may_say_what_it_is(repo, subject, line):
    repo.commit(subject, {"a.py": "print(1)\n"})
    repo.commit("More", {"a.py": "print(2)\n"})
    assert evidence(repo.path).facts.intent.about.text == line


def test_a_line_far_down_is_about_a_part_and_does_not_complete_the_opening(intent):
    parts = "- [ ] Step\n" * 45
    readme = f"# Depot\n\n{SHOP}\n\n{parts}\n## Stats\n\nThe tool is a simple page of van charts.\n"
    assert intent(readme).about.text == SHOP


def test_a_downloaded_package_does_not_speak_for_the_project(repo):
    borrowed = {"package.json": f'{{"description": "{SHOP}"}}', "shop.js": SCRIPT * 9}
    repo.commit(
        "Work", {"bot/a.js": SCRIPT} | {f"bot/shop-master/{k}": v for k, v in borrowed.items()}
    )
    assert "tea" not in evidence(repo.path).facts.intent.about.text
