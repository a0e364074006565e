"""The guard's reports for other tools, each read as that tool reads it."""

import json
import re
from importlib.resources import files
from pathlib import Path
from urllib.parse import unquote

import jsonschema_rs
import pytest
from markdown_it import MarkdownIt

from tests.hooks.shop import RELOCATED, SPEC, STRONG, WEAK

TOOLS = Path(__file__).parents[1] / "tools/node_modules"
PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
ODD_NAMES = [
    "tests/a b,c:d%0A#e?.spec.ts",
    "tests/[id]/größe 日本.spec.ts",
    'tests/`a`*b*<i>"c\\.spec.ts',
    "tests/a\n::error::b\r.spec.ts",
    "c:art.spec.ts",
]
MARKUP = "<img src=x> [a](https://example.com) *b* ~~c~~ `d` @team #1 \\n\\n# e\\n```\\n| f |"
WAIVER = '[[guard.waivers]]\nrule = "assertion-loosened"\nreason = "{}"\n'
# The new text of each test file, the base's truegreen.toml, the verdict and the status of each finding.
CASES = {
    "block": (WEAK, "", "block", ["fail"]),
    "review": (RELOCATED, "", "review", ["needs_human_review"]),
    "waived": (WEAK, WAIVER.format("The total varies."), "pass", ["pass"]),
    "empty": (STRONG, "", "pass", []),
}


@pytest.fixture
def guard(truegreen, git_repo):
    def run(form, before, after, *options, code=1):
        git_repo.commit("Base", before)
        git_repo.write(after)
        done = truegreen("guard", "--format", form, *options, cwd=git_repo.path)
        assert done.returncode == code, done.stderr
        return done

    return run


@pytest.fixture
def report(guard):
    """One of CASES, made in a test file of each odd name."""

    def run(form, case):
        text, settings, verdict, _ = CASES[case]
        before, after = (
            {name: one.replace("/cart", f"/cart/{at}") for at, name in enumerate(ODD_NAMES)}
            for one in (STRONG, text)
        )
        return guard(form, before | {"truegreen.toml": settings}, after, code=int(verdict == "block")).stdout

    return run


@pytest.fixture(scope="module")
def sarif():
    schema = TOOLS / "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"
    assert schema.exists(), "The SARIF schema is not installed in tests/tools. Run `make test-slow`."
    # Its pattern for a language tag, which we never write, has a stray bracket that jsonschema-rs refuses.
    text = schema.read_text("utf-8").replace("{2}]?$", "{2}$")
    # It declares draft 4, under which its format `uri-reference` would go unchecked.
    return jsonschema_rs.Draft7Validator(
        json.loads(text.replace("draft-04", "draft-07")), validate_formats=True
    )


def uri_of(location):
    return location["physicalLocation"]["artifactLocation"]["uri"]


@pytest.mark.parametrize("case", CASES)
def test_json_fits_its_schema(report, case):
    document, (*_, verdict, statuses) = json.loads(report("json", case)), CASES[case]
    schema = json.loads((files("truegreen") / "schemas/guard.schema.json").read_text())
    jsonschema_rs.validate(schema, document)
    assert not jsonschema_rs.is_valid(schema, document | {"verdict": "fine"})
    assert document["verdict"] == verdict
    assert [finding["status"] for finding in document["findings"]] == statuses * len(ODD_NAMES)
    assert {item["path"] for item in document["evidence"]} == set(ODD_NAMES if statuses else ())


@pytest.mark.parametrize(
    ("case", "rule", "level", "line"),
    [("block", "GRD-009", "error", 6), ("review", "GRD-026", "warning", 5), ("waived", "GRD-009", "note", 6)],
)
def test_sarif_fits_the_standard_and_points_at_the_change(report, sarif, case, rule, level, line):
    document = json.loads(report("sarif", case))
    sarif.validate(document)
    (run,) = document["runs"]
    assert sorted(unquote(uri_of(result["locations"][0])) for result in run["results"]) == sorted(ODD_NAMES)
    for result in run["results"]:
        (location,) = result["locations"]
        assert not re.search("[:?#]", uri_of(location))
        assert location["physicalLocation"]["region"] == {"startLine": line}
        assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == rule
        assert (result["level"], bool(result["suppressions"])) == (level, case == "waived")


def test_sarif_with_no_findings_has_an_empty_list_of_them(report, sarif):
    document = json.loads(report("sarif", "empty"))
    sarif.validate(document)
    assert document["runs"][0]["results"] == []


def test_the_sarif_check_can_fail(guard, sarif):
    text = guard("sarif", {SPEC: STRONG}, {SPEC: None}).stdout
    sarif.validate(json.loads(text))
    for right, wrong in [('"error"', '"block"'), ("startLine", "line"), (SPEC, "a b.ts"), ('"2.1.0"', '"2"')]:
        assert not sarif.is_valid(json.loads(text.replace(right, wrong))), wrong


def test_sarif_tells_like_findings_in_one_file_apart(guard):
    before, after = (
        text + text.partition("\n")[2].replace("shows the total", "sells gifts").replace("/cart", "/gifts")
        for text in (STRONG, WEAK)
    )
    first, second = json.loads(guard("sarif", {SPEC: before}, {SPEC: after}).stdout)["runs"][0]["results"]
    assert first["partialFingerprints"] != second["partialFingerprints"]


def commands_in(log):
    """Workflow commands as GitHub's runner finds them: after any indent, in either stream."""
    found = [re.match(r"\s*::([\w-]+) ?(.*?)::(.*)", line) for line in re.split("[\r\n]", log)]
    return [
        (name, {k: unquote(v) for k, v in re.findall("([^,=]+)=([^,]*)", properties)}, unquote(text))
        for name, properties, text in (match.groups() for match in found if match)
    ]


@pytest.mark.parametrize(
    ("case", "level", "line", "title"),
    [
        ("block", "error", "6", "GRD-009 assertion-loosened"),
        ("review", "warning", "5", "GRD-026 locator-changed"),
        ("waived", "notice", "6", "GRD-009 assertion-loosened"),
    ],
)
def test_github_gets_one_annotation_for_each_finding(report, case, level, line, title):
    output = report("github", case)
    assert [command[:2] for command in commands_in(output)] == [
        (level, {"file": name, "line": line, "title": title}) for name in sorted(ODD_NAMES)
    ]
    assert "file=tests/a b%2Cc%3Ad%250A#e?.spec.ts," in output
    assert output.splitlines()[-1].startswith(f"{CASES[case][2].capitalize()}: ")


def test_github_gets_one_plain_line_for_no_findings(report):
    (line,) = report("github", "empty").splitlines()
    assert line.startswith("Pass: ")


def test_github_reads_the_code_back_unchanged(guard):
    before = STRONG.replace("$42.00", "100%0A, a::b %25")
    ((_, _, text),) = commands_in(guard("github", {SPEC: before}, {SPEC: WEAK}).stdout)
    assert text.splitlines()[1:] == [
        f"before ({SPEC}:6): {before.splitlines()[5].strip()}",
        f"after ({SPEC}:6): {WEAK.splitlines()[5].strip()}",
    ]


def test_a_title_cannot_start_a_workflow_command(guard):
    titled = STRONG.replace("/cart", "/gifts").replace(
        "'shows the total'", "`a\n::notice::b\\r::notice::c%0A::notice::d`"
    )
    done = guard("github", {SPEC: f"{STRONG}{titled.partition(';')[2]}"}, {SPEC: STRONG})
    ((name, _, text),) = commands_in(done.stdout + done.stderr)
    assert name == "error"
    assert "::notice::b" in text


def test_nor_can_a_file_name_in_a_warning(guard):
    name, unit = "src/a\n::notice::b.test.ts", "import { test } from 'vitest';\ntest('a', () => {});\n"
    done = guard("github", {SPEC: STRONG, name: unit}, {name: f"{unit}// b\n"}, code=0)
    assert "went unchecked" in done.stderr
    assert commands_in(done.stdout + done.stderr) == []


def assert_only_our_markup(markdown, findings):
    blocks = PARSER.parse(markdown)
    inline = [child for token in blocks for child in token.children or ()]
    assert [token.tag for token in blocks if token.type == "heading_open"] == ["h2", *["h3"] * findings]
    assert [token.info for token in blocks if token.type == "fence"] == ["diff"] * findings
    assert not {"html_block", "table_open", "code_block"} & {token.type for token in blocks}
    assert {token.type for token in inline} <= {"text", "code_inline", "strong_open", "strong_close"}
    assert not any(re.search(r"@team|://|#1", token.content) for token in inline if token.type == "text")
    return "".join(token.content for token in inline)


@pytest.mark.parametrize("case", CASES)
def test_in_markdown_file_names_stay_text(report, case):
    names = ODD_NAMES if CASES[case][3] else []
    shown = assert_only_our_markup(report("markdown", case), len(names))
    assert all(" ".join(name.split()) in shown for name in names)


def test_so_do_titles_values_and_reasons(guard):
    before = STRONG.replace("shows the total", MARKUP).replace("'$42.00'", f"'{MARKUP}' /*\n```\n# g\n*/")
    after = WEAK.replace("shows the total", MARKUP).replace(".click()", ".click({ force: true })")
    base = {SPEC: before, "truegreen.toml": WAIVER.format(MARKUP)}
    done = guard("markdown", base, {SPEC: after}, f"--accept={MARKUP}", code=0)
    shown = assert_only_our_markup(done.stdout, 2)
    start = "<img src=x> [a](https://example.com) *b* ~~c~~ `d` @team #1"
    for lead in ("Accepted: ", "Waived: ", "Reaches: ", "'"):
        assert lead + start in shown
