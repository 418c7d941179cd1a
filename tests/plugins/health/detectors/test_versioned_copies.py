from graveyard.testing import host
from graveyard_health.detectors.versioned_copies import detect
from tests.plugins.health.detectors.finding import logic, smells

RULE = "versioned-copy"


def test_all_versions_of_a_file_are_one_smell(repo):
    names = ["shop", "shop_v2", "shop-final", "shop copy", "shop.old", "shop_with_auth", "old/shop"]
    files = {f"{name}.py": logic("sell") + logic(f"only_{n}", 2) for n, name in enumerate(names)}
    (smell,) = smells(repo, RULE, files | {"main.py": "import shop_v2\n"})
    assert smell.message.startswith("shop.py has 6 other versions, of 180 lines: ")
    assert sorted(smell.details["files"]) == sorted(files)
    assert smell.fix == "Keep shop_v2.py, the only one that is imported, and delete the others."


def test_a_rewrite_shares_names_and_no_lines(repo):
    files = {
        "Camera.jsx": "export function Camera() { return near(); }\n",
        "EnhancedCamera.tsx": "export const EnhancedCamera = () => far();\n",
    }
    (smell,) = smells(repo, RULE, files)
    assert smell.details["files"] == list(files)


def test_one_rewrite_of_many_files_is_one_smell(repo):
    files = {f"{name}{mark}.py": logic(name) for name in "abc" for mark in ("", "_fixed")}
    (smell,) = smells(repo, RULE, files)
    assert "3 files, of 75 lines, are second versions: a_fixed.py (of a.py)" in smell.message


def test_a_name_that_is_everywhere_is_compared_within_its_folder(repo):
    files = {f"part{n}/index.py": logic("sell") for n in range(101)}
    files |= dict.fromkeys(["part7/index.py", "part7/index_old.py"], logic("sell", 60))
    (smell,) = smells(repo, RULE, files)
    assert smell.details["files"] == ["part7/index.py", "part7/index_old.py"]


def test_honest_names_are_left_alone(repo):
    files = {
        "db.py": logic("connect"),
        "db_backup.py": logic("dump"),
        "post.py": logic("view"),
        "new_post.py": logic("view", 2) + logic("create"),
        "level1.py": logic("level"),
        "level2.py": logic("level"),
        "api/users_v1.py": logic("users"),
        "api/users_v2.py": logic("users"),
        "cache.py": "class Cache: pass\n",
        "enhanced_cache.py": "from cache import Cache\nclass EnhancedCache(Cache): pass\n",
        "archive/db.py": logic("connect"),
        "enhanced_search.py": logic("search"),
    }
    assert smells(repo, RULE, files) == []


def test_a_copied_folder_is_one_smell(repo):
    app = {
        f"{name}.py": logic(name.removesuffix("_v2")[-4:])
        for name in ("shop", "shop_v2", "lib/mail", "lib/auth")
    }
    copy = {f"release/{path}": text for path, text in app.items()}
    folder, versions = sorted(smells(repo, RULE, app | copy), key=lambda smell: smell.message)
    assert folder.message == (
        "release/ is a copy of the top folder: 4 files and 100 lines are the same or nearly so."
    )
    assert versions.details["files"] == ["shop.py", "shop_v2.py"]


def test_folders_that_only_share_names_or_a_few_helpers_are_not_copies(repo):
    files = {}
    for side in ("client", "worker"):
        files |= {f"{side}/{name}.py": logic(name, 6) for name in ("log", "retry", "clock")}
        files |= {f"{side}/{name}.py": logic(side + name, 30) for name in ("core", "jobs")}
    assert smells(repo, RULE, files) == []


def test_backups_with_another_extension(repo):
    files = {"a.py": logic("a"), "a.py.bak": logic("a"), "a.py~": "x\n", "notes.txt.bak": "x\n"}
    (smell,) = smells(repo, RULE, files)
    assert smell.details == {"files": ["a.py.bak", "a.py~"], "lines": 26}


def test_a_folder_for_each_target_is_meant_unless_one_is_marked(repo):
    def app(folder):
        return {f"{folder}/{name}.py": logic(name) for name in ("shop", "mail", "auth")}

    assert smells(repo, RULE, app("apps/react-17") | app("apps/react-18")) == []
    (smell,) = smells(repo, RULE, app("apps/react-18-old"))
    assert smell.message.startswith("apps/react-18-old/ is a copy of")


def test_versions_that_are_offered_side_by_side_are_meant(repo):
    body = "".join(f"\tif shell == {n} {{\n\t\twrite({n})\n\t}}\n" for n in range(12))
    files = {
        "complete.go": f"package cli\nfunc Complete() {{\n{body}}}\n",
        "completeV2.go": f"package cli\nfunc CompleteV2() {{\n{body}}}\n",
        "reader_v1.py": logic("read"),
        "reader_v2.py": logic("read"),
        "formats.py": "import reader_v1\nimport reader_v2\n",
    }
    assert smells(repo, RULE, files) == []


def test_files_read_from_disk_are_compared_by_their_text(repo, tmp_path):
    repo.commit("Add", {"db.py": logic("connect"), "db_backup.py": logic("dump")})
    with host(tmp_path / "home").open(repo.path) as project:
        assert list(detect(project)) == []


def test_editions_are_meant_unless_there_is_a_plain_one(repo):
    names = ("full.setup.py", "minimal.setup.py", "tour_basic.py", "tour_advanced.py")
    assert smells(repo, RULE, dict.fromkeys(names, logic("a"))) == []
    (smell,) = smells(repo, RULE, {"tour.py": logic("a")})
    assert "tour_basic.py" in smell.message


def test_a_mark_that_a_whole_series_shares_is_part_of_its_name(repo):
    assert smells(repo, RULE, dict.fromkeys(("old_town1.py", "old_town2.py"), logic("a"))) == []


def test_a_folder_is_no_copy_of_one_whose_files_are_far_longer(repo):
    files = {}
    for name in ("shop", "mail", "auth"):
        files |= {f"ports/{name}.py": logic(name, 10), f"services/{name}.py": logic(name, 40)}
    assert smells(repo, RULE, files) == []
