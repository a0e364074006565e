"""Shows the controls of a dialog that a click opens. `truegreen app inspect` clicks nothing.

Usage: python element_discovery.py URL BUTTON
"""

import os
import sys

from playwright.sync_api import expect, sync_playwright

url, button = sys.argv[1:]

with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM_PATH")).new_page()
    page.goto(url)
    page.get_by_role("button", name=button).click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_be_visible()
    # A line `button "Save"` is dialog.get_by_role("button", name="Save"). Look before typing any secret.
    print(dialog.aria_snapshot())
