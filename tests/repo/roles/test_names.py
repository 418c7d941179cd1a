import fnmatch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graveyard.repo.roles.globs import glob_set
from tests.repo.roles.sorting import CODE, role_of, sort


@pytest.mark.parametrize(
    ("path", "beside", "expected"),
    [
        ("blog/bin/tool.py", ["blog/pyvenv.cfg"], "vendored: virtual environment"),
        ("blog/views.py", ["blog/pyvenv.cfg"], "source"),
        ("env/Lib/os.py", ["env/Scripts/activate.bat"], "vendored: virtual environment"),
        ("env/settings.py", [], "source"),
        ("web/node_modules/pad/test/a.test.js", [], "vendored: installed packages"),
        ("ios/Pods/Fire/Fire.swift", ["ios/Podfile"], "vendored: installed packages"),
        ("board/.pio/libdeps/uno/Servo/Servo.cpp", [], "vendored: installed packages"),
        ("SourcePackages/checkouts/log/Log.swift", [], "vendored: installed packages"),
        ("cluster/pods/list.go", [], "source"),
        ("vendor/github.com/x/y.go", [], "vendored: vendor folder"),
        ("app/views/vendor/list.js", [], "source"),
        ("vendor/views.py", ["vendor/models.py"], "source"),
        ("packages/jQuery.3.1.0/a.js", ["Shop.sln"], "vendored: installed packages"),
        ("packages/ui/a.js", ["Shop.sln"], "source"),
        ("Page_files/a.js", ["Page.html"], "vendored: saved web page"),
        ("static_files/a.js", ["index.html"], "source"),
        ("external/zip.c", ["CMakeLists.txt"], "vendored: vendor folder"),
        ("zlib/deflate.c", ["zlib/zlib.h"], "vendored: third-party library"),
        ("zlib/bindings.py", [], "source"),
        ("external/weather.py", [], "source"),
        ("dist/index.js", [], "generated: build output"),
        ("dist-server/entry.js", [], "generated: build output"),
        ("dist-upgrade/run.sh", [], "source"),
        ("site/a.html", ["site/js/compodoc.js"], "generated: generated documentation"),
        ("cov/a.html", ["cov/gcov.css"], "generated: test report"),
        ("x-docs/a.html", ["x-docs/api/doxygen.css"], "vendored: downloaded documentation"),
        ("src/@fuse/card.ts", [], "vendored: bought theme"),
        ("dependencies/snd/snd.h", ["Game/Game.vcxproj"], "vendored: vendor folder"),
        ("libs/snd-1.6.0/snd.h", [], "vendored: third-party library"),
        ("distance/miles.py", [], "source"),
        ("src/dist/normal.rs", [], "source"),
        ("build/index.js", [], "generated: build output"),
        ("build/release.py", [], "source"),
        ("cmake-x/main.c", ["cmake-x/CMakeCache.txt"], "generated: build output"),
        ("App/obj/Temp.cs", ["App/App.csproj"], "generated: build output"),
        ("core/obj/item.go", [], "source"),
        ("shop.egg-info/PKG-INFO", [], "generated: build output"),
        ("docs/html/menu.js", ["docs/html/doxygen.css"], "generated: generated documentation"),
        ("docs/conf.py", [], "docs: documentation"),
        ("Page.html", ["Page_files/site.css"], "vendored: saved web page"),
        ("style.css", ["style.scss"], "generated: compiled or bundled code"),
        ("yarn.lock", [], "generated: lock file"),
        ("lib/user.g.dart", [], "generated: generated code"),
        ("static/app.min.js", [], "generated: minified code"),
        ("logo.PNG", [], "binary: image"),
        ("gradlew", [], "vendored: build tool wrapper"),
        ("README", [], "docs: documentation"),
        ("requirements.txt", [], "data: configuration"),
        ("Dockerfile", [], "data: configuration"),
        ("web/vite.config.ts", ["web/package.json"], "data: configuration"),
        ("src/db.config.ts", [], "source"),
        ("tests/testdata/broken.go", [], "data: test fixture"),
        ("tests/helpers.py", [], "test"),
        ("parse_test.go", [], "test"),
        ("src/cart.spec.ts", [], "test"),
        ("ShopTests/Helpers.swift", [], "test"),
        ("spec/support/login.rb", [], "test"),
        ("src/spec/builder.rs", [], "source"),
        ("src/main/java/com/test/App.java", [], "source"),
        ("src/SpeedTest.java", [], "source"),
        ("latest.py", [], "source"),
    ],
)
def test_role_by_name(path, beside, expected):
    assert role_of(path, beside=beside) == expected


def test_a_doubtful_name_is_a_test_if_its_content_agrees():
    assert role_of("src/CartTest.java", "class CartTest { @Test void adds() {} }") == "test"


@pytest.mark.parametrize("folder", ["dist", "docs"])
def test_a_site_written_straight_into_a_served_folder_is_own_code(folder):
    roles = sort({f"{folder}/app.js": CODE, f"{folder}/node_modules/a/a.js": CODE})
    assert list(roles.values()) == ["source", "vendored: installed packages"]


def test_a_very_deep_path_overflows_no_stack():
    assert role_of("a/" * 1500 + "node_modules/x.js") == "vendored: installed packages"


NAMES = st.text("ab./", max_size=6)


@settings(derandomize=True)
@given(st.lists(st.text("ab./*", min_size=1, max_size=5), max_size=4), NAMES)
def test_globs_agree_with_fnmatch(patterns, name):
    assert (name in glob_set(patterns)) == any(fnmatch.fnmatchcase(name, p) for p in patterns)
