"""What `app inspect` finds out before any page is open."""

import json
import subprocess
import sys

import pytest

from tests.support.commands import truegreen
from truegreen.webapp.inspection import browser
from truegreen.webapp.inspection.chains import call, spelled
from truegreen.webapp.inspection.storage_state import read_login
from truegreen.webapp.inspection.target import url_of


def refusal(folder, *words):
    (folder / "page.html").write_text("<h1>Hi</h1>")
    return truegreen(folder, "app", "inspect", *words, code=2).stderr


@pytest.mark.parametrize("typed", ["localhost:3000/a", "127.0.0.1", "[::1]:80/?q", "shop.test:8080"])
def test_a_host_needs_no_scheme(typed):
    assert url_of(typed) == f"http://{typed}"


def test_a_file_keeps_its_route(tmp_path):
    (tmp_path / "index.html").touch()
    url = (tmp_path / "index.html").as_uri() + "#/cart"
    assert [url_of(one) for one in (url, f"{tmp_path}/index.html#/cart", f"{tmp_path}#/cart")] == [url] * 3


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("gone.html", "There is no file gone.html."),
        ("ftp://localhost/a", "Give an http, https or file URL"),
        ("http://localhost:port/", "is no valid URL"),
        ("page.html --viewport=phone", "such as 390x844"),
        ("page.html --screenshot=page.html", "ends in .png or .jpg"),
        ("page.html --output=page.html", "would be overwritten"),
        ("page.html --storage-state=gone.json", "Cannot read the storage state gone.json"),
    ],
)
def test_bad_arguments(tmp_path, words, told):
    assert told in refusal(tmp_path, *words.split())


@pytest.mark.parametrize(
    ("content", "told"),
    [
        ("", "truncated"),
        ("sid=abc", "malformed"),
        ('[{"name": "sid", "value": "abc"}]', "Expected `object`, got `array`"),
        ('{"token": "abc"}', "neither “cookies” nor “origins”"),
        ('{"cookies": [{"name": "sid"}]}', "`value` - at `$.cookies[0]`"),
    ],
)
def test_a_bad_storage_state(tmp_path, content, told):
    (tmp_path / "login.json").write_text(content)
    said = refusal(tmp_path, "page.html", "--storage-state=login.json")
    assert told in said and "--save-storage" in said


@pytest.mark.parametrize(
    ("cookie", "host", "doubt"),
    [
        ({"domain": ".shop.test"}, "www.shop.test", None),
        ({"url": "http://localhost:1"}, "localhost", None),
        ({"domain": "localhost"}, "127.0.0.1", "no login for http://127.0.0.1, only for localhost."),
        ({"domain": "localhost", "expires": 1_000}, "localhost", "have expired: sid."),
    ],
)
def test_a_login_that_cannot_work_is_pointed_out(tmp_path, cookie, host, doubt):
    (tmp_path / "login.json").write_text(json.dumps({"cookies": [{"name": "sid", "value": "a"} | cookie]}))
    warnings = read_login(str(tmp_path / "login.json"), f"http://{host}/").warnings
    assert [doubt in one for one in warnings] == [True] * bool(doubt)


def test_without_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "playwright", None)
    assert "truegreen[browser]" in refusal(tmp_path, "page.html")


def test_without_a_browser(tmp_path, monkeypatch):
    monkeypatch.setattr(browser, "_CHANNELS", ())
    monkeypatch.delenv("CHROMIUM_PATH", raising=False)
    for name in ("PATH", "PLAYWRIGHT_BROWSERS_PATH"):
        monkeypatch.setenv(name, str(tmp_path))
    told = refusal(tmp_path, "page.html")
    assert "No browser is installed." in told and "-m playwright install chromium" in told
    monkeypatch.setenv("CHROMIUM_PATH", "gone")
    assert "CHROMIUM_PATH names gone" in refusal(tmp_path, "page.html")


def test_page_text_cannot_become_code():
    text = "a'\"); exit() \\ \n\u202e\U000f0001 ${x}"
    chain = (call("get_by_text", text),)
    assert eval(spelled(chain, "python"), {"get_by_text": str}) == text
    script = f"const getByText = (text) => process.stdout.write(text); {spelled(chain, 'typescript')}"
    assert subprocess.run(["node", "-e", script], capture_output=True).stdout.decode() == text
