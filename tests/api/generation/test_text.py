"""A document's text stays text."""

import json

import pytest

from tests.api.generation.making import (
    NUMBER,
    TEXT,
    failures,
    fields,
    generate,
    lint,
    openapi,
    operation,
    run,
)
from tests.support.asgi import serving

ODD = '\'"`${boom()}{boom()}\\ */ #\n\u2028\u202e""" @@name@@ é'
NAMES = [ODD, "__proto__", "class", "2fa", "名称", "a-b", "a_b"]


def odd_document():
    thing = fields(
        *NAMES,
        "id",
        id=NUMBER,
        **{ODD: {"enum": [ODD]}, "class": {"type": "string", "pattern": '^`\\$\\{a\\}"\\d{3}$'}},
    )
    thing["properties"]["id"] = NUMBER | {"readOnly": True}
    thing["properties"]["big"] = NUMBER | {"minimum": 2**63 - 1, "maximum": 2**63 - 1}
    reference = {"$ref": "#/components/schemas/..~1..~1con"}
    asked = [{"name": ODD, "in": "query", "required": True, "schema": TEXT | {"default": ODD}}]
    operations = {
        "POST /class": operation(201, takes=reference, gives=reference, summary=ODD, operationId="../../x"),
        "GET /class/{import}": operation(gives=reference, parameters=asked),
        "GET /Class/{import}/": operation(),
        "GET /订单": operation(),
        "GET /用户": operation(operationId=ODD),
        "GET /`${boom()}`/'\"\\": operation(),
        "GET /../../outside": operation(),
        "GET /" + "long/" * 100: operation(),
        "GET /{a-b}/{a_b}/{request}/{token}/{1}": operation(),
    }
    return openapi(operations, **{"../../con": thing}) | {"info": {"title": ODD, "version": ODD}}


async def echo(scope, receive, send):
    if scope["type"] == "http":
        body = (await receive()).get("body")
        echo.heard.append((scope["path"], json.loads(body) if body else None))
        echo.kept = echo.heard[-1][1] or echo.kept
        await send({"type": "http.response.start", "status": 201 if body else 200})
        await send({"type": "http.response.body", "body": json.dumps(echo.kept | {"id": 1}).encode()})


@pytest.mark.parametrize("framework", ["playwright", "pytest"])
def test_it_becomes_neither_code_nor_a_path(tmp_path, framework):
    folder, echo.heard, echo.kept = tmp_path / "suite", [], {}
    settings = '[api.operations]\n"*" = { bad_input = false, not_found = false }\n'
    report = generate(folder, odd_document(), settings=settings, framework=framework)
    paths = [one["path"] for one in report["files"]]
    assert len({one.lower() for one in paths}) == len(paths)
    assert [one for one in paths if not one.isascii() or ".." in one or len(one) > 150] == []
    assert [one.name for one in tmp_path.iterdir()] == ["suite"]
    assert lint(folder) == ""
    with serving(echo) as url:
        assert failures(run(folder, API_BASE_URL=url)) == {}
    sent = next(body for _, body in echo.heard if body)
    assert (list(sent), sent[ODD], sent["class"][:6]) == (NAMES, ODD, '`${a}"')
    assert {"/订单", "/用户"} < {path for path, _ in echo.heard}
