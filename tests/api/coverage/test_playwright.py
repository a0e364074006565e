"""A real run of Playwright Test, with requests from tests and from a page."""

import os
import shutil
import subprocess

import pytest

from tests.api.coverage.outcomes import departures, states
from tests.api.coverage.test_measuring import LOG, line
from tests.diagnosis.recorder import RUNNER
from tests.support.commands import document, truegreen
from tests.support.zips import write_files

CONFIG = """module.exports = {
  workers: 1,
  reporter: [['json', { outputFile: 'report.json' }]],
  use: { baseURL: process.env.URL, launchOptions: { executablePath: process.env.CHROMIUM_PATH } },
  projects: [
    { name: 'traced', use: { trace: { mode: 'on', screenshots: false } }, grepInvert: /untraced/ },
    { name: 'plain', grep: /untraced/ },
  ],
};"""
SPEC = """const { test, expect } = require('@playwright/test');
const headers = { Authorization: 'Bearer token-0123456789' };

test.describe('orders', () => {
  test.beforeEach(({ request }) => request.post('/api/orders', { headers, data: { id: 1, total: 2 } }));
  test('are missing', ({ request }) => request.get('/api/orders/9'));
  test('are removed', ({ request }) => request.delete('/api/orders/1'));
});
test('the page shows one', async ({ browser }) => {
  const context = await browser.newContext({ recordHar: { path: 'har/page.zip' } });
  const page = await context.newPage();
  await page.route('**/api/orders/1', (route) => route.fulfill({ json: {} }));
  await page.goto('/orders/1');
  await expect(page).toHaveTitle('Loaded', { timeout: 30_000 });
  await context.close();
});
test('untraced', ({ request }) => request.post('/api/login'));
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory, orders):
    folder = write_files(tmp_path_factory.mktemp("run"), {"playwright.config.js": CONFIG, "a.spec.js": SPEC})
    env = {"PATH": os.environ["PATH"], "URL": orders, "NODE_PATH": str(RUNNER / "node_modules")}
    env["CHROMIUM_PATH"] = os.environ.get("CHROMIUM_PATH") or shutil.which("chromium") or ""
    command = ["node", RUNNER / "node_modules/@playwright/test/cli.js", "test"]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr + (folder / "report.json").read_text()
    return folder


def test_traces_tell_tests_from_their_set_up(run, orders):
    report = document(run, "api", "coverage", f"{orders}/openapi.json")
    assert states(report) == {
        "POST /api/login": "untouched",
        "POST /api/orders": "setup-only",
        "GET /api/orders/{id}": "tested",
        "DELETE /api/orders/{id}": "tested",
    }
    assert departures(report) == [
        ("open-access", None, "DELETE /api/orders/{id}", 204, "orders › are removed"),
        ("body", "total", "GET /api/orders/{id}", 200, "the page shows one"),
        ("status", None, "GET /api/orders/{id}", 404, "orders › are missing"),
    ]
    assert report["left_out"]["answered by a mock"] == 1 and "playwright" in report["versions"]
    (warning,) = report["warnings"]
    assert warning.startswith("1 of 4 tests kept no trace") and "--trace on" in warning


def test_traces_need_no_report(run, orders):
    report = document(run, "api", "coverage", f"{orders}/openapi.json", "test-results")
    assert (report["totals"]["tests"], len(report["departures"])) == (3, 3)


def test_a_report_without_traces_measures_nothing(run, orders, tmp_path):
    text = (run / "report.json").read_text().replace(str(run), "/elsewhere")
    write_files(tmp_path, {"report.json": text})
    error = truegreen(tmp_path, "api", "coverage", f"{orders}/openapi.json", "report.json", code=2).stderr
    assert "Nothing was measured" in error and "4 of 4 tests kept no trace" in error


def test_a_test_with_a_log_and_a_trace_counts_once(run, orders, tmp_path):
    shutil.copytree(run / "test-results", tmp_path / "test-results")
    write_files(tmp_path, {LOG: line(f"GET {orders}/api/orders/9", 404, test="orders › are missing")})
    report = document(tmp_path, "api", "coverage", f"{orders}/openapi.json", "test-results")
    assert (report["totals"]["tests"], report["departures"][-1]["requests"]) == (3, 1)


def test_playwrights_har_keeps_its_bodies_beside_it(run, orders):
    report = document(run, "api", "coverage", f"{orders}/openapi.json", "har/page.zip")
    assert departures(report) == [("body", "total", "GET /api/orders/{id}", 200)]
