"""The specification's rules, and what one client would drop or misread."""

import codecs

import pytest

from tests.skills.lint.samples import DESCRIPTION, page, places, rules, said, skill, write
from truegreen.skills.clients import CLAUDE_KEYS, CODEX_MANUAL
from truegreen.skills.lint.engine import lint

NAME, ABOUT = "name: refunds\n", f"description: {DESCRIPTION}\n"


def with_front(top, front):
    return write(top / "refunds", {"SKILL.md": f"---\n{front}---\nList the refunds.\n"})


def test_a_plain_skill_of_one_file_has_no_findings(tmp_path):
    assert rules(with_front(tmp_path, NAME + ABOUT)) == []


@pytest.mark.parametrize(
    ("front", "words"),
    [
        (ABOUT, "`name` is missing"),
        (NAME, "`description` is missing"),
        (NAME + "description:\n", "`description` is empty"),
        (NAME + "description: [a, b]\n", "reads it as a list"),
        ("name: 12\n" + ABOUT, "reads it as a number"),
        ("name: other\n" + ABOUT, "must equal the folder's"),
        (NAME + f"description: {DESCRIPTION}{'x' * (1025 - len(DESCRIPTION))}\n", "1,025 characters"),
        (NAME + ABOUT + f"compatibility: {'x' * 501}\n", "limit is 500"),
        (NAME + ABOUT + "compatibility: ''\n", "`compatibility` is empty"),
        (NAME + ABOUT + "metadata: text\n", "must map names"),
        (NAME + ABOUT + "allowed-tools: {Read: yes}\n", "string of tools"),
        (NAME + ABOUT + NAME, "`name` is given twice"),
        (NAME + f"description: {DESCRIPTION} Covers: cards\n", "needs quotes"),
        (NAME + ABOUT + "license: !!python/name:os.getcwd\n", "not valid YAML"),
        (NAME + ABOUT + "license: 2024-13-45\n", "not valid YAML"),
        ("- a\n", "not a mapping"),
        ("", "not a mapping"),
    ],
)
def test_a_breach_is_named(tmp_path, front, words):
    (message,) = said(with_front(tmp_path, front), "invalid-frontmatter")
    assert words in message


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "is missing"),
        ("# Refunds\n", "is missing"),
        (f"---\n{NAME}{ABOUT}", "never closed"),
        ("\n" + page(), "very first line"),
        (page().encode("utf-16"), "not saved as UTF-8"),
        (page(body="Zwróć kwotę.").encode("cp1250"), "not saved as UTF-8"),
    ],
)
def test_a_file_that_clients_cannot_read_is_an_error(tmp_path, content, words):
    (message,) = said(write(tmp_path / "refunds", {"SKILL.md": content}), "invalid-frontmatter")
    assert words in message


@pytest.mark.parametrize("name", ["Refunds", "re_funds", "-refunds", "refunds-", "re--funds", "a" * 65])
def test_a_bad_name_is_an_error(tmp_path, name):
    assert rules(skill(tmp_path, name)) == ["invalid-frontmatter"]


@pytest.mark.parametrize("name", ["a", "pdf2-text", "a" * 64, "zwrot-należności", "退款"])
def test_a_name_may_be_in_any_script(tmp_path, name):
    assert rules(skill(tmp_path, name)) == []


@pytest.mark.parametrize(
    "front",
    [
        NAME + ABOUT + "license: MIT\ncompatibility: Needs git\nmetadata:\n  version: '1.0'\n",
        NAME + ABOUT + "allowed-tools: Read Bash(git diff:*)\n",
        NAME + ABOUT + "allowed-tools: [Read, Grep]\n",
        NAME + f"description: >-\n  {DESCRIPTION}\n  Covers: cards --- and cash.\n",
        NAME + f"description: {DESCRIPTION} # reviewed in May\n",
        NAME + f"description: {DESCRIPTION} Knows C#.\n",
        NAME + f"description: {DESCRIPTION}{'x' * (1024 - len(DESCRIPTION))}\n",
    ],
)
def test_valid_frontmatter_passes(tmp_path, front):
    assert rules(with_front(tmp_path, front)) == []


def test_an_error_in_the_yaml_has_its_line(tmp_path):
    folder = with_front(tmp_path, NAME + ABOUT + "license: a: b\n")
    assert places(folder, "invalid-frontmatter") == [("SKILL.md", 4)]


@pytest.mark.parametrize("key", CLAUDE_KEYS)
def test_a_key_of_claude_code_is_only_a_note(tmp_path, key):
    report = lint([str(skill(tmp_path, keys=f"{key}: true\n"))])
    assert {report.rules[one.rule_id].severity for one in report.findings} == {"info"}
    assert report.verdict == "pass"


def test_an_unknown_key_gets_advice(tmp_path):
    assert "`allowed-tools`?" in said(skill(tmp_path, keys="allowed_tools: Read\n"), "unknown-key")[0]
    assert "under `metadata`" in said(skill(tmp_path, keys="author: Ada\n"), "unknown-key")[0]


def test_metadata_holds_only_strings(tmp_path):
    (message,) = said(skill(tmp_path, keys="metadata:\n  version: 1.10\n  team: billing\n"), "SKL-024")
    assert "`version`" in message
    assert "team" not in message


def test_a_byte_order_mark_is_read_and_reported(tmp_path):
    folder = write(tmp_path / "refunds", {"SKILL.md": codecs.BOM_UTF8 + page().encode()})
    assert rules(folder) == ["client-compatibility"]
    assert "Codex drops" in said(folder, "SKL-013")[0]


def test_windows_line_ends_are_no_finding(tmp_path):
    assert rules(write(tmp_path / "refunds", {"SKILL.md": page().replace("\n", "\r\n")})) == []


def test_a_lowercase_file_name_is_reported(tmp_path):
    assert "named skill.md" in said(write(tmp_path / "refunds", {"skill.md": page()}), "SKL-013")[0]


def test_a_description_that_a_hash_cuts_short_is_reported(tmp_path):
    folder = with_front(tmp_path, NAME + f"description: {DESCRIPTION} Posts to #billing too.\n")
    assert "for a comment" in said(folder, "SKL-013")[0]


def test_an_entry_that_claude_code_cuts_is_reported(tmp_path):
    assert "1,536" in said(skill(tmp_path, keys=f"when_to_use: {'x' * 1500}\n"), "SKL-013")[0]


def test_a_sample_skill_inside_is_reported_and_not_linted(tmp_path):
    folder = skill(tmp_path, files={"evals/files/bad/SKILL.md": "no frontmatter"})
    assert rules(folder) == ["client-compatibility"]
    assert lint([str(folder)]).skills == 1


def test_broken_settings_for_codex_are_reported(tmp_path):
    assert "Codex ignores" in said(skill(tmp_path, files={"agents/openai.yaml": "a: [\n"}), "SKL-013")[0]


@pytest.mark.parametrize("parts", [{"body": "List $ARGUMENTS."}, {"description": f"{DESCRIPTION} <b>"}])
def test_what_only_one_client_takes_is_a_note(tmp_path, parts):
    assert [one.rule_id for one in lint([str(skill(tmp_path, **parts))]).findings] == ["SKL-014"]


@pytest.mark.parametrize(
    ("folder", "keys", "settings", "verdict"),
    [
        ("refunds", "disable-model-invocation: true\n", CODEX_MANUAL, "pass"),
        ("refunds", "disable-model-invocation: true\n", None, "pass"),
        ("refunds", "disable-model-invocation: true\n", "interface: {}\n", "review"),
        (".agents/skills/refunds", "disable-model-invocation: true\n", None, "review"),
        ("refunds", "", CODEX_MANUAL, "pass"),
        (".claude/skills/refunds", "", CODEX_MANUAL, "review"),
    ],
)
def test_a_skill_for_both_clients_is_manual_in_both(tmp_path, monkeypatch, folder, keys, settings, verdict):
    monkeypatch.chdir(skill(tmp_path, folder, settings and {"agents/openai.yaml": settings}, keys=keys))
    assert lint(["."]).verdict == verdict
