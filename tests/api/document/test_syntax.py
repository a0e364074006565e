import json

import pytest
import yaml

from tests.api.document.made import described, saved
from truegreen.api.document.loading import load_document, open_document
from truegreen.api.project import open_project
from truegreen.core.errors import InputError

HEAD = "openapi: 3.0.0\ninfo: {title: Things, version: 1.10}\npaths:\n  /a:\n    get:\n      responses:\n"
YAML = HEAD + "        200: {description: Fine}\n"
CAFE = described(info={"title": "Café 😀", "version": "1"})


def load(folder, content):
    return load_document(saved(folder, content, "openapi.yaml"))


def test_yaml_means_what_json_would(tmp_path):
    document = load(
        tmp_path,
        YAML
        + """
components:
  schemas:
    Base: &base {type: string, enum: [on, no, Y, 2024-01-31, 007, 12:30, =, 1_000, 5, true]}
    Merged: {<<: *base, enum: [x], default: !custom x}
    Keys: {properties: {on: {}, 404: {}, null: {}, 1.0: {}}, example: [~, 1e3, -2, '2', !!str 3, .inf]}
""",
    )
    assert (document.version, list(document.operations[0].responses)) == ("1.10", ["200"])
    assert document.schemas["Base"]["enum"] == "on no Y 2024-01-31 007 12:30 = 1_000 5 true".split()
    assert document.schemas["Merged"] == {"type": "string", "enum": ["x"], "default": "x"}
    assert list(document.schemas["Keys"]["properties"]) == ["on", "404", "null", "1.0"]
    assert document.schemas["Keys"]["examples"] == [[None, 1000, -2, "2", "3", ".inf"]]
    assert document.warnings == ()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    "text",
    [
        json.dumps(CAFE, indent="\t"),
        json.dumps(CAFE, ensure_ascii=False),
        yaml.dump(CAFE, allow_unicode=True),
    ],
    ids=["tabs", "json", "yaml"],
)
def test_any_unicode_encoding_and_line_end(tmp_path, text, encoding):
    document = load(tmp_path, text.replace("\n", "\r\n").encode(encoding))
    assert (document.title, document.warnings) == ("Café 😀", ())


@pytest.mark.parametrize(
    ("content", "title", "warning"),
    [
        (YAML.replace("  ", "\t"), "Things", "indented with tabs"),
        (YAML.replace("Things", "Café").encode("cp1252"), "Caf\ufffd", "Save it as UTF-8"),
        (YAML + "info: {title: Later}\n", "Later", "key info twice"),
        ("kind: Service\n---\n" + YAML, "Things", "holds 2 YAML documents"),
        (YAML.replace("3.0.0", "3.2.0"), "Things", "3.2 was read as 3.1"),
        (YAML.replace("Things", '"a\x85b\\ud83d\\ude00"'), "a b😀", ""),
        (YAML.replace("  ", "\xa0\xa0"), "Things", "no-break spaces"),
        ("// made by hand\n" + json.dumps(described()), "Things", ""),
        (json.dumps(described())[:-1] + ",}", "Things", ""),
        (json.dumps(described()).replace("Things", "half \\ud83d"), "half \ufffd", ""),
    ],
    ids=["tabs", "cp1252", "twice", "stream", "3.2", "escapes", "pasted", "comment", "comma", "half"],
)
def test_a_slip_does_not_end_the_reading(tmp_path, content, title, warning):
    document = load(tmp_path, content)
    assert (document.title, len(document.operations), len(document.warnings)) == (title, 1, bool(warning))
    assert warning in "".join(document.warnings)


FLOOD = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("just words", "not an OpenAPI document"),
        ("[1]", "not an OpenAPI document"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not an OpenAPI document"),
        ("<!DOCTYPE html><title>Swagger UI</title>", "is a web page"),
        ('{"info": {}, "item": []}', "Postman collection"),
        (f"```yaml\n{YAML}```", "Markdown fence"),
        ("swaggerVersion: '1.2'", "Swagger 1"),
        (YAML.replace("3.0.0", "4.0.0"), "has the version 4.0.0"),
        ("openapi: 3.1.0\npaths: {}", "describes no operation"),
        ("openapi: 3.1.0\npaths: {$ref: gone.yaml}", "There is no file .*gone.yaml"),
        (YAML + "  bad: [\n", r"openapi.yaml:9 is not valid YAML"),
        ('{"openapi": "3.0.0",\n "paths": {', r"openapi.yaml:2 is not valid JSON"),
        (YAML + FLOOD, "aliases beyond the limit"),
        (YAML + "a: &a [*a]", "alias that holds itself"),
        (YAML + "a: " + "[" * 5_000, "nest"),
        ("[" * 200_000, "nests deeper than the limit"),
    ],
    ids=lambda value: None if len(value) < 30 else "long",
)
def test_what_cannot_be_read_names_its_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        load(tmp_path, content)


def test_a_wrong_path_names_its_cause(tmp_path):
    for source, cause in {
        str(tmp_path): "is a folder",
        str(tmp_path / "gone.json"): "There is no file",
        "localhost:8000/openapi.json": "starts with http://",
        "http://": "no web address",
    }.items():
        with pytest.raises(InputError, match=cause):
            load_document(source)


def test_the_projects_document_is_the_default(tmp_path):
    with pytest.raises(InputError, match=r"set `document` under \[api\]"):
        open_document(open_project(str(tmp_path)), None)
    saved(tmp_path, described(), "docs/a #1 100%.json")
    saved(tmp_path, '[api]\ndocument = "docs/a #1 100%.json"', "truegreen.toml")
    assert open_document(open_project(str(tmp_path)), None).files == (str(tmp_path / "docs/a #1 100%.json"),)
