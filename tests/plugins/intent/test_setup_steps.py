import pytest

from graveyard.testing import evidence

CODE = {"main.py": "import os\n\nprint(os.environ['SHOP_NAME'], settings.smtp_host)\n"}
COPY = {"README.md": "# Shop\n\n```sh\ncp .env.example .env\n```\n"}


def messages(repo, rule, files):
    repo.commit("Start", CODE | files)
    return [smell.message for smell in evidence(repo.path).smells_of(f"intent/{rule}")]


def test_a_sample_that_git_ignores(repo):
    assert messages(repo, "failing-step", COPY | {".gitignore": ".env*\n"}) == [
        "README.md says to copy .env.example, which is not in the repository, "
        "because git ignores it."
    ]


def test_a_sample_that_is_there(repo):
    assert not messages(repo, "failing-step", COPY | {"api/.env.example": "SHOP_NAME=\n"})


def test_steps_that_run_absent_files(repo):
    readme = "# Shop\n\nThen run `python scripts/seed.py`.\n\n```sh\npython serve.py\n```\n"
    [message] = messages(repo, "failing-step", {"README.md": readme})
    assert "scripts/seed.py is not in the repository. See also line 6." in message


@pytest.mark.parametrize(
    ("names", "is_reported"),
    [
        ("SHOP_NAME SMTP_HOST RATE_LIMIT LOG_LEVEL CACHE_TTL", True),
        ("SHOP_NAME SMTP_HOST RATE_LIMIT LOG_LEVEL", False),
        ("AWS_REGION NEXTAUTH_URL OPENAI_API_KEY", False),
    ],
)
def test_settings_that_nothing_reads(repo, names, is_reported):
    sample = "".join(f"{name}=\n" for name in names.split())
    said = (
        ".env.example asks for RATE_LIMIT, LOG_LEVEL and CACHE_TTL, which nothing reads, "
        "so setting them has no effect."
    )
    assert messages(repo, "unread-settings", {".env.example": sample}) == [said] * is_reported


@pytest.mark.parametrize(("program", "count"), [("image: wiki", 0), ("build: .", 1)])
def test_settings_for_someone_elses_image_are_read_there(repo, program, count):
    files = {
        ".env.wiki.example": "RATE_LIMIT=\nLOG_LEVEL=\nCACHE_TTL=\n",
        "compose.yaml": f"services:\n  wiki:\n    {program}\n    env_file: .env.wiki\n",
    }
    assert len(messages(repo, "unread-settings", files)) == count


@pytest.mark.parametrize(
    ("clones", "is_reported"),
    [(["shop.git", "till.git"], False), (["shop", "cash till"], False), (["till.git"], True)],
)
def test_steps_in_another_repository(repo, clones, is_reported):
    steps = "".join(f"git clone https://git.example/ada/{name}\n" for name in clones)
    readme = f"# Shop\n\n```sh\n{steps}cd till\npython serve.py\n```\n"
    assert bool(messages(repo, "failing-step", {"README.md": readme})) is is_reported
