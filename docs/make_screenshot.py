"""Remakes docs/dashboard.png from invented projects. Needs `chromium` and the `browser` extra.

python docs/make_screenshot.py
"""

import shutil
import tempfile
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from playwright.sync_api import sync_playwright

from demo_projects import AS_OF, build_all
from graveyard.testing import host


def dashboard(scratch: Path) -> str:
    build_all(scratch / "projects")
    graveyard = host(scratch / "home", 'identity = ["Test Author"]')
    for day in (AS_OF - timedelta(days=150), AS_OF):
        run = graveyard.save(graveyard.scan(scratch / "projects", day))
    report = run.report.model_copy(update={"scanned_path": "~/projects"})
    return graveyard.render(replace(run, report=report), "html")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1240, "height": 800}, device_scale_factor=1.25)
        page.set_content(dashboard(Path(scratch)))
        page.screenshot(path=Path(__file__).with_name("dashboard.png"), full_page=True)


if __name__ == "__main__":
    main()
