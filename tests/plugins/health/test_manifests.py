import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graveyard_health.manifests.formats import format_of

POM = """<project xmlns="http://maven.apache.org/POM/4.0.0"><artifactId>shop</artifactId>
<dependencies><dependency><groupId>g</groupId><artifactId>a</artifactId></dependency>
<dependency><groupId>g</groupId><artifactId>t</artifactId><scope>test</scope></dependency>
</dependencies></project>"""

# Each file's text, its name, its dependencies and its development dependencies.
SAMPLES = {
    "web/package.json": (
        '{"name": "shop", "dependencies": {"a": "1"}, "devDependencies": {"t": "1", "a": "1"}}',
        *("shop", "a", "t"),
    ),
    "deno.jsonc": ('{"imports": {"a/": "jsr:a"}, // note\n}', None, "a", ""),
    "manifest.json": ('{"manifest_version": 3, "name": "shop"}', "shop", "", ""),
    "composer.json": ('{"require": {"php": "8", "v/a": "1"}}', None, "v/a", ""),
    "pyproject.toml": (
        '[project]\nname = "shop"\ndependencies = ["a[x]>=1; os_name == \'nt\'"]\n'
        '[project.optional-dependencies]\ntests = ["t"]\ngui = ["b"]',
        *("shop", "a b", "t"),
    ),
    "poetry/pyproject.toml": (
        '[tool.poetry]\nname = "shop"\ndependencies = {python = "3", a = "1"}\n'
        'group.dev.dependencies = {t = "1"}',
        *("shop", "a", "t"),
    ),
    "setup.py": (
        "import setuptools\nNEEDS = ['a>1']\nsetuptools.setup(name='shop', install_requires=NEEDS)",
        *("shop", "a", ""),
    ),
    "setup.cfg": ("[metadata]\nname = shop\n[options]\ninstall_requires =\n a\n", "shop", "a", ""),
    "Pipfile": ('[packages]\na = "*"\n[dev-packages]\nt = "*"', None, "a", "t"),
    "requirements.txt": ("# c\n-r x.txt\na==1 \\\n-e git+https://h/r#egg=b\n", None, "a b", ""),
    "requirements/dev.txt": ("t", None, "", "t"),
    "environment.yml": ("dependencies:\n- forge::a=1\n- pip:\n  - b", None, "a b", ""),
    "Cargo.toml": (
        '[package]\nname = "shop"\n[target.x.dependencies]\na = "1"\n[dev-dependencies]\nt = "1"',
        *("shop", "a", "t"),
    ),
    "go.mod": (
        "module shop\nrequire (\n\th.io/a v1.0.0\n\th.io/b v1.0.0 // indirect\n)",
        *("shop", "h.io/a", ""),
    ),
    "Package.swift": (
        'Package(name: "shop", dependencies: [.package(url: "https://h/o/a.git", from: "1")])',
        *("shop", "a", ""),
    ),
    "pubspec.yaml": ("name: shop\ndependencies:\n  a:\ndev_dependencies:\n  t:", "shop", "a", "t"),
    "CMakeLists.txt": ("project(shop VERSION 1.2)\nfind_package(a REQUIRED)", "shop", "a", ""),
    "pom.xml": (POM, "shop", "g:a", "g:t"),
    "build.gradle.kts": ('api("g:a:1")\ntestImplementation("g:t:1")', None, "g:a", "g:t"),
    "gradle/libs.versions.toml": ('[libraries]\nx = {module = "g:a"}', None, "g:a", ""),
    "Shop.csproj": (
        '<Project><ItemGroup><PackageReference Include="a"/></ItemGroup></Project>',
        *(None, "a", ""),
    ),
    "Gemfile": ("group :test do\n  gem 't'\nend\ngem 'a'", None, "a", "t"),
    "shop.gemspec": ("s.name = 'shop'\ns.add_development_dependency 't'", "shop", "", "t"),
}


def read(path, text):
    return format_of(path).read(text)


@pytest.mark.parametrize("path", SAMPLES)
def test_names_and_dependencies(path):
    text, name, needed, for_development = SAMPLES[path]
    reading = read(path, text)
    assert reading.name == name
    assert reading.dependencies == dict.fromkeys(needed.split(), False) | dict.fromkeys(
        for_development.split(), True
    )


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.sampled_from(list(SAMPLES)), st.integers(0, 150), st.integers(0, 9), st.text('[{"7=<\n\0')
)
def test_damage_raises_nothing_but_value_error(path, start, length, junk):
    text = SAMPLES[path][0]
    with contextlib.suppress(ValueError):
        reading = read(path, text[:start] + junk + text[start + length :])
        assert reading is None or all(isinstance(name, str) for name in reading.dependencies)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("manifest.json", '{"short_name": "web app"}'),
        ("pyproject.toml", "[tool.ruff]\nline-length = 99"),
        ("setup.py", "print('Welcome to the installer')"),
        ("src/CMakeLists.txt", "add_library(x x.c)"),
    ],
)
def test_namesakes_are_not_manifests(path, text):
    assert read(path, text) is None


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ('"main": "index.js"', False),
        ('"bin": "cli.js"', True),
        ('"exports": "./a.js"', True),
        ('"exports": "./a.js", "private": true', False),
    ],
)
def test_the_defaults_of_npm_init_are_not_publishable(fields, expected):
    text = f'{{"name": "a", "version": "1.0.0", "description": "Sums", {fields}}}'
    assert read("package.json", text).is_publishable is expected


def test_computed_requirements_are_known_to_be_unread():
    text = "from setuptools import setup\nsetup(name='a', install_requires=load())"
    assert not read("setup.py", text).is_whole


def test_make_targets_are_scripts():
    assert read("Makefile", "CC := cc\nrun: all\n\t./shop\n").scripts == {"run": "./shop"}


def test_xml_entities_are_refused():
    with pytest.raises(ValueError, match="entities"):
        read("pom.xml", '<!DOCTYPE p [<!ENTITY a "b">]><project>&a;</project>')
