import json

import pytest

CODE = "".join(f"total_{n} = add({n})\n" for n in range(1_500))


def package(name, version, start="react-scripts start"):
    manifest = {"scripts": {"start": start}, "dependencies": {name: version}}
    return {"package.json": json.dumps(manifest, indent=1)}


def dotnet(target, sdk="Microsoft.NET.Sdk.Web"):
    settings = f"<PropertyGroup><TargetFramework>{target}</TargetFramework></PropertyGroup>"
    return {"Shop.csproj": f'<Project Sdk="{sdk}">{settings}</Project>\n'}


def dart(sdk):
    return {"pubspec.yaml": f'name: shop\nenvironment:\n  sdk: "{sdk}"\n'}


DEAD = {
    "react-scripts 4,": package("react-scripts", "^4.0.3"),
    "node-sass 4,": package("node-sass", "4.14.1"),
    "gulp 3,": package("gulp", "~3.9.1"),
    "Dart 2.7,": dart(">=2.7.0 <3.0.0"),
    "netcoreapp3.1,": dotnet("netcoreapp3.1"),
    "Ruby 1.9,": {"Gemfile": "ruby '1.9.3'\n", ".rvmrc": "rvm use 1.9.3@shop\n"},
    "Python 2,": {"main.py": CODE + 'print "total", total\n'},
}
ALIVE = {
    "a current release": package("react-scripts", "5.0.1") | dart(">=2.12.0 <3.0.0"),
    "a way round": package("react-scripts", "4.0.3", "react-scripts --openssl-legacy-provider"),
    "a pinned Node": package("node-sass", "4.14.1") | {".nvmrc": "v14\n"},
    "a library": dotnet("net5.0", sdk="Microsoft.NET.Sdk"),
    "a small project": dotnet("net5.0") | {"main.py": "total = 3\n"},
    "an example": {"examples/old/Gemfile": "ruby '1.9.3'\n"},
    "a docstring": {"main.py": '"""Add up, and\nprint the total."""\n' + CODE},
    "one old script": {"report.py": 'print "total"\n'},
}


@pytest.mark.parametrize(("said", "files"), DEAD.items(), ids=DEAD)
def test_what_current_systems_refuse(smells, said, files):
    [smell] = smells("dead-toolchain", {"main.py": CODE} | files)
    assert said in smell.message


@pytest.mark.parametrize("files", ALIVE.values(), ids=ALIVE)
def test_what_still_runs(smells, files):
    assert not smells("dead-toolchain", {"main.py": CODE} | files)
