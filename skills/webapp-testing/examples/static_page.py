"""Fills in the form of an HTML file, with no server, and pictures the result.

Usage: python static_page.py newsletter.html SCREENSHOT
"""

import os
import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

file, screenshot = sys.argv[1:]

with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM_PATH")).new_page()
    page.goto(Path(file).resolve().as_uri())  # right for spaces and for Windows, unlike "file://" + path
    page.get_by_role("textbox", name="Email").fill("ada@example.com")
    page.get_by_role("button", name="Subscribe").click()
    expect(page.get_by_role("status")).to_have_text("Subscribed ada@example.com")
    page.screenshot(path=screenshot)
