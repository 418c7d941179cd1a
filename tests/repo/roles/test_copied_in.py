"""Other people's code that no list names, and the owner's code that looks like it."""

import pytest

from tests.repo.roles.sorting import CODE, role_of, sort

PROGRAM = CODE * 300
SIGNED = "// Copyright (c) 2011 Quentin Vale\n" + PROGRAM
APP = {f"{name}.js": CODE for name in ("shop", "cart", "till")}


@pytest.mark.parametrize(
    "files",
    [
        {f"engine/part{number}.js": SIGNED for number in range(4)},
        {"shop-main/app.js": PROGRAM, "shop-main/README.md": "# Shop\n"}
        | dict.fromkeys(("LICENSE", "shop-main/LICENSE"), "Copyright 2011 Quentin Vale"),
        {
            "electron-main/index.js": CODE,
            "electron-main/README.md": "",
            "package.json": '{"workspaces": ["electron-main"]}',
        },
        {"src/dial.js": "/*! dial v1.2 | https://a.example */\n" + PROGRAM},
        {"js/engine.js": "if (define.amd) define(engine);\n" + PROGRAM},
        {"js/main.js": "/* Template Name: Folio\n Author: Quentin Vale */\n" + 2 * PROGRAM},
        {"deps/parser/read.js": CODE}
        | dict.fromkeys(("LICENSE", "deps/parser/LICENSE"), "Copyright 2011 Quentin Vale"),
    ],
    ids=["signed folder", "upload", "workspace", "banner", "any loader", "theme", "own part"],
)
def test_the_owner_may_sign_and_package_code_as_strangers_do(files):
    found = sort(files | APP | {"README.md": "# Tides\n"})
    assert {role for path, role in found.items() if path.endswith(".js")} == {"source"}


@pytest.mark.parametrize(
    ("path", "manifest", "role"),
    [
        ("src/dial.js", '{"name": "@vale/dial"}', "source"),
        ("src/dial.js", '{"name": "knobs", "main": "./src/dial.js"}', "source"),
        ("src/dial.js", '{"name": "shop", "dependencies": {"dial": "1"}}', "vendored"),
        ("dial.js", '{"name": "shop", "main": "dial.js"}', "vendored"),
    ],
)
def test_a_release_that_the_manifest_publishes_is_the_owners(path, manifest, role):
    text = "/*! dial v1.2 | MIT license | https://a.example */\n" + PROGRAM
    assert role_of(path, text, APP | {"package.json": manifest}).startswith(role)


@pytest.mark.parametrize(
    ("path", "beside", "role"),
    [
        ("lib/dial-0.7/dial.js", [*APP], "vendored"),
        ("dial-0.7/dial.js", ["dial-0.7/LICENSE", *APP], "source"),
        ("external/my_client.js", ["external/billing/LICENSE"], "source"),
        ("js/lib/README", ["js/lib/a.min.js", "js/lib/a.js"], "vendored"),
        ("js/lib/README", ["js/lib/a.js", "js/lib/b.js"], "docs"),
        (f"public/site-{'0a' * 16}.js", [], "generated"),
        ("add-users-20230101120000123456.js", [], "source"),
        ("game_Data/Mono/etc/mono/2.0/help.aspx", [], "generated"),
        ("Sensor_Data/load.py", ["Sensor_Data/Mono/analyse.py"], "source"),
        ("static/js/web2py.js", ["controllers/appadmin.py"], "scaffold"),
    ],
)
def test_a_download_by_its_place(path, beside, role):
    assert role_of(path, beside=beside).partition(":")[0] == role


@pytest.mark.parametrize(
    ("path", "opening"),
    [
        ("dial.css", '@charset "UTF-8";\n/*! dial v1.2 | Copyright 2011 Q. Vale */'),
        ("lib/dial.js", "(function () {\n// Copyright 2011 Q. Vale\n// MIT license\n"),
    ],
)
def test_a_banner_after_the_first_line(path, opening):
    assert role_of(path, opening + 3 * PROGRAM, APP).startswith("vendored")
