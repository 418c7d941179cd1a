"""A run as `scan --json` prints it."""

import json

from graveyard.api import Run


def render(run: Run) -> str:
    return json.dumps(run.report.model_dump(mode="json"), indent=2) + "\n"
