"""Take the README's picture of the demo's HTML page."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

PICTURE = Path(__file__).parents[1] / "docs/report.png"

with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    report = Path(folder) / "report.html"
    subprocess.run(
        [sys.executable, "-m", "truegreen", "demo", "--format", "html", "--output", report], check=True
    )
    browser = playwright.chromium.launch(
        executable_path=os.environ.get("CHROMIUM_PATH") or shutil.which("chromium")
    )
    page = browser.new_page(viewport={"width": 1400, "height": 760})
    page.goto(report.as_uri())
    page.wait_for_function("() => document.querySelector('img').naturalWidth > 0")
    page.screenshot(path=PICTURE)
