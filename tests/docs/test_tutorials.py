"""Does what each tutorial says, block by block, and checks that it prints what the page shows."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from markdown_it import MarkdownIt

from tests.helpers import CHECKOUT, pip_install


class Reader:
    """A block of `sh` is run, `text` is expected, `diff` is applied and any other is saved."""

    def __init__(self, folder, monkeypatch, cli):
        self.monkeypatch, self.cli = monkeypatch, cli
        self.site = folder / "site"
        self.path = []
        self.output = ""
        self.checked = 0
        (folder / "empty").mkdir()
        monkeypatch.chdir(folder / "empty")

    def follow(self, page):
        paragraph = ""
        for token in MarkdownIt().parse((CHECKOUT / "docs" / page).read_text(encoding="utf-8")):
            if token.type == "inline":
                paragraph = token.content
            elif token.type == "fence" and token.info == "sh":
                for line in token.content.splitlines():
                    self.run(*shlex.split(line))
            elif token.type == "fence" and token.info == "text":
                for line in token.content.splitlines():
                    assert line in self.output
                    self.checked += 1
            elif token.type == "fence":
                file = Path(re.search(r"`([^`]+)`:$", paragraph)[1])
                file.parent.mkdir(parents=True, exist_ok=True)
                is_diff = token.info == "diff"
                file.write_text(patched(file, token.content) if is_diff else token.content)

    def run(self, program, *arguments):
        env = {"PYTHONPATH": os.pathsep.join(map(str, self.path))}
        if program == "cd":
            self.monkeypatch.chdir(*arguments)
        elif program == "pip":
            assert (arguments[0], arguments[-1]) == ("install", ".")
            pip_install(Path.cwd(), self.site)
            # An editable install is its metadata, and its folder on the path.
            self.path = [Path.cwd(), self.site] if "-e" in arguments else [self.site]
        elif program == "pytest":
            command = [sys.executable, "-m", "pytest", *arguments]
            done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
            assert done.returncode == 0, done.stdout
            self.output = done.stdout
        else:
            assert program == "graveyard"
            done = self.graveyard(*arguments)
            assert done.stderr == ""
            self.output = done.stdout

    def graveyard(self, *arguments):
        """As a new process would, it finds what is installed and imports it afresh."""
        with self.monkeypatch.context() as patch:
            for folder in reversed(self.path):
                patch.syspath_prepend(folder)
            result = self.cli(*arguments)
        for name in list(sys.modules):
            if name.startswith(("graveyard_house_style", "graveyard_changelog")):
                del sys.modules[name]
        return result


def patched(file, diff):
    before, after = (
        "".join(line[1:] for line in diff.splitlines(keepends=True) if line[0] != left_out)
        for left_out in "+-"
    )
    assert before in file.read_text()
    return file.read_text().replace(before, after, 1)


def test_the_pack_tutorial_ends_with_an_installed_pack(tmp_path, monkeypatch, cli):
    reader = Reader(tmp_path, monkeypatch, cli)
    reader.follow("guide/write-a-pack.md")
    assert reader.checked > 10
    assert (reader.site / "graveyard_house_style/rules/sleeping-test.yaml").is_file()


def test_the_plugin_tutorial_ends_with_an_installed_plugin(tmp_path, monkeypatch, cli):
    reader = Reader(tmp_path, monkeypatch, cli)
    reader.follow("guide/write-a-plugin.md")
    assert reader.checked > 5
    assert (reader.site / "graveyard_changelog/agent.py").is_file()
