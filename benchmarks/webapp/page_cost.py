"""What `app inspect` costs in tokens beside Playwright's aria snapshot, and whether it misses a control."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from importlib import import_module
from pathlib import Path
from time import monotonic
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright
from real_pages import PAGES, TOOLS, RealPage, install

from truegreen.core.tokens import tokens

printed = import_module("tests.webapp.printed")

# The widget roles of ARIA 1.2 that take input. Kept apart from the product's list, which it checks.
WIDGETS = (
    "button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio searchbox "
    "slider spinbutton switch tab textbox treeitem"
).split()
_COUNT = (
    "const { encode } = require('gpt-tokenizer/encoding/o200k_base');"
    "console.log(encode(require('fs').readFileSync(0, 'utf8')).length)"
)
_MARK = "(found, line) => found.map((one) => (one.listedIn ??= line))"
_UNLISTED = (
    "(found) => found.filter((one) => !(one.closest('select') ?? one).listedIn).map((one) => one.outerHTML)"
)


def count(text: str) -> int:
    done = subprocess.run(
        ["node", "-e", _COUNT], cwd=TOOLS, input=text.encode(), capture_output=True, check=True
    )
    return int(done.stdout)


def inspected(folder: Path, url: str, *options: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "truegreen", "app", "inspect", url, "--timeout=60", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)


def sign_in(page: Page, real: RealPage, folder: Path) -> list[str]:
    if not real.sign_in:
        return []
    page.goto(real.url)
    if not page.locator(next(iter(real.sign_in))).count():  # a private page may deny that it exists
        page.get_by_role("link", name="Sign In").first.click()
    for field, value in real.sign_in.items():
        page.fill(field, value)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.context.storage_state(path=folder / "login.json")
    return ["--storage-state=login.json"]


def wrong_locators(page: Page, locators: list[str]) -> list[str]:
    """Each is run as Python, on a fresh load of the page. No two may share an element."""
    found = ((one, eval(f"page.{one}", {"page": page}).evaluate_all(_MARK, one)) for one in locators)
    return [one for one, marks in found if marks != [one]]


def unlisted(page: Page, snapshot: str) -> tuple[int, list[str]]:
    """How many controls the snapshot has, and those that no locator found. A select covers its options."""
    in_snapshot = Counter(re.findall(r"(?m)^ *- '?(\w+)", snapshot))
    missed = []
    for role in WIDGETS:
        elements = page.get_by_role(role)  # type: ignore[arg-type]
        missed += elements.evaluate_all(_UNLISTED)
        missed += [f"a {role} that getByRole does not find"] * (in_snapshot[role] - elements.count())
    return sum(in_snapshot[role] for role in WIDGETS), missed


def measure(browser: Browser, real: RealPage, folder: Path, keep: Path | None) -> dict[str, Any]:
    with browser.new_context() as context:
        page = context.new_page()
        login = sign_in(page, real, folder)
        inspected(folder, real.url, *login)  # a first visit may store what later ones restore
        start = monotonic()
        plain = inspected(folder, real.url, *login)
        took = monotonic() - start
        python = inspected(folder, real.url, *login, "--lang=python")
        unfolded = inspected(folder, real.url, *login, "--unfold")
        full = inspected(folder, real.url, *login, "--text")
        document = json.loads(inspected(folder, real.url, *login, "--lang=python", "--format=json").stdout)
        page.goto(real.url)
        page.wait_for_timeout(max(took, 3) * 1000)
        body = page.locator("body")
        texts = {
            "snapshot": body.aria_snapshot(),
            "ai mode": body.aria_snapshot(mode="ai"),
            "ours": plain.stdout + plain.stderr,
            "python": python.stdout + python.stderr,
            "--unfold": unfolded.stdout + unfolded.stderr,
            "--text": full.stdout + full.stderr,
        }
        scopes = {part.get("locator") for part in document["outline"]}
        locators = [one for one in printed.locators_in(python.stdout) if one not in scopes]
        wrong = wrong_locators(page, locators)
        controls, missed = unlisted(page, texts["snapshot"])
    for fault in (*wrong, *missed):
        print(f"  wrong or missed: {fault[:200]}", file=sys.stderr)
    for name, text in texts.items() if keep else ():
        Path(f"{keep}-{name.strip('-').replace(' ', '-')}.txt").write_text(text)
    return {name: f"{count(text):,} ({tokens(text):,})" for name, text in texts.items()} | {
        "controls": f"{controls - len(missed)}/{controls}",
        "locators": f"{len(locators) - len(wrong)}/{len(locators)}",
        "fewer": count(texts["ours"]) < count(texts["snapshot"]),
        "by position": sum(one["by"] == "position" for one in document["controls"]),
        "settled": document["settled"],
        "seconds": f"{took:.1f}",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", metavar="PAGE", help=f"of {', '.join(PAGES)}; by default all")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="write each text that was counted here")
    given = parser.parse_args()
    install()
    print("Tokens by o200k_base, with truegreen's estimate in brackets.")
    for at, name in enumerate(given.pages or PAGES):
        with (
            tempfile.TemporaryDirectory() as folder,
            PAGES[name](Path(folder)) as real,
            sync_playwright() as playwright,
        ):
            path = os.environ.get("CHROMIUM_PATH") or shutil.which("chromium")
            browser = playwright.chromium.launch(executable_path=path)
            row = {"page": name} | measure(browser, real, Path(folder), given.keep and given.keep / name)
        for cells in [row.keys()] * (at == 0) + [row.values()]:
            print("".join(f"{cell!s:>15}" for cell in cells), flush=True)


if __name__ == "__main__":
    main()
