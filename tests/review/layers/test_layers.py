"""What a team adds without Python, in a project's and a version's layer."""

import pytest

from tests.review.reviewing import FILES, GOOD, VAGUE, found, reviewed, shop, table
from tests.skills.making import put
from tests.support.commands import truegreen

PROJECT, VERSION = "truegreen-review/shop/rules.yaml", "truegreen-review/shop/versions/2.4/rules.yaml"


def own(**keys):
    written = ", ".join(f"{key.rstrip('_')}: {value}" for key, value in keys.items())
    return f"rules: [{{id: TCR-100, name: ours, severity: warning, message: 'Has {{words}}', {written}}}]"


@pytest.mark.parametrize(
    ("rule", "cases"),
    [
        (own(method="words", words="[MUG]"), ["TC-3"]),
        (own(method="words", words="[item]"), ["TC-2"]),
        (own(method="words", words="[item*]", in_="[expected]", unless="[refused]"), ["TC-1"]),
        (own(method="words", words="[21]"), ["TC-2"]),
        (own(method="pattern", pattern="'^[A-Z]\\w+ basket$'", in_="[title]", when="absent"), ["TC-3"]),
        (
            own(
                method="sql",
                query="\"SELECT case_id FROM truegreen_cases WHERE title > 'O' AND version = :version\"",
            ),
            ["TC-2"],
        ),
        (own(method="sql", query="sql/ours.sql"), ["BR-2"]),
    ],
)
def test_word_pattern_and_sql_rules(tmp_path, rule, cases):
    sql = "SELECT requirement_id FROM truegreen_requirements WHERE text LIKE 'Guests%'"
    review = reviewed(shop(tmp_path, files={PROJECT: rule, "truegreen-review/shop/sql/ours.sql": sql}))
    assert found(review) == [("ours", name, "fail") for name in cases]


def test_a_report_says_which_layer_each_rule_came_from(tmp_path):
    policy = "rules: [{id: TCR-003, severity: info}, {id: TCR-100, words: [guest]}]"
    shop(tmp_path, VAGUE, files={PROJECT: own(method="words", words="[Overfull]"), VERSION: policy})
    assert found(reviewed(tmp_path), "ours") == [("ours", "TC-2", "fail")]
    review = reviewed(tmp_path, "--version=2.4")
    assert [name for _, name, _ in found(review, "ours")] == ["TC-2", "TC-3", "TC-4"]
    assert [
        (one["layer"], one["changed_by"], one["severity"])
        for one in map(review["rules"].get, ("TCR-001", "TCR-003", "TCR-100"))
    ] == [
        ("common", [], "error"),
        ("common", ["version"], "info"),
        ("project", ["version"], "warning"),
    ]
    assert {"shop/rules.yaml", "shop/versions/2.4/rules.yaml"} < review["versions"].keys()


def test_a_rule_that_is_switched_off_is_not_passed_in_silence(tmp_path):
    review = reviewed(shop(tmp_path, VAGUE, files={PROJECT: "rules: [{id: TCR-003, enabled: false}]"}))
    assert (found(review), review["warnings"]) == (
        [],
        ["TCR-003 vague-expected-result is switched off, and was not checked."],
    )


def test_a_teams_rule_counts_in_the_dimension_that_it_names(tmp_path):
    review = reviewed(
        shop(tmp_path, files={PROJECT: own(method="words", words="[mug]", dimension="traceable")})
    )
    assert [one["score"] for one in review["cases"]] == [100, 100, 85]


def test_a_teams_pattern_for_sensitive_data_masks_too(tmp_path):
    case = ("TC-5", "Staff basket", "BR-2", "Sign in as EMP-204817", "The staff price is listed")
    review = reviewed(
        shop(tmp_path, case, files={PROJECT: "rules: [{id: TCR-008, pattern: 'EMP-\\d{6}'}]"}), code=1
    )
    assert (found(review), review["evidence"][0]["excerpt"]) == (
        [("sensitive-data", "TC-5", "fail")],
        "Sign in as ***",
    )
    truegreen(tmp_path, "cases", "import", *FILES, "--project=shop", "--version=2.4")
    stored = (tmp_path / ".truegreen/cases.sqlite").read_bytes()
    assert (b"Sign in as ***" in stored, b"204817" in stored) == (True, False)


def test_a_team_can_clear_the_domain_of_its_test_accounts(tmp_path):
    boxes = {"TC-5": "anna.nowak@zuraw.pl", "TC-6": "anna.nowak@inny-zuraw.pl"}
    cases = [(name, name, "BR-2", f"Sign in as {box}", "The price is listed") for name, box in boxes.items()]
    layer = {PROJECT: "rules: [{id: TCR-008, unless: ['*@zuraw.pl']}]"}
    review = reviewed(shop(tmp_path, *cases, files=layer), code=1)
    assert found(review, "sensitive-data") == [("sensitive-data", "TC-6", "fail")]


def test_modules_roles_fields_and_states(tmp_path):
    terms = "modules: [Basket]\nroles: {Visitor: [guest], Auditor: []}\nfields: [basket]\nstates: [Archived]"
    rows = [(*row, module) for row, module in zip(GOOD, ("Basket", "Shop > basket", "Bsket"), strict=True)]
    cases = table(rows, ("ID", "Title", "Requirement", "Steps", "Expected result", "Module"))
    review = reviewed(shop(tmp_path, files={PROJECT: terms, "cases.csv": cases}))
    assert found(review, "unknown-module") == [("unknown-module", "TC-3", "fail")]
    untested = [one["message"] for one in review["findings"] if one["rule_id"] == "TCR-031"]
    assert untested == ["No case mentions “Auditor”.", "No case mentions “Archived”."]


def test_a_teams_spellings_show_a_duplicate(tmp_path):
    first = (
        "TC-5",
        "Tote persists",
        "BR-2",
        "As a punter, drop a gizmo in the tote",
        "The tote lists the gizmo",
    )
    second = (
        "TC-6",
        "Caddy persists",
        "BR-2",
        "Being a walk-in you drop a doodad in a caddy",
        "A doodad is listed by that caddy",
    )
    assert found(reviewed(shop(tmp_path, first, second)), "duplicate") == []
    terms = "roles: {punter: [walk-in]}\nfields: {tote: [caddy], gizmo: [doodad]}"
    assert found(reviewed(shop(tmp_path, first, second, files={PROJECT: terms})), "duplicate") == [
        ("duplicate", "TC-6", "fail")
    ]


def test_a_versions_changes_and_open_questions_go_to_a_person(tmp_path):
    layer = """
changes: [{requirement: br-2, note: Now for 30 days.}, {requirement: BR-9}]
open_questions: [{requirement: BR-1, question: "Does it rise to 30?"}]
"""
    shop(
        tmp_path,
        ("TC-5", "Big basket", "BR-1", "Put 25 items in the basket", "The basket is saved"),
        files={VERSION: layer},
    )
    assert found(reviewed(tmp_path, code=1)) == [("contradicts-requirement", "TC-5", "fail")]
    assert found(reviewed(tmp_path, "--version=2.4")) == [
        ("contradicts-requirement", "TC-5", "needs_human_review"),
        ("changed-requirement", "BR-2", "needs_human_review"),
        ("changed-requirement", None, "unknown"),
        ("open-question", "BR-1", "needs_human_review"),
    ]


def test_yaml_as_people_write_it(tmp_path):
    layer = "states: [On, 010]\nroles: {Visitor: guest, Auditor: }\nchanges: [{requirement: 3.10}]\nrules:\n"
    messages = [one["message"] for one in reviewed(shop(tmp_path, files={PROJECT: layer}))["findings"]]
    assert [message.split()[3].strip("“”.,") for message in messages[:4]] == ["Auditor", "On", "010", "3.10"]


def test_unless_clears_a_text_for_any_rule(tmp_path):
    shop(tmp_path, ("TC-5", "Smoke: start", "BR-2", "", "A mug is listed"))
    assert found(reviewed(tmp_path, code=1)) == [("no-steps", "TC-5", "fail")]
    assert found(reviewed(put(tmp_path, {PROJECT: "rules: [{id: TCR-001, unless: smoke}]"}))) == []


def test_a_mistyped_version_is_warned_of(tmp_path):
    assert "only 2.4" in reviewed(shop(tmp_path, files={VERSION: ""}), "--version=24")["warnings"][0]


@pytest.mark.parametrize(
    ("files", "flags", "told"),
    [
        ({PROJECT: "format: 2"}, [], "newer than this truegreen"),
        ({PROJECT: "roles: [a]\nroles: [b]"}, [], "line 2, has a key twice"),
        ({PROJECT: "rules: [{id: TCR-005, settings: {likelyhood: 1}}]"}, [], "It has likelihood"),
        ({PROJECT: "rules: [{id: TCR-001, words: [a]}]"}, [], "has no use for"),
        ({PROJECT: "rule: []"}, [], "unknown field `rule`"),
        ({PROJECT: "rules: [\n"}, [], "is not valid YAML"),
        ({PROJECT: "rules: [{id: TCR-100, name: ours}]"}, [], "no `severity`, `method`, `message`"),
        ({PROJECT: "rules: [{id: TCR-001, name: ours}]"}, [], "that id is no-steps"),
        ({PROJECT: own(method="pattern", pattern="'('")}, [], "is not valid"),
        ({PROJECT: own(method="pattern", pattern="'x*'")}, [], "matches an empty text"),
        ({PROJECT: own(method="code")}, [], "has no code for ours"),
        ({PROJECT: own(method="words", words="[a]", dimension="nice")}, [], "names the dimension nice"),
        ({PROJECT: own(method="sql", query="DELETE FROM truegreen_cases")}, [], "not read-only"),
        ({PROJECT: own(method="sql", query="SELECT 1 AS one")}, [], "names no case and no requirement"),
        (
            {PROJECT: own(method="sql", query="../../q.sql"), "q.sql": "SELECT 1"},
            [],
            "leads out of the layer",
        ),
        ({PROJECT: "", "truegreen-review/bank/rules.yaml": ""}, [], "Name one with --project"),
        ({}, ["--version=.."], "must be 1 to 40"),
        ({}, ["--project=../up"], "a-z, 0-9 and hyphens"),
    ],
)
def test_a_bad_layer_is_named_with_its_cause(tmp_path, files, flags, told):
    assert told in truegreen(shop(tmp_path, files=files), "cases", "review", *FILES, *flags, code=2).stderr
