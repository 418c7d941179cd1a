"""What `check --publish` looks for, beside credentials. Only private data is of high severity."""

from graveyard.api import Detector

_FROM_HISTORY = "remove it from the history before you publish: deleting the file is not enough."

BEFORE_PUBLISHING = (
    Detector(
        name="publish/database",
        summary="A database or a dump of one, which may hold people's data.",
        why="Every version of it is published, with its accounts, messages and sessions.",
        fix=f"Look inside. Unless it is meant to ship, {_FROM_HISTORY}",
        run="graveyard_health.publishing.private_data:databases",
        scope="publish",
        severity="high",
    ),
    Detector(
        name="publish/env-file",
        summary="A .env file, which is where real settings and credentials go.",
        why="Every version of it is published, and the next key that is added will be too.",
        fix=f"Revoke or change its credentials first. Then {_FROM_HISTORY}",
        run="graveyard_health.publishing.private_data:env_files",
        scope="publish",
        severity="high",
    ),
    Detector(
        name="publish/personal-path",
        summary="A path in someone's home folder.",
        why="It gives away an account's name, and works on no other machine.",
        fix="Use a relative path, or one that starts at the user's own home folder.",
        run="graveyard_health.publishing.personal_paths:detect",
        scope="publish",
        severity="low",
    ),
    Detector(
        name="publish/no-licence",
        summary="There is no licence.",
        why="Without one, nobody may reuse the code.",
        fix="Choose a licence, and commit it as LICENSE.",
        run="graveyard_health.publishing.readme_and_licence:no_licence",
        scope="publish",
        severity="low",
        confidence="high",
    ),
    Detector(
        name="publish/no-readme",
        summary="There is no README.",
        why="It is the first thing that a visitor sees, and often the only one.",
        fix="Write a README.md that says what it is, and how to run it.",
        run="graveyard_health.publishing.readme_and_licence:no_readme",
        scope="publish",
        severity="low",
        confidence="high",
    ),
)
