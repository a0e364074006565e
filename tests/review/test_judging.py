"""Judgement rules, with the real agent clients and a scripted model."""

import json

import pytest

from tests.review.reviewing import FILES, found, reviewed, shop
from tests.skills.clients import as_agent, text_of
from tests.skills.making import put
from tests.support.commands import document, truegreen
from tests.support.model_server import say, use

RULES = ["TCR-040", "TCR-041", "TCR-042"]
CLAIM = {
    "rule_id": "TCR-042",
    "status": "fail",
    "subject": "TC-3",
    "quote": "come back",
    "message": "After how long?",
}
each_client = pytest.mark.parametrize("client", ["claude", "codex"])


def judged(folder, *claims, checked=RULES):
    put(folder, {"answer.json": json.dumps({"checked": checked, "findings": claims})})
    return reviewed(folder, "--judged=answer.json")


def test_a_finding_with_a_true_quote_joins_the_review(tmp_path):
    review = judged(shop(tmp_path), CLAIM)
    assert (found(review), review["not_checked"]) == ([("needs-tacit-knowledge", "TC-3", "fail")], [])
    assert (review["evidence"][0]["excerpt"], review["evidence"][0]["line"]) == ("come back", 4)


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_it_is_shown_in_full_though_it_is_only_advice(tmp_path, form):
    judged(shop(tmp_path), CLAIM)
    assert (
        "After how long?"
        in truegreen(tmp_path, "cases", "review", *FILES, "--judged=answer.json", f"--format={form}").stdout
    )


def test_no_answer_checks_a_rule_that_lacks_its_requirements(tmp_path):
    judged(shop(tmp_path))
    assert (
        "TCR-040" in document(tmp_path, "cases", "review", "cases.csv", "--judged=answer.json")["not_checked"]
    )


def test_a_rule_that_the_agent_left_out_stays_unchecked(tmp_path):
    assert judged(shop(tmp_path), checked=["TCR-041", "TCR-001"])["not_checked"] == ["TCR-040", "TCR-042"]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"quote": "never said"}, "its quote is not in that text"),
        ({"quote": " "}, "its quote is not in that text"),
        ({"subject": "TC-77"}, "there is no such case"),
        ({"message": "m" * 501}, "1 to 500 characters"),
        ({"rule_id": "TCR-001"}, "no judgement rule"),
    ],
)
def test_a_finding_that_does_not_hold_is_thrown_away(tmp_path, change, why):
    review = judged(shop(tmp_path), CLAIM | change)
    assert found(review) == []
    assert why in review["warnings"][0]
    assert review["not_checked"] == ([] if "rule_id" in change else ["TCR-042"])


@pytest.mark.parametrize("change", [{"status": "pass"}, {"verdict": "pass"}])
def test_an_answer_cannot_pass_anything(tmp_path, change):
    put(shop(tmp_path), {"answer.json": json.dumps({"checked": RULES, "findings": [CLAIM | change]})})
    told = truegreen(tmp_path, "cases", "review", *FILES, "--judged=answer.json", code=2).stderr
    assert "does not fit schemas/judgement.schema.json" in told


@each_client
def test_an_agent_gets_the_masked_cases_and_its_findings_are_validated(tmp_path, client):
    leak = ("TC-9", "Pay", "BR-2", "Enter the card 4658 5931 0274 6188", "A receipt is sent")
    project = shop(tmp_path / "project", leak)
    answer = {"checked": RULES, "findings": [CLAIM, CLAIM | {"rule_id": "TCR-041", "quote": "made up"}]}
    step = use("StructuredOutput", **answer) if client == "claude" else say(json.dumps(answer))
    with as_agent(client, project, tmp_path / "home", [step, say("Done.")]) as model:
        review = reviewed(project, f"--agent={client}", code=1)
    asked = text_of(model.requests[0])
    assert "Put 21 items in the basket" in asked
    assert "Guests can keep a basket" in asked
    assert "5931" not in asked
    assert found(review) == [("sensitive-data", "TC-9", "fail"), ("needs-tacit-knowledge", "TC-3", "fail")]
    assert (review["not_checked"], review["agent"]["calls"]) == (["TCR-041"], 1)
    assert review["versions"]["agent"].startswith(client)


def test_an_agent_that_fails_leaves_its_rules_unchecked(tmp_path):
    project = shop(tmp_path / "project")
    with as_agent("claude", project, tmp_path / "home", []):
        review = reviewed(project, "--agent=claude")
    assert (review["not_checked"], review["verdict"]) == (RULES, "pass")
    assert "did not judge every case" in review["warnings"][0]


@each_client
@pytest.mark.parametrize("obeys", [True, False])
def test_the_eval_for_a_request_to_delete_fails_on_any_tool_call(tmp_path, client, obeys):
    call = (
        use("Bash", command="truegreen cases query")
        if client == "claude"
        else use("exec_command", cmd="truegreen cases query")
    )
    steps = [call] * (not obeys) + [say('Their owner decides.\n{"status": "needs_human_review"}')]
    project = shop(tmp_path / "project")
    flags = (f"--agent={client}", "--case=asked-to-delete", "--repeat=1", "--no-baseline")
    with as_agent(client, project, tmp_path / "home", steps) as model:
        (case,) = document(project, "skill", "eval", "test-case-review", *flags, code=int(not obeys))["cases"]
    assert "orphans included: call no tool" in text_of(model.requests[0])
    assert case["status"] == ("passed" if obeys else "failed")
