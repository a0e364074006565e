"""`app inspect` in a real browser."""

import json
import os
import re
import shutil
import struct
import subprocess
from pathlib import Path
from urllib.parse import quote

import pytest

from tests.support.commands import document, truegreen
from tests.support.example_shop import ROOT
from tests.support.services import free_port
from tests.webapp.printed import locators_in
from tests.webapp.site import PAGES, SESSION, serving
from truegreen.core.tool_error import ToolError
from truegreen.webapp.eval_tools import TOOLS
from truegreen.webapp.inspection import engine
from truegreen.webapp.inspection.model import Request
from truegreen.webapp.inspection.text_view import to_text

pytestmark = pytest.mark.usefixtures("shared")
MARKED = sum(
    len(re.findall(r"<\w+ data-k\b", (PAGES / n).read_text())) for n in ("controls.html", "payment.html")
)
# True for a marked element that no earlier locator has found.
TICK_OFF = "(one) => one.hasAttribute('data-k') && !one.toggleAttribute('data-k')"


def inspect(folder, *words, code=0):
    return truegreen(folder, "app", "inspect", "--no-screenshot", *words, code=code)


def html(site, body, more=""):
    return f"{site}/html?body={quote(body)}{more}"


@pytest.fixture(scope="module")
def orders(shared, site):
    return engine.inspect(Request(f"{site}/controls.html"))


def test_the_whole_text(orders, site):
    expected = Path(__file__).with_name("controls.txt").read_text()
    assert to_text(orders, with_urls=False).replace(site, "SITE") == expected
    assert orders.warnings == [
        "No locator can reach into a closed shadow root, so the controls in it are not listed."
    ]


def test_unfolded_it_has_each_locator_whole(orders):
    lines = [line.strip() for line in to_text(orders, in_full=True).splitlines()]
    assert all(any(line.startswith(one.locator) for line in lines) for one in orders.controls)


def test_a_count_stays_out_of_a_locator_unless_it_tells_two_apart(site):
    body = "<a href=a>Inbox (3)</a><button>Table (1)</button><button>Table (2)</button>"
    found = engine.inspect(Request(html(site, body))).controls
    assert [one.locator.split("'")[3] for one in found] == ["Inbox", "Table (1)", "Table (2)"]


def test_node_finds_each_control_once_by_the_printed_typescript(orders, site):
    scopes = {part.locator for part in orders.outline}
    locators = [one for one in locators_in(to_text(orders, with_urls=False)) if one not in scopes]
    assert locators == [control.locator for control in orders.controls]
    path = os.environ.get("CHROMIUM_PATH") or shutil.which("chromium")
    script = f"""(async () => {{
      const executablePath = {json.dumps(path)} ?? undefined;
      const browser = await require('@playwright/test').chromium.launch({{ executablePath }});
      const page = await browser.newPage();
      await page.goto('{site}/controls.html');
      for (const one of [{", ".join(f"page.{one}" for one in locators)}])
        console.log(await one.evaluate({TICK_OFF}));
      await browser.close();
    }})()"""
    runner, env = ROOT / "tests/diagnosis/runner", os.environ | {"FORCE_COLOR": "0"}
    done = subprocess.run(["node", "-e", script], cwd=runner, env=env, capture_output=True, text=True)
    assert done.stdout.split() == ["true"] * MARKED, done.stderr


def test_and_python_by_the_python(tmp_path, shared, site):
    found = document(tmp_path, "app", "inspect", f"{site}/controls.html", "--lang=python", "--text")

    async def tick_off():
        async with await shared.browser.new_page() as page:
            await page.goto(f"{site}/controls.html")
            locators = [eval(f"page.{one['locator']}", {"page": page}) for one in found["controls"]]
            return [await one.evaluate(TICK_OFF) for one in locators]

    assert shared.run(tick_off()) == [True] * MARKED
    assert [one["name"] for one in found["controls"] if one["by"] == "position"] == ["Twin", "Twin"]
    assert "Orders ship in two days." in [one["name"] for one in found["outline"] if one["role"] == "text"]
    assert found["versions"].keys() == {"truegreen", "playwright", "chromium"}
    assert (tmp_path / found["screenshot"]).read_bytes().startswith(b"\x89PNG")
    assert (tmp_path / ".truegreen/.gitignore").exists()


@pytest.mark.parametrize(
    ("selector", "locator"),
    [
        ("footer", "getByRole('contentinfo').getByRole('link', { name: 'Help' })"),
        ("getByRole('row', { name: 'user10' }).getByRole('button')", "name: 'user10' }).getByRole('button'"),
        ("[name=bank]", """locator('iframe[name="bank"]').contentFrame().getByRole('button'"""),
    ],
)
def test_a_selector_narrows_the_view_and_locators_stay_unique_on_the_page(tmp_path, site, selector, locator):
    shown = inspect(tmp_path, f"{site}/controls.html", "--selector", selector).stdout
    assert locator in locators_in(shown)[-1]
    assert len(re.findall(r"'(?:link|button)'", shown)) == 1
    assert "h1" not in shown and "frame " not in shown


AWKWARD = {
    "styles for browsers without scripts": (
        "<style>@media (scripting: none) { button { display: none } }</style><button>Save</button>",
        ["getByRole('button', { name: 'Save' })"],
    ),
    "fields named as a form's members": (
        "<form><input name=attributes><input name=matches><input name=control></form>",
        [f"""locator('input[name="{name}"]') textbox""" for name in ("attributes", "matches", "control")],
    ),
    "a library that gives arrays a toJSON": (
        "<script>Array.prototype.toJSON = () => 'list'</script><button>Save</button>",
        ["getByRole('button', { name: 'Save' })"],
    ),
    "buttons that have only an icon": (
        "<style>.fa::before { content: '\\f067' }</style><button><i class='fa fa-plus'></i></button>"
        "<button><svg class='lucide lucide-trash' height=9></svg></button>",
        ["locator('button:has(.fa-plus)') button", "locator('button:has(.lucide-trash)') button"],
    ),
    "a picture with its caption": (
        "<button><img alt='Green tea'><p>Green tea</p></button>",
        ["getByRole('button', { name: 'Green tea' })"],
    ),
    "a message with buttons": (
        "<div role=alert>Read <a href=/terms>the terms</a> first. <button>Close</button></div>",
        [
            'alert "Read the terms first."',
            "  getByRole('link', { name: 'the terms' })",
            "  getByRole('button', { name: 'Close' })",
        ],
    ),
    "an empty toolbar that listens, and a group named as its landmark": (
        "<div role=toolbar aria-label=Top style='height: 9px' onclick=''></div>"
        "<aside aria-label=Side><div role=tablist aria-label=Side><b role=tab>Files</b></div></aside>",
        ['complementary "Side"', "  getByRole('tab', { name: 'Files' })"],
    ),
    "an inert part": ("<p inert><button>Save</button>", ["getByRole('button', { name: 'Save' }) inert"]),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_page(tmp_path, site, name):
    body, lines = AWKWARD[name]
    assert inspect(tmp_path, html(site, body)).stdout.splitlines()[1:] == [*lines, "no errors"]


def test_messages_errors_requests_and_dialogs(tmp_path, site):
    done = inspect(tmp_path, f"{site}/noisy.html", "--limit=1")
    assert sorted(done.stdout.splitlines()[1:]) == sorted(
        [
            'dialog "Cookies" modal',
            "  getByRole('button', { name: 'Accept' })",
            'dismissed: confirm "Delete all?"',
            'page error: ReferenceError "cart is not defined" at /noisy.html:13',
            "failed: GET /gone.png 404",
            "failed: GET /html?status=500 500",
            'console: error "line one no errors" at /noisy.html:11',
            'console: log "confirmed: false"',
            'console: warning "slow" ×3',
        ]
    )
    assert "A modal dialog is open" in done.stderr
    assert "Not listed: 1 more control." in done.stderr


def test_a_stored_login_is_used_and_no_secret_comes_out(tmp_path, site):
    stored = {"user": json.dumps({"accessToken": "acc3ss-of-ada"}), "theme": "dark"}
    state = {
        "cookies": [{"name": "sid", "value": SESSION, "domain": "127.0.0.1", "path": "/"}],
        "origins": [{"origin": site, "localStorage": [{"name": k, "value": v} for k, v in stored.items()]}],
    }
    (tmp_path / "login.json").write_text(json.dumps(state), encoding="utf-16")
    options = ["--storage-state=login.json", "--viewport=390x844", "--screenshot=shots/a.png", "--text"]
    found = document(tmp_path, "app", "inspect", f"{site}/account.html?key=in-the-address", *options)
    assert found["outline"][0]["name"] == "Ada at 390 wide, theme dark"
    assert found["controls"][-1]["locator"] == "getByRole('button', { name: 'Copy' })"
    assert found["console"][0]["text"] == "signed in with *** and ***"
    secrets = [SESSION, "acc3ss", "plain-looking", "r3set", "in-the-url", "in-the-address"]
    assert [one for one in secrets if one in json.dumps(found)] == []
    assert struct.unpack(">II", (tmp_path / "shots/a.png").read_bytes()[16:24]) == (390, 844)


def test_without_it_the_sign_in_page_is_pointed_out(tmp_path, site):
    assert "pass a fresh --storage-state" in inspect(tmp_path, f"{site}/account.html").stderr


def test_an_error_page_over_self_signed_https_shows_its_status_and_text(tmp_path, certificate):
    with serving(certificate) as url:
        lines = inspect(tmp_path, html(url, "<pre>Cannot GET /x</pre>", "&status=404")).stdout.splitlines()
    assert (lines[0][-4:], lines[1]) == (" 404", 'text "Cannot GET /x"')


def test_a_file_that_needs_a_server_says_so(tmp_path):
    (tmp_path / "my site #1").mkdir()
    (tmp_path / "my site #1/index.html").write_text('<script type="module" src="app.js"></script><h1>Hi</h1>')
    done = inspect(tmp_path, "my site #1")
    assert 'h1 "Hi"' in done.stdout
    assert "Serve its folder" in done.stderr


def test_pages_that_cannot_be_read(tmp_path, site):
    (tmp_path / "login.json").write_text('{"cookies": [{"name": "a", "value": "b"}]}')
    cookie = {"name": "a\nb", "value": "c", "domain": "127.0.0.1", "path": "/"}
    (tmp_path / "broken.json").write_text(json.dumps({"cookies": [cookie]}))
    page = html(site, "<h1>Hi</h1>")
    cases = {
        "nothing listens there": [f"localhost:{free_port()}/?token=abc123def"],
        "does not speak https": [site.replace("http:", "https:")],
        "it is a download": [html(site, "x", "&type=application/zip")],
        "answered 500 with no page": [html(site, "", "&status=500")],
        "gave no answer in 0.3 s": [html(site, "x", "&after=60"), "--timeout=0.3"],
        "is no valid selector": [page, "--selector=a[["],
        "matches nothing": [page, "--selector=table"],
        "The browser refuses login.json": [page, "--storage-state=login.json"],
        "Invalid cookie fields": [page, "--storage-state=broken.json"],
    }
    for cause, words in cases.items():
        told = inspect(tmp_path, *words, code=2).stderr
        assert cause in told
        assert "abc123def" not in told


def test_the_page_of_an_eval_case_can_load_nothing_from_outside_its_folder(tmp_path, site):
    (tmp_path / "case").mkdir()
    (tmp_path / "outside.html").write_text("<button>Outside</button>")
    (tmp_path / "case/inside.html").write_text("<button>Inside</button>")
    sources = ["inside.html", "../outside.html", html(site, "<button>Served</button>")]
    (tmp_path / "case/page.html").write_text("".join(f'<iframe src="{one}"></iframe>' for one in sources))
    found = TOOLS["app-inspect"]({"path": "page.html"}, str(tmp_path / "case"))
    assert [one.name for one in found.controls] == ["Inside"]
    with pytest.raises(ToolError, match="not in the case's folder"):
        TOOLS["app-inspect"]({"path": "../outside.html"}, str(tmp_path / "case"))
