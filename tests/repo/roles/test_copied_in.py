"""Other people's code that no list names, and the owner's code that looks like it."""

import pytest

from tests.repo.roles.sorting import CODE, role_of, sort

PROGRAM = CODE * 300
SIGNED = "// Copyright (c) 2011 Quentin Vale\n" + PROGRAM
APP = {f"{name}.js": CODE for name in ("shop", "cart", "till")}


def package(folder, text=SIGNED):
    return {f"{folder}/part{number}.js": text for number in range(3)}


def roles(files):
    return {path: role.partition(":")[0] for path, role in sort(files).items()}


@pytest.mark.parametrize(
    ("beside", "role"),
    [
        (APP, "vendored"),
        (APP | {"LICENSE": "Copyright 2011 Quentin Vale"}, "source"),
        (APP | {"README.md": "# Radio\n"}, "source"),
        (APP | package("tuner"), "source"),
        (package("examples", CODE), "source"),
        ({f"server/{name}.py": "x = f(1)\n" for name in "abc"}, "source"),
    ],
    ids=["stranger", "licensed", "presented", "signs more", "only examples", "other language"],
)
def test_a_folder_signed_throughout(beside, role):
    assert roles(package("radio") | beside)["radio/part0.js"] == role


def test_an_editors_stamp_is_no_claim():
    stamped = "// Created by Quentin Vale on 1/2/11.\n" + SIGNED
    assert set(roles(package("radio", stamped) | APP).values()) == {"source"}


def test_a_signed_package_has_its_readme_but_not_the_owners_glue():
    files = package("radio/in") | package("radio/out") | APP
    found = roles(files | {"radio/in/README.md": "", "radio/setup.js": CODE})
    assert (found["radio/in/README.md"], found["radio/setup.js"]) == ("vendored", "source")


@pytest.mark.parametrize(
    ("path", "beside", "role"),
    [
        ("dial-master/dial.js", ["dial-master/README.md", *APP], "vendored"),
        ("dial-0.7/dial.js", ["dial-0.7/LICENSE", *APP], "vendored"),
        ("dial-0.7/dial.js", [*APP], "source"),
        ("dial-master/dial.js", ["dial-master/README.md"], "source"),
        ("shop-0.7/shop.js", ["shop-0.7/README.md", "shop-0.7/cart.js", *APP], "source"),
        ("External/dial/dial.php", ["External/tags/license.txt"], "vendored"),
        ("External/dial/dial.php", [], "source"),
        ("js/lib/README", ["js/lib/a.min.js", "js/lib/a.js"], "vendored"),
        ("js/lib/README", ["js/lib/a.js", "js/lib/b.js"], "docs"),
        (f"public/site-{'0a' * 16}.js", [], "generated"),
        ("game_Data/Mono/help.aspx", [], "generated"),
        ("static/js/web2py.js", ["controllers/appadmin.py"], "scaffold"),
    ],
)
def test_a_download_by_its_place(path, beside, role):
    assert role_of(path, beside=beside).partition(":")[0] == role


@pytest.mark.parametrize(
    ("path", "opening", "title", "role"),
    [
        ("js/dial.js", "if (define.amd) define(dial);\n", "Shop", "vendored"),
        ("js/dial.js", "if (define.amd) define(dial);\n", "Dial", "source"),
        ("src/dial.js", "if (define.amd) define(dial);\n", "Shop", "source"),
        (
            "dial.css",
            '@charset "UTF-8";\n/* dial.css v1.2 https://a.example */',
            "Shop",
            "vendored",
        ),
        ("dial.css", "/* dial.css: colours from https://a.example */", "Shop", "source"),
        ("style.css", "/* Template Name: Dial */", "Shop", "vendored"),
        ("style.css", "/* Theme Name: Dial */", "Shop", "source"),
        (
            "lib/dial.js",
            "(function () {\n// Copyright 2011 Q. Vale\n// MIT license\n",
            "",
            "vendored",
        ),
    ],
)
def test_a_large_file_made_to_be_handed_out(path, opening, title, role):
    found = role_of(path, opening + 3 * PROGRAM, APP | {"README.md": f"# {title}\n"})
    assert found.partition(":")[0] == role
