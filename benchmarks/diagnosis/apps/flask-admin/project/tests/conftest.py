import os
import sqlite3
import subprocess
import sys
import time
import urllib.request
from contextlib import closing
from pathlib import Path

import pytest
from constants import PASSWORD, USERNAME
from pages import ProductList
from playwright.sync_api import expect

ROOT = Path(__file__).parent.parent
INSTANCE = ROOT / "instance"
LOCAL_URL = "http://127.0.0.1:4350"
REMOTE_URL = os.environ.get("E2E_BASE_URL")

expect.set_options(timeout=2000)


def copy_database(source, target):
    with closing(sqlite3.connect(INSTANCE / source)) as a, closing(sqlite3.connect(INSTANCE / target)) as b:
        a.backup(b)


def wait_until_up(process, log):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        if process.poll() is not None:
            raise RuntimeError(f"server exited with code {process.returncode}:\n{log.read_text()[-2000:]}")
        try:
            urllib.request.urlopen(f"{LOCAL_URL}/healthz", timeout=1).close()
            return
        except OSError:
            time.sleep(0.2)
    raise RuntimeError("server did not come up in 60 s")


@pytest.fixture(scope="session")
def server():
    if REMOTE_URL:
        yield REMOTE_URL
        return
    INSTANCE.mkdir(exist_ok=True)
    log = INSTANCE / "server.log"
    with log.open("w") as out:
        command = [sys.executable, "-m", "stockroom", "--seed"]
        process = subprocess.Popen(command, cwd=ROOT, stdout=out, stderr=out)
    try:
        wait_until_up(process, log)
        copy_database("stockroom.db", "pristine.db")
        yield LOCAL_URL
    finally:
        process.terminate()
        process.wait()


@pytest.fixture(autouse=True)
def fresh_database(server):
    if not REMOTE_URL:
        copy_database("pristine.db", "stockroom.db")


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return {**browser_type_launch_args, "executable_path": os.environ.get("CHROMIUM_PATH") or None}


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args, server):
    return {**browser_context_args, "base_url": server}


@pytest.fixture
def context(context):
    context.set_default_timeout(3000)
    context.set_default_navigation_timeout(15000)
    return context


@pytest.fixture
def admin_page(page):
    page.request.post("/login", form={"username": USERNAME, "password": PASSWORD}, max_redirects=0)
    return page


@pytest.fixture
def products(admin_page):
    return ProductList(admin_page).open()
