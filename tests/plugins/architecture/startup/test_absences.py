import json

import pytest

from tests.plugins.architecture.sources import GUARD, javascript, python

MAIN = python("run") + GUARD
INDEX = javascript("run")
CI = ".github/workflows/ci.yml"


def cases(table):
    return pytest.mark.parametrize("files", table.values(), ids=table)


def steps(*commands):
    return {CI: "jobs:\n  a:\n    steps:\n" + "".join(f"      - run: {c}\n" for c in commands)}


def compose(service):
    return {"compose.yaml": json.dumps({"services": {"web": service}}, indent=1)}


def test_a_package_that_git_ignores(smells):
    files = {
        "main.py": "from shop.models.user import User\n" + MAIN,
        "shop/__init__.py": "",
        "shop/models/user.py": python("user"),
        ".gitignore": "models/\n",
    }
    [smell] = smells("missing-package", files)
    assert smell.message == (
        "main.py imports shop.models.user, but shop/models/ is not in the repository, "
        "because git ignores it."
    )
    assert smell.fix == "Narrow the .gitignore rule that matches shop/models/, and commit it."
    assert (smell.severity, smell.details["reachedFromEntryPoint"]) == ("high", True)


@cases(
    {
        "absent": {"main.py": "from services.mail import send\n" + MAIN},
        "the project's own": {
            "main.py": "import shop\n" + MAIN,
            "pyproject.toml": '[project]\nname = "shop"\n',
        },
        "ignored at the top": {"main.py": "import lib.tax\n" + MAIN, ".gitignore": "lib/\n"},
        "an ignored module": {"main.py": "import probe\n" + MAIN, ".gitignore": "probe.py\n"},
        "ignored by a Python template": {
            "web/package.json": "{}",
            "web/src/index.js": "import { get } from './lib/api';\n" + INDEX,
            ".gitignore": "lib/\n",
        },
    }
)
def test_an_own_package_that_is_absent(smells, files):
    [smell] = smells("missing-package", files)
    assert smell.details["isIgnored"] is (".gitignore" in files)


@cases(
    {
        "installed": {"main.py": "import ui\nimport acme\n" + MAIN, "requirements.txt": "ui"},
        "on another path": {"main.py": "import sys\nsys.path.append('..')\nimport utils\n" + MAIN},
        "private settings": {"main.py": "import config\n" + MAIN, ".gitignore": "config.py\n"},
        "made from a form": {"main.py": "import win\n", "win.ui": "<ui/>", ".gitignore": "win.py"},
        "left to the reader": {
            "main.py": "import mine\n" + MAIN,
            "README.md": "Create mine.py first.",
            ".gitignore": "mine.py\n",
        },
        "compiled": {
            "package.json": "{}",
            "bin/run.js": "require('../lib/start');\n",
            "src/start.ts": INDEX,
            ".gitignore": "lib/\n",
        },
    }
)
def test_packages_that_are_rightly_absent(smells, files):
    assert smells("missing-package", files) == []


def test_a_compose_file_names_each_absent_folder_once(smells):
    service = {"build": "./backend", "volumes": ["./nginx.conf:/etc/nginx.conf", "./data:/data"]}
    [smell] = smells("missing-file", {"main.py": MAIN, **compose(service)})
    assert smell.message == (
        "compose.yaml needs backend and nginx.conf, which are not in the repository."
    )
    assert (smell.severity, smell.citations[0].line) == ("high", 4)


@pytest.mark.parametrize(
    ("step", "count"),
    [
        ("ssh host mkdir -p /srv/backend", 1),
        ("ssh host mkdir backend", 1),
        ("cp main.py /srv/backend", 1),
        ("mkdir -p $HOME/backend", 1),
        ("mkdir -p logs/backend", 1),
        pytest.param("download-artifact@" * 16_000, 1, id="a long line"),
        ("cp main.py ./backend", 0),
        ('cp main.py "$ROOT/backend"', 0),
        ("cp -r /srv/backend .", 0),
        ("git clone https://example.org/shop/backend", 0),
    ],
)
def test_only_a_step_that_writes_that_very_folder_supplies_it(smells, step, count):
    files = {"main.py": MAIN, "deploy.sh": f"{step}\n", **compose({"build": "./backend"})}
    assert len(smells("missing-file", files)) == count


def test_a_deleted_file_cites_its_commit(repo, smells):
    repo.commit("Start", {"Dockerfile": "FROM a\nCOPY bot.py .\n", "bot.py": MAIN})
    removal = repo.commit("Tidy", {"bot.py": None})
    [smell] = smells("missing-file", {})
    assert smell.message == f"Dockerfile needs bot.py, which commit {removal[:7]} deleted."


@pytest.mark.parametrize(
    ("files", "absent"),
    [
        (compose({"build": {"context": ".", "dockerfile": "Dockerfile.a"}}), ["Dockerfile.a"]),
        ({"Dockerfile": "FROM a\nCOPY --chown=1:1 main.py \\\n  web/ /app/\n"}, ["web"]),
        ({"a/Dockerfile": 'COPY ["main.py", "."]', **compose({"build": "a"})}, ["a/main.py"]),
        (steps("pip install -r dev.txt", "pytest tests/"), ["dev.txt", "tests"]),
        ({**steps("npm ci"), ".gitignore": "package-lock.json"}, ["package-lock.json"]),
        ({"install.sh": 'cp "$SCRIPT_DIR/a.service" /etc\ncd web\n'}, ["a.service", "web"]),
        ({"setup.bat": "python tools\\init.py\n"}, ["tools/init.py"]),
        ({"setup.py": "with open('README.md') as file:\n    text = file.read()\n"}, ["README.md"]),
        (
            {"pyproject.toml": '[build-system]\nrequires = []\n[project]\nlicense.file = "TERMS"'},
            ["TERMS"],
        ),
    ],
)
def test_files_that_are_needed_and_absent(smells, files, absent):
    [smell] = smells("missing-file", {"main.py": MAIN, **files})
    assert smell.details["files"] == absent


@cases(
    {
        "copies": {
            "docker/Dockerfile": "COPY main.py *.txt $APP dist .env ./\nCOPY --from=a /b c\n"
            "ADD https://example.org/a.txt .\nCOPY <<END a\nCOPY notes.txt .\nCOPY site.ini .\n",
            ".gitignore": "notes.txt",
            "site.ini.example": "a = 1",
        },
        "built first": {"Dockerfile": "COPY shop /\n", "Makefile": "all:\n\tgo build -o shop\n"},
        "git's own": {"Dockerfile": "COPY .git .git\n"},
        "fetched by a hook": {
            "Dockerfile": "COPY emulator model.onnx /\n",
            "hooks/pre_build": "mv unpacked/emulator .\nwget https://example.org/model.onnx\n",
        },
        "bundled": {
            "Dockerfile": "COPY www /www\n",
            "package.json": '{"scripts": {"build": "vite build --outDir www"}}',
        },
        "outside": compose({"build": "../other", "env_file": ".env", "volumes": ["./logs:/l"]}),
        "remote": compose({"build": "https://example.org/a.git"}),
        "made or looked for": {
            "install.sh": "mkdir work\ncd work\nif [ -f more.txt ]; then\n pip install -r more.txt"
            "\nfi\necho run python yours.py\n# python old.py\ncd ~/shop\npython3 main.py\n"
        },
        "arguments that are no files": {
            **steps("pytest -n auto", "curl -O https://example.org/get.py && python get.py"),
            "Dockerfile": "FROM a\nRUN apk \\\n  add curl git\n",
            "setup.sh": "cat <<END\npython yours.py\nEND\ncp shop /usr/bin\ncd /opt\ncd shop\n",
        },
        "fetched": {"install.sh": "git clone https://example.org/a.git\ncd a\n"},
        "another folder": {**steps("cd web && npm ci"), "web/package-lock.json": "{}"},
        "a template": {"templates/app/Dockerfile": "COPY app.py .\n"},
    }
)
def test_files_that_are_not_missing(smells, files):
    assert smells("missing-file", {"main.py": MAIN, **files}) == []


@pytest.mark.parametrize("words", ["[MIT](LICENSE)", "MIT. See the `LICENSE` file."])
def test_a_readme_that_points_to_no_licence(smells, words):
    [smell] = smells("missing-licence", {"main.py": MAIN, "README.md": f"# Shop\n\n{words}\n"})
    assert smell.message == "README.md points to LICENSE, which is not in the repository."
    assert smell.citations[0].line == 3
    assert smells("missing-licence", {"LICENSE.md": "MIT"}) == []


def test_a_licence_that_is_only_named_is_no_smell(smells):
    readme = "# Shop\n\n## License\n\nMIT\n<!-- [MIT](LICENSE) -->\n"
    assert smells("missing-licence", {"main.py": MAIN, "README.md": readme}) == []


@pytest.mark.parametrize(
    ("makefile", "count"), [("all:\n\twasm-pack build --out-dir src/core\n", 0), ("all:\n", 1)]
)
def test_an_ignored_folder_that_a_build_writes_is_not_missing(smells, makefile, count):
    files = {"src/index.js": "import './core/engine'\n" + INDEX, ".gitignore": "src/core\n"}
    assert len(smells("missing-package", files | {"Makefile": makefile})) == count


@pytest.mark.parametrize(("task", "count"), [("docs", 0), ("build:docs", 0), ("lint", 1)])
def test_a_folder_that_a_task_of_its_name_writes_is_not_missing(smells, task, count):
    files = steps(f"npm run {task}", "cp -r docs dist/docs") | {"index.js": INDEX}
    assert len(smells("missing-file", files)) == count


@pytest.mark.parametrize(
    ("setting", "absent"),
    [
        ("build: !reset null", []),
        ("build: !reset {context: api}", []),
        ("build: null", []),
        ("volumes: !reset [./nginx.conf:/etc/nginx.conf]", []),
        ("build: !override api", [["api"]]),
        ("build: !override {context: api}", [["api"]]),
    ],
)
def test_the_tags_of_a_compose_file(smells, setting, absent):
    files = {"main.py": MAIN, "compose.dev.yaml": f"services:\n  web:\n    {setting}\n"}
    assert [smell.details["files"] for smell in smells("missing-file", files)] == absent


def test_files_in_a_renamed_folder_need_their_paths_corrected(smells):
    files = dict.fromkeys(("kit/jobs/a.py", "kit/jobs/b.py", "shop/b.py"), MAIN)
    [smell] = smells("missing-file", files | steps("python old/jobs/a.py", "python old/jobs/b.py"))
    assert smell.fix.startswith(
        f"Correct the paths in {CI} if it means kit/jobs/a.py and kit/jobs/b.py, or commit"
    )
