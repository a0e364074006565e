"""Clicks a button, and fails if the page complains.

Usage: python console_capture.py URL BUTTON TEXT_THAT_FOLLOWS
"""

import os
import sys

from playwright.sync_api import expect, sync_playwright

url, button, outcome = sys.argv[1:]
problems: list[str] = []

with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM_PATH")).new_page()
    # Listen before `goto`, or the first messages are lost.
    page.on(
        "console", lambda said: problems.append(f"console: {said.text}") if said.type == "error" else None
    )
    page.on("pageerror", lambda error: problems.append(f"uncaught: {error.message}"))
    page.goto(url)
    page.get_by_role("button", name=button).click()
    try:
        expect(page.get_by_text(outcome)).to_be_visible()
    finally:
        print(*problems, sep="\n")

sys.exit(bool(problems))
