import pytest

from graveyard.testing import evidence

APP = "import sys\n\n\ndef main():\n    print(sys.argv)\n"


@pytest.fixture
def intent(repo):
    """Commits files beside a small program, and returns the intent facts."""

    def read(readme=None, files=None):
        repo.commit(
            "Work", {"app.py": APP, **({"README.md": readme} if readme else {}), **(files or {})}
        )
        found = evidence(repo.path)
        assert not found.problems
        return found.facts.intent

    return read
