import pytest

from tests.rules.packs import matches


@pytest.fixture
def found(cli, tmp_path):
    """The places that a rule matches in some files."""

    def run(body, files):
        hits = matches(cli, tmp_path, body, files)
        return [f"{hit['path']}:{hit['line']}" if hit["line"] else hit["path"] for hit in hits]

    return run
