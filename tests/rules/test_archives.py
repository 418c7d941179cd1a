import pytest

from graveyard.api import is_archive_or_exercise
from graveyard.testing import Repo, evidence

STUB = "def pay():\n    raise NotImplementedError\n"
BANNER = "# Copyright (c) 2011 Ada Stranger\n# Redistribution and use are permitted.\n"


def smells(tmp_path, files):
    repo = Repo(tmp_path / "shop")
    repo.commit("Start", files)
    return evidence(repo.path).smells


@pytest.mark.parametrize(
    "path",
    [
        "Obsolete/Npc.cs",
        "src/components/old/Cart.tsx",
        "_archive/app/main.py",
        "2021/day01/main.rs",
        "Exercises/03/Run.cs",
        "arrays/pairs/submission-2.py",
        "easy/12. Pairs/answer.py",
    ],
)
def test_archives_and_exercises_are_known(path):
    assert is_archive_or_exercise(path)


@pytest.mark.parametrize(
    "path",
    [
        "app/archive/page.tsx",
        "src/exercises/list.ts",
        "java/shop/backup/Job.java",
        "backup.py",
        "bold/a.py",
        "Assets/02. Scripts/Player.cs",
        "app/404/page.js",
    ],
)
def test_features_with_such_names_are_not(path):
    assert not is_archive_or_exercise(path)


def test_a_stub_is_reported_only_outside_the_archive(tmp_path):
    found = smells(tmp_path, {"Obsolete/pay.py": STUB, "pay.py": STUB})
    assert [smell.citations[0].path for smell in found] == ["pay.py"]


@pytest.mark.parametrize(
    "files",
    [
        {"tools-vendored/pay.py": STUB},
        {"engine/__init__.py": BANNER + "print(1)\n" * 1000, "engine/pay.py": STUB},
        {"pairs.py": "import re\nclass Solution:\n    def run(self, a: List): return a\n"},
        {"step.py": "import re\ndef downgrade():\n    return vector.Type()\n"},
    ],
)
def test_code_that_the_owner_would_not_mend_gives_no_smell(tmp_path, files):
    own = {f"part{number}.py": f"print({number})\n" for number in range(5)}
    assert not smells(tmp_path, own | files)


def test_all_of_a_composer_vendor_folder_is_counted(tmp_path):
    names = ("autoload.php", "composer/ClassLoader.php", "acme/log/Log.php")
    files = {f"api/vendor/{name}": "<?php\n" for name in names}
    (smell,) = smells(tmp_path, files | {"api/composer.json": "{}", "api/composer.lock": "{}"})
    assert (
        smell.message
        == "api/vendor/ holds installed packages, and is in the repository (files: 3)."
    )
