import codecs
import json
import re
import tomllib

import pytest


@pytest.fixture
def configure(home):
    home.mkdir()
    return (home / "config.toml").write_text


def shown(cli, *flags):
    result = cli("config", "show", *flags)
    assert result.exit_code == 0, result.stderr
    return tomllib.loads(result.stdout)


def test_the_environment_beats_the_file_and_blank_is_unset(cli, configure, monkeypatch):
    assert shown(cli)["jobs"] == 0
    configure("jobs = 3")
    assert shown(cli)["jobs"] == 3
    monkeypatch.setenv("GRAVEYARD_JOBS", " ")
    assert shown(cli)["jobs"] == 3
    monkeypatch.setenv("GRAVEYARD_JOBS", "5")
    assert shown(cli)["jobs"] == 5
    monkeypatch.setenv("GRAVEYARD_JOBS", "many")
    assert "The variable GRAVEYARD_JOBS: bad value" in cli("config", "show").stderr


def test_a_flag_beats_the_environment(cli, repo, monkeypatch):
    monkeypatch.setenv("GRAVEYARD_FUSION", "wighted")
    assert "Did you mean 'weighted'?" in cli("scan", repo.path).stderr
    assert cli("scan", repo.path, "--fusion", "weighted").exit_code == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("jbos = 2", "unknown key 'jbos'. Did you mean 'jobs'?"),
        ("JOBS = 2", "unknown key 'JOBS'. Did you mean 'jobs'?"),
        ("[limits]\nfile_byte = 1", "'limits.file_byte'. Did you mean 'file_bytes'?"),
        ("[fusions.wieghted]", "'fusions.wieghted'. Did you mean 'weighted'?"),
        ("[agent.git-forensics]", "unknown key 'agent'. Did you mean 'agents'?"),
        ("[agents.git-forensics]\ndormant = 1", "Did you mean 'dormant_days'?"),
        ("[repos.shop.pin]\nverdit = 'KILL'", "'repos.shop.pin.verdit'. Did you mean 'verdict'?"),
        (
            "[rules.'ai-smells/stubs']",
            "unknown rule 'ai-smells/stubs'. Did you mean 'ai-smells/stub'?",
        ),
        ("[repos.shop]\nignore = [{rule = 'stubs'}]", "unknown rule 'stubs'"),
        ("identity = 'me'", "should be a list"),
        ("limits.git_seconds = inf", "bad value for 'limits.git_seconds'"),
        ("fusions = 3", "write 'fusions' as a [table]"),
        ("jobs = -1", "bad value for 'jobs' (-1)"),
        ("jobs = = 2", "is not valid TOML"),
        ("version = 2", "format version 2"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_fix(cli, configure, home, repo, text, message):
    configure(text)
    result = cli("scan", repo.path)
    assert result.exit_code == 2
    assert str(home / "config.toml") in result.stderr
    assert message in result.stderr
    assert cli("--help").exit_code == 0


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("cp1252"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(cli, tmp_path, save):
    file = tmp_path / "mine.toml"
    file.write_bytes(save('jobs = 4\nidentity = ["Zoë"]\n'))
    settings = shown(cli, "--config", file)
    assert (settings["jobs"], settings["identity"]) == (4, ["Zoë"])


def test_a_named_file_must_exist(cli, tmp_path):
    result = cli("config", "show", "--config", tmp_path / "none.toml")
    assert (result.exit_code, "none.toml" in result.stderr) == (2, True)


def test_init_writes_the_defaults_and_never_overwrites(cli, home):
    defaults = shown(cli)
    assert cli("config", "init").exit_code == 0
    assert shown(cli) == defaults
    file = home / "config.toml"
    file.write_text(re.sub(r"(?m)^# (?=\S+ = (?!\.\.\.))", "", file.read_text()))
    assert tomllib.loads(file.read_text())["limits"]["files"] == defaults["limits"]["files"]
    assert shown(cli) == defaults
    again = cli("config", "init")
    assert (again.exit_code, "already exists" in again.stderr) == (1, True)


def test_what_show_prints_is_a_valid_configuration(cli, configure):
    before = shown(cli)
    configure(cli("config", "show").stdout)
    assert shown(cli) == before


def test_the_table_of_a_disabled_plugin_is_left_alone(cli, configure, repo):
    configure("[agents.git-forensics]\ndormant_days = 30")
    result = cli("scan", repo.path, "--json", "--disable-plugin", "git")
    assert "git" not in json.loads(result.stdout)["provenance"]["plugins"]


def test_a_repos_table_that_nearly_names_a_repository_is_pointed_out(cli, configure, repo):
    configure("[repos.shopp]\n[repos.elsewhere]")
    result = cli("scan", repo.path)
    assert (result.exit_code, result.stderr.count("Note:")) == (0, 1)
    assert "names 'shopp'. Did you mean 'shop'?" in result.stderr
