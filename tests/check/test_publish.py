"""`check --publish`."""

import json
from collections import Counter

import pytest

from graveyard.model.base import Citation
from graveyard.repo.secrets import SecretScanner
from tests.check.samples import PAPERS, STUB, TOKEN, leak, letters, private_key, push, token
from tests.helpers import assert_resolves


@pytest.fixture
def shop(repo):
    repo.commit("Start", {**PAPERS, "pay.py": STUB})
    return repo


@pytest.fixture
def publish(check, shop):
    def run(path=shop.path):
        found = check(path, "--publish")
        for citation in (each for smell in found["smells"] for each in smell["citations"]):
            assert_resolves(path, Citation(**citation))
        return found

    return run


def states(found):
    return [(s["details"]["isAtHead"], s["details"]["isPushed"]) for s in found["smells"]]


def test_a_clean_history_passes_and_other_smells_do_not_count(cli, shop):
    result = cli("check", shop.path, "--publish", "--fail-on", "note")
    assert result.exit_code == 0
    assert "Searched 1 commit and 3 file versions, which is all its history." in result.stdout


def test_each_credential_is_named_once_with_its_commit_and_state(publish, shop):
    pushed = shop.commit("Add", {"gone.py": leak(1), "kept.py": leak(2)})
    shop.commit("Edit", {"gone.py": "\n" + leak(1), "kept.py": "\n" + leak(2)})
    push(shop)
    local = shop.commit("Add more", {"gone.py": leak(3), "new.py": leak(4)})
    head = shop.commit("Remove", {"gone.py": None})
    found = publish()
    assert found["status"] == 4
    assert [place[1] for place in found["places"]] == ["gone.py", "kept.py", "gone.py", "new.py"]
    assert [s["citations"][0]["commit"] for s in found["smells"]] == [pushed, pushed, local, local]
    assert states(found) == [(False, True), (True, True), (False, False), (True, False)]
    assert found["smells"][1]["citations"][1] == {"commit": head, "path": "kept.py", "line": 3}
    assert all(smell["fix"].startswith("Revoke it first") for smell in found["smells"])


@pytest.mark.parametrize(
    "write",
    [
        private_key,
        lambda seed: '{"key": "' + private_key(seed, "\\n") + '"}',
        lambda seed: f'["{token(99)}", "{token(seed)}"]',
    ],
    ids=["a key's lines", "a key in JSON", "two on a line"],
)
def test_a_replaced_credential_is_told_from_its_successor(publish, shop, write):
    shop.commit("Add", {"deploy.txt": write(10)})
    shop.commit("Rotate", {"deploy.txt": write(20)})
    assert states(publish())[-2:] == [(False, False), (True, False)]


def in_a_stash(repo):
    for text in (leak(), "x = 1\n"):
        repo.write({"pay.py": text})
        repo.git("stash")
    return "stash@{1}"


def in_a_backup_ref(repo):
    repo.git("update-ref", "refs/original/main", repo.commit("Add", {"keys.py": leak()}))
    repo.git("reset", "--hard", "HEAD~")
    return "refs/original/main"


def in_a_message_body(repo):
    return "message of commit " + repo.commit(f"Deploy\n\nUse {token()} for now")[:7]


def in_a_tag_of_a_tag(repo):
    repo.git("tag", "-m", f"Use {token()}", "inner")
    repo.git("tag", "-m", "Release", "v1", "inner")
    repo.git("tag", "-d", "inner")
    return "message of the tag v1"


def in_a_note(repo):
    repo.git("notes", "add", "-m", f"Use {token()}")
    return "refs/notes/commits"


def in_a_tagged_blob(repo):
    repo.write({"loose.txt": leak()})
    repo.git("tag", "keys", repo.git("hash-object", "-w", "loose.txt"))
    return "the blob that keys names"


def in_a_merge_alone(repo):
    repo.git("switch", "-c", "side")
    repo.commit("Side", {"side.txt": "side\n"})
    repo.git("switch", "main")
    repo.git("merge", "--no-ff", "--no-commit", "side")
    merge = repo.commit("Merge", {"keys.py": leak()})
    repo.commit("Remove", {"keys.py": None})
    return f"keys.py in commit {merge[:7]}"


def in_a_bundle(repo):
    repo.commit("Build", {"dist/app.min.js": leak()})
    return "dist/app.min.js"


def in_a_binary_file(repo):
    repo.commit("Add", {"__pycache__/keys.pyc": b"\x80\0\0\0\x01" + token().encode() + b"\x94\0"})
    return "keys.pyc"


@pytest.mark.parametrize(
    "hide",
    [
        *(in_a_stash, in_a_backup_ref, in_a_message_body, in_a_tag_of_a_tag, in_a_note),
        *(in_a_tagged_blob, in_a_merge_alone, in_a_bundle, in_a_binary_file),
    ],
)
def test_all_that_a_ref_reaches_is_searched(publish, shop, hide):
    where = hide(shop)
    (smell,) = (each for each in publish()["smells"] if each["severity"] == "high")
    assert smell["rule"] == f"secrets/{TOKEN}"
    assert where in smell["message"]


def test_a_large_compiled_program_gives_away_only_a_known_format(publish, shop):
    strings = f"\0DB_PASSWORD={letters(5, 12)}7\0{token()}\0".encode()
    shop.commit("Add", {"shop": b"\x7fELF" + bytes(3_000_000) + strings})
    assert [smell["rule"] for smell in publish()["smells"]] == [f"secrets/{TOKEN}"]


def test_each_blob_is_searched_once(publish, shop, monkeypatch):
    texts = ["first\n" + leak(), "second\n", "third\n" + leak(2)]
    for text in texts * 2:
        shop.commit("Edit", {"a.txt": text, "copy.txt": texts[0]})
    shop.commit("Remove", {"copy.txt": None})
    searched, search = Counter(), SecretScanner.search
    monkeypatch.setattr(
        SecretScanner, "search", lambda self, text: searched.update([text]) or search(self, text)
    )
    assert publish()["history"] == {"commits": 8, "blobs": 6, "isComplete": True}
    assert [searched[text] for text in texts] == [1, 1, 1]


def test_a_lone_word_is_a_key_only_in_a_file_that_is_named_as_one(publish, shop):
    shop.commit("Add", {"config/master.key": letters(1, 32), "BUILD_ID": letters(2, 32)})
    shop.commit(letters(3, 32), {"config/master.key": None})
    found = publish()
    assert [(s["rule"], s["citations"][0]["path"]) for s in found["smells"]] == [
        ("secrets/key-file", "config/master.key")
    ]
    assert "BUILD_ID" not in found["notes"]


JKS = bytes.fromhex("feedfeed00000002 060a2b060104012a02110101")
PKCS12 = bytes.fromhex("30820a00020103 060b2a864886f70d010c0a0102")


def test_a_keystore_counts_if_it_holds_a_key_that_is_not_for_debugging(publish, shop):
    harmless = {
        "trusted.jks": JKS[:8] + b"certificates",
        "app/shared.jks": JKS + b"androiddebugkey",
        "app/shared.p12": PKCS12 + "androiddebugkey".encode("utf-16-be"),
        "tests/server.p12": PKCS12 + b"server",
    }
    shop.commit("Add", {"app/release.keystore": JKS + b"shop", "old.p12": PKCS12, **harmless})
    shop.commit("Remove", {"old.p12": None})
    found = publish()
    assert [place[1] for place in found["places"]] == ["app/release.keystore", "old.p12"]
    assert states(found) == [(True, False), (False, False)]


def test_a_signing_secret_is_to_be_replaced(publish, shop):
    shop.commit("Add", {"app.properties": f"jwt.secret={letters(1, 40)}\n"})
    (smell,) = publish()["smells"]
    assert smell["rule"] == "secrets/app-secret"
    assert smell["fix"].startswith("Replace it first.")


def test_a_deleted_test_or_development_setting_holds_samples_unless_in_a_known_format(
    publish, shop
):
    files = {
        "compose.dev.yaml": f"JWT_SECRET: {letters(1, 40)}\n",
        "spec/pay_spec.rb": f'API_KEY = "{letters(2, 40)}"\n',
        "tests/test_pay.py": leak(3),
    }
    shop.commit("Add", files)
    shop.commit("Remove", dict.fromkeys(files))
    found = publish()
    assert [place[1] for place in found["places"]] == ["tests/test_pay.py"]
    assert "2 values in compose.dev.yaml and spec/pay_spec.rb" in found["notes"]


def test_samples_are_named_and_do_not_fail(publish, shop):
    shop.commit("Add", {"node_modules/a/keys.js": leak(), "tests/server.pem": private_key(5)})
    cache = {"app/build/0.pack": b"\0\0\1" + token(2).encode()}
    shop.commit("Change", {"node_modules/a/keys.js": None, **cache})
    found = publish()
    assert (found["status"], found["places"]) == (0, [])
    assert (
        "3 values in app/build/0.pack, node_modules/a/keys.js and tests/server.pem"
        in found["notes"]
    )


def test_silencing_today_covers_the_files_history(publish, shop):
    shop.commit("Add", {"a.py": leak(1), "old.py": leak(2)})
    ignore = '[[ignore]]\nrule = "secrets/*"\npaths = ["old.py"]\n'
    quiet = f"{leak(1).rstrip()}  # graveyard: ignore[{TOKEN}]\n"
    shop.commit("Silence", {"a.py": quiet, "old.py": None, ".graveyard.toml": ignore})
    found = publish()
    assert (found["status"], found["silencedSmells"]) == (0, 2)


@pytest.mark.parametrize(
    ("clone", "config", "words"),
    [
        ("--depth=1", "", "shallow clone"),
        ("--filter=blob:none", "", "1 version of keys.py: damaged, or not downloaded"),
        ("--filter=tree:0", "", "part of the history"),
        ("--no-tags", "[limits]\ncommits = 1", "older than the newest 1 (limits.commits)"),
        ("--no-tags", "[limits]\nfile_bytes = 10", "1 version of keys.py: over 160 bytes"),
        ("--no-tags", 'disable_plugins = ["packs"]', "no rule for credentials"),
    ],
)
def test_unsearched_history_is_named_and_is_not_clean(cli, shop, home, clone, config, words):
    shop.commit("Add", {"keys.py": leak() + "\n" * 200})
    shop.commit("Remove", {"keys.py": None})
    shop.git("config", "uploadpack.allowFilter", "true")
    shop.git("clone", clone, shop.path.as_uri(), "../copy")
    home.mkdir()
    (home / "config.toml").write_text(config)
    result = cli("check", shop.path.parent / "copy", "--publish")
    assert result.exit_code == 3
    assert words in result.stderr
    assert "not all its history" in result.stdout
    assert "Passed" not in result.output


def test_a_damaged_blob_does_not_hide_those_after_it(publish, shop):
    shop.commit("Add", {"keys.py": leak()})
    shop.commit("Edit", {"keys.py": letters(7, 5_000)})
    blob = shop.git("rev-parse", "HEAD:keys.py")
    shop.commit("Remove", {"keys.py": None})
    stored = shop.path / ".git/objects" / blob[:2] / blob[2:]
    stored.chmod(0o644)
    stored.write_bytes(stored.read_bytes()[:500])
    found = publish()
    assert found["places"] == [(TOKEN, "keys.py", 2)]
    assert "1 version of keys.py: damaged" in found["notes"]


def test_content_that_is_kept_elsewhere_is_named(cli, shop):
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize 9\n"
    head = shop.commit("Add", {"users.csv": pointer})
    shop.git("update-index", "--add", "--cacheinfo", f"160000,{head},engine")
    shop.git("commit", "-m", "Add a submodule")
    result = cli("check", shop.path, "--publish")
    assert "users.csv: kept in Git LFS" in result.stderr
    assert "1 submodule (engine)" in result.stderr
    assert (result.exit_code, "in what was searched" in result.stdout) == (0, True)


DATABASE = b"SQLite format 3\0"


@pytest.mark.parametrize(
    ("files", "rule", "status"),
    [
        ({"LICENSE": None}, "no-licence", 0),
        ({"README.md": None}, "no-readme", 0),
        ({"run.sh": "cd /Users/ada/Desktop/shop\n"}, "personal-path", 0),
        ({"run.json": json.dumps({"in": "C:\\Users\\ada\\shop"})}, "personal-path", 0),
        ({"app.js": 'go("/home/about/team", "/Users/Edit/5", "/home/user/code")\n'}, None, 0),
        ({"data/customers.sqlite3": DATABASE}, "database", 4),
        ({"tests/small.db": DATABASE}, "database", 0),
        ({"Thumbs.db": b"\0", "out/XCBuildData/build.db": DATABASE, "empty.db": ""}, None, 0),
        ({"a.sql": "-- MySQL dump 10\nINSERT INTO u VALUES ('ada@shop.org');\n"}, "database", 4),
        ({"schema.sql": "-- MySQL dump 10\nCREATE TABLE users (mail text);\n"}, None, 0),
        ({".env.staging": "DB_PASS=marmalade\n"}, "env-file", 4),
        ({".env": "PORT=3000\nAPI_KEY=your-key\n"}, "env-file", 0),
        ({".env.example": "DB_PASS=marmalade\n"}, None, 0),
    ],
)
def test_only_private_data_fails(publish, shop, files, rule, status):
    shop.commit("Change", files)
    found = publish()
    assert [s["rule"] for s in found["smells"] if s["rule"].startswith("publish/")] == (
        [f"publish/{rule}"] if rule else []
    )
    assert found["status"] == status


def test_a_deleted_database_still_fails_and_a_deleted_path_does_not(publish, shop):
    added = shop.commit("Add", {"users.db": DATABASE, "run.sh": "cd /Users/ada/Desktop/shop\n"})
    push(shop)
    shop.commit("Remove", {"users.db": None, "run.sh": None})
    found = publish()
    assert (found["places"], states(found)) == ([("database", "users.db", None)], [(False, True)])
    assert found["smells"][0]["citations"][0]["commit"] == added


def test_a_masked_name_is_the_same_file_in_every_commit(publish, shop):
    kept, gone, quiet = (f"{token(seed)}{end}" for seed, end in enumerate((".db", ".db", ".py"), 2))
    shop.commit("Add", {kept: DATABASE, gone: DATABASE + b"1", quiet: leak()})
    shop.commit("Tidy", {gone: None, quiet: f"{leak()[:-1]}  # graveyard: ignore[{TOKEN}]\n"})
    found = publish()
    assert [(s["rule"], s["details"].get("isAtHead", True)) for s in found["smells"]] == [
        ("publish/database", True),
        ("publish/database", False),
    ]
    assert (found["status"], found["silencedSmells"], found["problems"]) == (4, 1, [])


def test_a_rule_looks_at_the_same_files_in_history_as_at_head(publish, shop):
    paths = ("mail.py", "tests/test_mail.py", "examples/mail.py")
    files = {path: f'smtp.login("ada", "{letters(path, 12)}7")\n' for path in paths}
    shop.commit("Add", files)
    shop.commit("Remove", dict.fromkeys(files))
    assert publish()["places"] == [("hard-coded-password", "mail.py", 1)]


@pytest.mark.parametrize("later", [["DB_PASS=\n"], [""], ["PORT=1\n", None], ["", None]])
def test_blanking_an_env_file_does_not_hide_what_it_held(publish, shop, later):
    shop.commit("Add", {".env": "DB_PASS=marmalade\n"})
    last = shop.commit("Edit", {".env": "DB_PASS=gooseberry\n"})
    for text in later:
        shop.commit("Tidy", {".env": text})
    found = publish()
    (smell,) = (each for each in found["smells"] if each["severity"] == "high")
    assert (found["status"], smell["rule"]) == (4, "publish/env-file")
    assert (smell["citations"][0]["commit"], smell["details"]["isAtHead"]) == (last, False)


def test_a_personal_path_in_a_file_with_a_masked_name_is_placed(publish, shop):
    shop.commit("Add", {f"{token()}.sh": "cd /Users/ada/Desktop/shop\n"})
    (smell,) = publish()["smells"]
    assert smell["message"] == "REDACTED.sh names the home folder /Users/ada."
