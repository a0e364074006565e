"""Gmail and Sheets, through Google's own client library."""

import json
from urllib.parse import parse_qsl, urlencode, urlsplit
from urllib.request import urlopen

import jsonschema
import pytest
from books import INBOX, USER
from google_mock import APIS, GMAIL, SHEETS, running_google
from papers import invoice, numbered_mail


@pytest.fixture
def google():
    with running_google() as mock:
        yield mock
    assert mock.faults == []


def gmail(books, google, *scopes, owner=USER, **token):
    file = google.token_file(books.folder / "gmail.json", *scopes or [GMAIL], **token)
    source = {"name": "mail", "kind": "gmail", "owner": owner, "address": "anna@zuraw.example"}
    return books.answer(source | {"token_file": file, "endpoint": google.url})


def sheets(books, google, **more):
    file = google.token_file(books.folder / "sheets.json", SHEETS)
    register = {"kind": "sheets", "spreadsheet": "ours", "sheet": "Anna's", "token_file": file}
    return books.answer(INBOX, register=register | {"endpoint": google.url} | more)


def problem(books):
    (found,) = books("probe", code=1)["problems"]
    return found["message"]


def test_gmail_is_read_whole_despite_pages_rate_limits_and_a_token_that_expires(books, google):
    google.messages = numbered_mail(8, days=range(1, 8))
    gmail(books, google).ready()
    done = len(google.calls)
    google.before = {done + 2: 429, done + 5: "expire", done + 14: 429, done + 17: 503}
    books.collect()
    assert sorted(row["Number"] for row in books.register()) == [f"FV/{at}/2026" for at in range(1, 9)]
    calls = google.calls[done:]
    assert len(calls) > 17
    assert any("pageToken" in given for _, given in calls)
    reading = {f"gmail.users.{one}" for one in ("getProfile", "messages.list", "messages.get")}
    assert {name for name, _ in calls} == {"token", *reading}


def test_a_token_that_has_expired_is_renewed_before_it_is_used(books, google):
    gmail(books, google, expiry="2020-01-01T00:00:00.000000Z")("probe")
    assert (google.calls[0][0], google.calls[0][1]["scope"]) == ("token", GMAIL)


def test_a_revoked_token_says_to_sign_in(books, google):
    gmail(books, google)
    google.tokens, google.is_revoked = {}, True
    assert "expired or revoked" in problem(books)
    assert "invoices.py login" in problem(books)


def test_a_token_that_could_send_or_delete_is_not_used(books, google):
    assert "and no other" in problem(gmail(books, google, GMAIL, "https://mail.google.com/"))
    assert google.calls == []


def test_a_token_for_another_mailbox_reads_no_mail(books, google):
    google.address = "piotr@zuraw.example"
    assert "is for piotr@zuraw.example" in problem(gmail(books, google))
    assert [name for name, _ in google.calls] == ["gmail.users.getProfile"]


def test_another_persons_gmail_is_not_called_without_consent(books, google):
    assert "consent is not recorded" in problem(gmail(books, google, owner="Piotr Wolski"))
    assert google.calls == []


def test_login_asks_for_the_read_only_scope_and_saves_a_private_token(books, google):
    gmail(books, google).env["OAUTHLIB_INSECURE_TRANSPORT"] = "1"
    (books.folder / "gmail.json").unlink()
    client = {
        "client_id": "a",
        "client_secret": "b",
        "auth_uri": google.url,
        "token_uri": f"{google.url}/token",
    }
    (books.folder / "client.json").write_text(json.dumps({"installed": client}))
    with books.start("login", "mail", "--client", "client.json") as login:
        asked = dict(parse_qsl(urlsplit(next(line for line in login.stderr if "://" in line).strip()).query))
        answer = urlencode({"code": asked["scope"].encode().hex(), "state": asked["state"]})
        urlopen(f"{asked['redirect_uri']}?{answer}").close()
        assert (asked["scope"], login.stderr.read(), login.wait(60)) == (GMAIL, "", 0)
    assert (books.folder / "gmail.json").stat().st_mode & 0o077 == 0
    assert books("probe")["status"] == "ready"


def test_sheets_gets_one_row_an_invoice_with_text_as_text(books, google):
    files = {f"{at}.pdf": invoice(f"{at}/11/2026", seller="=1+1 sp. z o.o.") for at in range(1, 6)}
    sheets(books.drop(**files), google).ready()
    # The write is carried out, but its answer is lost.
    google.before, google.after = {len(google.calls) + 1: 429}, {len(google.calls) + 5: 503}
    books.collect()
    assert [name for name, _ in google.calls[-2:]] == ["sheets.spreadsheets.batchUpdate"] * 2
    header, *rows = google.table("Anna's")
    first = dict(zip((cell["stringValue"] for cell in header), rows[0], strict=True))
    assert len(rows) == 5
    assert (first["Number"], first["Seller"]) == (
        {"stringValue": "1/11/2026"},
        {"stringValue": "=1+1 sp. z o.o."},
    )
    assert (first["Amount"], first["Date"]) == ({"numberValue": 123}, {"numberValue": 46329})

    done = len(google.calls)
    assert books.collect()[0]["warnings"] == []
    assert [name for name, _ in google.calls[done:] if not name.endswith(".get")] == []
    books("correct", first["Id"]["stringValue"], "--amount=124.10")
    assert [row[8]["numberValue"] for row in google.table("Anna's")[1:]] == [124.1, 123, 123, 123, 123]


def test_the_probe_names_a_spreadsheet_that_is_not_there(books, google):
    assert "404" in problem(sheets(books, google, spreadsheet="other"))


def test_the_mock_notices_what_does_not_fit_the_discovery_document():
    method, given = APIS[1].method("POST", "/v4/spreadsheets/ours:batchUpdate")
    APIS[1].check_request(method, given, {"requests": []})
    with pytest.raises(jsonschema.ValidationError):
        APIS[1].check_request(method, given, {"requests": [{"updateCell": {}}]})
    with pytest.raises(AssertionError):
        APIS[1].check_request(method, given | {"valueInputOption": "RAW"}, {"requests": []})
    with pytest.raises(jsonschema.ValidationError):
        APIS[0].check({"$ref": "Message"}, {"id": 1})
