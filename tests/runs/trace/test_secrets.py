import base64

import pytest

from tests.support.recordings import RELEASES, SECRETS, trace_of
from tests.support.traces import snapshot, trace_from, trace_with
from truegreen.runs.trace.secrets import session_secrets, typed_secrets


@pytest.mark.parametrize("release", [*RELEASES, "pytest"])
def test_recorded_secrets_and_nothing_else(recorded, release):
    trace = trace_from(trace_of(recorded(release), "saves").read_bytes())
    assert (typed_secrets(trace), session_secrets(trace)) == ({SECRETS[0]}, set(SECRETS[1:]))


def call(method, **params):
    return {"type": "before", "callId": method, "method": method, "params": params}


@pytest.mark.parametrize(
    ("events", "secrets"),
    [
        ([call("fill", selector="#password", value="s3cret")], {"s3cret"}),
        ([call("fill", selector="#email", value="ann@example.com")], set()),
        ([call("click", selector="#pin"), call("keyboardType", text="4711")], {"4711"}),
        (
            [
                call("fill", selector="#f2", value="s3cret"),
                {"type": "log", "callId": "fill", "message": 'locator resolved to <input type="password"/>'},
            ],
            {"s3cret"},
        ),
        ([snapshot(["INPUT", {"name": "user[pw]", "type": "password", "value": "a[1]}"}])], {"a[1]}"}),
        ([snapshot(["P", {}, ["INPUT", {"value": "ann"}], ["INPUT", {"type": "password"}]])], set()),
    ],
    ids=["by-selector", "no-password", "by-keyboard", "by-log", "by-dom", "another-field"],
)
def test_typed(events, secrets):
    assert typed_secrets(trace_with(*events)) == secrets


def test_credentials_and_stored_state():
    options = {
        "httpCredentials": {"username": "staff", "password": "gate-5678"},
        "storageState": {"cookies": [{"name": "app", "value": "stored-123456"}]},
    }
    trace = trace_with(options=options)
    assert (typed_secrets(trace), session_secrets(trace)) == ({"gate-5678"}, {"stored-123456"})


BASIC = base64.b64encode(b"staff:gate-5678").decode()


@pytest.mark.parametrize(
    ("name", "value", "secrets"),
    [
        ("Cookie", "sid=0123456789; theme=dark", {"0123456789", "theme=dark"}),
        ("Set-Cookie", "a=0123456789; Path=/somewhere\nb=abcdefghij", {"0123456789", "abcdefghij"}),
        ("Authorization", f"Basic {BASIC}", {BASIC, "gate-5678"}),
        ("X-Api-Key", "0123456789", {"0123456789"}),
        ("Accept", "application/json", set()),
    ],
)
def test_headers(name, value, secrets):
    entry = {"request": {"headers": [{"name": name, "value": value}]}, "response": {}}
    assert session_secrets(trace_with(requests=[entry])) == secrets


def test_bodies():
    entry = {
        "request": {"postData": {"_file": "sent"}},
        "response": {"content": {"mimeType": "application/json", "_file": "answer"}},
    }
    files = {
        "sent": "user=annabelle&password=form%2Bsecret",
        "answer": '{"access_token":"answer-123456","items":[{"key":"green-tea-250g"}]}',
    }
    assert session_secrets(trace_with(requests=[entry], files=files)) == {"form+secret", "answer-123456"}
