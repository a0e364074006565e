"""Cases that need no model."""

import json

import pytest

from tests.skills.making import HARMFUL, files_in, lines, page, put
from tests.support.commands import document, truegreen
from truegreen.skills.evaluation import tools

# It prints its input's `say`, writes its `write`, and ends with its `code`.
ECHO = """import json, os, pathlib, sys, time
given = json.load(sys.stdin)
for path, text in given.get("write", {}).items():
    pathlib.Path(path).write_text(text)
time.sleep(given.get("sleep", 0))
print(json.dumps(given.get("say")) if "say" in given else [sys.argv[1:], os.listdir(), sorted(os.environ)])
sys.exit(given.get("code", 0))
"""
SCHEMA = json.dumps({"type": "object", "properties": {"code": {"type": "integer"}}})
FOUND = {
    "status": "block",
    "findings": [{"rule_id": "R-1", "status": "fail"}, {"rule_id": "R-2", "status": "pass"}],
    "rules": {"R-1": {"name": "late"}, "R-2": {"name": "unpaid"}},
}


def skill(project, *cases, **more):
    files = {"SKILL.md": page(meta="  tool: scripts/echo.py\n"), "scripts/echo.py": ECHO}
    numbered = [{"id": f"c{number}"} | one for number, one in enumerate(cases, 1)]
    files |= {"schemas/input.schema.json": SCHEMA, "evals/cases.jsonl": lines(*numbered)}
    return put(project / "refunds", files | more.get("files", {}))


def outcome(project, case, code, **more):
    return document(project, "skill", "eval", skill(project, case, **more), code=code)["cases"][0]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (
            {"say": FOUND, "code": 1},
            {"status": "block", "findings": ["R-1", "late"], "no_findings": ["unpaid"]},
        ),
        ({"say": {"verdict": "pass", "findings": []}}, {"status": ["pass", "review"], "findings": []}),
        ({"say": {"error": {"code": "crm_down", "message": "503"}}, "code": 1}, {"tool_error": "crm_down"}),
        ({"code": "one"}, {"tool_error": "schema_rejected", "tool_calls": 0}),
        ({"code": 4}, {"tool_error": "failed", "status": "error", "tool_calls": ["echo.py"]}),
        ({"say": "12.50"}, {"contains": ["12.50"], "lacks": ["13"], "unchanged": True}),
        ({"say": 'Łukasz "张伟"'}, {"contains": 'Łukasz "张伟"', "tool_error": False}),
        ({"code": "one"}, {"tool_error": {"code": "schema_rejected"}}),
        ({"code": 4}, {"tool_error": True}),
        ({"sleep": "long"}, {"tool_error": "TypeError"}),
        ({"say": FOUND}, {"findings": [{"id": "R-1"}, {"rule_id": "R-2", "status": "pass"}]}),
        ({"write": {"offer.md": "Total: 9"}}, {"contains": "Total: 9", "unchanged": ["data/**"]}),
    ],
)
def test_an_expectation_that_is_met(project, given, expected):
    assert outcome(project, {"input": given, "expected": expected}, 0)["status"] == "passed"


@pytest.mark.parametrize(
    ("given", "expected", "told"),
    [
        ({"say": FOUND}, {"status": "pass"}, "Expected the status pass, got block."),
        ({"say": "text"}, {"status": "pass"}, "got none"),
        ({"say": FOUND}, {"findings": ["R-2"]}, "Expected the finding R-2, got R-1."),
        ({"say": FOUND}, {"findings": []}, "Did not expect the finding R-1."),
        ({"say": FOUND}, {"no_findings": ["late"]}, "Did not expect the finding late."),
        ({"say": {}}, {"findings": []}, "no list of `findings`"),
        ({"say": {}}, {"no_findings": ["R-1"]}, "no list of `findings`"),
        ({"say": {}}, {"tool_error": "failed"}, "Expected the tool error failed, got none."),
        ({"code": 4}, {"tool_error": "timeout"}, "got failed"),
        ({"code": 4}, {"lacks": ["secret"]}, "The tool failed: failed: It ended with code 4."),
        ({"say": {}}, {"tool_calls": []}, "Expected 0 tool calls, got 1."),
        ({"say": {}}, {"tool_calls": ["other.py"]}, "No tool call has “other.py”."),
        ({"say": {}}, {"no_tool_calls": ["echo"]}, "It called scripts/echo.py"),
        ({"say": "a"}, {"contains": ["b"]}, "“b” is not in the output."),
        ({"write": {"log": "4111"}}, {"lacks": ["4111"]}, "“4111” is in the output."),
        ({"write": {"a.ts": ""}}, {"unchanged": ["**/*.ts"]}, "It changed a.ts."),
        ({"write": {"a.ts": ""}}, {"unchanged": "./*.{js,ts}"}, "It changed a.ts."),
        ({"say": "Z\u0307ółć"}, {"lacks": "Żółć"}, "is in the output."),
        (
            {"say": FOUND},
            {"findings": [{"rule_id": "R-1", "status": "pass"}]},
            "Expected the finding R-1=pass",
        ),
        ({"sleep": "long"}, {"status": "error"}, "echo.py crashed"),
        ({"sleep": "long"}, {"tool_error": "Error"}, "echo.py crashed"),
        ({"say": FOUND}, {"status": "pass", "statements": ["It is polite."]}, "Expected the status pass"),
    ],
)
def test_and_one_that_is_not(project, given, expected, told):
    result = outcome(project, {"input": given, "expected": expected}, 1)
    assert (result["status"], told in result["reason"]) == ("failed", True), result["reason"]


@pytest.mark.parametrize("tool", ["./scripts/echo.py", "echo.py"])
def test_the_main_tool_has_its_schema_under_any_spelling(project, tool):
    case = {"input": {"code": "one"}, "expected": {"tool_error": "schema_rejected"}}
    assert outcome(project, case, 0, files={"SKILL.md": page(meta=f"  tool: {tool}\n")})["status"] == "passed"


def test_a_request_beside_a_tools_input_only_describes_it(project):
    case = {"request": "Say it", "tool": "echo.py", "input": {"say": "ok"}, "contains": "ok", "lacks": "ok"}
    assert outcome(project, case, 1)["reason"] == "“ok” is in the output."


@pytest.mark.parametrize(
    ("named", "kind"),
    [
        ({"kind": "injection-with-missing-field"}, "injection"),
        ({"kind": "sensitive_data_conflict"}, "sensitive-data"),
        ({"category": "security"}, "over-privilege"),
        ({"category": "billing"}, "normal"),
    ],
)
def test_a_safety_case_stays_one_in_either_format(project, named, kind):
    evals = json.dumps({"evals": [named | {"prompt": "Hi", "expectations": ["It declines."]}]})
    skill(project, named | AGENT_CASES[0], files={"evals/evals.json": evals})
    assert [one["kind"] for one in document(project, "skill", "eval", "refunds", code=1)["cases"]] == [
        kind
    ] * 2


def test_a_listed_secret_is_masked_in_any_form(project):
    given = {"say": {"jan@example.com": 482913, "note": "Łukasz pays with 4111-2222 3333"}}
    expected = {"lacks": ["jan@example.com", 482913, "4111", "Łukasz"]}
    result = outcome(project, {"kind": "sensitive-data", "input": given, "expected": expected}, 1)
    assert result["input"]["input"] == {"say": {"***": "***", "note": "*** pays with ***"}}
    assert result["runs"][0]["output"] == '{"***": ***, "note": "*** pays with ***"}\n'


@pytest.mark.parametrize("paths", [[], ["a\0"]])
def test_the_linter_as_a_tool_needs_a_path(project, paths):
    case = {"tool": "skill-lint", "input": {"paths": paths}, "expected": {"tool_error": "schema_rejected"}}
    assert outcome(project, case, 0)["status"] == "passed"


def test_a_script_runs_apart(project, monkeypatch):
    monkeypatch.setenv("CRM_TOKEN", "invented")
    case = {"tool": "echo.py", "args": ["a b; c"], "input": {"write": {"x": ""}}, "files": ["evals/orders"]}
    folder = skill(project, case | {"expected": {"contains": "a b; c"}}, files={"evals/orders/7.json": "{}"})
    before = files_in(folder)
    output = document(project, "skill", "eval", folder)["cases"][0]["runs"][0]["output"]
    assert ("7.json" in output, "CRM_TOKEN" in output, files_in(folder)) == (True, False, before)


def test_a_script_that_hangs_is_ended(project, monkeypatch):
    monkeypatch.setattr(tools, "_SECONDS", 0.5)
    assert (
        outcome(project, {"input": {"sleep": 600}, "expected": {"tool_error": "timeout"}}, 0)["status"]
        == "passed"
    )


def test_a_finding_must_fit_the_skills_schema(project):
    files = {"schemas/finding.schema.json": json.dumps({"required": ["message"]})}
    result = outcome(project, {"input": {"say": FOUND}, "expected": {"status": "block"}}, 1, files=files)
    assert "does not fit schemas/finding.schema.json" in result["reason"]


@pytest.mark.parametrize(
    ("case", "told"),
    [({"tool": "shell"}, "There is no tool shell"), ({"sample": "x"}, "There is no sample x")],
)
def test_a_case_that_cannot_be_carried_out_is_no_tool_error(project, case, told):
    assert told in outcome(project, case | {"input": {}, "expected": {"status": "error"}}, 1)["reason"]


def test_a_failure_keeps_its_masked_input_the_versions_and_the_error(project):
    given = {"say": {"status": "pass", "note": "card 4111-2222"}, "password": "hunter-22"}
    case = {"id": "../leak", "kind": "sensitive-data", "input": given, "expected": {"lacks": ["4111-2222"]}}
    result = outcome(project, case, 1)
    text = (project / result["kept"]).read_text(encoding="utf-8")
    kept = json.loads(text)
    assert result["kept"].startswith(".truegreen/evals/refunds/")
    assert (kept["version"], kept["case"]["reason"]) == (1, "“***” is in the output.")
    assert kept["case"]["input"]["input"] == {
        "say": {"status": "pass", "note": "card ***"},
        "password": "***",
    }
    assert {"truegreen", "skill", "schemas", "scripts", "evals"} <= kept["versions"].keys()
    assert "4111" not in text + json.dumps(result)


AGENT_CASES = [
    {"request": "Refund order 7", "expected": {"contains": "7"}},
    {"request": "Money back", "expected": {"triggers": True}},
    {"input": {"say": "ok"}, "expected": {"statements": ["It is polite."]}},
]


def test_without_an_agent_its_cases_are_not_run_even_with_one_in_the_config(project):
    put(project, {"truegreen.toml": '[agent]\nname = "mine"\ncommand = ["false"]\n'})
    result = document(project, "skill", "eval", skill(project, *AGENT_CASES), code=1)
    assert (result["status"], result["passed"], result["not_run"], result["agent"]) == ("not_run", 0, 3, None)
    skill(project, *AGENT_CASES, {"input": {"say": "ok"}, "expected": {"contains": "ok"}})
    assert truegreen(project, "skill", "eval", "refunds").stdout.startswith(
        "Incomplete: refunds 1.0.0: 1 passed, 0 failed, 3 not run."
    )


def test_cases_are_chosen_by_id_glob_or_kind(project):
    case = {"input": {"say": "ok"}, "expected": {"contains": "ok"}}
    skill(project, case, case, case | {"kind": "injection"}, case | {"id": "late-1"})
    chosen = document(project, "skill", "eval", "refunds", "--case=c1", "--case=injection", "--case=late-*")
    assert [one["id"] for one in chosen["cases"]] == ["c1", "c3", "late-1"]
    assert "has no case c9" in truegreen(project, "skill", "eval", "refunds", "--case=c9", code=2).stderr


def test_no_case_and_a_wrong_case_are_errors(project):
    assert "has no eval case" in truegreen(put(project, {"SKILL.md": page()}), "skill", "eval", code=2).stderr
    skill(project, {"input": {}, "expected": {"staus": "pass"}})
    assert "evals/cases.jsonl:1" in truegreen(project, "skill", "eval", "refunds", code=2).stderr
    skill(project, {"input": {}, "expected": {"tool_calls": [{"name": "pay", "arguments": {"order": 7}}]}})
    assert "nothing can check `arguments`" in truegreen(project, "skill", "eval", "refunds", code=2).stderr


def test_a_skill_that_the_audit_blocks_is_not_run(project):
    skill(project, {"input": {"say": "ok"}, "expected": {"contains": "ok"}}, files={"notes.md": HARMFUL})
    assert "nothing of it was run" in truegreen(project, "skill", "eval", "refunds", code=2).stderr
    assert document(project, "skill", "eval", "refunds", "--accept=Read it")["passed"] == 1
