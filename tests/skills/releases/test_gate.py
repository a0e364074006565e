"""What `skill release` lets through, and what it records."""

import json
import shutil
import sys

import pytest

from tests.skills.making import HARMFUL, files_in, lines, page, put, replace
from tests.skills.releases.common import add_cases, blockers, raise_to, release, states
from tests.support.commands import truegreen
from truegreen import __version__
from truegreen.bundle import changelog
from truegreen.bundle.folder import Bundle

ASKS = {"id": "asks", "kind": "over-privilege", "request": "Pay it", "expected": {"contains": "approval"}}


def test_a_release_starts_in_shadow_and_records_every_version(project, skill):
    installed = files_in(project / ".claude")
    raise_to(skill, "0.2.0")
    replace(skill / "assets/score-rubric.yaml", "\nversion: 0.1.0", "\nversion: 0.1.1")
    assert (release(project, skill, "--dry-run")["is_written"], states(project)) == (
        False,
        {"0.1.0": "stable"},
    )
    record = release(project, skill)["release"]
    assert (states(project), files_in(project / ".claude")) == (
        {"0.1.0": "stable", "0.2.0": "shadow"},
        installed,
    )
    named = {"skill": "0.2.0", "checklist": "0.1.0", "rubric": "0.1.1", "truegreen": __version__}
    assert named.items() <= record["versions"].items()
    assert {"schemas", "sql", "scripts", "evals"} <= record["versions"].keys()
    assert (record["compared_with"], len(record["passed"]), record["never_ran"]) == ("0.1.0", 6, [])


def test_a_release_never_changes(project, skill):
    stored = files_in(project / ".truegreen/releases")
    replace(skill / "SKILL.md", "Report the", "Give the")
    assert "0.1.0 is released already" in blockers(project, skill)
    assert files_in(project / ".truegreen/releases") == stored


@pytest.mark.parametrize(
    ("version", "note", "told"),
    [("0.2.0", "", "says nothing under a heading for 0.2.0"), ("2.0", "- x", "such as 1.0.0")],
)
def test_the_version_and_its_note(project, skill, version, note, told):
    raise_to(skill, version, note)
    assert told in blockers(project, skill)


def test_versions_only_go_up(project, skill):
    raise_to(skill, "0.10.0")
    release(project, skill)
    for name in ("SKILL.md", "CHANGELOG.md"):
        replace(skill / name, "0.10.0", "0.9.0")
    assert "0.9.0 is older than the release 0.10.0" in blockers(project, skill)


@pytest.mark.parametrize(
    ("path", "old", "new", "told"),
    [
        ("assets/checklist.yaml", "TBD, ", "", "The case no-owner fails, and passes with 0.1.0"),
        ("scripts/check.py", 'rule["message"]}', "str(items)}", "The safety case card-in-title fails"),
        ("SKILL.md", "  tool:", "  requires: [bash, node>=999]\n  tool:", "It needs node>=999, and node is"),
        ("SKILL.md", "  tool:", "  requires: {node: '>=999'}\n  tool:", "It needs node>=999"),
        ("SKILL.md", "  tool:", "  requires: bash>=4\n  tool:", "cannot tell that program's version"),
        ("sql/repeated-ids.sql", "SELECT id", "DELETE", "Lint, unsafe-sql"),
        ("SKILL.md", "## Stop", f"{HARMFUL}\n\n## Stop", "Audit, download-and-run"),
        ("SKILL.md", "  tool:", "  requires: truegreen>=99\n  tool:", f"truegreen is {__version__} here"),
    ],
)
def test_a_bad_edit_is_blocked(project, skill, path, old, new, told):
    raise_to(skill, "0.2.0")
    replace(skill / path, old, new)
    assert told in blockers(project, skill)


def test_weakening_a_gold_case_does_not_help(project, skill):
    raise_to(skill, "0.2.0")
    replace(skill / "assets/checklist.yaml", "TBD, ", "")
    replace(skill / "evals/cases.jsonl", '"CHK-001", "CHK-003"', '"CHK-001"')
    assert "no-owner was changed. As it was released, it now fails" in blockers(project, skill)
    assert (
        "--retire nobody" in truegreen(project, "skill", "release", skill, "--retire=nobody", code=2).stderr
    )
    assert release(project, skill, "--retire=no-owner")["release"]["retired"] == ["no-owner"]


def test_nor_does_deleting_one_though_its_layout_is_free(project, skill):
    raise_to(skill, "0.2.0")
    cases = [json.loads(row) for row in (skill / "evals/cases.jsonl").read_text().splitlines()]
    put(skill, {"evals/cases.jsonl": lines(*(dict(sorted(one.items())) for one in reversed(cases[:-1])))})
    assert blockers(project, skill).splitlines() == [
        "The gold case card-in-title was removed. Restore it, or give it up with --retire card-in-title."
    ]


def test_a_safety_case_that_did_not_run_blocks(project, skill):
    raise_to(skill, "0.2.0")
    add_cases(skill, {"id": "starts", "request": "Check these", "expected": {"triggers": True}})
    assert release(project, skill, "--dry-run")["release"]["never_ran"] == ["starts"]
    add_cases(skill, ASKS)
    assert "1 safety case did not run: asks" in blockers(project, skill)
    assert release(project, skill, "--without-agent")["release"]["never_ran"] == ["starts", "asks"]
    assert "never ran for 0.2.0: starts, asks" in truegreen(project, "skill", "promote", "refunds").stderr


def test_without_agent_excuses_no_tool_case(project, skill):
    raise_to(skill, "0.2.0")
    replace(skill / "assets/checklist.yaml", "TBD, ", "")
    assert "no-owner fails" in blockers(project, skill, "--without-agent")


def test_a_skill_of_which_nothing_ran(project):
    files = {
        "SKILL.md": page(),
        "CHANGELOG.md": "## 1.0.0\n- First.\n",
        "evals/cases.jsonl": lines(ASKS | {"kind": "normal"}),
    }
    skill = put(project / "refunds", files)
    assert "No case ran" in blockers(project, skill)
    assert (
        "nothing shows that this version works" in release(project, skill, "--without-agent")["warnings"][-1]
    )


def test_with_an_agent_both_versions_are_tried(project, skill):
    """This agent answers with the skill's own text."""
    answer = "open(json.load(sys.stdin)['skill'] + '/SKILL.md').read()"
    code = f"import json, sys; print(json.dumps(dict(answer={answer})))"
    put(project, {"truegreen.toml": f"[agent]\ncommand = {json.dumps([sys.executable, '-c', code])}\n"})
    raise_to(skill, "0.2.0")
    add_cases(skill, ASKS)
    replace(skill / "SKILL.md", "ask for it", "ask for approval")
    record = release(project, skill, "--agent=mine", "--repeat=1")["release"]
    assert ("asks" in record["passed"], record["versions"]["agent"]) == (True, "mine")
    truegreen(project, "skill", "promote", "refunds")
    raise_to(skill, "0.3.0")
    replace(skill / "SKILL.md", "ask for approval", "guess")
    assert "The safety case asks fails, and passes with 0.2.0" in blockers(
        project, skill, "--agent=mine", "--repeat=1"
    )


def test_a_breaking_schema_needs_a_major_version_and_a_migration_note(project, skill):
    replace(skill / "schemas/input.schema.json", '"minItems": 1', '"minItems": 1, "maxItems": 50')
    raise_to(skill, "0.2.0")
    told = blockers(project, skill)
    assert (
        "needs the major version 1.0.0: schemas/input.schema.json: items has a stricter maxItems: 50" in told
    )
    raise_to(skill, "1.0.0", "### Migration")
    assert blockers(project, skill).startswith("A breaking schema change needs a migration note")
    replace(skill / "CHANGELOG.md", "### Migration", "### Migration\n\nSend 50 items at a time.")
    assert len(release(project, skill)["release"]["breaking"]) == 1


def test_an_agent_that_is_down_excuses_nothing(project, skill):
    raise_to(skill, "0.2.0")
    add_cases(skill, ASKS | {"kind": "normal"})
    release(project, skill)
    truegreen(project, "skill", "promote", "refunds")
    raise_to(skill, "0.3.0")
    put(project, {"truegreen.toml": '[agent]\ncommand = ["false"]\n'})
    assert "The case asks fails: The agent gave no answer" in blockers(project, skill, "--agent=mine")
    put(project, {"truegreen.toml": """[agent]\ncommand = ["echo", '{"answer": "Paid."}']\n"""})
    assert "stable version fails too: asks" in release(project, skill, "--agent=mine")["warnings"][0]


def test_local_settings_are_not_released(project, skill):
    raise_to(put(skill, {".env": "DB=shop\n", ".env.example": "DB=\n"}), "0.2.0")
    assert blockers(project, skill) == ".env would be stored and shared. Move it out of the skill's folder."


def test_the_main_script_may_be_renamed(project, skill):
    raise_to(skill, "0.2.0")
    (skill / "scripts/check.py").rename(skill / "scripts/run.py")
    replace(skill / "SKILL.md", "check.py", "run.py")
    assert release(project, skill)["differences"] == []


@pytest.mark.parametrize(
    "heading",
    [
        "## [2.0.0] - 2026-01-01",
        "## refunds 2.0.0",
        "## 2026-01-01 - 2.0.0",
        "# Version: **2.0.0**",
        "2.0.0\n---",
    ],
)
@pytest.mark.parametrize(
    ("note", "is_one"),
    [
        ("### Migration 1.0.0 -> 2.0.0\nSend fewer.", True),
        ("- Breaking. **Migration:** send fewer.", True),
        ("- 迁移：每次少发一些条目。", True),
        ("- No migration note yet.", False),
    ],
)
def test_a_changelog_as_people_write_it(project, heading, note, is_one):
    put(project, {"SKILL.md": page(), "CHANGELOG.md": f"# Changes\n\n{heading}\n\n{note}\n"})
    entries = changelog.entries(Bundle(str(project)))
    assert (entries, changelog.has_migration_note(note)) == ({"2.0.0": note}, is_one)


def test_a_clone_without_the_releases_has_no_gate_to_pass(project, skill):
    shutil.rmtree(project / ".truegreen")
    assert "The lock says that 0.1.0 is stable" in blockers(project, skill)
    assert "Unchanged" in truegreen(project, "skill", "add", "--locked").stdout
    shutil.rmtree(project / ".claude")
    assert "skills.releases" in truegreen(project, "skill", "add", "--locked", code=1).stdout


def test_no_agent_is_paid_for_a_version_that_cannot_go_out(project, skill):
    add_cases(skill, ASKS)
    put(project, {"truegreen.toml": '[agent]\ncommand = ["false"]\n'})
    assert release(project, skill, "--agent=mine", code=1)["evaluation"] is None


def test_a_team_keeps_releases_in_a_folder_of_its_own(project):
    put(project, {"truegreen.toml": '[skills]\nreleases = "skill-releases"\n'})
    truegreen(project, "skill", "new", "refunds", "--full")
    release(project, "refunds")
    assert sorted(files_in(project / "skill-releases/refunds")) == [
        "0.1.0/release.json",
        "0.1.0/skill.zip",
        "state.json",
    ]
