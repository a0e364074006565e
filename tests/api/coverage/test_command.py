"""Any suite, behind the recording proxy."""

import json
import socket
import sys

import httpx
import pytest
import requests

from tests.api.coverage.outcomes import departures, states
from tests.api.coverage.test_measuring import LOG, line
from tests.support.commands import truegreen
from tests.support.zips import write_files
from truegreen.api.coverage.traffic.model import Credentials
from truegreen.api.coverage.traffic.proxy import Proxy
from truegreen.api.document.fetching import TOKEN
from truegreen.api.document.loading import load_document
from truegreen.core import addresses

SUITE = """
import os
import httpx, pytest, requests

API = os.environ["API_BASE_URL"] + "/api"

@pytest.fixture
def order():
    headers = {"Authorization": "Bearer abc"}
    return httpx.post(f"{API}/orders", json={"id": 2, "total": 1}, headers=headers).json()

def test_reads(order):
    assert requests.get(f"{API}/orders/{order['id']}").ok

def test_removes():
    assert httpx.delete(f"{API}/orders/1").status_code == 401
"""


def measure(folder, orders, script, *options, code=0):
    start = "import os; from urllib.request import *; api = os.environ.get('API_BASE_URL'); "
    words = [f"{orders}/openapi.json", *options, "--", sys.executable, "-c", start + script]
    return truegreen(folder, "api", "coverage", *words, code=code)


def test_pytest_is_measured_by_name_and_stays_red(tmp_path, orders):
    write_files(tmp_path, {"test_orders.py": SUITE})
    command = [sys.executable, "-m", "pytest", *(f"-pno:{one}" for one in ("playwright", "faker", "anyio"))]
    done = truegreen(
        tmp_path, "api", "coverage", f"{orders}/openapi.json", "-o", "out.json", "--", *command, code=1
    )
    assert "1 failed, 1 passed" in done.stderr and "failed with exit code 1" in done.stderr
    report = json.loads((tmp_path / "out.json").read_text())
    assert states(report)["POST /api/orders"] == "setup-only" and report["command_exit_code"] == 1
    assert departures(report) == [
        ("open-access", None, "DELETE /api/orders/{id}", 204, "test_orders.py::test_removes"),
        ("body", "total", "GET /api/orders/{id}", 200, "test_orders.py::test_reads"),
    ]


def test_another_runner_names_its_tests_by_a_header_or_a_log(tmp_path, orders, monkeypatch):
    monkeypatch.setenv(TOKEN, "ours")
    logged = line("GET http://127.0.0.1:1/api/orders/9", 404, test="from the log", role="setup")
    write_files(tmp_path, {LOG.replace("1.", "old."): logged.replace("from the log", "stale")})
    script = (
        f"assert {TOKEN!r} not in os.environ; api = os.environ['SHOP']; open({LOG!r}, 'w').write({logged!r});"
        "urlopen(Request(api + '/api/orders/2', headers={'X-Test-Name': 'caf%C3%A9'}));"
        "lenient = OpenerDirector(); lenient.add_handler(HTTPHandler()); lenient.open(api + '/api/orders/9')"
    )
    text = measure(tmp_path, orders, script, "--variable=SHOP").stdout
    assert "→ 200  in café" in text and "→ 404  in from the log (set-up)" in text


def test_the_commands_output_keeps_no_secret_that_it_sent(tmp_path, orders):
    script = (
        "import base64; one, two = 'hunter' + '-one', 'hunter' + '-two';"
        "basic = {'Authorization': b'Basic ' + base64.b64encode(f'ann:{one}'.encode())};"
        "urlopen(Request(api + '/api/login', f'password={two}'.encode(), basic)); exit(f'sent {one} {two}')"
    )
    assert "sent *** ***" in measure(tmp_path, orders, script, code=1).stderr


def test_a_suite_that_goes_its_own_way_measures_nothing(tmp_path, orders):
    error = measure(tmp_path, orders, f"urlopen('{orders}/api/orders/1')", code=2).stderr
    assert "Nothing was measured" in error and "must take the API's address from API_BASE_URL" in error


def test_a_command_that_hangs_is_stopped(tmp_path, orders):
    error = measure(tmp_path, orders, "import time; time.sleep(600)", "--timeout=1", code=2).stderr
    assert "stopped after 1 s" in error


def test_the_proxy_lends_no_right_to_write_to_another_machine(tmp_path, orders, monkeypatch):
    monkeypatch.setattr(addresses, "is_loopback", lambda _: False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    script = "urlopen(api + '/api/orders/1'); urlopen(api + '/api/login', b'')"
    done = measure(tmp_path, orders, script, code=1)
    assert "refused 1 request" in done.stderr and "API_ALLOW_WRITES=127.0.0.1" in done.stderr
    assert done.stdout.startswith("1 of 4 operations")
    monkeypatch.setenv("API_ALLOW_WRITES", "other.example, 127.0.0.1")
    assert measure(tmp_path, orders, script).stdout.startswith("2 of 4 operations")


def test_no_api_and_no_program_are_told_apart(tmp_path, orders):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        down = f"--base-url=http://127.0.0.1:{closed.getsockname()[1]}"
        assert "Cannot reach the API" in measure(tmp_path, orders, "", down, code=2).stderr
    error = truegreen(tmp_path, "api", "coverage", f"{orders}/openapi.json", "--", "no such", code=2).stderr
    assert "Cannot start no such" in error and "without quotes" in error


@pytest.fixture
def proxy(orders):
    server = Proxy(orders, True, Credentials(load_document(f"{orders}/openapi.json")), lambda: ("", "test"))
    with server.serving():
        yield server


def test_requests_pass_as_they_were_sent(proxy, orders):
    with httpx.Client(base_url=f"{proxy.url}/api") as client:
        seen = client.put(
            "/echo/a%2Fb//c", content=iter([b"in ", b"chunks"]), headers={"X-Test-Name": "t"}
        ).json()
        assert (seen["path"], seen["body"]) == ("/api/echo/a%2Fb//c", "in chunks")
        assert f"http://{seen['headers']['host']}" == orders and "x-test-name" not in seen["headers"]
        assert client.head("/echo/x").status_code == 200
        assert client.get("/echo/stream").json() == {"a": 1}
        assert client.get("/echo/away").headers["location"] == f"{proxy.url}/api/orders/1"
    assert [one.body for one in proxy.traffic.exchanges[1:]] == ["", '{"a": 1}', ""]


def test_a_cookie_stays_with_its_own_client(proxy):
    with requests.Session() as session:
        session.post(f"{proxy.url}/api/login")
        assert "cookie" in session.get(f"{proxy.url}/api/echo/x").json()["headers"]
    assert "cookie" not in requests.get(f"{proxy.url}/api/echo/x").json()["headers"]
    assert [one.has_credentials for one in proxy.traffic.exchanges] == [False, True, False]


def test_it_is_no_proxy_for_other_addresses(proxy, orders):
    with httpx.Client(proxy=proxy.url) as client:
        assert client.get(f"{orders}/api/orders/1").status_code == 400
    assert proxy.traffic.exchanges == []
