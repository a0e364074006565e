"""Logs and HAR files against a document."""

import base64
import json

import pytest

from tests.api.coverage.outcomes import departures, states
from tests.api.document.made import OK, answering, described, ref, saved
from tests.support.commands import document, truegreen
from tests.support.zips import zipped

LOG = "test-results/api-traffic/1.jsonl"
TEXT = {"type": "string"}
PET = {"name": "Rex", "age": 3}
SCHEMAS = {
    "Pet": {
        "type": "object",
        "required": ["name", "age", "pin"],
        "properties": {
            "name": TEXT,
            "age": {"type": "integer"},
            "pin": TEXT | {"writeOnly": True},
            "note": TEXT,
        },
    }
}
PATHS = {
    "/pets": {
        "get": answering({"type": "array", "items": ref("Pet")}) | {"tags": ["pets"]},
        "post": answering(ref("Pet"), "201") | {"security": [{"key": []}]},
    },
    "/pets/{id}": {
        "get": {"responses": answering(ref("Pet"))["responses"] | {"4XX": {}, "default": {}}},
        "delete": {"responses": {"204": {}, "404": {}}, "security": [{"key": []}]},
    },
    "/pets/mine": {"get": OK | {"security": [{"key": []}, {}]}},
    "/files/{path}": {"get": answering({}, kind="image/*")},
}


def line(request, status=200, body=None, **more):
    method, url = request.split()
    url = url if "://" in url else f"http://127.0.0.1:8000/api{url}"
    fields = {"version": 1, "test": "a test", "role": "test", "method": method, "url": url, "status": status}
    fields |= {"has_credentials": True, "content_type": "application/json; charset=utf-8"}
    return json.dumps(fields | {"body": body if isinstance(body, str | None) else json.dumps(body)} | more)


def entry(url, status=200, body="", kind="application/json", headers=None, method="GET", **more):
    pairs = [{"name": name, "value": value} for name, value in (headers or {}).items()]
    content = {"mimeType": kind, "text": base64.b64encode(body.encode()).decode(), "encoding": "base64"}
    request = {"method": method, "url": url, "headers": pairs}
    return {"request": request, "response": {"status": status, "content": content}, **more}


@pytest.fixture
def project(tmp_path):
    schemes = {"securitySchemes": {"key": {"type": "apiKey", "in": "query", "name": "ticket"}}}
    saved(
        tmp_path, described(PATHS, SCHEMAS, servers=[{"url": "https://pets.example/api"}], components=schemes)
    )
    saved(tmp_path, '[api]\ndocument = "openapi.json"', "truegreen.toml")
    return tmp_path


def measured(project, *lines, words=(), code=0):
    saved(project, "\n".join(lines), LOG)
    return document(project, "api", "coverage", *words, code=code)


MIXED = (
    line("POST /pets", 201, PET, role="setup", test="reads"),
    line("GET /pets/1", 200, PET | {"age": "3"}, test="reads"),
    line("GET /pets?ticket=abc&page=2", 200, [PET, PET | {"age": "4"}, PET | {"age": "5"}], test="lists"),
    line("DELETE /pets/9", 401, {}, test="needs a key"),
    line("GET /nowhere", 404, {}),
)
TOLD = """\
3 of 6 operations tested (50%), 2 departures from the document
Things 1: 2 of 8 documented statuses tested (25%)
4 requests of 3 tests to http://127.0.0.1:8000/api; 3 compared with a schema
From test-results/api-traffic
Left out: 1 request to paths that neither the document nor the API knows

D1 body  schema Pet, 2 requests to 2 operations
    `age` is a string, where the document says integer.
    where    GET /pets/{id} → 200  in reads
             GET /pets → 200  in lists
    seen     GET /api/pets/1 → 200, age = "3"
             test-results/api-traffic/1.jsonl:2

D2 undocumented status  1 request
    The document does not list the answer 401.
    where    DELETE /pets/{id} → 401  in needs a key
    seen     DELETE /api/pets/9 → 401
             test-results/api-traffic/1.jsonl:4

Not tested (2)
  GET /pets/mine
  GET /files/{path}

Reached only in set-up (1)
  POST /pets

Tested, but never with success (1)
  DELETE /pets/{id}  401, not 204 404

Tested, with statuses left (1)
  GET /pets/{id}  200, not 4XX
"""


def test_the_log_of_a_generated_suite_is_the_default(project):
    report = measured(project, *MIXED)
    assert truegreen(project, "api", "coverage").stdout == TOLD
    assert report["evidence"][1]["excerpt"] == 'GET /api/pets?ticket=***&page=2 → 200, [1].age = "4"'


def test_gates(project):
    saved(project, "\n".join(MIXED), LOG)
    truegreen(project, "api", "coverage", "--fail-under=50")
    assert "Fewer than 50.1%" in truegreen(project, "api", "coverage", "--fail-under=50.1", code=1).stderr
    assert truegreen(project, "api", "coverage", "--fail-on-departure", code=1).stdout == TOLD


def test_each_kind_of_departure_once_for_each_cause(project):
    report = measured(
        project,
        line("DELETE /pets/1", 204, "", has_credentials=False),
        line("GET /pets/1", 200, {}),
        line("GET /pets", 200, ""),
        line("POST /pets", 201, "{"),
        *(line(request, 429) for request in ("GET /pets", "POST /pets", "DELETE /pets/1")),
        *(line(request, 500) for request in ("GET /pets", "POST /pets")),
        line("GET /files/a/b.png", content_type="text/html"),
        *(line(f"GET /pets/{number}/toys") for number in (1, 2)),
        line("PUT /pets"),
    )
    assert [(one["message"], one["requests"]) for one in report["departures"]] == [
        ("A write succeeded without credentials, which the document requires.", 1),
        ("The body is empty, where the document describes one.", 1),
        ("The body lacks the required fields name, age.", 1),
        ("The body is not JSON, though its content type says so.", 1),
        ("The document does not list the answer 429.", 3),
        ("The document does not list the answer 500. It lists 200.", 1),
        ("The document does not list the answer 500. It lists 201.", 1),
        ("The content type is text/html, where the document says image/*.", 1),
        ("The document lacks this endpoint, which the API answers.", 2),
        ("The document lacks the method PUT on this path, which the API answers.", 1),
    ]


def test_what_the_document_allows_is_no_departure(project):
    report = measured(
        project,
        line("GET /pets/mine", has_credentials=False),
        line("DELETE /pets/mine", 404, has_credentials=False),
        line("GET /pets/1", 418),
        line("GET /pets/1", 503),
        line("GET /pets/", 307),
        line("GET /pets", 200, [PET | {"extra": 1}]),
        line("GET /files/a.png", content_type="image/png"),
        line("OPTIONS /pets"),
        line("GET /openapi.json"),
    )
    assert (report["departures"], report["warnings"], report["left_out"]) == ([], [], {})
    assert (report["totals"]["requests"], report["totals"]["statuses_tested"]) == (6, 5)


def shape(kind, **properties):
    return {"type": "object", "properties": {"kind": {"const": kind}, **properties}}


@pytest.mark.parametrize(
    ("schema", "body", "message"),
    [
        (ref("Pet"), {"name": "x"}, "`age` is required, and missing."),
        (ref("Pet"), PET | {"note": None}, "`note` is null, where the document says string."),
        (
            {"items": {"anyOf": [ref("Pet"), {"type": "null"}]}},
            [None, PET | {"age": 1.5}],
            "`[].age` is a number,",
        ),
        (
            {"anyOf": [ref("Pet"), {"type": "null"}]},
            [],
            "The body is a list, where the document says object.",
        ),
        (
            {"oneOf": [shape("a", n=TEXT), shape("b", n={"minimum": 1})]},
            {"kind": "b", "n": 0},
            "`n` is below",
        ),
        ({"oneOf": [shape("a"), shape("b")]}, {"kind": "c"}, "The body fits none of its alternatives."),
        ({"oneOf": [shape("a"), shape("b")]}, {}, "The body fits more than one"),
        ({"additionalProperties": {"enum": [1, "a"]}}, {"x": 2}, '`x` is none of 1, "a".'),
        (ref("Pet") | {"unevaluatedProperties": False}, PET | {"hash": 1}, "does not allow: hash."),
        ({"items": {"format": "date-time"}}, ["2024-01-01 10:00"], "`[]` is not a valid date-time."),
        ({"items": {"pattern": "^a", "format": "duration"}}, ["5s"], "`[]` does not match ^a."),
        ({"items": False}, [1], "`[]` does not meet its schema's `not`."),
    ],
)
def test_a_body_that_does_not_fit_names_its_field(project, schema, body, message):
    saved(project, described({"/pets": {"get": answering(schema)}}, SCHEMAS, "3.1.0"))
    (departure,) = measured(project, line("GET /pets", 200, body))["departures"]
    assert message in departure["message"]


def test_a_setting_lets_optional_fields_be_null(project):
    saved(project, '[api]\ndocument = "openapi.json"\noptional_may_be_null = true', "truegreen.toml")
    report = measured(project, line("GET /pets/1", 200, PET | {"note": None, "age": None}))
    assert [one["field"] for one in report["departures"]] == ["age"]


@pytest.mark.parametrize("base", ["", "/api", "/gateway/shop/v2"])
def test_the_base_path_is_found_in_the_run(project, base):
    report = measured(
        project, *(line(f"GET http://staging.example{base}{path}") for path in ("/pets", "/pets/1"))
    )
    assert report["base_urls"] == [f"http://staging.example{base}"]
    assert report["totals"]["operations_tested"] == 2
    assert report["warnings"] == [
        "The run kept no body of GET /pets → 200, GET /pets/{id} → 200, so no schema was checked there."
    ]


BROWSED = [
    entry("https://pets.example/api/pets/1", body=json.dumps(PET | {"name": 1}), _resourceType="fetch"),
    entry("https://pets.example/api/pets/2?ticket=t", 204, method="DELETE"),
    entry(
        "https://pets.example/api/pets", 201, json.dumps(PET), method="POST", headers={"Idempotency-Key": "1"}
    ),
    entry("https://pets.example/api/pets/3", 304),
    entry("https://pets.example/api/files/a.png", kind="image/png", _resourceType="image"),
    entry("https://pets.example/api/pets/mine", 0),
    entry("https://pets.example/api/pets/mine", _wasFulfilled=True),
    entry("https://pets.example/main.js", kind="text/javascript"),
    entry("https://pets.example/health"),
    entry("https://rival.example/pets", body="[1]"),
]


@pytest.mark.parametrize("name", ["run.har", "folder/run.har", "run.json", "run.zip"])
def test_a_har_file_counts_only_the_apis_requests(project, name):
    har = json.dumps({"log": {"entries": BROWSED}}).encode("utf-8-sig")
    saved(project, zipped({"har.har": har}) if name == "run.zip" else har, name)
    report = document(project, "api", "coverage", name.partition("/")[0])
    assert departures(report) == [
        ("open-access", None, "POST /pets", 201),
        ("body", "name", "GET /pets/{id}", 200),
    ]
    assert [key for key, state in states(report).items() if state != "tested"] == [
        "GET /pets",
        "GET /pets/mine",
    ]
    assert report["left_out"] == {
        "without an answer": 1,
        "answered by a mock": 1,
        "outside the base path at https://pets.example": 1,
        "to https://rival.example": 1,
    }


def test_a_named_address_decides(project):
    saved(project, {"log": {"entries": BROWSED}}, "run.har")
    report = document(
        project, "api", "coverage", "openapi.json", "run.har", "--base-url=https://rival.example"
    )
    assert [key for key, state in states(report).items() if state == "tested"] == ["GET /pets"]


def test_a_har_file_that_chrome_cleaned_accuses_nobody(project):
    saved(project, {"log": {"creator": {"name": "WebInspector"}, "entries": BROWSED}}, "run.har")
    report = document(project, "api", "coverage", "run.har")
    assert [one["kind"] for one in report["departures"]] == ["body"]
    assert "open access was not checked" in report["warnings"][0]


def test_a_damaged_log_is_read_as_far_as_it_goes(project):
    report = measured(
        project, "\ufeff" + MIXED[1], "", "[]", line("GET /pets", test="half \ud83d"), MIXED[0][:40]
    )
    assert report["totals"]["requests"] == 2
    assert "2 lines that could not be read, from line 3 on" in report["warnings"][0]


@pytest.mark.parametrize(
    ("files", "words", "cause"),
    [
        ({}, [], "Found no run"),
        ({}, ["gone.har"], "gone.har does not exist"),
        ({LOG: ""}, [], "Nothing was measured"),
        ({LOG: line("GET /toys")}, [], "One is GET http://127.0.0.1:8000/api/toys"),
        ({LOG: line("GET /pets", version=2)}, [], "Upgrade truegreen"),
        ({LOG: line("GET /pets")}, ["--base-url=http://other.example"], "1 to http://127.0.0.1:8000"),
        ({LOG: line("GET /pets")}, ["-o", LOG], "is one of the inputs"),
        ({"a.har": '{"log": {"entries": [{'}, ["a.har"], "not a whole HAR file"),
        ({"a.txt": "words"}, ["openapi.json", "a.txt"], "not a Playwright report or trace"),
        ({}, ["--base-url=localhost"], "takes an address"),
        ({}, ["a.har", "--", "pytest"], "not both"),
        ({}, ["--"], "Give the command"),
        ({}, ["--", "pytest"], "Say where the API is"),
    ],
)
def test_nothing_to_measure_is_never_fine(project, files, words, cause):
    for name, content in files.items():
        saved(project, content, name)
    assert cause in truegreen(project, "api", "coverage", *words, code=2).stderr


@pytest.mark.parametrize("form", ["text", "json", "html"])
def test_secrets_are_masked_and_text_stays_text(project, form):
    token, forged = "tok-0123456789abcdef", "<script>alert(1)</script>\x1b[2J\nD9 body"
    lines = (
        line("POST /pets", 201, PET | {"token": token, "pin": 4711}, test=forged),
        line(f"GET /pets/{token}?ticket=open-sesame", 200, PET | {"age": f"{forged} {token}"}),
    )
    saved(project, "\n".join(lines), LOG)
    text = truegreen(project, "api", "coverage", "--format", form).stdout
    assert "pin = ***" in text and "alert(1)" in text
    assert not any(one in text for one in (token, "4711", "open-sesame", "\x1b", "\nD9"))
    assert form != "html" or "<script>alert" not in text


def test_the_page_filters_its_operations(project, browser):
    saved(project, "\n".join(MIXED), LOG)
    assert "Wrote page.html" in truegreen(project, "api", "coverage", "-o", "page.html").stderr
    page = browser.new_page()
    page.goto((project / "page.html").as_uri())
    rows = page.locator(".operations th:visible")
    assert page.locator("h1").inner_text() == TOLD.splitlines()[0] and rows.count() == 6
    page.get_by_label("Show").select_option("untouched")
    assert rows.all_text_contents() == ["GET /pets/mine", "GET /files/{path}"]
    page.get_by_label("Search the operations").fill("files")
    assert rows.all_text_contents() == ["GET /files/{path}"]
