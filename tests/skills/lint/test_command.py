"""`truegreen skill lint`: paths, flags, formats and limits."""

import json
import os
import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.skills.lint.samples import DESCRIPTION, PASSAGE, page, rules, said, skill, write
from tests.support.commands import document, truegreen
from truegreen.bundle.finding import shipped_skills
from truegreen.core import limits
from truegreen.skills.lint import engine
from truegreen.skills.lint.catalogue import Kind

BROKEN, VAGUE = "Read [the rules](references/rules.md).", "Handle errors appropriately."
FLOOD = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


def test_the_manual_has_a_row_for_each_rule():
    manual = (Path(__file__).parents[3] / "docs/skill-lint.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| (SKL-\d+) \| `([\w-]+)` \| (\w+) \| \S", manual)
    assert rows == [(kind.id, kind.rule.name, kind.rule.severity) for kind in Kind]


def test_the_shipped_skills_pass(tmp_path):
    report = document(tmp_path, "skill", "lint", *shipped_skills().values())
    assert (report["verdict"], report["skills"]) == ("pass", len(shipped_skills()))


@pytest.mark.parametrize(
    ("here", "paths"),
    [
        (".", []),
        (".", ["refunds/"]),
        (".", ["refunds/SKILL.md"]),
        (".", ["refunds", "./refunds", "{}/refunds", "."]),
        ("refunds", []),
        ("refunds", ["SKILL.md"]),
        ("refunds", [".."]),
    ],
)
def test_a_skill_is_linted_once_however_it_is_named(tmp_path, here, paths):
    skill(tmp_path)
    done = truegreen(tmp_path / here, "skill", "lint", *(one.format(tmp_path) for one in paths))
    assert done.stdout == "Pass: No findings in 1 skill.\n"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["gone"], "There is no gone"),
        (["docs"], "holds no skill"),
        (["docs/a.md"], "holds no skill"),
        (["--ignore", "vagueness"], "There is no rule vagueness"),
        (["refunds/SKILL.md", "-o", "refunds/SKILL.md"], "would be overwritten"),
    ],
)
def test_unusable_input_is_refused(tmp_path, words, message):
    skill(write(tmp_path, {"docs/a.md": ""}))
    assert message in truegreen(tmp_path, "skill", "lint", *words, code=2).stderr


@pytest.mark.parametrize(
    ("body", "flags", "verdict", "code"),
    [
        (BROKEN, [], "block", 1),
        (BROKEN, ["--fail-on=review"], "block", 1),
        (VAGUE, [], "review", 0),
        (VAGUE, ["--fail-on=review"], "review", 1),
        ("List $ARGUMENTS.", ["--fail-on=review"], "pass", 0),
        (f"{BROKEN} {VAGUE}", ["--ignore=SKL-006"], "review", 0),
        (f"{BROKEN} {VAGUE}", ["--ignore=broken-reference,SKL-012"], "pass", 0),
        (f"{BROKEN} {VAGUE}", ["--ignore=broken-reference", "--ignore=vague-instruction"], "pass", 0),
    ],
)
def test_the_verdict_gives_the_exit_code(tmp_path, body, flags, verdict, code):
    skill(tmp_path, body=body)
    assert document(tmp_path, "skill", "lint", *flags, code=code)["verdict"] == verdict


def test_every_format_names_the_rule_and_the_place(tmp_path):
    skill(tmp_path, body=BROKEN)
    shown = {
        form: truegreen(tmp_path, "skill", "lint", "--format", form, code=1).stdout
        for form in ("text", "markdown", "github", "sarif")
    }
    assert "SKL-006 broken-reference" in shown["text"]
    assert "refunds/SKILL.md:6" in shown["text"]
    assert "**Block: SKL-006 broken-reference.**" in shown["markdown"]
    assert "`refunds/SKILL.md:6`" in shown["markdown"]
    assert re.search(r"::error .*file=refunds/SKILL.md,line=6", shown["github"])
    (result,) = json.loads(shown["sarif"])["runs"][0]["results"]
    place = result["locations"][0]["physicalLocation"]
    assert (result["ruleId"], place["artifactLocation"]["uri"]) == ("SKL-006", "refunds/SKILL.md")
    (evidence,) = document(tmp_path, "skill", "lint", code=1)["evidence"]
    assert (evidence["ref"], evidence["subject"], evidence["excerpt"]) == (
        "refunds/SKILL.md:6",
        "refunds",
        BROKEN,
    )


def test_a_quoted_line_shows_no_secret_and_no_control_character(tmp_path):
    skill(tmp_path, body=f"{BROKEN} ghp_{'a1' * 18} \x1b[2J")
    truegreen(tmp_path, "skill", "lint", "--output", "out/report.txt", code=1)
    shown = (tmp_path / "out/report.txt").read_text(encoding="utf-8")
    assert "*** <U+001B>[2J" in shown


def test_a_tree_has_nested_and_linked_skills_but_no_packages(tmp_path):
    for name in ("tree/a", "tree/a/parts/b", "tree/deep/er/c", "elsewhere/d", "tree/node_modules/e"):
        skill(tmp_path, name, body=VAGUE, description=f"Lists the {name[-1] * 5} orders. Use when asked.")
    (tmp_path / "tree/d").symlink_to("../elsewhere/d")
    (tmp_path / "tree/deep/a").symlink_to("../a")
    report = document(tmp_path, "skill", "lint", "tree")
    assert [one["subject"] for one in report["evidence"]] == ["a", "b", "c", "d"]


def test_a_nested_skill_is_linted_and_fixed_once_even_in_a_skill_over_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SKILL_FILES", 3)
    skill(tmp_path, "outer", dict.fromkeys("abcd", ""))
    skill(tmp_path, "outer/parts/inner", keys="metadata: {a: 1}\n")
    assert len(document(tmp_path, "skill", "lint", "--fix", code=1)["fixed"]) == 1
    assert document(tmp_path, "skill", "lint", "outer", "outer/parts", code=1)["skills"] == 2


def test_a_linked_main_file_gets_only_the_finding_about_codex(tmp_path):
    skill(tmp_path, body=VAGUE)
    (tmp_path / "mirror/refunds").mkdir(parents=True)
    (tmp_path / "mirror/refunds/SKILL.md").symlink_to("../../refunds/SKILL.md")
    assert rules(tmp_path) == ["client-compatibility", "vague-instruction"]


def test_workers_give_the_same_report(tmp_path, monkeypatch):
    for number in range(20):
        skill(tmp_path, f"s{number}", body=f"{PASSAGE}\n\n{VAGUE}")
    alone = document(tmp_path, "skill", "lint")
    monkeypatch.setattr(engine, "workers_for", lambda *_: 2)
    assert document(tmp_path, "skill", "lint") == alone
    assert len(alone["findings"]) > 40


@pytest.mark.parametrize(("path", "limit"), [("SKILL.md", "1 MiB"), ("data.csv", "16 MiB")])
def test_a_huge_file_is_refused_and_its_neighbours_are_linted(tmp_path, path, limit):
    os.truncate(skill(tmp_path, "huge", {"data.csv": ""}, body="Read data.csv.") / path, 5 * limits.GIB)
    skill(tmp_path, description="Converts invoices to CSV.")
    assert rules(tmp_path) == ["not-read", "description-lacks-when"]
    assert said(tmp_path, "not-read") == [f"{path} is larger than the limit of {limit}."]


def test_too_many_files_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SKILL_FILES", 5)
    folder = skill(tmp_path, files={f"{number}.md": "" for number in range(9)})
    assert said(folder, "not-read") == ["refunds holds more than the limit of 5 files."]


@pytest.mark.parametrize("links", [{"a": "."}, {"a": ".."}, {"a": "a"}, {"a": "b", "b": "a"}])
def test_a_link_loop_is_refused(tmp_path, links):
    for name, target in links.items():
        (skill(tmp_path) / name).symlink_to(target)
    assert said(tmp_path, "not-read") == [f"{name} is a link that leads back to itself." for name in links]


def test_a_pipe_is_refused_and_not_opened(tmp_path):
    (tmp_path / "refunds").mkdir()
    os.mkfifo(tmp_path / "refunds/SKILL.md")
    assert said(tmp_path, "not-read") == ["SKILL.md is no ordinary file."]


@pytest.mark.parametrize(
    ("files", "rule"),
    [
        ({"SKILL.md": page(keys=FLOOD)}, "invalid-frontmatter"),
        ({"assets/checklist.yaml": FLOOD}, "invalid-checklist"),
        ({"assets/rubric.yaml": FLOOD}, "invalid-rubric"),
        ({"agents/openai.yaml": FLOOD}, "client-compatibility"),
    ],
)
def test_an_alias_flood_is_refused(tmp_path, files, rule):
    (message,) = said(skill(tmp_path, files=files), rule)
    assert "aliases beyond the limit" in message


PIECES = st.sampled_from(
    [
        *"\n\r\t\0\x85\u2028\ufeff`[](){}<>#:'\"|&*!-.\\/é退。",
        *("---\n", "```", "\n\n", ": ", "](", "../", "references/", "scripts/a.py", "Guide.md", "  "),
        *("metadata:\n  a: 1", "description: ", "rules:", "weights:", PASSAGE, VAGUE, "妥善", BROKEN),
    ]
)
TEXTS = st.lists(PIECES, max_size=25).map("".join)
ASSETS = (
    "guide.md assets/checklist.yaml assets/rubric.yaml schemas/a.json sql/a.sql evals/cases.jsonl".split()
)


@given(TEXTS, TEXTS, TEXTS)
def test_any_text_gets_a_report_that_cites_real_lines_and_is_fixed_once(front, body, asset):
    main = f"---\nname: refunds\ndescription: {DESCRIPTION}{front}\n---\nRead guide.md. {body}"
    with tempfile.TemporaryDirectory() as top:
        write(Path(top, "refunds"), {"SKILL.md": main, "scripts/a.py": ""} | dict.fromkeys(ASSETS, asset))
        engine.lint([top], fix=True)
        report = engine.lint([top], fix=True)
        assert report.fixed == []
        for item in report.evidence:
            assert 1 <= (item.line or 1) <= len(re.split(rb"\r\n?|\n", Path(item.path).read_bytes()))
