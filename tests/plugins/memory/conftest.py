import pytest

from tests.plugins.memory.claude import Claude


@pytest.fixture
def claude(tmp_path, cli, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    return Claude(tmp_path, cli)
