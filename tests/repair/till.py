"""A tiny app with real Playwright suites in both languages, in a git repository."""

import atexit
import hashlib
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.diagnosis.recorder import RUNNER
from tests.support.repos import GitRepo
from truegreen.core.config import ExperimentSettings
from truegreen.diagnosis.engine import Request, inquire
from truegreen.diagnosis.experiments.lab import open_lab

PAGE, SPEC = "public/index.html", "e2e/till.spec.ts"
HEADER = "import { expect, test } from '@playwright/test';\n"
_SERVER = """
const fs = require('node:fs');
const port = /PORT=(\\d+)/.exec(fs.readFileSync('.env', 'utf8'))[1];
let orders = 0;
require('node:http').createServer((request, response) => {
  const path = request.url.split('?')[0];
  const answer = () => response.end(String(path === '/api/orders' ? ++orders : 0));
  if (request.method === 'POST') return setTimeout(answer, Number(request.url.split('wait=')[1] ?? 0));
  if (path === '/api/outside') return response.end(fs.readFileSync(process.env.OUTSIDE_FILE));
  const file = `public${path === '/' ? '/index.html' : path}`;
  response.writeHead(fs.existsSync(file) ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' });
  response.end(fs.existsSync(file) ? fs.readFileSync(file) : '');
}).listen(port, '127.0.0.1');
"""
_CONFIG = """
const port = Number(/PORT=(\\d+)/.exec(require('node:fs').readFileSync('.env', 'utf8'))[1]);
module.exports = {
  testDir: 'e2e',
  workers: 1,
  expect: { timeout: 2500 }, // expect.poll looks after 0.85 s, and next after 1.85 s
  reporter: [['json', { outputFile: 'results.json' }]],
  use: {
    baseURL: `http://127.0.0.1:${port}`,
    actionTimeout: 1500,
    viewport: { width: 400, height: 300 },
    trace: 'retain-on-failure',
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: process.env.CHROMIUM_PATH || undefined },
  },
  webServer: { command: 'node server.js', port, reuseExistingServer: true },
};
"""
_CONFTEST = """
import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=1500)


@pytest.fixture(scope="session")
def base_url():
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory="public"))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"


@pytest.fixture(scope="session")
def browser_type_launch_args():
    return {"executable_path": os.environ.get("CHROMIUM_PATH") or None}


@pytest.fixture(autouse=True)
def patience(context):
    context.set_default_timeout(1500)
    context.set_default_navigation_timeout(30000)
"""
HOME_PAGE = """<h1>Till</h1>
<p data-testid="price">$4.95</p>
<button id="pay" onclick="order()">Pay</button>
<p role="status"></p>
<script>
  async function order() {
    const number = await (await fetch('/api/orders', { method: 'POST' })).text();
    document.querySelector('[role=status]').textContent = `Order ${number} is paid`;
  }
</script>
"""
PAYS = """
test('pays', async ({ page }) => {
  await page.goto('/');
  await page.locator('#pay').click();
  await expect(page.getByRole('status')).toHaveText('Order 1 is paid');
});
"""
SHOWS_THE_PRICE = """
test('shows the price', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByTestId('price')).toHaveText('$4.95');
});
"""


def browser():
    return os.environ.get("CHROMIUM_PATH") or shutil.which("chromium") or ""


class Till:
    """`base` is its first commit, with `files` over the usual ones."""

    def __init__(self, folder, files, is_python=False):
        self.repo, self.is_python = GitRepo.create(folder / "till"), is_python
        self.path, self.outside = self.repo.path, folder / "outside.txt"
        # Chromium puts a socket there, whose path must be short.
        self.temporary = Path(tempfile.mkdtemp(prefix="till-")).resolve()
        atexit.register(shutil.rmtree, self.temporary, ignore_errors=True)
        self.report = "junit.xml" if is_python else "results.json"
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            self.port = free.getsockname()[1]
        ignored = "node_modules\n.env\nresults.json\njunit.xml\ntest-results\n__pycache__\n.pytest_cache\n"
        own = (
            {"tests/conftest.py": _CONFTEST}
            if is_python
            else {"server.js": _SERVER, "playwright.config.js": _CONFIG}
        )
        self.base = self.repo.commit(
            "Start", {".gitignore": ignored, ".env": f"PORT={self.port}\n", PAGE: HOME_PAGE} | own | files
        )
        if not is_python:
            (self.path / "node_modules").symlink_to(RUNNER / "node_modules")
        self.env = {
            "CHROMIUM_PATH": browser(),
            "OUTSIDE_FILE": str(self.outside),
            "TMPDIR": str(self.temporary),
        }

    def change(self, message, path, old, new):
        text = (self.path / path).read_text("utf-8")
        assert old in text
        return self.repo.commit(message, {path: text.replace(old, new)})

    def environment(self):
        return {name: value for name, value in os.environ.items() if name != "CI"} | self.env

    def run_tests(self):
        command = ["node", "node_modules/@playwright/test/cli.js", "test"]
        if self.is_python:
            command = [sys.executable, "-m", "pytest", "--tracing=retain-on-failure", "--junitxml=junit.xml"]
        return (
            subprocess.run(command, cwd=self.path, env=self.environment(), capture_output=True).returncode
            == 0
        )

    def command(self, *words):
        return [sys.executable, "-m", "truegreen", words[0], "--base", self.base, *words[1:], self.report]

    def run(self, *words, env=None):
        done = subprocess.run(
            self.command(*words), cwd=self.path, env=env or self.environment(), capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done

    def output(self, *words, env=None):
        return self.run(*words, env=env).stdout

    def result(self, *words, env=None):
        return json.loads(self.output(*words, "--format=json", env=env))

    @contextmanager
    def lab(self):
        """The caller puts `env` into this process's environment."""
        inquiry = inquire(
            Request([str(self.path / self.report)], str(self.path), base=self.base), lambda found, _: found
        )
        with open_lab(inquiry, ExperimentSettings(), None, lambda progress: None) as lab:
            yield lab

    def state(self, with_git=True):
        """Every file, with its content and time."""
        found = {}
        for folder, folders, names in os.walk(self.path, followlinks=True):
            folders[:] = [name for name in folders if with_git or name != ".git"]
            for path in (os.path.join(folder, name) for name in names):
                with open(path, "rb") as file:
                    found[path] = hashlib.sha1(file.read()).hexdigest(), os.stat(path).st_mtime_ns
        return found

    def leftovers(self):
        """Processes and worktrees."""
        ours = [
            one.info
            for one in psutil.process_iter(["cwd", "cmdline"])
            if str(self.temporary) in (one.info["cwd"] or "")
        ]
        return [*ours, *self.temporary.glob("truegreen-*")]


def tried(result):
    return [(one["kind"], one["result"]) for one in result["experiments"]]


def verdict(result):
    (failure,) = result["failures"]
    return failure["classification"], failure["cause"]
